// Moving armies into a conquest.

import { fill, h } from "../dom.js";
import { attacking } from "./attacking.js";
import { amountSlider, keyButton } from "./controls.js";

const moveIn = (/** @type {GameWith<"occupy">} */ { state, session, ui }) => {
  const { source, target, advised } = state.occupy;
  const armies = ui.count ?? advised;
  ui.nextSource = 2 * armies >= state.armies[source] + state.armies[target] ? target : source;
  return session.move({ move: "occupy", armies });
};

/** @type {Stage<GameWith<"occupy">>} */
export const occupying = {
  title: (game) => `Move into ${game.name(game.state.occupy.target)}`,

  marks({ state, ui }) {
    const { source, target, most, advised } = state.occupy;
    const count = ui.count ?? advised;
    return {
      selected: source,
      target,
      armies: Object.assign([...state.armies], { [source]: most + 1 - count, [target]: count }),
      arrows: [{ source, target, kind: "move" }],
    };
  },

  /** Picking another territory moves the armies in, and then picks it for the next attack. */
  async pick(game, t, event) {
    const { source, target } = game.state.occupy;
    if (t === source || (t === target && event && event.detail > 1)) return;
    if ((await moveIn(game)) && t !== target && game.state.phase === "attack")
      attacking.pick?.(game, t);
  },

  controls(game) {
    const { target, least, most, advised } = game.state.occupy;
    const label = h("span", {}, `Move in ${game.ui.count ?? advised}`);
    const moved = (/** @type {number} */ count) => {
      game.ui.count = count;
      fill(label, `Move in ${count}`);
      game.drawBoard();
    };
    const prompt = game.state.taken.includes(target)
      ? "Armies that move in cannot attack again this turn."
      : "Or just pick your next target.";
    // The button takes the row of the odds, and words take the row of the button that attacked.
    return [
      keyButton(" ", label, () => moveIn(game), { class: "strong", id: "occupy" }),
      h("p", { class: "soft row prompt" }, prompt),
      amountSlider("Armies to move in", game.ui.count ?? advised, least, most, moved),
    ];
  },
};
