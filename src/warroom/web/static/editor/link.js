// A position and its question as a link.

import { packedWithMap, unpacked } from "../play/links.js";
import { isCount, isPosition } from "./kept.js";
import { migratedPosition, VERSION } from "./migration.js";

const MARK = "#board=";

/** @param {Position} position @param {Question} question */
export async function linkTo({ usualRules: _, untouched: __, ...position }, question) {
  const { player, mode, ...ask } = question;
  const { text, lacksOutlines } = await packedWithMap(position.map, (map) => ({
    version: VERSION,
    position: { ...position, map },
    player,
    ask,
  }));
  if (!text) throw new Error("This board is too large for a link. Save it as CSV instead.");
  return { link: new URL(`?edit${MARK}${text}`, location.href).href, lacksOutlines };
}

/** Only the parts that a question has. It throws if the page could not draw them.
 *  @param {Question} ask @param {Position} board @returns {Partial<Question>} */
function questionIn(ask, { armies }) {
  const { asked, take, keep, eliminate, breaking, hold, leave, place, reinforcements } = ask;
  const land = [...take, ...keep, ...Object.keys(leave).map(Number)];
  const sound =
    [take, keep, eliminate, breaking].every(Array.isArray) &&
    [...land, ...eliminate, ...breaking, ...Object.values(leave), hold ?? 0].every(isCount) &&
    land.every((t) => t < armies.length) &&
    [asked ?? "", place ?? "", reinforcements].every((text) => typeof text === "string");
  if (!sound) throw new TypeError();
  return {
    ...{ take, keep, eliminate, breaking, leave, reinforcements },
    ...(asked && { mode: asked }),
    hold: hold ?? null,
    place: place ?? null,
    mission: Boolean(ask.mission),
    survive: Boolean(ask.survive),
    fortify: Boolean(ask.fortify),
  };
}

/** The position in the page's address, if it has one. Links of earlier releases have no question.
 *  @returns {Promise<{ board: LoadedPosition, ask?: Partial<Question> } | null>} */
export async function linkedPosition() {
  if (!location.hash.startsWith(MARK)) return null;
  try {
    const { version, position, player, ask } = await unpacked(location.hash.slice(MARK.length));
    const board = version === 1 ? migratedPosition(position) : position;
    if ([1, VERSION].includes(version) && isPosition(board))
      return { board: { ...board, player }, ask: ask && questionIn(ask, board) };
  } catch {
    /* it gets the same message as any other that holds no board */
  }
  throw new Error(
    "This link is damaged or cut short, so its board cannot be opened. Ask for it again.",
  );
}
