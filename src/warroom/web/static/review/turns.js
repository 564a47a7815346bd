// The board after any turn, from pages that are fetched as the slider reaches them.

import { get } from "../play/api.js";

const MOST_KEPT = 40;

export function turnLoader(/** @type {string} */ id, /** @type {Review} */ review) {
  const pages = /** @type {Map<number, Promise<AnswerTo<"games/id/review/moves/page">>>} */ (
    new Map()
  );

  function page(/** @type {number} */ number) {
    const kept = pages.get(number);
    if (kept) return kept;
    if (pages.size >= MOST_KEPT) pages.delete([...pages.keys()][0]);
    const asked = get(`games/${id}/review/${review.moves}/${number}`);
    asked.catch(() => pages.delete(number));
    pages.set(number, asked);
    return asked;
  }

  return async function after(/** @type {number} */ turn) {
    const number = review.pages.findLastIndex((first) => first <= turn);
    const { first, turns, ...before } = await page(number);
    if (turn + 5 >= review.pages[number + 1]) page(number + 1);
    const owners = [...before.owners],
      armies = [...before.armies];
    for (const { changes } of turns.slice(0, turn - first + 1)) {
      for (const [t, owner, count] of changes) [owners[t], armies[t]] = [owner, count];
    }
    const { modifiers = before.modifiers } =
      turns.findLast((each, at) => at <= turn - first && each.modifiers) ?? {};
    return { ...turns[turn - first], owners, armies, modifiers, capitals: before.capitals };
  };
}
