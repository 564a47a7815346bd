// The bots' turns, at the pace that the watcher likes.

import { h } from "../dom.js";
import { action } from "./controls.js";
import { setting } from "./session.js";

const PACES = [["Slow", 2000], ["Steady", 800], ["Quick", 300], ["Fast", 30], ["Instant", 0]];
const pace = setting("pace", 300);
const paused = setting(`paused${location.search}`, false, "sessionStorage");
let skipping = false;
let timer;

/** Call it whenever the state, the pace or the pause has changed. */
export function driveBots({ state, session }) {
  clearTimeout(timer);
  if (state.waiting !== "bot" || paused.value || session.trouble) return;
  const delay = skipping ? 0 : pace.value;
  timer = setTimeout(() => session.send("bots", { all: !delay }), state.turn ? delay : 0);
}

export function paceField(game) {
  const choose = ({ target }) => { pace.value = Number(target.value); driveBots(game); };
  return h("label", { class: "row apart" }, "Bots’ turns",
    h("select", { "data-key": "pace", onchange: choose },
      PACES.map(([name, delay]) => h("option", { value: delay, selected: delay === pace.value }, name))));
}

const people = ({ players }) => players.filter(({ bot }) => !bot);
const beaten = (state) => people(state).length > 0 && !people(state).some(({ alive }) => alive);

export const watching = {
  title({ state }) {
    if (paused.value) return "Paused";
    return beaten(state) ? "You are out" : state.turn ? "Playing…" : "Setting up…";
  },
  marks: () => ({}),
  pick: () => {},
  controls(game) {
    const { session } = game;
    const stopped = paused.value || Boolean(session.trouble);
    const toggle = () => { paused.value = !stopped; session.trouble = ""; driveBots(game); game.draw(); };
    // The buttons are redrawn many times a second, so they cannot wait for a whole click.
    const press = (run) => ({ onpointerdown: run, onclick: (event) => event.detail || run() });
    const step = () => session.send("bots", { all: false });
    const skip = () => { skipping = true; paused.value = false; driveBots(game); };
    return h("div", { class: "buttons" },
      !stopped && !people(game.state).some(({ alive }) => alive) && action("e", "Skip to the end", skip, press(skip)),
      action("s", stopped ? "Go on" : "Pause", toggle, press(toggle)),
      stopped && action("n", "One turn", step, { repeats: true }));
  },
};
