// In a room, the time while another player decides. A watcher is always here.

import { h } from "../dom.js";

/** What the player who decides is doing, where the phase is told. @type {Record<string, string>} */
const DOING = {
  claim: "Claiming a territory",
  "set-up": "Placing armies",
  capital: "Choosing a capital",
  reinforce: "Placing armies",
  attack: "Attacking",
  occupy: "Moving in",
  defend: "Picking dice",
  fortify: "Fortifying",
};

/** @param {GameState} state @param {Seat | null} you */
function standing({ players, teams, sight }, you) {
  if (you === null)
    return `You are watching, and see only what is public.${sight ? " The fog lifts at the end." : ""}`;
  if (players[you].alive) return `You play as ${players[you].name}.`;
  const team = teams.find((seats) => seats.includes(you)) ?? [];
  return team.some((seat) => players[seat].alive)
    ? "Your team plays on, and you win if it does."
    : "You can watch the rest, and still chat.";
}

/** @type {Stage} */
export const waitingForOthers = {
  title({ state, seat }) {
    if (seat !== null && !state.players[seat].alive) return "You are out";
    return state.waiting === "bot" || state.sight ? "Playing…" : `${DOING[state.phase]}…`;
  },

  pick: (game) => game.say(game.seat === null ? "You are watching." : "It is not your turn."),

  controls: ({ state, seat }) => h("p", { class: "soft" }, standing(state, seat)),
};
