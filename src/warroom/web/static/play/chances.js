// Everyone's chance to win, as the game and the real board show it.

import { h } from "../dom.js";
import { ownerClass, swatch } from "../board/owners.js";

/** A chance in whole percent. Only a sure thing reads 0% or 100%. @param {number} chance */
export const percent = (chance) =>
  chance > 0 && chance < 0.01
    ? "<1%"
    : chance < 1 && chance > 0.99
      ? ">99%"
      : `${Math.round(100 * chance)}%`;

/** A bar that the players share out, above each one's figure. `look` is the seat whose colour a
 *  player has.
 *  @param {{ name: string, look: Seat, win: number }[]} players */
export const chanceBar = (players) => [
  h(
    "div",
    { class: "chance-bar", "aria-hidden": "true" },
    players.map(({ look, win }) =>
      h("i", { class: ownerClass(look), style: { "flex-grow": 100 * win } }),
    ),
  ),
  h(
    "ul",
    { class: "chance-list", "aria-label": "Chance to win" },
    players.map(({ name, look, win }) =>
      h(
        "li",
        { title: name },
        swatch(look),
        h("span", { class: "chance-name" }, `${name} `),
        h("b", {}, percent(win)),
      ),
    ),
  ),
];
