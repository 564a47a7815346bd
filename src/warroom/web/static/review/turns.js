// The board after any turn, from pages that are fetched as the slider reaches them.

import { get } from "../play/api.js";

const MOST_KEPT = 40;

/** `eyes` is the seat whose sight of a game in fog is wanted, if any.
 *  @param {string} id @param {Review} review */
export function turnLoader(id, review, eyes = "") {
  const pages = /** @type {Map<number, Promise<AnswerTo<"games/id/review/moves/page">>>} */ (
    new Map()
  );

  function page(/** @type {number} */ number) {
    const kept = pages.get(number);
    if (kept) return kept;
    if (pages.size >= MOST_KEPT) pages.delete([...pages.keys()][0]);
    const asked = get(`games/${id}/review/${review.moves}/${number}${eyes && `/${eyes}`}`);
    asked.catch(() => pages.delete(number));
    pages.set(number, asked);
    return asked;
  }

  return async function after(/** @type {number} */ turn) {
    const number = review.pages.findLastIndex((first) => first <= turn);
    const { first, turns, ...before } = await page(number);
    if (turn + 5 >= review.pages[number + 1]) page(number + 1);
    const owners = [...before.owners],
      armies = [...before.armies],
      fog = { ...before.fog };
    for (const { changes } of turns.slice(0, turn - first + 1)) {
      for (const [t, ...holding] of changes) [owners[t], armies[t], fog[t]] = holding;
    }
    const { modifiers = before.modifiers } =
      turns.findLast((each, at) => at <= turn - first && each.modifiers) ?? {};
    return { ...turns[turn - first], owners, armies, fog, modifiers, capitals: before.capitals };
  };
}
