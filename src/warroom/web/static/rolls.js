// The buttons that record a real roll, for the calculator and for a followed game. Every outcome
// keeps its place, so that no button moves between two taps.

import { h } from "./dom.js";

/** A row for each number of dice compared, from `rows` down to one. Those above `most` are idle.
 *  @param {number} rows @param {number} most @param {(lost: number, killed: number) => unknown} record */
export function rollButtons(rows, most, record) {
  /** @param {number} lost @param {number} killed */
  const button = (lost, killed) =>
    h(
      "button",
      {
        "data-key": `${lost}-${killed}`,
        "data-commits": true,
        "data-repeats": true,
        disabled: lost + killed > most,
        onclick: () => record(lost, killed),
      },
      h("span", { class: "attacker" }, `You −${lost}`),
      " ",
      h("span", { class: "defender" }, `They −${killed}`),
    );
  return Array.from({ length: rows }, (_, row) =>
    h(
      "div",
      {},
      Array.from({ length: rows - row + 1 }, (_, lost) => button(lost, rows - row - lost)),
    ),
  );
}
