// A continent's colour and label.

import { svg } from "../dom.js";
import { shortened, textWidth } from "./names.js";

// The first six continents have the classic hues. Later ones step by the golden angle, so that no
// two match.
const HUES = [75, 25, 330, 255, 150, 300];
/** A colour by a continent's number, for a map in the making. A drawing brings its own hues. */
export const tint = (/** @type {number} */ continent) => ({
  "--hue": HUES[continent] ?? (continent * 137.5 + 85) % 360,
});

/** A continent's name and bonus, centred on the origin, and the width that they take.
 *  @param {Continent} of @param {number} hue */
export function continentLabel({ name, bonus }, hue) {
  const [text, worth] = [
    shortened(name.replaceAll("_", " ")),
    bonus < 0 ? String(bonus) : `+${bonus}`,
  ];
  const badge = textWidth(worth, 700, 11.5) + 9;
  const width = textWidth(text, 700, 11.5) + badge + 14;
  const node = svg(
    "g",
    { class: "board-continent", style: { "--hue": hue } },
    svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
    svg("text", { x: 2 - badge / 2, y: 4 }, text),
    svg("rect", {
      class: "bonus",
      x: width / 2 - badge - 2,
      y: -8,
      width: badge,
      height: 16,
      rx: 8,
    }),
    svg("text", { class: "bonus", x: width / 2 - badge / 2 - 2, y: 4 }, worth),
  );
  return { node, width };
}
