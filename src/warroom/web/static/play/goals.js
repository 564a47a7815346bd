// Choosing what a plan is for, in a game or on the real board: one menu adds goals, and each has a chip that drops it.

import { h, whole } from "../dom.js";

/** @typedef {{ text: string, choose(): void } | false} Offered */
/** The board as its planner `me` sees it. `land` is what takes part, and `rivals` are named for the menu.
 *  With `quickWin`, capitals or a share of the board win the game, and stand in for a mission.
 *  @typedef {Holdings & Record<"hasMission" | "quickWin", boolean>
 *    & { map: GameMap, land: Territory[], me: Seat, rivals: { seat: Seat, name: string, note: string }[] }} Scene */

/** @type {Goals} */
export const NO_GOALS = {
  take: [],
  eliminate: [],
  breaking: [],
  hold: null,
  mission: false,
  leave: {},
};
const MOST_LEFT = 300;

export const anyGoal = (/** @type {Goals} */ { take, eliminate, breaking, hold, mission, leave }) =>
  take.length + eliminate.length + breaking.length + Object.keys(leave).length > 0 ||
  hold !== null ||
  mission;

/** @type {(least: number, most: number) => number[]} */
const range = (least, most) => Array.from({ length: most - least + 1 }, (_, at) => least + at);

/** A menu that acts at once, and then shows its prompt again. @param {[string, Offered[]][]} groups */
export function goalMenu(groups) {
  const lists = groups
    .map(([label, offered]) => ({ label, items: offered.filter((item) => item !== false) }))
    .filter(({ items }) => items.length);
  const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    const item = lists.flatMap(({ items }) => items)[target.selectedIndex - 1];
    target.selectedIndex = 0;
    item?.choose();
  };
  return h(
    "select",
    { class: "goal-menu", "aria-label": "Goal", "data-key": "goal", onchange: choose },
    h("option", {}, "Add a goal…"),
    lists.map(({ label, items }) =>
      h(
        "optgroup",
        { label },
        items.map(({ text }) => h("option", {}, text)),
      ),
    ),
  );
}

/** @param {string} text @param {() => void} drop */
export const goalChip = (text, drop) =>
  h(
    "button",
    { class: "goal-chip", "aria-label": `Drop ${text}`, onclick: drop },
    h("span", {}, text),
    " ✕",
  );

/** A chip for each territory. A continent stands for its own once all that could be are picked.
 *  @param {GameMap} map @param {Territory[]} picked @param {(t: Territory) => boolean} couldBe @param {(left: Territory[]) => void} change */
export const landChips = ({ continents, territories }, picked, couldBe, change) =>
  continents.flatMap(({ name, territories: whole }) => {
    const meant = whole.filter(couldBe),
      own = meant.filter((t) => picked.includes(t));
    const groups =
      own.length > 1 && own.length === meant.length
        ? [{ name, own }]
        : own.map((t) => ({ name: territories[t].name, own: [t] }));
    return groups.map((group) =>
      goalChip(group.name, () => change(picked.filter((t) => !group.own.includes(t)))),
    );
  });

/** A goal with a number to pick, which stands between the two `words`.
 *  @param {string[]} words @param {number} value @param {number[]} numbers @param {(value: number | null) => void} change */
function countChip([before, after], value, numbers, change) {
  const name = `${before} ${after}`,
    all = [...new Set([...numbers, value])].sort((a, b) => a - b);
  return h(
    "div",
    { class: "goal-chip" },
    before,
    h(
      "select",
      {
        "aria-label": `${name}: how many`,
        "data-key": name,
        onchange: ({ target }) => change(Number(target.value)),
      },
      all.map((number) => h("option", { selected: number === value }, number)),
    ),
    h("span", {}, after),
    h("button", { "aria-label": `Drop ${name}`, onclick: () => change(null) }, "✕"),
  );
}

/** The goals without those that the board has met or lost sight of. @param {Scene} scene @param {Goals} goals @returns {Goals} */
export const openGoals = (
  { map, owners, land, me, rivals, hasMission, quickWin },
  { take, eliminate, breaking, hold, mission, leave },
) => ({
  take: take.filter((t) => land.includes(t) && owners[t] !== me),
  eliminate: eliminate.filter((seat) => rivals.some((rival) => rival.seat === seat)),
  breaking: breaking.filter((number) =>
    map.continents[number]?.territories.every((t) => owners[t] !== me),
  ),
  hold,
  mission: mission && (hasMission || quickWin),
  leave: Object.fromEntries(Object.entries(leave).filter(([t]) => land.includes(Number(t)))),
});

/** The territories that the goals name, to mark on the map. @param {Holdings} holdings @param {Goals} goals */
export const markedBy = ({ owners }, { take, eliminate, leave }) =>
  [...owners.keys()].filter(
    (t) => take.includes(t) || t in leave || eliminate.some((seat) => seat === owners[t]),
  );

/** The menu and the chips of a plan's goals. `takeAll` is asked to add a continent.
 *  @param {Scene} scene @param {Goals} goals @param {(changes: Partial<Goals>) => void} change @param {(continent: Continent) => void} takeAll */
export function goalFields(
  { map, owners, armies, land, me, rivals, hasMission, quickWin },
  goals,
  change,
  takeAll,
) {
  const { take, eliminate, breaking, hold, mission, leave } = goals,
    win = hasMission ? "My mission" : "Win the game";
  const mine = land.filter((t) => owners[t] === me),
    lacking = (/** @type {Territory} */ t) => owners[t] !== me && land.includes(t);
  const holderOf = (/** @type {Continent} */ { territories }) =>
    rivals.find(
      ({ seat }) =>
        territories.every((t) => owners[t] === seat || !land.includes(t)) &&
        territories.some(lacking),
    );
  const nameOf = (/** @type {Territory} */ t) => map.territories[t].name;
  /** @param {Territory} t @param {number | null} count */
  const setLeft = (t, count) => {
    const { [t]: _, ...others } = leave;
    change({ leave: count === null ? others : { ...others, [t]: count } });
  };
  const menu = goalMenu([
    [
      "Take",
      map.continents.map(
        (continent) =>
          continent.territories.some((t) => lacking(t) && !take.includes(t)) && {
            text: `${continent.name} (${continent.bonus < 0 ? "" : "+"}${continent.bonus})`,
            choose: () => takeAll(continent),
          },
      ),
    ],
    [
      "Eliminate",
      rivals.map(
        ({ seat, name, note }) =>
          !eliminate.includes(seat) && {
            text: `${name}${note}`,
            choose: () => change({ eliminate: [...eliminate, seat] }),
          },
      ),
    ],
    [
      "Break",
      map.continents.map(
        (continent, number) =>
          Boolean(holderOf(continent)) &&
          !breaking.includes(number) && {
            text: `Break ${continent.name}`,
            choose: () => change({ breaking: [...breaking, number] }),
          },
      ),
    ],
    [
      "Reach",
      [
        (hasMission || quickWin) &&
          !mission && { text: win, choose: () => change({ mission: true }) },
        hold === null &&
          mine.length < land.length && {
            text: "A number of territories",
            choose: () => change({ hold: mine.length + 1 }),
          },
      ],
    ],
    [
      "Leave armies",
      [...new Set([...markedBy({ owners, armies }, goals), ...mine])].map(
        (t) => !(t in leave) && { text: `Leave on ${nameOf(t)}`, choose: () => setLeft(t, 3) },
      ),
    ],
  ]);
  const chips = [
    ...landChips(map, take, lacking, (left) => change({ take: left })),
    ...rivals
      .filter(({ seat }) => eliminate.includes(seat))
      .map(({ seat, name }) =>
        goalChip(`Eliminate ${name}`, () =>
          change({ eliminate: eliminate.filter((other) => other !== seat) }),
        ),
      ),
    ...breaking.map((number) =>
      goalChip(`Break ${map.continents[number].name}`, () =>
        change({ breaking: breaking.filter((other) => other !== number) }),
      ),
    ),
    mission && goalChip(win, () => change({ mission: false })),
    hold !== null &&
      countChip(["Hold", "territories"], hold, range(mine.length + 1, land.length), (count) =>
        change({ hold: count }),
      ),
    ...Object.keys(leave)
      .map(Number)
      .map((t) =>
        countChip(
          ["Leave", `on ${nameOf(t)}`],
          leave[t],
          range(2, Math.min(armies[t] + 40, MOST_LEFT)),
          (count) => setLeft(t, count),
        ),
      ),
  ].filter((chip) => chip !== false);
  return { menu, chips };
}

/** The labels for the armies that a plan or a turn places. @param {ByTerritory<number>} placed */
export const placedLabels = (placed) =>
  Object.fromEntries(Object.entries(placed).map(([t, count]) => [t, `+${whole(count)}`]));
