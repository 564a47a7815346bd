// Asking for a plan, a guard or the best turn on the position, and showing the answer.

import { fill, h, refill, refillFor, set, table } from "../dom.js";
import { ApiError, post } from "../play/api.js";
import { swatch } from "../board/owners.js";
import {
  anyGoal,
  goalChip,
  goalFields,
  goalMenu,
  landChips,
  markedBy,
  NO_GOALS,
  openGoals,
  placedLabels,
} from "../play/goals.js";
import { winOffer } from "../play/offer.js";
import { bestTurnParts } from "./best.js";
import { cardsField } from "./cards.js";
import { LEFT_OUT, BOARD_ALONE, titleOf } from "./draft.js";
import { missionField } from "./mission.js";

const WITHDRAWN = 499;
const PAUSE = 250;
const STAY_IN = "Stay in the game";
/** @type {Record<string, string>} */
const PROMPTS = {
  plan: "Tap the territories to take this turn, or add another goal.",
  guard: "Tap the territories to keep until your next turn, or add another goal.",
};

/** @param {EditorAnswer} answer @param {number[]} colours @param {(goals: Goals) => void} changeGoals */
function answerParts(answer, colours, changeGoals) {
  const { chance, goal, caution, offer, advice, steps, rivals = [], threat = "", notes } = answer;
  return [
    h("p", { class: "editor-chance" }, h("b", {}, chance), ` ${goal}`),
    h(
      "div",
      { class: "editor-meter", "aria-hidden": "true" },
      h("i", { style: { width: `${100 * answer.value}%` } }),
    ),
    caution !== "" && h("p", { class: "editor-caution" }, caution),
    offer != null && winOffer(offer, changeGoals),
    advice !== "" && h("p", { class: "editor-advice" }, advice),
    rivals.length > 0 &&
      table(
        ["Rival", "Places", threat],
        rivals.map(({ seat, name, place, chance }) => [
          h("span", { class: "editor-rival" }, swatch(colours[seat]), h("span", {}, name)),
          place,
          chance,
        ]),
      ),
    rivals.length > 0 &&
      steps.length > 0 &&
      h("h2", {}, `The best attack for ${rivals[0].name}, placing ${rivals[0].with}`),
    steps.length > 0 &&
      h(
        "ol",
        {},
        steps.map((step) => h("li", {}, step)),
      ),
    notes.map((note) => h("p", { class: "soft" }, note)),
  ];
}

export function questionPane(/** @type {Editor} */ editor) {
  const { draft, choices, say, redraw, reveal } = editor,
    cards = cardsField(editor),
    mission = missionField(editor);
  // `wanted` is the latest question, and `result` answers it or is null.
  let wanted =
    /** @type {{ path: `editor/${"plan" | "guard" | "best"}`, body: object, key: string, effort: number }?} */ (
      null
    );
  let result = /** @type {{ found?: EditorAnswer | BestTurns, error?: ApiError }?} */ (null);
  let incomes = /** @type {{ of?: Position, values?: number[], error?: ApiError }} */ ({});
  let asking = new AbortController(),
    timer = 0,
    turnChosen = 0,
    goalFromList = false,
    goalTapped = false,
    drawn = /** @type {unknown} */ (null);
  const playerMenu = h("select", {
    onchange: () => draft.changeQuestion({ player: Number(playerMenu.value), place: null }),
  });
  const place = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    id: "editor-place",
    onfocus: () => place.select(),
    oninput: () => draft.changeQuestion({ place: place.value }),
  });
  const rivalArmies = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: "their income",
    oninput: () => draft.changeQuestion({ reinforcements: rivalArmies.value }),
  });
  const rivalArmiesField = h(
    "label",
    { class: "row apart soft editor-theirs" },
    "Each rival places",
    rivalArmies,
  );
  const menu = h("div", { class: "editor-menu" });
  const clear = h("button", { onclick: clearGoals }, "Clear");
  const goalRow = h("div", { class: "row editor-goals" }, menu, clear);
  const chosen = h("div", { class: "editor-chosen", role: "group", "aria-label": "Goals" });
  const origin = h("p", { class: "soft" });
  const boardAlone = h(
    "button",
    { onclick: () => draft.change(BOARD_ALONE) },
    "Use the board alone",
  );
  const answer = h("section", {
    class: "card stack editor-answer",
    "aria-label": "Answer",
    "aria-live": "polite",
  });

  const guarding = () => draft.ask.mode === "guard";
  const judging = () => draft.ask.mode === "best";
  /** The plan, guard or turn that the map shows. */
  const route = (found = result?.found) =>
    found && "turns" in found ? found.turns.at(turnChosen) : found;
  const goalList = () => (guarding() ? "keep" : "take");
  const canBeGoal = (/** @type {Territory} */ t) =>
    draft.ownerOf(t) !== LEFT_OUT && (draft.ownerOf(t) === draft.ask.player) === guarding();
  const goals = () => draft.ask[goalList()].filter(canBeGoal);
  /** @returns {import("../play/goals.js").Scene} */
  const scene = () => ({
    map: draft.setting.map,
    owners: draft.position.owners,
    armies: draft.position.armies,
    me: draft.ask.player,
    land: [...draft.position.armies.keys()].filter((t) => draft.position.armies[t]),
    rivals: draft.rivals().map((seat) => ({ seat, name: draft.nameOf(seat), note: "" })),
    hasMission: draft.setting.has.missions && draft.missionOf(draft.ask.player) !== "",
    quickWin: draft.setting.has.quick_win,
  });
  const planGoals = () => openGoals(scene(), draft.ask);
  const income = () =>
    incomes.of === draft.position ? incomes.values?.[draft.ask.player] : undefined;
  /** @param {number} by */
  const step = (by) =>
    draft.changeQuestion({
      place: String(Math.max((parseInt(place.value.replace(/[, ]/g, ""), 10) || 0) + by, 0)),
    });

  function clearGoals() {
    draft.changeQuestion(guarding() ? { keep: [], survive: false } : NO_GOALS);
  }

  function changeGoals(/** @type {Partial<Question>} */ changes) {
    goalFromList = true;
    draft.changeQuestion(changes);
  }

  function addContinent(/** @type {Continent} */ { territories }) {
    const absent = draft.heldBy(LEFT_OUT).find((t) => territories.includes(t));
    if (absent !== undefined && !guarding()) return sayAbsent(absent);
    changeGoals({ [goalList()]: [...new Set([...goals(), ...territories.filter(canBeGoal)])] });
  }

  /** @param {Territory} t */
  const sayAbsent = (t) =>
    say(`${draft.setting.map.territories[t].name} is left out. Give it an owner under Position.`);

  function question() {
    const { player, reinforcements, survive } = draft.ask;
    const { take: _, ...others } = planGoals();
    const armies = draft.ask.place ?? income(),
      asked = { position: draft.position, player, place: armies === "" ? 0 : armies };
    if (judging())
      return draft.position.owners.includes(player)
        ? { path: /** @type {const} */ ("editor/best"), body: asked }
        : null;
    if (guarding() ? !goals().length && !survive : !anyGoal(planGoals())) return null;
    const more = guarding()
      ? { reinforcements: String(reinforcements).trim() || null, survive }
      : others;
    const path = /** @type {const} */ (`editor/${guarding() ? "guard" : "plan"}`);
    return { path, body: { ...asked, territories: goals(), ...more } };
  }

  /** Hanging up on a question is what stops the work on it. */
  function withdraw() {
    asking.abort();
    asking = new AbortController();
    clearTimeout(timer);
    result = null;
    turnChosen = 0;
  }

  async function send() {
    const { signal } = asking;
    if (!wanted) return;
    const outcome = await post(wanted.path, { ...wanted.body, effort: wanted.effort }, signal).then(
      (found) => ({ found }),
      (error) => ({ error }),
    );
    if (signal.aborted) return;
    result = outcome;
    redraw();
    // A goal chosen from a menu may be off a phone's screen, so the board moves to it.
    if (judging()) revealTurn();
    else if (goalFromList && result.found) reveal(route()?.arrows[0]?.target ?? goals()[0]);
    // After a change of numbers the panel stays still, as a finger may be on its buttons.
    if (goalFromList || goalTapped)
      (answer.querySelector(".editor-turn > button") ?? answer.firstElementChild)?.scrollIntoView({
        block: "nearest",
      });
    goalFromList = goalTapped = false;
  }

  /** Where a phone cannot show the whole turn, its start comes last and so stays. */
  function revealTurn() {
    const { arrows = [], placed = {} } = route() ?? {};
    [
      ...Object.keys(placed).map(Number),
      ...arrows.flatMap(({ source, target }) => [source, target]),
    ]
      .reverse()
      .forEach(reveal);
  }

  function chooseTurn(/** @type {number} */ turn) {
    [turnChosen, drawn] = [turn, null];
    redraw();
    revealTurn();
  }

  function stop() {
    withdraw();
    result = { error: new ApiError("Stopped.", WITHDRAWN) };
    redraw();
  }

  function askAgain(/** @type {number} */ effort) {
    wanted &&= { ...wanted, effort };
    withdraw();
    redraw();
    send();
  }

  /** A player's reinforcements start as their income, which is the server's to work out. */
  async function findIncomes() {
    const asked = { of: draft.position };
    incomes = asked;
    Object.assign(
      asked,
      await post("editor/incomes", asked.of).then(
        (values) => ({ values }),
        (error) => ({ error }),
      ),
    );
    redraw();
  }

  function refresh() {
    if (incomes.of !== draft.position) findIncomes();
    const next = question();
    const ready = next && next.body.place !== undefined;
    const key = JSON.stringify(next);
    if (ready && key === wanted?.key) return;
    goalTapped ||= judging() && next?.path !== wanted?.path;
    wanted = ready ? { ...next, key, effort: 1 } : null;
    withdraw();
    timer = setTimeout(send, PAUSE);
  }

  function drawAnswer() {
    const error = result?.error ?? (!wanted && incomes.error);
    const prompt = !draft.position.owners.includes(draft.ask.player)
      ? `${draft.nameOf(draft.ask.player)} holds nothing yet. Tap in the board under Position first.`
      : PROMPTS[draft.ask.mode];
    const now = error || result || (question() ? "working" : prompt);
    if (now === drawn) return;
    drawn = now;
    set(answer, { "aria-busy": now === "working" });
    if (error) {
      const temporary = [0, 429, WITHDRAWN].includes(error.status);
      refill(
        answer,
        h("p", { class: "error" }, error.message),
        temporary &&
          h(
            "button",
            { onclick: () => (wanted ? askAgain(wanted.effort) : findIncomes()) },
            "Try again",
          ),
      );
    } else if (result?.found) {
      const { found } = result;
      refill(
        answer,
        "turns" in found
          ? bestTurnParts(found, draft.colours(), turnChosen, chooseTurn)
          : answerParts(found, draft.colours(), changeGoals),
        !found.optimal &&
          wanted?.effort === 1 &&
          h(
            "button",
            { "data-key": "harder", onclick: () => askAgain(choices.most_effort) },
            "Search harder",
          ),
        h("p", { class: "soft" }, `Assumes ${found.assumed}`),
      );
    } else if (now === "working")
      fill(
        answer,
        h(
          "div",
          { class: "row apart" },
          h("p", {}, "Working it out…"),
          h("button", { onclick: stop }, "Stop"),
        ),
      );
    else fill(answer, h("p", {}, prompt));
  }

  /** @param {HTMLSelectElement} select @param {(string | number)[][]} options @param {string | number} value */
  function setOptions(select, options, value) {
    refillFor(
      select,
      options,
      options.map(([value, text]) => h("option", { value }, text)),
    );
    if (select.value !== String(value)) select.value = String(value);
  }

  function guardFields() {
    const { map } = draft.setting,
      { survive } = draft.ask,
      kept = goals();
    const continents = map.continents.filter(({ territories }) =>
      territories.some((t) => canBeGoal(t) && !kept.includes(t)),
    );
    return {
      menu: goalMenu([
        [
          "Keep",
          continents.map((continent) => ({
            text: continent.name,
            choose: () => addContinent(continent),
          })),
        ],
        ["Survive", [!survive && { text: STAY_IN, choose: () => changeGoals({ survive: true }) }]],
      ]),
      chips: [
        ...landChips(map, kept, canBeGoal, (keep) => changeGoals({ keep })),
        ...(survive ? [goalChip(STAY_IN, () => changeGoals({ survive: false }))] : []),
      ],
    };
  }

  function drawGoals() {
    const fields = guarding()
      ? guardFields()
      : goalFields(scene(), planGoals(), changeGoals, addContinent);
    const content = [guarding(), scene(), planGoals(), goals(), draft.ask.survive];
    refillFor(menu, content, fields.menu);
    refillFor(chosen, content, fields.chips);
    goalRow.hidden = judging();
    chosen.hidden = judging() || !fields.chips.length;
  }

  function draw() {
    refresh();
    drawGoals();
    cards.draw();
    mission.draw();
    origin.textContent = `${draft.position.origin ?? ""} Rules: ${titleOf(draft.position.rules)}.`;
    boardAlone.hidden = !draft.position.turn;
    setOptions(
      playerMenu,
      draft.position.players.map((_, seat) => [seat, draft.nameOf(seat)]),
      draft.ask.player,
    );
    const armies = String(draft.ask.place ?? income() ?? "");
    if (place.value !== armies) place.value = armies;
    if (rivalArmies.value !== draft.ask.reinforcements)
      rivalArmies.value = draft.ask.reinforcements;
    rivalArmiesField.hidden = !guarding();
    clear.disabled = !question();
    drawAnswer();
  }

  const controls = h(
    "div",
    { class: "card stack editor-question" },
    h(
      "div",
      { class: "editor-pair" },
      h("label", { class: "editor-field" }, "Playing as", playerMenu),
      h(
        "div",
        { class: "editor-field" },
        h("label", { for: place.id }, "Armies to place"),
        h(
          "div",
          { class: "editor-stepper" },
          h("button", { "aria-label": "Place one fewer", onclick: () => step(-1) }, "−"),
          place,
          h("button", { "aria-label": "Place one more", onclick: () => step(1) }, "+"),
        ),
      ),
    ),
    goalRow,
    chosen,
    mission.node,
    rivalArmiesField,
    cards.node,
  );

  return {
    node: h(
      "div",
      { class: "stack" },
      controls,
      answer,
      h("div", { class: "card stack editor-origin" }, origin, boardAlone),
    ),
    draw,

    /** Drops the question under way, as the board is about to be edited. */
    leave() {
      if (result) return;
      withdraw();
      wanted = null;
    },

    /** @returns {Marks} */
    overlay() {
      const { arrows = [], placed = {} } = route() ?? {};
      return {
        marked: judging() ? [] : guarding() ? goals() : markedBy(draft.position, planGoals()),
        labels: placedLabels(placed),
        arrows,
      };
    },

    pick(/** @type {Territory} */ t) {
      const { name } = draft.setting.map.territories[t],
        me = draft.nameOf(draft.ask.player);
      if (judging())
        return say("To change the board, go to Position. To aim at a territory, go to Plan.", {
          fine: true,
        });
      if (draft.ownerOf(t) === LEFT_OUT) return sayAbsent(t);
      if (!canBeGoal(t))
        return say(
          guarding()
            ? `${name} is not held by ${me}. Tap one of your own.`
            : `${name} is already held by ${me}. Tap one to take.`,
        );
      goalTapped = true;
      draft.changeQuestion({
        [goalList()]: goals().includes(t)
          ? goals().filter((other) => other !== t)
          : [...goals(), t],
      });
    },

    press(/** @type {string} */ pressed) {
      if (pressed === "Escape" && !judging()) clearGoals();
      else if ("+=-".includes(pressed)) step(pressed === "-" ? -1 : 1);
      else return false;
      return true;
    },
  };
}
