// Boards that earlier releases kept or shared, turned into the present form.

/** The version of what is kept and of a link. The releases kept no version, and shared version 1. */
export const VERSION = 2;

/** A saved position, which those boards held whole under their own edits.
 *  @typedef {TurnInPlay & {
 *    map?: unknown, players?: unknown, capitals?: unknown,
 *    territories?: { owner: Seat | null, modifiers: string[] }[],
 *    cards?: number[], hands?: (HeldCard[] | null)[], missions?: (HeldMission | null)[],
 *    stacks?: string[][] }} OldGame */
/** @typedef {Omit<Position, "capitals"> & { capitals?: Capitals, game?: OldGame }} OldPosition */

/** @type {<Value>(row: (Value | null)[]) => Record<Seat, Value>} */
const bySeat = (row) =>
  Object.fromEntries(row.flatMap((value, seat) => (value === null ? [] : [[seat, value]])));

const namesIn = (text = "none") => (text === "none" ? [] : text.split(","));

/** The game lists only land with armies, so its rows go by number only if it had them everywhere.
 *  @param {OldPosition} board @param {OldGame} game */
function stacksOf({ owners, modifiers }, { stacks = [], territories = [] }) {
  const rows = territories.length === owners.length ? territories : [];
  return stacks.map((carries, t) => ({
    territory: t,
    owner: rows[t] ? rows[t].owner : owners[t],
    modifiers: rows[t]?.modifiers ?? namesIn(modifiers[t]),
    carries,
  }));
}

/** The game's cards and missions join those that were tapped in, and its turn is what is left.
 *  @param {OldPosition} board @param {OldGame} game */
function partsOf(board, game) {
  const { map, players, territories, capitals, cards = [], hands, missions = [], ...turn } = game;
  return {
    cards: { ...bySeat(cards.map((count, seat) => hands?.[seat] ?? count)), ...board.cards },
    missions: { ...bySeat(missions), ...board.missions },
    turn: { ...turn, stacks: stacksOf(board, game) },
  };
}

/** @param {OldPosition} old @returns {Position} */
export function migratedPosition({ game, ...board }) {
  const texts = Object.entries(board.modifiers).map(([t, text]) => [t, namesIn(text).join(", ")]);
  return {
    ...board,
    ...(game && partsOf(board, game)),
    modifiers: Object.fromEntries(texts),
    capitals: board.capitals ?? {},
  };
}

/** The first release kept one seat to eliminate, or null. @param {Question} ask */
const migratedQuestion = (ask) => ({ ...ask, eliminate: [ask.eliminate ?? []].flat() });

/** @param {OldPosition & { ask?: Question }} step */
const migratedStep = (step) => ({
  ...migratedPosition(step),
  ...(step.ask && { ask: migratedQuestion(step.ask) }),
});

/** @param {{ position: OldPosition, past: OldPosition[], future?: OldPosition[], ask: Question }} old */
export const migratedKept = ({ position, past, future = [], ask }) => ({
  position: migratedPosition(position),
  past: past.map(migratedStep),
  future: future.map(migratedStep),
  ask: migratedQuestion(ask),
});
