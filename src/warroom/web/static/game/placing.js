// Claiming territories and placing armies.

import { h } from "../dom.js";
import { keyButton } from "./controls.js";
import { preference } from "../preference.js";

/** @typedef {number | "all"} PickSize */
const USUAL_PICK = /** @type {PickSize} */ (5);
const ownPick = preference("place", USUAL_PICK);
/** @type {Record<string, typeof ownPick>} */
const sharedPicks = {};

/** People who share the screen each choose for themselves, and only for this game.
 *  @param {GameState} state */
function armiesPerPick({ shared, id, player }) {
  if (!shared) return ownPick;
  const name = `place-${id}-${player}`;
  sharedPicks[name] ??= preference(name, USUAL_PICK, "sessionStorage");
  return sharedPicks[name];
}

const PICK_SIZES = /** @type {const} */ ([
  ["1", "1", 1],
  ["5", "5", 5],
  ["a", "All", "all"],
]);

const nothingToPlace = (/** @type {GameState} */ { phase, most_to_place }) =>
  phase === "reinforce" && !most_to_place;

const onTeammate = (/** @type {GameState} */ { places, owners, player }) =>
  places.some((t) => owners[t] !== player);

/** @type {Stage} */
export const placing = {
  title({ state }) {
    if (state.must_trade) return "Trade a set";
    if (nothingToPlace(state)) return "No reinforcements";
    return state.phase === "claim"
      ? "Claim a territory"
      : `Place ${state.players[state.player].reserve}`;
  },

  marks: ({ state }) => ({ options: state.must_trade ? [] : state.places }),

  async pick(game, t) {
    const { state, session, ui } = game;
    if (state.must_trade) return game.say("Trade a set first.");
    if (nothingToPlace(state)) return game.say("You have no armies to place.");
    if (!state.places.includes(t))
      return game.say(
        state.phase === "claim"
          ? "That one is taken."
          : `Pick a territory of ${onTeammate(state) ? "your team’s" : "yours"}.`,
      );
    if (state.phase === "claim") return session.move({ move: "claim", territory: t });
    const most = state.most_to_place;
    const size = armiesPerPick(state).value;
    if (state.owners[t] === state.player) ui.nextSource = t;
    return session.move({
      move: "place",
      territory: t,
      armies: size === "all" ? most : Math.min(size, most),
    });
  },

  controls(game) {
    const { state } = game;
    const chosen = armiesPerPick(state);
    const choose = (/** @type {PickSize} */ size) => () => {
      chosen.value = size;
      game.draw();
    };
    const finish = () => {
      game.automatic.add(state.player);
      game.changed(state);
    };
    const rest =
      state.phase !== "reinforce" &&
      keyButton("f", "Finish set-up for me", finish, { "data-commits": true });
    if (state.phase === "claim")
      return [h("p", { class: "soft" }, "Pick any empty territory."), rest];
    if (state.must_trade)
      return h("p", { class: "soft" }, "The rules make you trade before you place.");
    if (nothingToPlace(state))
      return keyButton("k", "Go on without trading", () => game.session.move({ move: "pass" }), {
        "data-commits": true,
      });
    if (state.most_to_place < (state.players[state.player].reserve ?? 0))
      return [h("p", { class: "soft" }, "Pick a territory of yours for one army."), rest];
    return [
      h(
        "p",
        { class: "soft" },
        `Each pick on your ${onTeammate(state) ? "team’s " : ""}land places:`,
      ),
      h(
        "div",
        { class: "buttons", role: "group", "aria-label": "Armies for each pick" },
        PICK_SIZES.map(([key, label, size]) =>
          keyButton(key, label, choose(size), { "aria-pressed": chosen.value === size }),
        ),
      ),
      rest,
    ];
  },
};
