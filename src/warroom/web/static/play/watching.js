// The bots' turns, at the pace that the watcher likes.

import { h } from "../dom.js";
import { action } from "./controls.js";
import { setting } from "./session.js";

const PACES = [["Slow", 2000], ["Steady", 800], ["Quick", 300], ["Fast", 30], ["Instant", 0]];
const pace = setting("pace", 300);
let paused = false;
let timer;

/** Call it whenever the state, the pace or the pause has changed. */
export function driveBots({ state, session }) {
  clearTimeout(timer);
  if (state.waiting !== "bot" || paused || session.trouble) return;
  timer = setTimeout(() => session.send("bots", { all: !pace.value }), state.turn ? pace.value : 0);
}

export function paceField(game) {
  const choose = ({ target }) => { pace.value = Number(target.value); driveBots(game); };
  return h("label", { class: "row apart" }, "Bots’ turns",
    h("select", { "data-key": "pace", onchange: choose },
      PACES.map(([name, delay]) => h("option", { value: delay, selected: delay === pace.value }, name))));
}

export const watching = {
  title: ({ state }) => (paused ? "Paused" : state.turn ? "Playing…" : "Setting up…"),
  marks: () => ({}),
  pick: () => {},
  controls(game) {
    const { session } = game;
    const stopped = paused || Boolean(session.trouble);
    const toggle = () => { paused = !stopped; session.trouble = ""; driveBots(game); game.draw(); };
    // The buttons are redrawn many times a second, so they cannot wait for a whole click.
    const press = (run) => ({ onpointerdown: run, onclick: (event) => event.detail || run() });
    const step = () => session.send("bots", { all: false });
    return h("div", { class: "buttons" },
      action("s", stopped ? "Go on" : "Pause", toggle, press(toggle)),
      stopped && action("n", "One turn", step, { repeats: true }));
  },
};
