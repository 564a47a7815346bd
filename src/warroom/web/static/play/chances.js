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

/** A bar that the teams share out, above each one's figure. A team has the colours of its `seats`.
 *  @param {{ name: string, seats: Seat[], win: number }[]} teams */
export const chanceBar = (teams) => [
  h(
    "div",
    { class: "chance-bar", "aria-hidden": "true" },
    teams.map(({ seats, win }) =>
      seats.map((seat) =>
        h("i", { class: ownerClass(seat), style: { "flex-grow": (100 * win) / seats.length } }),
      ),
    ),
  ),
  h(
    "ul",
    { class: "chance-list", "aria-label": "Chance to win" },
    teams.map(({ name, seats, win }) =>
      h(
        "li",
        { title: name },
        seats.map(swatch),
        h("span", { class: "chance-name" }, `${name} `),
        h("b", {}, percent(win)),
      ),
    ),
  ),
];
