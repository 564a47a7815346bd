// A continent's colour and label.

import { svg } from "../dom.js";
import { shortened, textWidth } from "./names.js";

/** The style that gives an element a continent's colour. @param {number} hue */
export const tint = (hue) => ({ "--hue": hue });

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
    { class: "board-continent", style: tint(hue) },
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
