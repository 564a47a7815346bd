// A game in fog: the cover over the board between people's turns, and the key to the map.

import { h } from "../dom.js";
import { keyButton } from "./controls.js";
import { flipCover } from "./hand.js";

/** Where rivals share the screen, the server sends the board only once it is asked for.
 *  @type {Stage} */
export const handingOver = {
  title: () => "The board is covered",

  pick: (game) => game.say("Show the board first."),

  controls(game) {
    const { name } = game.state.players[game.state.player];
    return [
      h("p", { class: "soft" }, `Pass the screen to ${name}, and look away.`),
      keyButton("c", `Show the board of ${name}`, () => flipCover(game), { class: "strong" }),
    ];
  },
};

export const FOG_KEY =
  "In fog, ? is unseen. A hollow counter is what was last seen there, and T5 says that was in turn 5.";

/** Whose sight the map has, and how to read it. @param {GameState} state */
export function fogKey({ sight, players, turn }) {
  if (sight?.seat == null) return null;
  const { name, bot } = players[sight.seat];
  return h(
    "p",
    { class: "soft" },
    bot && `This is what ${name} sees. `,
    FOG_KEY,
    turn > 0 && ` It is now turn ${turn}.`,
    " The log tells only what was in sight.",
  );
}
