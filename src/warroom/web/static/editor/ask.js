// The pane that asks for a plan, a guard or the best turn on the position.

import { h, refillFor } from "../dom.js";
import { post } from "../play/api.js";
import { placedLabels } from "../play/goals.js";
import { isFriend } from "../play/teams.js";
import { AnswerCard } from "./answer.js";
import { CardsField } from "./cards.js";
import { BOARD_ALONE, titleOf } from "./draft.js";
import { GoalPicker, PROMPTS } from "./goals.js";
import { missionField } from "./mission.js";
import { orderField } from "./order.js";

export class QuestionPane {
  /** @type {{ of?: Position, values?: number[], error?: import("../play/api.js").ApiError }} */
  #incomes = {};
  /** @type {HTMLSelectElement} */
  #playerMenu = h("select", {
    onchange: () => this.draft.playAs(Number(this.#playerMenu.value)),
  });
  /** @type {HTMLInputElement} */
  #place = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    id: "editor-place",
    onfocus: () => this.#place.select(),
    oninput: () => this.draft.changeQuestion({ place: this.#place.value }),
  });
  /** @type {HTMLInputElement} */
  #rivalArmies = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: "their income",
    oninput: () => this.draft.changeQuestion({ reinforcements: this.#rivalArmies.value }),
  });
  #rivalArmiesField = h(
    "label",
    { class: "row apart soft editor-theirs" },
    "Each rival places",
    this.#rivalArmies,
  );
  #origin = h("p", { class: "soft" });
  #boardAlone = h(
    "button",
    { onclick: () => this.draft.change(BOARD_ALONE) },
    "Use the board alone",
  );

  constructor(/** @type {Editor} */ editor) {
    this.editor = editor;
    this.draft = editor.draft;
    this.cards = new CardsField(editor);
    this.mission = missionField(editor);
    this.order = orderField(editor);
    this.goals = new GoalPicker({
      scene: () => this.#scene(),
      question: () => this.draft.ask,
      change: (changes) => this.draft.changeQuestion(changes),
      name: () => this.draft.nameOf(this.draft.ask.player),
      say: editor.say,
    });
    this.answer = new AnswerCard({
      mostEffort: editor.choices.most_effort,
      trade: (offer) => this.draft.trade(offer),
      redraw: editor.redraw,
      arrived: () => this.#bringAnswerIntoView(),
      revealTurn: () => this.#revealTurn(),
      retry: () => this.#findIncomes(),
      changeGoals: this.goals.change,
    });
    const origin = h("div", { class: "card stack editor-origin" }, this.#origin, this.#boardAlone);
    this.node = h("div", { class: "stack" }, this.#controls(), this.answer.node, origin);
  }

  /** @returns {HTMLElement} */
  #controls() {
    const stepper = h(
      "div",
      { class: "editor-stepper" },
      h("button", { "aria-label": "Place one fewer", onclick: () => this.#step(-1) }, "−"),
      this.#place,
      h("button", { "aria-label": "Place one more", onclick: () => this.#step(1) }, "+"),
    );
    const placeLabel = h("label", { for: this.#place.id }, "Armies to place, before trading");
    return h(
      "div",
      { class: "card stack editor-question" },
      h(
        "div",
        { class: "editor-pair" },
        h("label", { class: "editor-field" }, "Playing as", this.#playerMenu),
        h("div", { class: "editor-field" }, placeLabel, stepper),
      ),
      this.goals.row,
      this.goals.chips,
      this.mission.node,
      this.#rivalArmiesField,
      this.goals.fortifyField,
      this.cards.node,
      this.order.node,
    );
  }

  /** @returns {import("../play/goals.js").Scene} */
  #scene() {
    const { draft } = this;
    const { setting, position, ask } = draft;
    return {
      map: { ...setting.map, ...draft.weather },
      owners: position.owners,
      armies: position.armies,
      me: ask.player,
      teams: draft.teams(),
      land: [...position.armies.keys()].filter((t) => position.armies[t] || position.fog?.[t]),
      rivals: draft
        .rivals()
        .filter((seat) => !isFriend(draft.teams(), ask.player, seat))
        .map((seat) => ({ seat, name: draft.nameOf(seat), note: "" })),
      hasMission: setting.has.missions && draft.missionOf(ask.player) !== "",
      quickWin: setting.has.quick_win,
    };
  }

  get #judging() {
    return this.draft.ask.mode === "best";
  }

  /** As they were typed, or else the player's income once that is known. */
  get #armiesToPlace() {
    const { position, ask } = this.draft;
    const incomes = this.#incomes.of === position ? this.#incomes.values : undefined;
    return ask.place ?? incomes?.[ask.player];
  }

  #step(/** @type {number} */ by) {
    const now = parseInt(this.#place.value.replace(/[, ]/g, ""), 10) || 0;
    this.draft.changeQuestion({ place: String(Math.max(now + by, 0)) });
  }

  /** A player's reinforcements start as their income, which is the server's to work out. */
  async #findIncomes() {
    const asked = { of: this.draft.position };
    this.#incomes = asked;
    const outcome = await post("editor/incomes", asked.of).then(
      (values) => ({ values }),
      (error) => ({ error }),
    );
    Object.assign(asked, outcome);
    this.editor.redraw();
  }

  /** @returns {import("./answer.js").Asked?} */
  #question() {
    const { position, ask } = this.draft;
    const armies = this.#armiesToPlace;
    const asked = { position, player: ask.player, place: armies === "" ? 0 : armies };
    if (this.#judging)
      return position.owners.includes(ask.player) ? { path: "editor/best", body: asked } : null;
    if (!this.goals.any) return null;
    const body = { ...asked, ...this.goals.asked };
    if (ask.mode !== "guard") return { path: "editor/plan", body };
    const reinforcements = String(ask.reinforcements).trim() || null;
    return { path: "editor/guard", body: { ...body, reinforcements } };
  }

  #bringAnswerIntoView() {
    const { answer, goals } = this;
    // A goal chosen from a menu may be off a phone's screen, so the board moves to it.
    if (this.#judging) this.#revealTurn();
    else if (goals.changedBy === "menu" && answer.result?.found)
      this.editor.reveal(answer.route?.arrows[0]?.target ?? goals.territories[0]);
    // After a change of numbers the panel stays still, as a finger may be on its buttons.
    if (goals.changedBy) answer.scrollIntoView();
    goals.changedBy = null;
  }

  /** Where a phone cannot show the whole turn, its start comes last and so stays. */
  #revealTurn() {
    const { arrows = [], placed = {} } = this.answer.route ?? {};
    const ends = arrows.flatMap(({ source, target }) => [source, target]);
    for (const t of [...Object.keys(placed).map(Number), ...ends].reverse()) this.editor.reveal(t);
  }

  #prompt() {
    const { position, ask } = this.draft;
    if (position.owners.includes(ask.player)) return PROMPTS[ask.mode];
    return `${this.draft.nameOf(ask.player)} holds nothing yet. Tap in the board under Position first.`;
  }

  #drawFields() {
    const { position, ask } = this.draft;
    const names = position.players.map((_, seat) => this.draft.nameOf(seat));
    refillFor(
      this.#playerMenu,
      names,
      names.map((name, seat) => h("option", { value: seat }, name)),
    );
    showValue(this.#playerMenu, String(ask.player));
    showValue(this.#place, String(this.#armiesToPlace ?? ""));
    showValue(this.#rivalArmies, ask.reinforcements);
    this.#rivalArmiesField.hidden = ask.mode !== "guard";
    this.#origin.textContent = `${position.origin ?? ""} Rules: ${titleOf(position.rules)}.`;
    this.#boardAlone.hidden = !position.turn;
  }

  draw() {
    if (this.#incomes.of !== this.draft.position) this.#findIncomes();
    const question = this.#question();
    const beginsJudging = this.#judging && question?.path !== this.answer.wanted?.path;
    const ready = this.#armiesToPlace === undefined ? null : question;
    if (this.answer.ask(ready) && beginsJudging) this.goals.changedBy ??= "tap";
    this.goals.draw();
    this.cards.draw();
    this.mission.draw();
    this.order.draw();
    this.#drawFields();
    this.answer.draw(question ? null : this.#prompt(), this.#incomes.error);
  }

  /** @returns {Marks} */
  overlay() {
    const { arrows = [], placed = {} } = this.answer.route ?? {};
    return { marked: this.#judging ? [] : this.goals.marked, labels: placedLabels(placed), arrows };
  }

  pick(/** @type {Territory} */ t) {
    if (!this.#judging) return this.goals.toggle(t);
    const advice = "To change the board, go to Position. To aim at a territory, go to Plan.";
    this.editor.say(advice, { fine: true });
  }

  /** Returns whether the key meant anything. @param {string} pressed */
  press(pressed) {
    if (pressed === "Escape" && !this.#judging) this.goals.clear();
    else if ("+=-".includes(pressed)) this.#step(pressed === "-" ? -1 : 1);
    else return false;
    return true;
  }
}

/** Setting an unchanged value would move the caret.
 *  @param {HTMLInputElement | HTMLSelectElement} field @param {string} value */
function showValue(field, value) {
  if (field.value !== value) field.value = value;
}
