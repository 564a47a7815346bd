// What surrounds a position: the players' names, the map and the rules, and its CSV file.

import { fill, h, refill } from "../dom.js";
import { post } from "../play/api.js";
import { swatch } from "../board/board.js";
import { emptied } from "./draft.js";

const OWN = "";

/** The bytes as they are: the server's reader works out the encoding. */
const base64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
  reader.onerror = () => reject(new Error("It cannot be read. Choose it again."));
  reader.readAsDataURL(file);
});

function download(name, text) {
  // The mark tells a spreadsheet that accented names are in UTF-8.
  const mark = /[^\0-\x7f]/.test(text) ? "\ufeff" : "";
  const href = URL.createObjectURL(new Blob([mark, text], { type: "text/csv" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Options for a map or rules, which may be none of the server's if it came with a game. */
function offer(select, names, chosen) {
  const named = typeof chosen === "string";
  const all = named && !names.includes(chosen) ? [...names, chosen] : names;
  fill(select, all.map((name) => h("option", { value: name }, name)), !named && h("option", { value: OWN }, `${chosen.name} (the game’s own)`));
  select.value = named ? chosen : OWN;
}

export function tableCard({ draft, choices, say, attempt }) {
  const players = h("div", { class: "stack editor-players" });
  const map = h("select", { onchange: () => attempt(() => draft.replace(emptied({ ...draft.position, map: map.value }))).then(draw) });
  const rules = h("select", { onchange: () => attempt(() => draft.replace({ ...draft.position, rules: rules.value }, { keepGoals: true })).then(draw) });
  const summary = h("p", { class: "soft" });
  const chooser = h("input", { type: "file", accept: ".csv,.tsv,.txt,.jsonl,text/csv,text/plain", hidden: true, onchange: () => open(chooser.files[0]) });

  async function open(file) {
    if (!file) return;
    await attempt(async () => {
      try {
        if (file.size > choices.most_bytes) throw new Error(`The file is past the limit of ${choices.most_bytes / 1e6} MB.`);
        const { map, rules } = draft.position;
        await draft.replace(await post("editor/read", { map, rules, data: await base64(file) }));
      } catch (error) {
        throw new Error(`${file.name}: ${error.message}`);
      }
      say(`Opened ${file.name}.`, { fine: true });
    });
    chooser.value = "";
  }

  function remove(seat) {
    const { players: names, owners } = draft.position;
    const moved = (other) => (other === null || other === seat ? null : other - (other > seat));
    const held = owners.includes(seat);
    const ask = { player: moved(draft.ask.player) ?? 0, eliminate: moved(draft.ask.eliminate) };
    draft.change({ players: names.toSpliced(seat, 1), owners: owners.map(moved) });
    draft.asking(ask);
    if (held) say(`The armies of ${names[seat]} are now neutral.`, { fine: true });
  }

  const playerRow = (_, seat) => h("div", { class: "row" }, h("span"),
    h("input", {
      maxlength: 500, autocomplete: "off", "aria-label": `Name of player ${seat + 1}`,
      oninput: ({ target }) => draft.change({ players: draft.position.players.with(seat, target.value) }, `name ${seat}`),
    }),
    h("span", { class: "soft" }),
    h("button", { class: "quiet", "data-key": `remove-${seat}`, "aria-label": `Remove player ${seat + 1}`, title: "Remove", onclick: () => remove(seat) }, "✕"));

  function draw() {
    const { position } = draft;
    const looks = draft.looks();
    if (players.children.length !== position.players.length) refill(players, position.players.map(playerRow));
    position.players.forEach((name, seat) => {
      const [mark, input, tally, button] = players.children[seat].children;
      const held = draft.heldBy(seat);
      fill(mark, swatch(looks[seat]));
      if (input.value !== name) input.value = name;
      tally.textContent = `${held.reduce((sum, t) => sum + position.armies[t], 0).toLocaleString("en")} on ${held.length}`;
      button.disabled = position.players.length < 2;
    });
    offer(map, choices.maps, position.map);
    offer(rules, choices.presets.map(({ name }) => name), position.rules);
    summary.textContent = choices.presets.find(({ name }) => name === position.rules)?.summary ?? "";
  }

  const shortcut = (keys, text) => h("div", {}, h("dt", {}, keys.map((key) => h("kbd", {}, key))), h("dd", {}, text));
  const node = h("div", { class: "card editor-table" },
    h("div", { class: "editor-files" },
      h("button", { onclick: () => chooser.click() }, "Open CSV"), chooser,
      h("button", { onclick: () => attempt(async () => download("position.csv", (await post("editor/write", draft.position)).csv)) }, "Save CSV"),
      h("button", { onclick: () => attempt(() => draft.replace(emptied(draft.position))) }, "Clear")),
    h("details", {}, h("summary", {}, "Names of the players"), players,
      h("p", { class: "soft" }, "A colour in a name sets it on the map, as in “Ann (black)”.")),
    h("details", {}, h("summary", {}, "Map and rules"), h("div", { class: "stack" },
      h("label", { class: "editor-field" }, "Map (another starts empty)", map), h("label", { class: "editor-field" }, "Rules", rules), summary)),
    h("details", { class: "editor-shortcuts" }, h("summary", {}, "Keyboard"), h("dl", { class: "soft" },
      shortcut(["B"], "Go to the board; arrows move on it"), shortcut(["Enter"], "Tap the territory"),
      shortcut(["0–9", "+", "−"], "Its armies"), shortcut(["Delete"], "Leave it out"), shortcut(["O"], "Next owner; with Shift, the one before"),
      shortcut(["E", "P", "G"], "Position, plan, guard"), shortcut(["Ctrl Z"], "Undo; with Shift, redo"))));
  return { node, draw, open };
}
