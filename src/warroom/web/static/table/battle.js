// An attack at a real table: how it ended, or each of its rolls.

import { fill, h } from "../dom.js";
import { keyButton } from "../game/controls.js";
import { rollButtons } from "../rolls.js";

const WAYS = /** @type {const} */ ([
  ["took", "Took it"],
  ["stopped", "Stopped"],
  ["lost", "Lost"],
  ["rolls", "Each roll"],
]);
/** Of more counts than this, the highest get a button, and any can be typed. */
const MOST_BUTTONS = 40;

/** What is being entered for one attack. `left` is the attacker's count after a stop, `planned` is
 *  where advice would stop, and `rows` of rolls never shrink during a battle. */
const entry = {
  attack: "",
  way: /** @type {(typeof WAYS)[number][0]} */ ("took"),
  left: /** @type {number | null} */ (null),
  planned: 1,
  rows: 1,
  advice: /** @type {{ version: number, odds?: BlitzOdds } | null} */ (null),
};
let recording = Promise.resolve();

/** Starts afresh for another attack. One who records rolls goes on doing so.
 *  @param {GameState} state @param {Way} way */
function turnTo({ turn }, { source, target }) {
  const attack = [turn, source, target].join();
  if (entry.attack === attack) return;
  const way = entry.way === "rolls" ? "rolls" : "took";
  Object.assign(entry, { attack, way, left: null, planned: 1, rows: 1, advice: null });
}

/** Whether an attack is selected, and so its result is being asked for. @param {Game} game */
export const isEntering = ({ state, ui }) =>
  !ui.mode &&
  state.attacks.some(({ source, target }) => source === ui.source && target === ui.target);

/** Selects an attack and asks for its result. Returns false if there is no such attack now.
 *  @param {Game} game @param {Way & { stop_at?: number }} attack */
export function openResult(game, { source, target, stop_at = 1 }) {
  const { state, ui } = game;
  if (!state.attacks.some((way) => way.source === source && way.target === target)) return false;
  turnTo(state, { source, target });
  entry.planned = stop_at;
  Object.assign(ui, { mode: null, hint: null, source, target, count: null });
  game.draw();
  return true;
}

/** @param {Game} game @param {Way} way @param {number} left @param {number} standing */
async function finish(game, { source, target }, left, standing) {
  const { state, session, ui } = game;
  const lost = state.armies[source] - left,
    killed = state.armies[target] - standing;
  const stop_at = standing ? left : 1;
  if (!(await session.move({ move: "attack", source, target, stop_at, lost, killed }))) return;
  entry.attack = "";
  ui.target = null;
  game.draw();
}

/** A tap that comes before the last one's answer waits for it, so that no roll is lost.
 *  @param {Game} game @param {Way} way @param {number} lost @param {number} killed */
function recordRoll(game, { source, target }, lost, killed) {
  recording = recording.then(async () => {
    const { attacks, real_turn } = game.state;
    const way = attacks.find((one) => one.source === source && one.target === target);
    if (!way) return;
    const fewer = lost + killed < way.most_lost && !real_turn?.defender_picks;
    const dice = fewer ? lost + killed : undefined;
    await game.session.move({ move: "attack", source, target, once: true, dice, lost, killed });
  });
}

/** A row of counts, from `most` down. A tap on one commits it, unless the row has a `chosen` one.
 *  @param {string} label @param {number} most @param {number} least
 *  @param {(count: number) => unknown} pick
 *  @param {{ chosen?: number, idle?: (count: number) => boolean }} [options] */
function counts(label, most, least, pick, { chosen, idle } = {}) {
  const button = (/** @type {number} */ count) =>
    h(
      "button",
      {
        "data-key": `${label} ${count}`,
        "data-commits": chosen == null,
        "aria-pressed": chosen == null ? null : count === chosen,
        disabled: idle?.(count),
        onclick: () => pick(count),
      },
      count,
    );
  const length = Math.min(most - least + 1, MOST_BUTTONS);
  const typed =
    length <= most - least &&
    h("input", {
      type: "number",
      min: least,
      max: most,
      value: chosen,
      placeholder: "Type",
      "aria-label": label,
      onchange: ({ target }) => target.value && target.reportValidity() && pick(+target.value),
    });
  const buttons = Array.from({ length }, (_, place) => button(most - place));
  const row = h("div", { class: chosen == null ? "wrapped" : "sliding" }, typed, buttons);
  // A redraw makes the row anew, so the chosen count is scrolled to again.
  if (chosen != null)
    queueMicrotask(() => row.scrollTo((buttons[most - chosen]?.offsetLeft ?? 0) - 150, 0));
  return h(
    "div",
    { class: "counts", role: "group", "aria-label": label },
    h("span", {}, label),
    row,
  );
}

/** @param {Game} game @param {Attack} way */
function stopped(game, way) {
  const armies = game.state.armies[way.source],
    defenders = game.state.armies[way.target];
  const left = Math.min(entry.left ?? (entry.planned > 1 ? entry.planned : armies), armies);
  const choose = (/** @type {number} */ count) => {
    entry.left = count;
    game.draw();
  };
  return [
    counts("You have", armies, 2, choose, { chosen: left }),
    counts("They have", defenders, 1, (standing) => finish(game, way, left, standing), {
      idle: (standing) => left === armies && standing === defenders,
    }),
  ];
}

/** When to stop, as the server works it out for the battle as it stands.
 *  @param {Game} game @param {Attack} way */
function stopAdvice(game, { source, target }) {
  const { version, armies } = game.state;
  if (entry.advice?.version !== version) {
    const asked = { version };
    entry.advice = asked;
    game.session.ask("blitz", { source, target, armies: armies[source] - 1 }).then((odds) => {
      if (entry.advice !== asked) return;
      entry.advice = odds && !("detail" in odds) ? { version, odds } : null;
      // Only the words change, since a redraw could lose a tap on a roll.
      for (const node of document.querySelectorAll(".stop-advice")) fill(node, words());
    });
  }
  function words() {
    const { stop = "", by_hand = null } = entry.advice?.odds ?? {};
    const planned =
      armies[source] > entry.planned
        ? `The plan rolls on, and stops at ${entry.planned}.`
        : "The plan stops here.";
    return [by_hand && `${by_hand} if rolled. `, entry.planned > 1 ? planned : stop];
  }
  return h("p", { class: "stop-advice", "aria-live": "polite" }, words());
}

/** @param {Game} game @param {Attack} way */
function question(game, way) {
  const { armies } = game.state;
  const note = (/** @type {string} */ text) => h("p", { class: "soft" }, text);
  switch (entry.way) {
    case "took":
      return [
        note(`Tap what is left on ${game.name(way.source)}, before moving in.`),
        counts("You have", armies[way.source], 2, (left) => finish(game, way, left, 0)),
      ];
    case "stopped":
      return stopped(game, way);
    case "lost":
      return [
        note("You are down to one army. Tap what they have left."),
        counts("They have", armies[way.target], 1, (standing) => finish(game, way, 1, standing)),
      ];
    default: {
      entry.rows = Math.max(entry.rows, way.most_lost);
      const rolls = rollButtons(entry.rows, way.most_lost, (lost, killed) =>
        recordRoll(game, way, lost, killed),
      );
      return [h("div", { class: "rolls" }, rolls), stopAdvice(game, way)];
    }
  }
}

/** @param {Game} game @param {Attack} way */
export function resultEntry(game, way) {
  turnTo(game.state, way);
  const tab = (/** @type {(typeof WAYS)[number]} */ [name, label]) => {
    const choose = () => {
      entry.way = name;
      game.draw();
    };
    const pressed = { "aria-pressed": entry.way === name };
    return h("button", { "data-key": name, ...pressed, onclick: choose }, label);
  };
  const back = keyButton("Escape", "Back", () => game.enter(null), { class: "quiet" });
  return h(
    "div",
    { class: "stack result" },
    h("div", { class: "buttons", role: "group", "aria-label": "How it went" }, back, WAYS.map(tab)),
    question(game, way),
  );
}
