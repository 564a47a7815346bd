// A rival's turn at a real table: the land that changed hands, and the counts that matter.

import { h } from "../dom.js";
import { keyButton } from "../game/controls.js";
import { keypad, toolButton } from "./keypad.js";

const PROMPTS = {
  took: "Tap the land they took, the largest stack last.",
  failed: "Tap the land that they failed to take.",
  count: "Tap any land, and type its count.",
};

/** @param {GameWith<"rival">} game */
function tradeButtons({ state, recorder }) {
  return state.rival.trades.map(({ label, kind }, place) =>
    keyButton(place ? `trade-${kind}` : "t", label, () => {
      recorder.typed = "";
      recorder.send("rival", { did: "trade", kind });
    }),
  );
}

/** @type {Stage<GameWith<"rival">>} */
export const rivalsTurn = {
  title: ({ state }) => state.rival.title,

  marks: ({ state, recorder }) => ({
    selected: recorder.selected,
    arrows: state.rival.arrows,
  }),

  pick(game, t) {
    const { state, recorder } = game;
    const did = recorder.tool;
    recorder.select(t);
    if (did !== "count" && state.owners[t] !== state.mover) {
      recorder.send("rival", { did, territory: t });
      recorder.tool = "took";
    }
    game.draw();
  },

  controls(game) {
    const { recorder } = game;
    const done = () => recorder.send("rival", { did: "done" });
    return [
      h(
        "div",
        { class: "buttons recording", role: "group", "aria-label": "What a tap means" },
        toolButton(game, "took", "Took it"),
        toolButton(game, "failed", "Attack failed"),
        toolButton(game, "count", "Count only"),
      ),
      keypad(game, PROMPTS[/** @type {keyof PROMPTS} */ (recorder.tool)]),
      h(
        "div",
        { class: "buttons wrap finish" },
        // It stays under the finger for the next rival, though a double tap ends only one turn.
        keyButton("e", "Done", done, { class: "strong", "data-repeats": true }),
        tradeButtons(game),
      ),
    ];
  },
};
