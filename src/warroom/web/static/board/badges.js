// The signs for a capital, a portal and a blizzard, in the counters' units.

import { svg } from "../dom.js";
import { ownerClass } from "./owners.js";

const CROWN = "M-8,5.500L-9.500,-5L-4,-1L0,-7.500L4,-1L9.500,-5L8,5.500Z";
const FLAKE_ARM = "M0,-11V11M-3.500,-9L0,-6L3.500,-9M-3.500,9L0,6L3.500,9";

/** What a map's weather does to each territory. Portals have letters only if they do not all join.
 *  @param {GameMap} map @param {Territory} t @returns {Weather} */
export function weatherOf({ blizzards, portals, territories }, t) {
  const group = portals.findIndex((ends) => ends.includes(t));
  if (group < 0) return { frozen: blizzards.includes(t), words: "" };
  const others = portals[group].filter((end) => end !== t).map((end) => territories[end].name);
  const letter = group < 26 ? String.fromCharCode(65 + group) : String(group + 1);
  return {
    frozen: false,
    portal: portals.length > 1 ? letter : "",
    words: `portal to ${others.join(" and ") || "nowhere"}`,
  };
}

/** `wide` is half the counter's width. A capital has the colour of the seat that chose it.
 *  @param {Weather} weather @param {Seat | null | undefined} capital @param {number} wide */
export const badges = ({ frozen, portal }, capital, wide) => [
  frozen &&
    svg(
      "g",
      { class: "board-blizzard" },
      [0, 60, 120].map((angle) => svg("path", { d: FLAKE_ARM, transform: `rotate(${angle})` })),
    ),
  capital !== undefined &&
    svg(
      "g",
      { class: `board-capital ${ownerClass(capital)}`, transform: `translate(${-wide - 10},-3)` },
      svg("circle", { r: 11 }),
      svg("path", { d: CROWN, transform: "scale(0.78)" }),
    ),
  portal !== undefined &&
    svg(
      "g",
      { class: "board-portal", transform: `translate(${wide + 8},5)` },
      svg("circle", { r: 9.5 }),
      portal
        ? svg("text", { y: 4 }, portal)
        : svg("path", { d: "M0,0a1.500,1.500 0 0 1 3,0a3,3 0 0 1 -6,0a4.500,4.500 0 0 1 9,0" }),
    ),
];
