// Asking the planner for a route, and playing it out.

import { h } from "../dom.js";
import { anyGoal, goalFields, markedBy, NO_GOALS, openGoals } from "../play/goals.js";
import { winOffer } from "../play/offer.js";
import { isFriend } from "../play/teams.js";
import { keyButton } from "./controls.js";

export const plannable = (/** @type {GameState} */ { phase }) =>
  ["reinforce", "attack", "occupy"].includes(phase);

let latestQuestion = 0;

/** @param {Game} game @returns {import("../play/goals.js").Scene} */
export const sceneOf = ({
  map,
  session,
  state: { owners, armies, player, players, teams, mission, has_missions, quick_win, shared },
}) => ({
  map,
  owners,
  armies,
  me: player,
  teams,
  land: [...owners.keys()].filter((t) => !map.blizzards.includes(t)),
  hasMission: mission !== null && (!shared || session.show !== null),
  quickWin: quick_win && !has_missions,
  rivals: players.flatMap(({ name, alive, cards }, seat) =>
    alive && !isFriend(teams, player, seat)
      ? [{ seat, name, note: ` (${cards} ${cards === 1 ? "card" : "cards"})` }]
      : [],
  ),
});

/** @param {Game} game @param {Partial<Goals>} changes */
function changeGoals(game, changes) {
  game.ui.goals = { ...game.ui.goals, ...changes };
  return askForPlan(game);
}

/** Any plan still being worked out is for an older goal, and is dropped. @param {Game} game */
export async function askForPlan(game) {
  const { ui, session } = game,
    asked = ui.goals,
    question = ++latestQuestion;
  session.withdraw("plan");
  Object.assign(ui, { plan: null, thinking: anyGoal(asked) });
  game.draw();
  if (!ui.thinking) return;
  const plan = await session.ask("plan", asked);
  if (question !== latestQuestion) return;
  Object.assign(ui, { plan, thinking: false });
  game.draw();
}

function goalPicker(/** @type {Game} */ game) {
  const scene = sceneOf(game),
    { goals } = game.ui;
  const takeAll = (/** @type {Continent} */ { territories }) =>
    changeGoals(
      game,
      openGoals(scene, { ...goals, take: [...new Set([...goals.take, ...territories])] }),
    );
  const { menu, chips } = goalFields(
    scene,
    goals,
    (changes) => changeGoals(game, changes),
    takeAll,
  );
  return h(
    "div",
    { class: "goal-fields", role: "group", "aria-label": "What to plan for" },
    chips,
    menu,
  );
}

/** @type {Stage} */
export const planning = {
  title: () => "Plan",

  /** A plan that paused keeps its goal, and is worked out again from the board as it now stands. */
  enter(game) {
    const { ui } = game;
    ui.goals = ui.unfinished ? openGoals(sceneOf(game), ui.goals) : NO_GOALS;
    ui.unfinished = false;
    askForPlan(game);
  },

  marks: ({ state, ui }) => ({
    marked: markedBy(state, ui.goals),
    arrows: ui.plan?.arrows ?? [],
    labels: ui.plan?.labels ?? {},
  }),

  pick(game, t) {
    const { state, ui } = game;
    if (isFriend(state.teams, state.player, state.owners[t]))
      return game.say("Pick the territories that you want to take.");
    const { take } = ui.goals;
    return changeGoals(game, {
      take: take.includes(t) ? take.filter((other) => other !== t) : [...take, t],
    });
  },

  controls(game) {
    const {
      ui: { plan, thinking },
      session,
    } = game;
    const ready = Boolean(plan?.steps?.length);
    return [
      goalPicker(game),
      !plan && h("p", { class: "soft" }, thinking ? "Thinking…" : "Or pick targets on the map."),
      plan?.detail && h("p", { class: "error" }, plan.detail),
      plan?.chance &&
        h(
          "div",
          { class: "row apart odds" },
          h("p", { class: "soft" }, plan.left),
          h("p", {}, h("b", {}, plan.chance), h("span", { class: "soft" }, "to do it")),
        ),
      plan?.caution && h("p", { class: "soft" }, plan.caution),
      h(
        "div",
        { class: "buttons" },
        keyButton(" ", "Play it out", () => session.send("follow", game.ui.goals), {
          class: "strong",
          id: "follow",
          disabled: !ready,
        }),
        keyButton("Escape", "Back", () => game.enter(null)),
      ),
      plan?.offer && winOffer(plan.offer, (goals) => changeGoals(game, goals)),
      ready &&
        h(
          "ol",
          { class: "steps" },
          plan?.steps?.map((step) => h("li", {}, step)),
        ),
      plan?.opening && h("p", { class: "soft" }, plan.opening),
      plan?.verdict && h("p", { class: ready && "soft" }, plan.verdict),
    ];
  },
};
