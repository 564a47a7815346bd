// What a tap on the real board paints with: an owner, or a mark such as a capital.

import { h, refillFor, set } from "../dom.js";
import { swatch } from "../board/owners.js";
import { LEFT_OUT, NEUTRAL } from "./draft.js";
import { MARK_NAMES, offeredMarks } from "./marks.js";

/** @typedef {import("./draft.js").Owner | "look"} Brush */
export const LOOK = "look";
const BRUSH_NAMES = { [NEUTRAL]: "Neutral", [LEFT_OUT]: "Left out", [LOOK]: "Select" };
/** @type {Brush[]} */
const OTHER_BRUSHES = [NEUTRAL, LEFT_OUT, LOOK];

/** Marks as pressed the buttons whose `data-key` is in `keys`. @param {Element} node @param {string[]} keys */
export function showPressed(node, keys) {
  for (const button of node.querySelectorAll("button[aria-pressed]")) {
    set(button, { "aria-pressed": keys.some((key) => key === button.getAttribute("data-key")) });
  }
}

export class Palette {
  brush = /** @type {Brush} */ (0);
  /** While a mark is chosen, taps put it on the board in place of the brush's owner. */
  mark = /** @type {import("./marks.js").Mark?} */ (null);
  owners = h("div", {
    class: "editor-palette",
    role: "group",
    "aria-label": "Owner to paint with",
  });
  marks = h("div", {
    class: "editor-palette",
    role: "group",
    "aria-label": "Mark to put on the map",
  });

  /** @param {Editor} editor @param {() => void} onMark Hears that a mark has been chosen. */
  constructor(editor, onMark) {
    this.editor = editor;
    this.draft = editor.draft;
    this.onMark = onMark;
  }

  get #brushes() {
    return [...this.draft.position.players.keys(), ...OTHER_BRUSHES];
  }

  /** Whether a tap gives a territory to someone. */
  get paints() {
    return !this.mark && this.brush !== LOOK && this.brush !== LEFT_OUT;
  }

  nameOf(/** @type {Brush} */ brush) {
    return typeof brush === "number" ? this.draft.nameOf(brush) : BRUSH_NAMES[brush];
  }

  #choose(/** @type {Brush} */ brush) {
    [this.brush, this.mark] = [brush, null];
    this.editor.redraw();
  }

  /** Chooses the next brush, or for -1 the one before. @param {number} by */
  step(by) {
    const all = this.#brushes;
    this.#choose(all[(all.indexOf(this.brush) + by + all.length) % all.length]);
  }

  #addPlayer() {
    [this.brush, this.mark] = [this.draft.position.players.length, null];
    this.draft.addPlayer();
  }

  #brushButton = (/** @type {Brush} */ brush) =>
    h(
      "button",
      { "data-key": brush, "aria-pressed": false, onclick: () => this.#choose(brush) },
      brush === NEUTRAL && swatch(null),
      typeof brush === "number" && swatch(brush),
      h("span", {}, this.nameOf(brush)),
    );

  #markButton = (/** @type {import("./marks.js").Mark} */ mark) => {
    const onclick = () => {
      this.mark = mark;
      this.onMark();
    };
    return h("button", { "data-key": mark, "aria-pressed": false, onclick }, MARK_NAMES[mark]);
  };

  draw() {
    const { players, armies } = this.draft.position;
    const offered = offeredMarks(this.draft);
    if (!this.#brushes.includes(this.brush)) this.brush = 0;
    if (this.mark && !offered.includes(this.mark)) this.mark = null;
    const room = Math.min(this.editor.choices.most_players, armies.length) > players.length;
    const onclick = () => this.#addPlayer();
    const add = { class: "editor-add", "data-key": "add", "aria-label": "Add a player", onclick };
    refillFor(
      this.owners,
      [players, this.draft.colours(), room],
      [
        [...players.keys()].map(this.#brushButton),
        room && h("button", add, "+ Player"),
        OTHER_BRUSHES.map(this.#brushButton),
      ],
    );
    refillFor(this.marks, offered, offered.map(this.#markButton));
    this.marks.hidden = !offered.length;
    for (const row of [this.owners, this.marks])
      showPressed(row, [this.mark ?? String(this.brush)]);
  }
}
