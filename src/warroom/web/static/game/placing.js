// Claiming territories and placing armies.

import { h } from "../dom.js";
import { action } from "./controls.js";
import { setting } from "./session.js";

const handful = setting("place", 5);
const HANDFULS = [["1", "1", 1], ["5", "5", 5], ["a", "All", "all"]];

export const placing = {
  title({ state }) {
    if (state.must_trade) return "Trade a set";
    return state.phase === "claim" ? "Claim a territory" : `Place ${state.players[state.player].reserve}`;
  },

  marks: ({ state }) => ({ options: state.must_trade ? [] : state.places }),

  async pick(game, t) {
    const { state, session, ui } = game;
    if (state.must_trade) return game.say("Trade a set first.");
    if (!state.places.includes(t)) return game.say(state.phase === "claim" ? "That one is taken." : "Pick a territory of yours.");
    if (state.phase === "claim") return session.move({ move: "claim", territory: t });
    const { reserve } = state.players[state.player];
    ui.next = t;
    return session.move({ move: "place", territory: t, armies: handful.value === "all" ? reserve : Math.min(handful.value, reserve) });
  },

  controls(game) {
    const { state } = game;
    const choose = (size) => () => { handful.value = size; game.draw(); };
    const finish = () => { game.automatic.add(state.player); game.changed(state); };
    const rest = state.phase !== "reinforce" && action("f", "Finish set-up for me", finish);
    if (state.phase === "claim") return [h("p", { class: "soft" }, "Pick any empty territory."), rest];
    if (state.must_trade) return h("p", { class: "soft" }, "The rules make you trade before you place.");
    return [
      h("p", { class: "soft" }, "Each pick on your land places:"),
      h("div", { class: "buttons", role: "group", "aria-label": "Armies for each pick" },
        HANDFULS.map(([key, label, size]) => action(key, label, choose(size), { "aria-pressed": handful.value === size }))),
      rest,
    ];
  },
};
