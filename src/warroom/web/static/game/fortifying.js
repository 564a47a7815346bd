// The move that ends a turn.

import { fill, h } from "../dom.js";
import { action, amount } from "./controls.js";

const reach = ({ state, ui }) => state.fortify[ui.source] ?? [];
const count = ({ state, ui }) => ui.count ?? state.armies[ui.source] - 1;
const fortify = (game) => game.session.move({ move: "fortify", source: game.ui.source, target: game.ui.target, armies: count(game) });

export const fortifying = {
  title: () => "Fortify",

  enter({ state, ui }) {
    const { source = null, target = null, armies = null } = state.fortify_advice ?? {};
    Object.assign(ui, { source, target, count: armies, offered: source != null });
  },

  marks(game) {
    const { state, ui: { source, target } } = game;
    if (target == null) return { selected: source, options: source == null ? Object.keys(state.fortify).map(Number) : reach(game) };
    return {
      selected: source,
      target,
      options: game.ui.offered ? Object.keys(state.fortify).map(Number) : reach(game),
      labels: { [target]: `+${count(game)}` },
      arrows: [{ source, target, kind: "move" }],
    };
  },

  pick(game, t) {
    const { state, ui } = game;
    const { offered } = ui;
    if (offered && !state.fortify[t]) return game.say(`No armies can leave ${game.name(t)}. Pick where they leave from.`);
    ui.offered = false;
    if (!offered && t === ui.target) return fortify(game);
    if (offered) Object.assign(ui, { source: t, target: null, count: null });
    else if (reach(game).includes(t)) Object.assign(ui, { target: t });
    else if (t === ui.source) Object.assign(ui, { source: null, target: null, count: null });
    else if (state.fortify[t]) Object.assign(ui, { source: t, target: null, count: null });
    else return game.say(`No armies can move ${ui.source == null ? "from" : "from or to"} ${game.name(t)}.`);
    return game.draw();
  },

  controls(game) {
    const { state, ui } = game;
    const back = action("Escape", "Back", () => game.enter(null));
    if (ui.target == null) {
      return [h("p", { class: "soft" }, ui.source == null ? "Pick where armies leave from." : `Pick where they go from ${game.name(ui.source)}.`), back];
    }
    const words = () => `Move ${count(game)} and end turn`;
    const label = h("span", {}, words());
    const moved = (armies) => { ui.count = armies; fill(label, words()); game.drawBoard(); };
    return [
      h("p", {}, `${game.name(ui.source)} → ${game.name(ui.target)}`, ui.offered && h("span", { class: "soft" }, " (or pick a source, then a target)")),
      state.armies[ui.source] > 2 && amount("Armies to move", count(game), 1, state.armies[ui.source] - 1, moved),
      action(" ", label, () => fortify(game), { class: "strong", id: "fortify" }),
      back,
    ];
  },
};
