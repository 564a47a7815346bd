// What surrounds a position: the players' names, the map and the rules, and its CSV file.

import { fill, h, messageOf, refill, set, whole } from "../dom.js";
import { lossNotice } from "../lasting.js";
import { post } from "../play/api.js";
import { base64, download, fileButton, MAP_FILES, mapUpload } from "../play/files.js";
import { swatch } from "../board/owners.js";
import { emptyPosition, titleOf } from "./draft.js";
import { linkTo } from "./link.js";

const OWN = "";
const CLASSIC = "classic";

/** A byte order mark tells a spreadsheet that accented names are in UTF-8. @param {string} text */
const saveCsv = (text) =>
  download("position.csv", (/\P{ASCII}/u.test(text) ? "\ufeff" : "") + text, "text/csv");

/** Lists the server's maps or rules, and also a game's `own`.
 *  @param {HTMLSelectElement} select @param {string[]} names @param {Position["map"]} chosen @param {Position["map"]} [own] */
function setOptions(select, names, chosen, own = chosen, whose = "the game’s own") {
  const named = typeof chosen === "string";
  const all = named && !names.includes(chosen) ? [...names, chosen] : names;
  fill(
    select,
    all.map((name) => h("option", { value: name }, name)),
    typeof own !== "string" && h("option", { value: OWN }, `${own.name} (${whose})`),
  );
  select.value = named ? chosen : OWN;
}

export function settingsCard(/** @type {Editor} */ { draft, choices, say, attempt }) {
  const summaryOf = (/** @type {string} */ preset) =>
    choices.presets.find(({ name }) => name === preset)?.summary;
  const players = h("div", { class: "stack editor-players" });
  const map = h("select", {
    onchange: () =>
      attempt(() => draft.replace(emptyPosition({ ...draft.position, map: map.value }))).then(draw),
  });
  const rules = h("select", {
    onchange: () => chooseRules(rules.value ? [rules.value, ...chosenModes()] : null),
  });
  const modes = h(
    "div",
    { class: "editor-chips", role: "group", "aria-label": "Modes" },
    choices.modes.map(({ name, label }) =>
      h("button", { title: summaryOf(name), onclick: () => toggleMode(name) }, label),
    ),
  );
  const summary = h("div", { class: "soft" });
  const loss = lossNotice("this board", "To keep it, use Share or Save CSV.");

  /** The latest rules that are no preset. They stay on the menu, as they cannot be had by name. */
  const ownRules = () =>
    [...draft.past, draft.position].findLast((position) => typeof position.rules !== "string")
      ?.rules;
  const isMode = (/** @type {string} */ name) => choices.modes.some((mode) => mode.name === name);
  const ruleNames = () =>
    typeof draft.position.rules === "string" ? draft.position.rules.split(",") : [];
  const chosenModes = () => ruleNames().filter(isMode);

  /** @param {string[] | null} names Presets, or null for the game's own rules. */
  function chooseRules(names) {
    const chosen = names
      ? names.filter((name) => name !== CLASSIC).join(",") || CLASSIC
      : (ownRules() ?? draft.position.rules);
    attempt(() =>
      draft.replace(
        {
          ...draft.position,
          rules: chosen,
          modifiers: draft.ownModifiers(),
          usualRules: undefined,
        },
        { keepGoals: true },
      ),
    ).then(draw);
  }

  function toggleMode(/** @type {string} */ mode) {
    chooseRules(
      ruleNames().includes(mode)
        ? ruleNames().filter((name) => name !== mode)
        : [...ruleNames(), mode],
    );
  }

  /** A CSV file is read under the person's own rules, unless it needs the modifiers of the game on the board. @param {File} file */
  async function read(file) {
    if (file.size > choices.most_bytes)
      throw new Error(`The file is past the limit of ${choices.most_bytes / 1e6} MB.`);
    const { map, rules, usualRules } = draft.position,
      data = await base64(file);
    const under = (/** @type {Position["rules"]} */ rules) =>
      post("editor/read", { map, rules, data });
    return usualRules ? under(usualRules).catch(() => under(rules)) : under(rules);
  }

  const open = (/** @type {File} */ file) =>
    attempt(async () => {
      try {
        say(await draft.open(await read(file), file.name), { fine: true });
      } catch (error) {
        const { map } = draft.position;
        throw new Error(
          `${file.name}${map === "classic" ? "" : ` (on the map ${titleOf(map)})`}: ${messageOf(error)}`,
        );
      }
    });

  const loadMap = (/** @type {File} */ file) =>
    attempt(async () => {
      const map = await post("editor/map", await mapUpload(file, choices.most_bytes));
      await draft.replace(emptyPosition({ ...draft.position, map }));
    });

  const link = h("input", {
    class: "editor-link",
    readonly: true,
    hidden: true,
    "aria-label": "Link to this board",
    onfocus: () => link.select(),
  });
  let linked = /** @type {Position?} */ (null);

  /** The link is also shown, as a browser may refuse the clipboard. */
  async function share() {
    linked = draft.position;
    Object.assign(link, { value: await linkTo(linked, draft.ask.player), hidden: false }).focus();
    const copied = await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    );
    say(
      `${copied ? "The link is copied" : "Copy the link"}. It holds the board, with any cards and missions on it.`,
      { fine: true },
    );
  }

  function remove(/** @type {Seat} */ seat) {
    const { owners, turn } = draft.position,
      name = draft.nameOf(seat),
      wasMe = seat === draft.ask.player;
    draft.removePlayer(seat);
    const told = [
      owners.includes(seat) && `The armies of ${name} are now neutral.`,
      wasMe && `You now play as ${draft.nameOf(draft.ask.player)}.`,
      turn && "The game’s turn no longer counts.",
    ];
    say(told.filter(Boolean).join(" "), { fine: true });
  }

  const playerRow = (/** @type {string} */ _, /** @type {Seat} */ seat) =>
    h(
      "div",
      { class: "row" },
      h("span"),
      h("input", {
        maxlength: 500,
        autocomplete: "off",
        "aria-label": `Name of player ${seat + 1}`,
        oninput: ({ target }) => draft.rename(seat, target.value),
      }),
      h("span", { class: "soft" }),
      h(
        "button",
        {
          class: "quiet",
          "data-key": `remove-${seat}`,
          "aria-label": `Remove player ${seat + 1}`,
          title: "Remove",
          onclick: () => remove(seat),
        },
        "✕",
      ),
    );

  function draw() {
    const { position } = draft;
    const colours = draft.colours();
    if (position.armies.some(Boolean)) loss.show();
    if (players.children.length !== position.players.length)
      refill(players, position.players.map(playerRow));
    position.players.forEach((name, seat) => {
      const [mark, input, tally, button] = /** @type {HTMLInputElement[]} */ ([
        ...players.children[seat].children,
      ]);
      const held = draft.heldBy(seat);
      fill(mark, swatch(colours[seat]));
      if (input.value !== name) input.value = name;
      tally.textContent = `${whole(held.reduce((sum, t) => sum + position.armies[t], 0))} on ${held.length}`;
      button.disabled = position.players.length < 2;
    });
    setOptions(
      map,
      choices.maps,
      position.map,
      position.map,
      position.turn ? undefined : "your own",
    );
    if (linked !== position) link.hidden = true;
    const named = typeof position.rules === "string",
      base =
        ruleNames()
          .filter((name) => !isMode(name))
          .join(",") || CLASSIC;
    setOptions(
      rules,
      choices.presets.map(({ name }) => name).filter((name) => !isMode(name)),
      named ? base : position.rules,
      ownRules(),
    );
    modes.hidden = !named;
    choices.modes.forEach(({ name }, at) =>
      set(modes.children[at], { "aria-pressed": ruleNames().includes(name) }),
    );
    fill(
      summary,
      ruleNames().map((name) => h("p", {}, summaryOf(name))),
    );
  }

  /** @param {string[]} keys @param {string} text */
  const shortcut = (keys, text) =>
    h(
      "div",
      {},
      h(
        "dt",
        {},
        keys.map((key) => h("kbd", {}, key)),
      ),
      h("dd", {}, text),
    );
  const node = h(
    "div",
    { class: "card editor-table" },
    h(
      "div",
      { class: "editor-files" },
      fileButton("Open CSV", ".csv,.tsv,.txt,.json,.jsonl,text/csv,text/plain", open),
      h(
        "button",
        {
          onclick: () =>
            attempt(async () => saveCsv((await post("editor/write", draft.position)).csv)),
        },
        "Save CSV",
      ),
      h("button", { onclick: () => attempt(share) }, "Share"),
      h(
        "button",
        { onclick: () => attempt(() => draft.replace(emptyPosition(draft.position))) },
        "Clear",
      ),
    ),
    link,
    loss.node,
    h(
      "details",
      {},
      h("summary", {}, "Names of the players"),
      players,
      h("p", { class: "soft" }, "A colour in a name sets it on the map, as in “Ann (black)”."),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Map, rules and modes"),
      h(
        "div",
        { class: "stack" },
        h("label", { class: "editor-field" }, "Map (another starts empty)", map),
        h("div", {}, fileButton("Load a map…", MAP_FILES, loadMap)),
        h("label", { class: "editor-field" }, "Rules", rules),
        modes,
        summary,
      ),
    ),
    h(
      "details",
      { class: "editor-shortcuts" },
      h("summary", {}, "Keyboard"),
      h(
        "dl",
        { class: "soft" },
        shortcut(["B"], "Go to the board; arrows move on it"),
        shortcut(["Enter"], "Tap the territory"),
        shortcut(["0–9", "+", "−"], "Its armies"),
        shortcut(["Delete"], "Leave it out"),
        shortcut(["O"], "Next owner; with Shift, the one before"),
        shortcut(["E", "P", "G", "T"], "Position, plan, guard, best turn"),
        shortcut(["Ctrl Z"], "Undo; with Shift, redo"),
      ),
    ),
  );
  return { node, draw, open };
}
