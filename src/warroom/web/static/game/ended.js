// A game that is over.

import { h } from "../dom.js";
import { HOME } from "../play/screens.js";
import { missionList } from "./goal.js";

/** @type {Stage} */
export const ended = {
  title({ state }) {
    if (state.winner == null) return "Nobody has won";
    const { winners, players, you } = state;
    const won = winners.some((seat) => (you === null ? !players[seat].bot : seat === you));
    return won ? "Victory" : "Game over";
  },

  controls: ({ state }) => [
    h("p", { role: "status" }, `${state.headline}. ${state.ending?.why}`),
    state.ending && missionList(state.ending, state.players),
    h("a", { class: "button strong", href: `?game=${state.id}&review` }, "Review the game"),
    h("a", { class: "button", href: state.you === null ? HOME : "?edit&new" }, "New game"),
  ],
};
