// The moves that end a turn.

import { fill, h } from "../dom.js";
import { playOrAskCard } from "../table/cards.js";
import { keyButton, amountSlider } from "./controls.js";

const reach = (/** @type {Game} */ { state, ui }) =>
  ui.source == null ? [] : (state.fortify[ui.source] ?? []);
const count = (/** @type {Game} */ { state, ui }) =>
  ui.count ?? (ui.source == null ? 0 : Math.max(state.spare[ui.source], 1));
/** @param {Game} game */
const fortify = (game) =>
  playOrAskCard(game, {
    move: "fortify",
    source: game.ui.source,
    target: game.ui.target,
    armies: count(game),
  });

/** @type {Stage} */
export const fortifying = {
  title: ({ state }) => (state.phase === "fortify" ? "Fortify again" : "Fortify"),

  enter({ state, ui }) {
    const { source = null, target = null, armies = null } = state.fortify_advice ?? {};
    Object.assign(ui, { source, target, count: armies, advised: source != null });
  },

  marks(game) {
    const {
      state,
      ui: { source, target },
    } = game;
    if (source == null || target == null)
      return {
        selected: source,
        options: source == null ? Object.keys(state.fortify).map(Number) : reach(game),
      };
    return {
      selected: source,
      target,
      options: game.ui.advised ? Object.keys(state.fortify).map(Number) : reach(game),
      labels: { [target]: `+${count(game)}` },
      arrows: [{ source, target, kind: "move" }],
    };
  },

  pick(game, t) {
    const { state, ui } = game;
    const { advised } = ui;
    if (advised && !state.fortify[t])
      return game.say(`No armies can leave ${game.name(t)}. Pick where they leave from.`);
    ui.advised = false;
    if (!advised && t === ui.target) return fortify(game);
    if (!advised && reach(game).includes(t)) ui.target = t;
    else if (state.fortify[t])
      Object.assign(ui, {
        source: !advised && t === ui.source ? null : t,
        target: null,
        count: null,
      });
    else
      return game.say(
        `No armies can move ${ui.source == null ? "from" : "from or to"} ${game.name(t)}.`,
      );
    return game.draw();
  },

  controls(game) {
    const { state, ui } = game;
    const back =
      state.phase === "fortify"
        ? keyButton("e", "End turn", () => playOrAskCard(game, { move: "end-turn" }), {
            "data-commits": true,
          })
        : keyButton("Escape", "Back", () => game.enter(null));
    const left = state.fortify_left;
    if (!Object.keys(state.fortify).length)
      return [h("p", { class: "soft" }, "No more armies can move."), back];
    if (ui.source == null || ui.target == null) {
      return [
        h(
          "p",
          { class: "soft" },
          ui.source == null
            ? "Pick where armies leave from."
            : `Pick where they go from ${game.name(ui.source)}.`,
        ),
        back,
      ];
    }
    const words = () =>
      `Move ${count(game)}${left === 1 ? " and end turn" : left == null ? "" : ` (${left} moves left)`}`;
    const label = h("span", {}, words());
    const moved = (/** @type {number} */ armies) => {
      ui.count = armies;
      fill(label, words());
      game.drawBoard();
    };
    return [
      h(
        "p",
        {},
        `${game.name(ui.source)} → ${game.name(ui.target)}`,
        ui.advised && h("span", { class: "soft" }, " (or pick a source, then a target)"),
      ),
      state.movable[ui.source] > 1 &&
        amountSlider("Armies to move", count(game), 1, state.movable[ui.source], moved),
      keyButton(" ", label, () => fortify(game), { class: "strong", id: "fortify" }),
      back,
    ];
  },
};
