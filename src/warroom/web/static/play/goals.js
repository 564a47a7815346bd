// Choosing what a plan is for, in a game or on the real board: one menu adds goals, and each has a
// chip that drops it.

import { h, whole } from "../dom.js";
import { isFriend } from "./teams.js";

/** @typedef {{ text: string, choose(): void } | false} Offered */
/** The board as its planner `me` sees it. `land` is what takes part, and `rivals` are named for the menu.
 *  With `quickWin`, capitals or a share of the board win the game, and stand in for a mission.
 *  @typedef {Holdings & Record<"hasMission" | "quickWin", boolean>
 *    & { map: GameMap, land: Territory[], me: Seat, teams: Seat[][], rivals: { seat: Seat, name: string, note: string }[] }} Scene */

/** @type {Goals} */
export const NO_GOALS = {
  take: [],
  eliminate: [],
  breaking: [],
  hold: null,
  mission: false,
  leave: {},
};
const USUALLY_LEFT = 3;
const MOST_LEFT = 300;

export const anyGoal = (/** @type {Goals} */ { take, eliminate, breaking, hold, mission, leave }) =>
  take.length + eliminate.length + breaking.length + Object.keys(leave).length > 0 ||
  hold !== null ||
  mission;

/** @type {(least: number, most: number) => number[]} */
const range = (least, most) => Array.from({ length: most - least + 1 }, (_, at) => least + at);

/** A menu that acts at once, and then shows its prompt again.
 *  @param {[string, Offered[]][]} groups */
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

/** A chip for each territory. When a whole continent is picked, its territories share one
 *  chip. `couldBe` says which territories can be picked at all.
 *  @param {GameMap} map @param {Territory[]} picked
 *  @param {(t: Territory) => boolean} couldBe @param {(left: Territory[]) => void} change */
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
 *  @param {string[]} words @param {number} value @param {number[]} numbers
 *  @param {(value: number | null) => void} change */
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

/** Whether a teammate holds a territory. No plan can take it or leave armies on it.
 *  @param {Pick<Scene, "owners" | "me" | "teams">} scene @param {Territory} t */
export const isTeammates = ({ owners, me, teams }, t) =>
  owners[t] !== me && isFriend(teams, me, owners[t]);

/** The goals, less those that are already met or no longer apply.
 *  @param {Scene} scene @param {Goals} goals @returns {Goals} */
export const openGoals = (
  { map, owners, land, me, teams, rivals, hasMission, quickWin },
  { take, eliminate, breaking, hold, mission, leave },
) => ({
  take: take.filter((t) => land.includes(t) && !isFriend(teams, me, owners[t])),
  eliminate: eliminate.filter((seat) => rivals.some((rival) => rival.seat === seat)),
  breaking: breaking.filter((number) =>
    map.continents[number]?.territories.every((t) => !isFriend(teams, me, owners[t])),
  ),
  hold,
  mission: mission && (hasMission || quickWin),
  leave: Object.fromEntries(
    Object.entries(leave).filter(
      ([t]) => land.includes(Number(t)) && !isTeammates({ owners, me, teams }, Number(t)),
    ),
  ),
});

/** The territories that the goals name, to mark on the map.
 *  @param {Holdings} holdings @param {Goals} goals */
export const markedBy = ({ owners }, { take, eliminate, leave }) =>
  [...owners.keys()].filter(
    (t) => take.includes(t) || t in leave || eliminate.some((seat) => seat === owners[t]),
  );

/** @typedef {(changes: Partial<Goals>) => void} ChangeGoals */

/** @param {Scene} scene */
const ownLand = ({ land, owners, me }) => land.filter((t) => owners[t] === me);
/** @param {Scene} scene @param {Territory} t */
export const canTake = ({ land, owners, me, teams }, t) =>
  !isFriend(teams, me, owners[t]) && land.includes(t);
/** @param {Scene} scene */
const mostToHold = (scene) => scene.land.filter((t) => !isTeammates(scene, t)).length;
/** @param {Scene} scene */
const winningGoalName = ({ hasMission }) => (hasMission ? "My mission" : "Win the game");

/** Whether one rival holds all of a continent. @param {Scene} scene @param {Continent} continent */
function canBreak(scene, { territories }) {
  const inPlay = territories.filter((t) => scene.land.includes(t));
  return (
    inPlay.some((t) => canTake(scene, t)) &&
    scene.rivals.some(({ seat }) => inPlay.every((t) => scene.owners[t] === seat))
  );
}

/** The change that leaves `count` armies on a territory, or with null drops that goal.
 *  @param {Goals} goals @param {Territory} t @param {number | null} count */
function leaving({ leave }, t, count) {
  const { [t]: _, ...others } = leave;
  return { leave: count === null ? others : { ...others, [t]: count } };
}

/** The goals that could be added, in the menu's groups.
 *  @param {Scene} scene @param {Goals} goals @param {ChangeGoals} change
 *  @param {(continent: Continent) => void} takeAll @returns {[string, Offered[]][]} */
function offeredGoals(scene, goals, change, takeAll) {
  const { map, rivals, hasMission, quickWin } = scene;
  const { take, eliminate, breaking, hold, mission, leave } = goals;
  const mine = ownLand(scene);
  /** @param {string} text @param {Partial<Goals>} changes */
  const offer = (text, changes) => ({ text, choose: () => change(changes) });
  const toTake = map.continents
    .filter(({ territories }) => !territories.some((t) => isTeammates(scene, t)))
    .filter(({ territories }) => territories.some((t) => canTake(scene, t) && !take.includes(t)))
    .map((continent) => ({
      text: `${continent.name} (${continent.bonus < 0 ? "" : "+"}${continent.bonus})`,
      choose: () => takeAll(continent),
    }));
  const toEliminate = rivals
    .filter(({ seat }) => !eliminate.includes(seat))
    .map(({ seat, name, note }) => offer(`${name}${note}`, { eliminate: [...eliminate, seat] }));
  const toBreak = map.continents.map(
    (continent, number) =>
      canBreak(scene, continent) &&
      !breaking.includes(number) &&
      offer(`Break ${continent.name}`, { breaking: [...breaking, number] }),
  );
  const toReach = [
    (hasMission || quickWin) && !mission && offer(winningGoalName(scene), { mission: true }),
    hold === null &&
      mine.length < mostToHold(scene) &&
      offer("A number of territories", { hold: mine.length + 1 }),
  ];
  const toLeave = [...new Set([...markedBy(scene, goals), ...mine])]
    .filter((t) => !(t in leave))
    .map((t) => offer(`Leave on ${map.territories[t].name}`, leaving(goals, t, USUALLY_LEFT)));
  return [
    ["Take", toTake],
    ["Eliminate", toEliminate],
    ["Break", toBreak],
    ["Reach", toReach],
    ["Leave armies", toLeave],
  ];
}

/** A chip for each goal that is set.
 *  @param {Scene} scene @param {Goals} goals @param {ChangeGoals} change */
function chosenGoals(scene, goals, change) {
  const { map, armies, rivals } = scene;
  const { take, eliminate, breaking, hold, mission, leave } = goals;
  /** @param {string} text @param {Partial<Goals>} without */
  const chip = (text, without) => goalChip(text, () => change(without));
  const taking = landChips(
    map,
    take,
    (t) => canTake(scene, t),
    (left) => change({ take: left }),
  );
  const eliminating = rivals
    .filter(({ seat }) => eliminate.includes(seat))
    .map(({ seat, name }) =>
      chip(`Eliminate ${name}`, { eliminate: eliminate.filter((other) => other !== seat) }),
    );
  const broken = breaking.map((number) =>
    chip(`Break ${map.continents[number].name}`, {
      breaking: breaking.filter((other) => other !== number),
    }),
  );
  const winning = mission && chip(winningGoalName(scene), { mission: false });
  const holding =
    hold !== null &&
    countChip(
      ["Hold", "territories"],
      hold,
      range(ownLand(scene).length + 1, mostToHold(scene)),
      (count) => change({ hold: count }),
    );
  const left = Object.keys(leave)
    .map(Number)
    .map((t) =>
      countChip(
        ["Leave", `on ${map.territories[t].name}`],
        leave[t],
        range(2, Math.min(armies[t] + 40, MOST_LEFT)),
        (count) => change(leaving(goals, t, count)),
      ),
    );
  return [...taking, ...eliminating, ...broken, winning, holding, ...left].filter(
    (each) => each !== false,
  );
}

/** The menu and the chips of a plan's goals. `takeAll` is asked to add a continent.
 *  @param {Scene} scene @param {Goals} goals @param {ChangeGoals} change
 *  @param {(continent: Continent) => void} takeAll */
export const goalFields = (scene, goals, change, takeAll) => ({
  menu: goalMenu(offeredGoals(scene, goals, change, takeAll)),
  chips: chosenGoals(scene, goals, change),
});

/** The labels for the armies that a plan or a turn places. @param {ByTerritory<number>} placed */
export const placedLabels = (placed) =>
  Object.fromEntries(Object.entries(placed).map(([t, count]) => [t, `+${whole(count)}`]));
