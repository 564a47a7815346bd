// Asking the planner for a route, and playing it out.

import { h } from "../dom.js";
import { keyButton } from "./controls.js";

export const plannable = (/** @type {GameState} */ { phase, must_trade }) => ["reinforce", "attack", "occupy"].includes(phase) && !must_trade;
const question = (/** @type {Game} */ { ui }) => ({ take: [...ui.goals], eliminate: ui.victim });

/** Asks for a plan, and asks again if the goal changed while the server worked. @param {Game} game */
async function askForPlan(game) {
  const { ui, session } = game;
  ui.plan = null;
  if (ui.thinking) return game.draw();
  ui.thinking = true;
  while (ui.mode === "plan" && !ui.plan && (ui.goals.size || ui.victim != null)) {
    game.draw();
    const asked = JSON.stringify(question(game));
    const plan = await session.ask("plan", question(game));
    if (!plan) break;
    if (asked === JSON.stringify(question(game))) ui.plan = plan;
  }
  ui.thinking = false;
  return game.draw();
}

function goalPicker(/** @type {Game} */ game) {
  const { state, map, ui } = game;
  const lacking = (/** @type {Continent} */ { territories }) => territories.filter((t) => state.owners[t] !== state.player);
  const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    const [kind, number] = target.value.split(":");
    ui.goals = new Set(kind === "continent" ? lacking(map.continents[Number(number)]) : []);
    ui.victim = kind === "player" ? Number(number) : null;
    ui.goalOption = target.value;
    askForPlan(game);
  };
  /** @param {string} value @param {string} text */
  const option = (value, text) => h("option", { value, selected: value === ui.goalOption }, text);
  return h("select", { "aria-label": "Goal", "data-key": "goal", onchange: choose },
    option("", "A continent or a player…"),
    h("optgroup", { label: "Take" }, map.continents.map((continent, number) => lacking(continent).length > 0
      && option(`continent:${number}`, `${continent.name} (${continent.bonus < 0 ? "" : "+"}${continent.bonus})`))),
    h("optgroup", { label: "Eliminate" }, state.players.map((player, seat) => player.alive && seat !== state.player
      && option(`player:${seat}`, `${player.name} (${player.cards} ${player.cards === 1 ? "card" : "cards"})`))));
}

/** @type {Stage} */
export const planning = {
  title: () => "Plan",

  /** A plan that paused keeps its goal, and is worked out again from the board as it now stands. */
  enter(game) {
    const { state, ui } = game;
    if (ui.unfinished) ui.goals = new Set([...ui.goals].filter((t) => state.owners[t] !== state.player));
    else Object.assign(ui, { goals: new Set(), victim: null, goalOption: "" });
    ui.unfinished = false;
    askForPlan(game);
  },

  marks: ({ state, ui }) => ({
    marked: [...state.owners.keys()].filter((t) => ui.goals.has(t) || (ui.victim != null && state.owners[t] === ui.victim)),
    arrows: ui.plan?.arrows ?? [],
    labels: ui.plan?.labels ?? {},
  }),

  pick(game, t) {
    const { state, ui } = game;
    if (state.owners[t] === state.player) return game.say("Pick the territories that you want to take.");
    if (!ui.goals.delete(t)) ui.goals.add(t);
    if (ui.victim == null) ui.goalOption = "";
    return askForPlan(game);
  },

  controls(game) {
    const { ui: { plan, thinking }, session } = game;
    const ready = Boolean(plan?.steps?.length);
    return [
      goalPicker(game),
      !plan && h("p", { class: "soft" }, thinking ? "Thinking…" : "Or pick targets on the map."),
      plan?.detail && h("p", { class: "error" }, plan.detail),
      plan?.chance && h("div", { class: "row apart odds" },
        h("p", { class: "soft" }, plan.left), h("p", {}, h("b", {}, plan.chance), h("span", { class: "soft" }, "to do it"))),
      h("div", { class: "buttons" },
        keyButton(" ", "Play it out", () => session.send("follow", question(game)), { class: "strong", id: "follow", disabled: !ready }),
        keyButton("Escape", "Back", () => game.enter(null))),
      ready && h("ol", { class: "steps" }, plan?.steps?.map((step) => h("li", {}, step))),
      plan?.chance && !ready && h("p", {}, "No route is worth showing."),
      plan?.verdict && h("p", { class: "soft" }, plan.verdict),
    ];
  },
};
