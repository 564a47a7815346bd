// The card under the position: its files and link, the players, the rules and the keys.

import { h } from "../dom.js";
import { lossNotice } from "../lasting.js";
import { fileButton } from "../play/files.js";
import { offerLink } from "../play/links.js";
import { emptyPosition } from "./draft.js";
import { openFile, saveCsv } from "./files.js";
import { linkTo } from "./link.js";
import { playersField } from "./players.js";
import { RulesField } from "./rules.js";

const POSITION_FILES = ".csv,.tsv,.txt,.json,.jsonl,text/csv,text/plain";
/** @type {[string[], string][]} */
const SHORTCUTS = [
  [["B"], "Go to the board; arrows move on it"],
  [["Enter"], "Tap the territory"],
  [["0–9", "+", "−"], "Its armies"],
  [["Delete"], "Leave it out"],
  [["O"], "Next owner; with Shift, the one before"],
  [["E", "P", "G", "T"], "Position, plan, guard, best turn"],
  [["Ctrl Z"], "Undo; with Shift, redo"],
];

function keyboardHelp() {
  const rows = SHORTCUTS.map(([keys, text]) => {
    const caps = keys.map((key) => h("kbd", {}, key));
    return h("div", {}, h("dt", {}, caps), h("dd", {}, text));
  });
  return h(
    "details",
    { class: "editor-shortcuts" },
    h("summary", {}, "Keyboard"),
    h("dl", { class: "soft" }, rows),
  );
}

/** The link is shown as well as copied, since a browser may refuse the clipboard. */
function linkField(/** @type {Editor} */ { draft, say }) {
  let linked = /** @type {{ position: Position, ask: Question }?} */ (null);
  const node = h("input", {
    class: "editor-link",
    readonly: true,
    hidden: true,
    "aria-label": "Link to this board",
    onfocus: () => node.select(),
  });

  async function share() {
    linked = { position: draft.position, ask: draft.ask };
    const holds = "It holds the board, any cards and missions, and your question.";
    say(await offerLink(node, await linkTo(draft.position, draft.ask), holds), { fine: true });
  }

  function draw() {
    if (linked?.position !== draft.position || linked.ask !== draft.ask) node.hidden = true;
  }

  return { node, share, draw };
}

export function settingsCard(/** @type {Editor} */ editor) {
  const { draft, attempt } = editor;
  const link = linkField(editor);
  const players = playersField(editor);
  const rules = new RulesField(editor);
  const loss = lossNotice("this board", "To keep it, use Share or Save CSV.");
  /** @param {string} label @param {() => unknown} action */
  const button = (label, action) => h("button", { onclick: () => attempt(action) }, label);
  const buttons = h(
    "div",
    { class: "editor-files" },
    fileButton("Open CSV", POSITION_FILES, (file) => openFile(editor, file)),
    button("Save CSV", () => saveCsv(editor)),
    button("Share", link.share),
    button("Clear", () => draft.replace(emptyPosition(draft.position))),
  );

  function draw() {
    if (draft.position.armies.some(Boolean)) loss.show();
    for (const part of [link, players, rules]) part.draw();
  }

  const parts = [buttons, link.node, loss.node, players.node, rules.node, keyboardHelp()];
  return { node: h("div", { class: "card editor-table" }, parts), draw };
}
