// The question that is open in a followed game. It outlasts the page, and goes with a link.

import { NO_GOALS } from "../play/goals.js";
import { preference } from "../preference.js";

export const TITLES = { best: "Best turn", plan: "Plan", guard: "Guard" };
/** The goals stay while no question is open, which is when the `mode` is null.
 *  @typedef {Required<import("../editor/goals.js").AllGoals> & { mode: keyof TITLES | null }} TableQuestion */

/** @type {TableQuestion} */
const CLOSED = { mode: null, ...NO_GOALS, keep: [], survive: false, fortify: true };
const MOST_KEPT = 20;
const MOST_LEFT = 100_000;

/** Pairs of a game's id and its question, the latest first. They are read afresh each time, since
 *  another tab may follow another game. */
const kept = () => preference("questions", /** @type {[string, unknown][]} */ ([]));
const keptPairs = () => [kept().value].flat().filter(Array.isArray);

/** The question is checked when the game's page reads it.
 *  @param {string} id @param {unknown} question */
export function rememberQuestion(id, question) {
  const others = keptPairs().filter(([other]) => other !== id);
  kept().value = /** @type {[string, unknown][]} */ ([[id, question], ...others]).slice(
    0,
    MOST_KEPT,
  );
}

/** Only the parts that a question has, or null if any does not fit this game.
 *  @param {Game} game @param {unknown} given @returns {TableQuestion?} */
function checked({ map, state }, given) {
  if (typeof given !== "object" || Array.isArray(given)) return null;
  const all = { ...CLOSED, ...given };
  const { mode, take, keep, eliminate, breaking, hold, leave, mission, survive, fortify } = all;
  /** @param {unknown} list @param {number} limit */
  const below = (list, limit) =>
    Array.isArray(list) &&
    new Set(list).size === list.length &&
    list.every((number) => Number.isInteger(number) && number >= 0 && number < limit);
  const lands = map.territories.length;
  const sound =
    [null, ...Object.keys(TITLES)].includes(mode) &&
    [mission, survive, fortify].every((flag) => typeof flag === "boolean") &&
    leave?.constructor === Object &&
    [take, keep, Object.keys(leave).map(Number)].every((list) => below(list, lands)) &&
    Object.values(leave).every((armies) => below([armies], MOST_LEFT + 1)) &&
    below(eliminate, state.players.length) &&
    below(breaking, map.continents.length) &&
    below([hold ?? 0], lands + 1);
  const goals = { take, keep, eliminate, breaking, hold, leave, mission, survive, fortify };
  return sound ? { mode, ...goals } : null;
}

/** What was last asked in this game. @param {Game} game */
export const keptQuestion = (game) =>
  checked(game, keptPairs().find(([id]) => id === game.state.id)?.[1] ?? null) ?? CLOSED;

/** The open question as plain JSON, or null. @param {Game} game */
export const questionOf = ({ advice: { question } }) => (question.mode ? question : null);

/** Opens a question from anywhere, or with null closes it. Returns whether it fits the game.
 *  @param {Game} game @param {unknown} given */
export function askQuestion(game, given) {
  const question = checked(game, given);
  if (question) game.advice.change(question);
  else game.say("That question does not fit this game, so it was not asked.");
  return question !== null;
}
