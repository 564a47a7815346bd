// The first screen: a new game, and those already saved.

import { fill, h, refill } from "../dom.js";
import { get, post } from "../play/api.js";
import { swatch } from "../board/owners.js";
import { base64, fileButton, MAP_FILES, mapUpload, within } from "../play/files.js";
import { openGame } from "../play/screens.js";
import { IS_SITE } from "../site/form.js";
import { createRefusal } from "./refusal.js";
import { rulesFields } from "./rules.js";
import { savedGames } from "./saved.js";
import { scriptFields } from "./scripts.js";

/** @typedef {{ name: string, bot: string | null }} SeatChoice */
const MOST_SEATS = 10;
const OPPONENTS = [
  "south-america",
  "card-hunter",
  "australia",
  "builder",
  "spoiler",
  "blob",
  "leveller",
  "horde",
  "turtle",
];

function seatFields(
  /** @type {SetupOptions} */ { bots, longest_name },
  /** @type {(seats: SeatChoice[]) => void} */ changed,
) {
  const known = (/** @type {string} */ name) => bots.find((bot) => bot.name === name);
  const seats = [
    { name: "You", bot: null },
    ...OPPONENTS.slice(0, 3).map((bot) => ({ name: "", bot })),
  ];
  const node = h("div", { class: "stack seats" });

  function row(/** @type {SeatChoice} */ seat, /** @type {Seat} */ place) {
    const choose = (/** @type {{ target: HTMLSelectElement }} */ event) => {
      seat.bot = event.target.value || null;
      draw();
    };
    return h(
      "div",
      { class: "seat" },
      swatch(place),
      h(
        "select",
        { "aria-label": `Seat ${place + 1}`, "data-key": `who-${place}`, onchange: choose },
        h("option", { value: "", selected: !seat.bot }, "Person"),
        h(
          "optgroup",
          { label: "Bots" },
          bots.map(({ name }) => h("option", { value: name, selected: name === seat.bot }, name)),
        ),
      ),
      seat.bot
        ? h("p", { class: "soft" }, known(seat.bot)?.summary)
        : h("input", {
            "aria-label": `Name for seat ${place + 1}`,
            name: `seats.${place}`,
            value: seat.name,
            placeholder: `Player ${place + 1}`,
            maxlength: longest_name,
            autocomplete: "off",
            oninput: (event) => {
              seat.name = event.target.value;
            },
          }),
      h(
        "button",
        {
          class: "quiet",
          "aria-label": `Remove seat ${place + 1}`,
          disabled: seats.length <= 2,
          onclick: () => {
            seats.splice(place, 1);
            draw();
          },
        },
        "✕",
      ),
    );
  }

  function draw() {
    const unused = OPPONENTS.find((name) => !seats.some((seat) => seat.bot === name)) ?? "greedy";
    refill(
      node,
      seats.map(row),
      h(
        "div",
        {},
        h(
          "button",
          {
            "data-key": "add",
            disabled: seats.length >= MOST_SEATS,
            onclick: () => {
              seats.push({ name: "", bot: unused });
              draw();
            },
          },
          "Add a seat",
        ),
      ),
    );
    changed(seats);
  }

  // The server names the bots, and any person who gave no name, so that no two are alike.
  const value = () => seats.map(({ name, bot }) => ({ bot, name: bot ? null : name }));

  /** A bot just `added` takes the first bot's seat. @param {SetupOptions["bots"]} now @param {string} [added] */
  function offer(now, added) {
    bots = now;
    for (const seat of seats) if (seat.bot && !known(seat.bot)) seat.bot = "greedy";
    const first = seats.find(({ bot }) => bot && !known(bot)?.own);
    if (added && first && !seats.some(({ bot }) => bot === added)) first.bot = added;
    draw();
  }
  draw();
  return { node, value, offer };
}

function mapFields(
  /** @type {SetupOptions} */ { maps, most_bytes },
  /** @type {(error: Error) => void} */ complain,
) {
  const uploads = /** @type {Map<string, object>} */ (new Map());
  const select = h(
    "select",
    { id: "map", name: "map" },
    maps.map((name) => h("option", { value: name }, name)),
  );
  const cardsNote = h("span", { class: "soft" });
  const cards = h(
    "div",
    { class: "row wrap", hidden: true },
    fileButton(
      "Add its cards…",
      ".cards,.txt",
      async (file) => {
        const option = select.selectedOptions[0];
        uploads.set(option.value, {
          ...uploads.get(option.value),
          cards: await base64(within(file, most_bytes)),
        });
        option.dataset.cards = file.name;
        select.dispatchEvent(new Event("input", { bubbles: true }));
      },
      complain,
    ),
    cardsNote,
  );
  select.addEventListener("input", () => {
    cards.hidden =
      !select.selectedOptions[0].text.toLowerCase().endsWith(".map") || !uploads.has(select.value);
    fill(
      cardsNote,
      select.selectedOptions[0].dataset.cards ?? "a Domination map’s deck and missions",
    );
  });
  const upload = fileButton(
    "Load a map…",
    MAP_FILES,
    async (file) => {
      const option = h("option", { value: `upload:${uploads.size}` }, file.name);
      uploads.set(option.value, await mapUpload(file, most_bytes));
      select.append(option);
      select.value = option.value;
      select.dispatchEvent(new Event("input", { bubbles: true }));
    },
    complain,
  );
  return {
    node: h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "choice" },
        h("label", { for: "map" }, "Map"),
        h("div", { class: "row" }, select, upload),
      ),
      cards,
    ),
    value: () => uploads.get(select.value) ?? select.value,
    choose(/** @type {string} */ name) {
      if (![...select.options].some(({ value }) => value === name))
        select.append(h("option", { value: name }, name));
      select.value = name;
      select.dispatchEvent(new Event("input", { bubbles: true }));
    },
  };
}

export async function showSetup(/** @type {Element} */ root) {
  const options = await get("options");
  const form = h("form", { class: "stack", id: "new-game", onsubmit: submit, novalidate: true });
  // The second button is for a narrow screen, where the first has scrolled away by the end of the form.
  const starts = ["start", "start-below"].map((kind) =>
    h("button", { type: "submit", form: form.id, class: `strong ${kind}` }),
  );
  const top = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "welcome" },
      h(
        "div",
        {},
        h("h2", {}, "A world war in five minutes"),
        h("p", {}, "With the exact odds on every border."),
      ),
      starts[0],
    ),
  );
  const refusal = createRefusal(form, top);
  const seats = seatFields(options, (all) =>
    starts.forEach((start) =>
      fill(start, all.some((seat) => !seat.bot) ? "Start the game" : "Watch the game"),
    ),
  );
  const rules = rulesFields(options);
  const map = mapFields(options, (error) => refusal.show(error.message, "map"));
  const scripts =
    IS_SITE &&
    scriptFields(options, (now, added) => {
      seats.offer(now.bots, added);
      if (added) map.choose("turborisk");
    });
  const seed = h("input", {
    id: "seed",
    name: "seed",
    inputmode: "numeric",
    placeholder: "Any",
    autocomplete: "off",
  });
  const wait = (/** @type {boolean} */ waiting) =>
    starts.forEach((start) => {
      start.disabled = waiting;
    });

  async function submit(/** @type {Event} */ event) {
    event.preventDefault();
    refusal.clear();
    wait(true);
    await post("games", {
      seats: seats.value(),
      ...rules.value(),
      map: map.value(),
      seed: seed.value.trim() || null,
    }).then(
      ({ id }) => openGame(id),
      (/** @type {import("../play/api.js").ApiError} */ { message, field }) => {
        refusal.show(message, field);
        wait(false);
      },
    );
  }

  fill(
    form,
    h(
      "section",
      { class: "card stack" },
      h("h3", {}, "Players, in turn order"),
      seats.node,
      scripts,
    ),
    h(
      "section",
      { class: "card stack" },
      h("h3", {}, "Rules and map"),
      h(
        "div",
        { class: "choices" },
        rules.presets,
        map.node,
        h(
          "div",
          { class: "choice" },
          h("label", { for: "seed" }, "Seed"),
          seed,
          h("p", { class: "soft" }, "the same seed gives the same deal, missions and dice"),
        ),
      ),
      rules.options,
    ),
    starts[1],
  );
  fill(root, h("div", { class: "setup" }, top, savedGames(options), form));
  starts[0].focus();
}
