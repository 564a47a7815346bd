// How to play, and the keys.

import { h, table } from "../dom.js";

/** @param {Game} game */
const keysOf = ({ table: inRoom, mayAdvise }) =>
  [
    ["Arrows, Enter", "Move over the map; pick a territory"],
    ["Space", "The highlighted button"],
    ["1, 5, A", "Place one, five or all with each pick"],
    !inRoom && ["Z", "Undo, until dice are rolled"],
    inRoom ? ["T", "Trade a set"] : ["T, C", "Trade a set; show or cover your cards and mission"],
    ["N", "Go to the next possible attack"],
    ["R, U", "Roll once; roll while so many are sure to be left"],
    ["−, +, [, ]", "One fewer, one more, the fewest, the most"],
    ["F, E", "Fortify; end the turn"],
    mayAdvise && ["P, H, D", "Plan; hint; do what the hint says"],
    !inRoom && ["S, E", "Pause the bots; skip to the end"],
    ["Esc", "Back"],
  ].filter((row) => row !== false);

export function helpDialog(/** @type {Game} */ game) {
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
      game.table &&
        h("p", {}, "Everyone sees a move as soon as it is made, so none can be undone."),
      game.mayAdvise &&
        h(
          "p",
          {},
          "The chance to win supposes that everyone plays on as the marshal bot does. It knows no card or mission that you cannot see. " +
            "While it reads “First guess”, it has not yet looked at the next turns.",
        ),
      table(["Key", "Does"], keysOf(game)),
      h("button", { class: "strong", onclick: () => dialog.close() }, "Close"),
    ),
  );
  return dialog;
}
