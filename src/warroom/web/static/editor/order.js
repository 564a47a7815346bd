// The order of play that the advice takes for granted, and the buttons that put it right.

import { h, refillFor } from "../dom.js";

/** @param {Editor} editor @param {Seat} one @param {Seat} other */
export function swapSeats({ draft, say }, one, other) {
  const { turn } = draft.position;
  draft.swapSeats(one, other);
  if (turn) say("The game’s turn no longer counts.", { fine: true });
}

export function orderField(/** @type {Editor} */ editor) {
  const { draft } = editor;
  const title = h("summary");
  const buttons = h("div", { class: "stack" });

  /** @param {Seat} seat @param {Seat} before */
  function swapButton(seat, before) {
    const onclick = () => swapSeats(editor, seat, before);
    const text = `Put ${draft.nameOf(seat)} before ${draft.nameOf(before)}`;
    return h("button", { "data-key": `earlier-${seat}`, onclick }, text);
  }

  function draw() {
    const { player } = draft.ask;
    const rivals = draft.rivals();
    const next = [
      ...rivals.filter((seat) => seat > player),
      ...rivals.filter((seat) => seat < player),
    ];
    const names = [player, ...next].map((seat) => draft.nameOf(seat));
    title.textContent = `Order of play: ${names.join(", ")}`;
    node.hidden = next.length < 2;
    refillFor(
      buttons,
      [next, names],
      next.slice(1).map((seat, at) => swapButton(seat, next[at])),
    );
  }

  const node = h("details", { class: "editor-order" }, title, buttons);
  return { node, draw };
}
