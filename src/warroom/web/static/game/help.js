// How to play, and the keys.

import { h, table } from "../dom.js";

const KEYS = [
  ["Arrows, Enter", "Move over the map; pick a territory"],
  ["Space", "The highlighted button"],
  ["1, 5, A", "Place one, five or all with each pick"],
  ["Z", "Undo, until dice are rolled"],
  ["T, C", "Trade a set; show or cover your cards and mission"],
  ["N", "Go to the next possible attack"],
  ["R, U", "Roll once; roll while so many are sure to be left"],
  ["−, +, [, ]", "One fewer, one more, the fewest, the most"],
  ["F, E", "Fortify; end the turn"],
  ["P, H, D", "Plan; hint; do what the hint says"],
  ["S, E", "Pause the bots; skip to the end"],
  ["Esc", "Back"],
];

export function helpDialog() {
  const dialog = h(
    "dialog",
    { class: "card help", "aria-label": "How to play" },
    h(
      "div",
      { class: "stack" },
      h("h2", {}, "How to play"),
      h(
        "p",
        {},
        "Take every rival’s land, or meet any goal above the map. Each turn, place your new armies, attack as often as you like, then fortify or end the turn. " +
          "A turn with a conquest earns a card, and a set of three brings armies.",
      ),
      h("p", {}, "Pick an enemy to see your chance, and pick it again to fight to the end."),
      h(
        "p",
        {},
        "A crown marks a capital. Nobody can enter a snowflake’s land. Portals, the dark rings, border each other, or those with the same letter.",
      ),
      h(
        "p",
        {},
        "The chance to win supposes that everyone plays on as the marshal bot does. It knows no card or mission that you cannot see. " +
          "While it reads “First guess”, it has not yet looked at the next turns.",
      ),
      table(["Key", "Does"], KEYS),
      h("button", { class: "strong", onclick: () => dialog.close() }, "Close"),
    ),
  );
  return dialog;
}
