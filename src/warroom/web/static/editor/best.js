// The answer under Best turn: who is winning, and a few turns to choose from.

import { h } from "../dom.js";
import { chanceBar } from "../play/chances.js";

/** The turn numbered `chosen` is open, and is the one on the map.
 *  @param {BestTurns} answer @param {number[]} colours @param {number} chosen @param {(turn: number) => void} choose */
export const bestTurnParts = ({ players, turns, caution, advice }, colours, chosen, choose) => [
  h(
    "div",
    { class: "editor-winning" },
    h("h2", {}, turns.length ? "Chance to win, with the best turn" : "Chance to win"),
    chanceBar(players.map(({ seat, name, win }) => ({ name, win, look: colours[seat] }))),
  ),
  advice !== "" && h("p", { class: "editor-advice" }, advice),
  turns.map(({ summary, chance, close, steps }, n) =>
    h(
      "div",
      { class: "editor-turn" },
      h(
        "button",
        { "data-key": `turn-${n}`, "aria-expanded": n === chosen, onclick: () => choose(n) },
        h("b", {}, chance),
        h(
          "span",
          {},
          summary,
          close && h("i", { class: "soft" }, " Too close to the best to call."),
        ),
      ),
      n === chosen &&
        h(
          "ol",
          {},
          steps.map((step) => h("li", {}, step)),
        ),
    ),
  ),
  caution !== "" && h("p", { class: "editor-caution" }, caution),
];
