// What the player must know about a game as it opens, such as a bot that is missing.

import { h } from "../dom.js";
import { preference } from "../preference.js";

/** It stands above the map until it is put away. The list of players keeps the same words.
 *  @param {GameState} state */
export function noticeStrip({ id, notices }) {
  const read = preference(`read-${id}`, "", "sessionStorage");
  const text = notices.join(" ");
  const putAway = () => {
    read.value = text;
    node.remove();
  };
  const node = h(
    "div",
    { class: "notices row apart", role: "status" },
    h("p", {}, text),
    h("button", { onclick: putAway }, "OK"),
  );
  return text !== "" && text !== read.value && node;
}
