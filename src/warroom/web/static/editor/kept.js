// The one real board that the browser keeps between visits. All its tabs share it.

import { KINDS } from "../play/emblems.js";
import { migratedKept, VERSION } from "./migration.js";

const KEY = "warroom-position";
const MOST_SAVED = 20;
const MOST_PLAYERS = 10;

/** A position to undo or redo to. It has an `ask` if going to it changes the seats or the whole board, and is
 *  `setAside` if it was entered by hand and then replaced. @typedef {Position & { ask?: Question, setAside?: boolean }} Step */
/** @typedef {{ position: Position, past: Step[], future: Step[], ask: Question }} Kept */

export const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

export const isCount = (/** @type {unknown} */ value) =>
  Number.isSafeInteger(value) && Number(value) >= 0;

export const kindOf = (/** @type {HeldCard} */ card) =>
  typeof card === "string" ? card : card.kind;
export const sizeOf = (/** @type {Holding} */ holding) =>
  Array.isArray(holding) ? holding.length : holding;
export const wordsOf = (/** @type {HeldMission} */ mission) =>
  typeof mission === "string" ? mission : mission.text;

const isText = (/** @type {unknown} */ value) => typeof value === "string";
const isHolding = (/** @type {Holding} */ holding) =>
  Array.isArray(holding) ? holding.every((card) => KINDS.includes(kindOf(card))) : isCount(holding);

/** @param {number[]} colours @param {string[]} players */
const areColours = (colours, players) =>
  colours.length === players.length &&
  new Set(colours).size === players.length &&
  colours.every((colour) => isCount(colour) && colour < MOST_PLAYERS);

/** Whether the page can draw it. Python checks the rest. @param {Position} position */
export function isPosition(position) {
  const { map, rules, players, owners, armies, modifiers, capitals, weather } = position;
  const { cards = {}, missions = {}, next_set = "", fog = {} } = position;
  return (
    Object.values(cards).every(isHolding) &&
    Object.values(missions).map(wordsOf).every(isText) &&
    Object.values(fog).every((fogged) => typeof fogged?.owner_shows === "boolean") &&
    isText(next_set) &&
    (!weather || [...weather.blizzards, ...weather.portals.flat()].every(isCount)) &&
    map &&
    rules &&
    capitals &&
    players.length <= MOST_PLAYERS &&
    players.every(isText) &&
    (!position.colours || areColours(position.colours, players)) &&
    armies.length === owners.length &&
    armies.every(isCount) &&
    Object.values(modifiers).every(isText) &&
    owners.every((owner) => owner === null || (isCount(owner) && owner < players.length))
  );
}

/** The last `most` steps, and before them the latest boards that were set aside. @param {Step[]} steps @param {number} most */
export function latest(steps, most) {
  const cut = Math.max(steps.length - most, 0);
  return [
    ...steps
      .slice(0, cut)
      .filter((step) => step.setAside)
      .slice(-MOST_SAVED),
    ...steps.slice(cut),
  ];
}

/** What is kept, as text that shows whether another tab has written since. */
export function keptText() {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** A map with outlines is far larger than a board on it, so it is kept once for a run of steps.
 *  @param {Step[]} steps @param {Position} position */
const withoutRepeatedMaps = (steps, position) =>
  steps.map((step, at) =>
    same(step.map, (steps[at - 1] ?? position).map) ? { ...step, map: null } : step,
  );

/** @param {Step[]} steps @param {Position} position */
function withMaps(steps, { map }) {
  return steps.map((step) => {
    map = step.map ?? map;
    return { ...step, map };
  });
}

/** @param {string} text @returns {Kept | null} */
export function readKept(text) {
  try {
    const stored = JSON.parse(text);
    /** @type {Kept} */
    const kept = stored.version === VERSION ? stored : migratedKept(stored);
    const { position, ask } = kept;
    const [past, future] = [kept.past, kept.future].map((steps) => withMaps(steps, position));
    const sound =
      [position, ...past, ...future].every(isPosition) && [...ask.take, ...ask.keep].every(isCount);
    return sound ? { position, past, future, ask } : null;
  } catch {
    return null;
  }
}

/** Returns whether the browser took it. Where room is short, only the boards set aside stay to undo. @param {Kept} kept */
export const keep = ({ position, past, future, ask }) =>
  [MOST_SAVED, 0].some((most) => {
    try {
      localStorage.setItem(
        KEY,
        JSON.stringify({
          version: VERSION,
          position,
          past: withoutRepeatedMaps(latest(past, most), position),
          future: withoutRepeatedMaps(latest(future, most), position),
          ask,
        }),
      );
      return true;
    } catch {
      return false;
    }
  });
