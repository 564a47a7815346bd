// The bots' turns, at the pace that the watcher likes.

import { h } from "../dom.js";
import { preference } from "../preference.js";
import { keyButton } from "./controls.js";

const PACES = [
  ["Slow", 2000],
  ["Steady", 800],
  ["Quick", 300],
  ["Fast", 30],
  ["Instant", 0],
];
const pace = preference("pace", 300);
const paused = preference(`paused${location.search}`, false, "sessionStorage");
let skipping = false;
let timer = 0;
/** The page says that a bot is thinking once its answer is so late. */
const THINKING_MS = 250;
let thinking = false;

/** Asks for one turn of the bots, or for `all` that there is time for.
 *  @param {Game} game @param {boolean} all */
async function playBots(game, all) {
  if (game.session.busy) return;
  const late = setTimeout(() => {
    thinking = true;
    game.draw();
  }, THINKING_MS);
  await game.session.send("bots", { all });
  clearTimeout(late);
  thinking = false;
}

/** Schedules the bots' next turn. Call it when the state, the pace or the pause changes.
 *  @param {Game} game */
export function scheduleBots(game) {
  const { state, session } = game;
  clearTimeout(timer);
  // In a room the server plays the bots.
  if (game.table || state.waiting !== "bot" || paused.value || session.trouble) return;
  const delay = skipping ? 0 : pace.value;
  timer = setTimeout(() => playBots(game, !delay), state.turn ? delay : 0);
}

export function paceField(/** @type {Game} */ game) {
  const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    pace.value = Number(target.value);
    skipping = false;
    scheduleBots(game);
  };
  return h(
    "label",
    { class: "row apart" },
    "Bots’ turns",
    h(
      "select",
      { "data-key": "pace", onchange: choose },
      PACES.map(([name, delay]) =>
        h("option", { value: delay, selected: delay === pace.value }, name),
      ),
    ),
  );
}

const people = (/** @type {GameState} */ { players }) => players.filter(({ bot }) => !bot);
const beaten = (/** @type {GameState} */ state) =>
  people(state).length > 0 && !people(state).some(({ alive }) => alive);

const teamPlaysOn = (/** @type {GameState} */ { teams, players }) =>
  teams.some(
    (team) => team.some((seat) => !players[seat].bot) && team.some((seat) => players[seat].alive),
  );

/** Stops the bots when one of them has put a person out, or when a game opens with every person
 *  out. Says if it did.
 *  @param {Game} game @param {GameState} [before] */
export function pauseIfBeaten({ state, table }, before) {
  if (table) return false;
  const alive = (/** @type {GameState} */ when) =>
    people(when).filter((person) => person.alive).length;
  const pausing =
    state.waiting === "bot" && (before ? alive(state) < alive(before) : beaten(state));
  if (pausing) paused.value = true;
  return pausing;
}

/** @type {Stage} */
export const watching = {
  title({ state, session }) {
    if (beaten(state))
      return teamPlaysOn(state) ? "You are out, but your team plays on" : "You are out";
    if (thinking && session.busy && state.turn) return "Thinking…";
    return paused.value ? "Paused" : state.turn ? "Playing…" : "Setting up…";
  },
  controls(game) {
    const { session } = game;
    const stopped = paused.value || Boolean(session.trouble);
    const toggle = () => {
      paused.value = !stopped;
      skipping = false;
      session.trouble = "";
      scheduleBots(game);
      game.draw();
    };
    // The buttons are redrawn many times a second, so they act on the press: a click would often be
    // lost.
    /** @param {() => void} run @returns {Attributes} */
    const press = (run) => ({ onpointerdown: run, onclick: (event) => event.detail || run() });
    const step = () => playBots(game, false);
    const skip = () => {
      skipping = !skipping;
      paused.value = false;
      scheduleBots(game);
      game.draw();
    };
    return h(
      "div",
      { class: "buttons wrap" },
      !session.trouble &&
        !people(game.state).some(({ alive }) => alive) &&
        keyButton("e", skipping ? "Stop skipping" : "Skip to the end", skip, press(skip)),
      keyButton("s", stopped ? "Go on" : "Pause", toggle, press(toggle)),
      stopped && keyButton("n", "One turn", step, { repeats: true }),
    );
  },
};
