// A game that is over.

import { h } from "../dom.js";
import { downloadLink } from "../play/api.js";
import { HOME } from "../play/screens.js";
import { missionList } from "./goal.js";

/** @type {Stage} */
export const ended = {
  title(game) {
    const { winner, winners, you } = game.state;
    if (winner == null) return "Nobody has won";
    const won = winners.some((seat) => (you === null ? game.isOurs(seat) : seat === you));
    return won ? "Victory" : "Game over";
  },

  controls: ({ state, table }) => [
    h("p", { role: "status" }, `${state.headline}. ${state.ending?.why}`),
    state.ending && missionList(state.ending, state.players),
    h("a", { class: "button strong", href: `?game=${state.id}&review` }, "Review the game"),
    table
      ? downloadLink(state.id, "Download the game", { class: "button" })
      : h("a", { class: "button", href: state.you === null ? HOME : "?edit&new" }, "New game"),
  ],
};
