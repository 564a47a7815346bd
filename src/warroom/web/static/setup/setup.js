// The first screen: a new game, and those already saved.

import { fill, h, messageOf, refill } from "../dom.js";
import { get, post } from "../play/api.js";
import { swatch } from "../board/owners.js";
import { base64, fileButton, within } from "../play/files.js";
import { rulesFields } from "./rules.js";
import { savedGames } from "./saved.js";

/** @typedef {{ name: string, bot: string | null }} SeatChoice */
const MOST_SEATS = 10;
const OPPONENTS = ["south-america", "card-hunter", "australia", "builder", "spoiler", "blob", "leveller", "horde", "turtle"];

function seatFields(/** @type {Named[]} */ bots, /** @type {(seats: SeatChoice[]) => void} */ changed) {
  const known = new Map(bots.map((bot) => [bot.name, bot.summary]));
  const seats = [{ name: "You", bot: null }, ...OPPONENTS.slice(0, 3).map((bot) => ({ name: "", bot }))];
  const node = h("div", { class: "stack seats" });

  function row(/** @type {SeatChoice} */ seat, /** @type {Seat} */ place) {
    const choose = (/** @type {{ target: HTMLSelectElement }} */ event) => {
      seat.bot = event.target.value || null;
      seat.name ||= `Player ${place + 1}`;
      draw();
    };
    return h("div", { class: "seat" },
      swatch(place),
      h("select", { "aria-label": `Seat ${place + 1}`, "data-key": `who-${place}`, onchange: choose },
        h("option", { value: "", selected: !seat.bot }, "Person"),
        h("optgroup", { label: "Bots" }, bots.map(({ name }) => h("option", { value: name, selected: name === seat.bot }, name)))),
      seat.bot
        ? h("p", { class: "soft" }, known.get(seat.bot))
        : h("input", {
          "aria-label": `Name for seat ${place + 1}`, value: seat.name, maxlength: 40,
          oninput: (event) => { seat.name = event.target.value; },
        }),
      h("button", {
        class: "quiet", "aria-label": `Remove seat ${place + 1}`, disabled: seats.length <= 2,
        onclick: () => { seats.splice(place, 1); draw(); },
      }, "✕"));
  }

  function draw() {
    const unused = OPPONENTS.find((name) => !seats.some((seat) => seat.bot === name)) ?? "greedy";
    refill(node, seats.map(row), h("div", {}, h("button", {
      "data-key": "add", disabled: seats.length >= MOST_SEATS,
      onclick: () => { seats.push({ name: "", bot: unused }); draw(); },
    }, "Add a seat")));
    changed(seats);
  }

  function value() {
    const repeats = (/** @type {string} */ bot) => seats.filter((seat) => seat.bot === bot).length > 1;
    return seats.map(({ name, bot }, place) => ({
      bot,
      name: bot ? (repeats(bot) ? `${bot} ${place + 1}` : bot) : name.trim() || `Player ${place + 1}`,
    }));
  }
  draw();
  return { node, value };
}

function mapFields(/** @type {SetupOptions} */ { maps, most_bytes }, /** @type {(error: Error) => void} */ complain) {
  const uploads = /** @type {Map<string, object>} */ (new Map());
  const select = h("select", { id: "map" }, maps.map((name) => h("option", { value: name }, name)));
  const upload = fileButton("Load a map…", ".map,.txt", async (file) => {
    const option = h("option", { value: `upload:${uploads.size}` }, file.name);
    uploads.set(option.value, { name: file.name.replace(/\.[^.]*$/, ""), data: await base64(within(file, most_bytes)) });
    select.append(option);
    select.value = option.value;
  }, complain);
  return {
    node: h("div", { class: "choice" }, h("label", { for: "map" }, "Map"), h("div", { class: "row" }, select, upload)),
    value: () => uploads.get(select.value) ?? select.value,
  };
}

export async function showSetup(/** @type {Element} */ root) {
  const options = await get("options");
  const error = h("p", { class: "error", role: "alert" });
  const complain = (/** @type {unknown} */ fault) => { fill(error, messageOf(fault)); error.scrollIntoView({ block: "nearest" }); };
  const start = h("button", { type: "submit", class: "strong start" });
  const seats = seatFields(options.bots, (all) => fill(start, all.some((seat) => !seat.bot) ? "Start the game" : "Watch the game"));
  const rules = rulesFields(options);
  const map = mapFields(options, complain);
  const seed = h("input", { id: "seed", inputmode: "numeric", placeholder: "Any", autocomplete: "off" });

  async function submit(/** @type {Event} */ event) {
    event.preventDefault();
    start.disabled = true;
    try {
      const asked = { seats: seats.value(), ...rules.value(), map: map.value(), seed: seed.value.trim() || null };
      location.href = `/play?game=${(await post("games", asked)).id}`;
    } catch (fault) {
      complain(fault);
      start.disabled = false;
    }
  }
  addEventListener("pageshow", () => { start.disabled = false; });

  fill(root, h("div", { class: "setup" },
    h("form", { class: "stack", onsubmit: submit, novalidate: true },
      h("div", { class: "welcome" },
        h("div", {}, h("h2", {}, "A world war in five minutes"), h("p", {}, "With the exact odds on every border.")),
        start),
      error,
      h("section", { class: "card stack" }, h("h3", {}, "Players, in turn order"), seats.node),
      h("section", { class: "card stack" }, h("h3", {}, "Rules and map"),
        h("div", { class: "choices" }, rules.presets, map.node,
          h("div", { class: "choice" }, h("label", { for: "seed" }, "Seed"), seed)),
        rules.options)),
    savedGames(options)));
  start.focus();
}
