// Advice on your own turn of a followed game: the real board's panes, with steps to tick off.

import { h, whole } from "../dom.js";
import { AnswerCard } from "../editor/answer.js";
import { GoalPicker, PROMPTS } from "../editor/goals.js";
import { keyButton } from "../game/controls.js";
import { sceneOf } from "../game/planning.js";
import { anyGoal, placedLabels } from "../play/goals.js";
import { isEntering, openResult } from "./battle.js";
import { playOrAskCard } from "./cards.js";
import { keptQuestion, rememberQuestion, TITLES } from "./question.js";

/** @typedef {import("./question.js").TableQuestion} TableQuestion */

const KEYS = { best: "b", plan: "p", guard: "g" };
const HARDER = 5;
const REACHED = "That goal is reached. Tap more territories to take, or ask Best turn or Guard.";

const isOwnTurn = (/** @type {GameState} */ { you, mover, phase, over }) =>
  you === mover && !over && ["reinforce", "attack", "occupy", "fortify"].includes(phase);

export class Advice {
  /** @type {TableQuestion | undefined} */
  #question;
  /** The version of the game that the question was put for, and the one last seen. */
  #askedAt = -1;
  #seen = -1;
  /** The turn that Best turn goes on with, as the server gave it. @type {object | null} */
  #course = null;
  /** The answer's ticks, and how many of them are made. */
  #progress = { ticks: /** @type {Tick[]} */ ([]), done: 0 };
  #ticking = false;

  constructor(/** @type {Game} */ game) {
    this.game = game;
    this.goals = new GoalPicker({
      scene: () => sceneOf(game),
      question: () => this.question,
      change: (changes) => this.change(changes),
      name: () => "you",
      say: (text) => game.say(text),
    });
    this.answer = new AnswerCard({
      mostEffort: HARDER,
      redraw: () => this.#redraw(),
      changeGoals: this.goals.change,
      begin: () => game.session.begin("advice"),
      context: () => ({ version: game.state.version, course: this.#course }),
    });
  }

  get question() {
    this.#question ??= keptQuestion(this.game);
    return this.#question;
  }

  change(/** @type {Partial<TableQuestion>} */ changes) {
    this.#question = { ...this.question, ...changes };
    rememberQuestion(this.game.state.id, this.#question);
    this.game.draw();
  }

  /** It gives way to an attack's result, and to a move-in that its question does not decide. */
  get stage() {
    const { game, question } = this;
    if (!question.mode || !isOwnTurn(game.state) || game.ui.mode || isEntering(game)) return null;
    const decidesMoveIn = question.mode === "best" || (question.mode === "plan" && this.goals.any);
    return game.state.phase === "occupy" && !decidesMoveIn ? null : this.#stage;
  }

  /** @type {Stage} */
  #stage = {
    title: () => TITLES[this.question.mode ?? "best"],
    marks: () => this.#marks(),
    controls: () => this.#controls(),
    pick: (game, t) =>
      this.question.mode === "best"
        ? game.say("To make a move of your own, tap Best turn again to close it.")
        : this.goals.toggle(t),
  };

  /** A step that needs no dice leaves the answer true. After any other change it is asked again.
   *  This is called before each drawing. */
  keepUp() {
    const { state, session } = this.game;
    if (state.version !== this.#seen) {
      const { ticks, done } = this.#ticks();
      this.#course = this.answer.route?.course ?? this.#course;
      if (this.#ticking && !session.trouble && done + 1 < ticks.length) {
        this.#progress.done++;
        this.answer.commit();
      } else this.#askedAt = state.version;
      this.#seen = state.version;
    }
    if (this.game.stage !== this.#stage) return this.answer.leave();
    if (!session.busy) this.answer.ask(this.#asked());
    // The game has moved on in another tab. Its new state asks the question again.
    if (this.answer.result?.error?.state) session.refresh();
  }

  /** @returns {import("../editor/answer.js").Asked?} */
  #asked() {
    const { mode } = this.question;
    if (!mode || (mode !== "best" && !this.goals.any)) return null;
    const body = { ...(mode !== "best" && this.goals.asked), asked_at: this.#askedAt };
    return { path: `games/${this.game.session.id}/advice/${mode}`, body };
  }

  #redraw() {
    if (this.game.stage === this.#stage) this.game.draw();
  }

  #ticks() {
    const ticks = this.answer.route?.ticks ?? [];
    if (ticks !== this.#progress.ticks) this.#progress = { ticks, done: 0 };
    return this.#progress;
  }

  async #tick(/** @type {Move} */ move) {
    const { game } = this;
    if (game.session.busy) return;
    if (move.move === "attack") {
      openResult(game, /** @type {Move & Way} */ (move));
      return;
    }
    this.#ticking = true;
    await playOrAskCard(game, move);
    this.#ticking = false;
  }

  /** The row is there with no step too, so that nothing moves when the answer comes. */
  #nextStep() {
    const { ticks, done } = this.#ticks();
    const { fortify_left, occupy } = this.game.state;
    // A plan that has failed has no steps, but its last conquest still waits for its armies.
    const usual = occupy &&
      this.answer.result && {
        text: `Move in ${whole(occupy.advised)}.`,
        move: { move: "occupy", armies: occupy.advised },
      };
    const { text = "", move = null } = ticks.at(done) ?? usual ?? {};
    const ends = move?.move === "end-turn" || (move?.move === "fortify" && fortify_left === 1);
    const label = move?.move === "attack" ? "Result" : "Done";
    return h(
      "div",
      { class: "row next-step", role: "group", "aria-label": "Next step" },
      h(
        "p",
        {},
        done > 0 && h("small", { class: "soft" }, `✓ ${ticks[done - 1].text}`),
        text || h("span", { class: "soft" }, "No step to tick off yet."),
      ),
      // Steps may be ticked off quickly, but a double tap must not end the turn.
      keyButton("d", label, () => move && this.#tick(move), {
        class: "strong",
        id: ends ? "last-tick" : "tick",
        repeats: !ends,
        disabled: !move,
      }),
    );
  }

  /** It stands by the next step, since placing an army ends the chance to trade. */
  #tradeOffer() {
    const found = this.answer.result?.found;
    const { label, move } = (found && "trade" in found && found.trade) || {};
    if (!move) return null;
    const trade = () => this.game.session.move(move);
    return h("button", { "data-key": "trade-first", onclick: trade }, `${label} first`);
  }

  #thinkAfresh() {
    this.#course = null;
    this.answer.ask(null);
    this.game.draw();
  }

  #controls() {
    const { goals, answer, question } = this;
    const prompt =
      question.mode === "plan" && anyGoal(question) ? REACHED : PROMPTS[question.mode ?? ""];
    goals.draw();
    answer.draw(this.#asked() ? null : prompt);
    const found = answer.result?.found;
    const narrowed = found && "turns" in found && (found.under_way || this.#ticks().done > 0);
    return h(
      "div",
      { class: "stack advice" },
      this.#nextStep(),
      this.#tradeOffer(),
      question.mode !== "best" && h("div", { class: "advice-goals" }, goals.row, goals.chips),
      answer.node,
      narrowed && h("button", { onclick: () => this.#thinkAfresh() }, "Compare other turns"),
      goals.fortifyField,
    );
  }

  /** @returns {Marks} */
  #marks() {
    const { ticks, done } = this.#ticks();
    /** @type {ByTerritory<number>} */
    const placed = {};
    for (const { move } of ticks.slice(done)) {
      const t = Number(move.territory);
      if (move.move === "place") placed[t] = (placed[t] ?? 0) + Number(move.armies);
    }
    return {
      marked: this.question.mode === "best" ? [] : this.goals.marked,
      labels: placedLabels(placed),
      arrows: this.answer.route?.arrows ?? [],
    };
  }

  /** A tap opens a question, and another on the same button closes it. */
  buttons() {
    const { game, question } = this;
    if (!isOwnTurn(game.state) || game.ui.mode || game.recorder.stage) return null;
    // On a phone, an attack's result needs this row's room for its counts.
    if (isEntering(game)) return null;
    const button = (/** @type {keyof TITLES} */ mode) => {
      const open = question.mode === mode;
      const choose = () => {
        Object.assign(game.ui, { source: null, target: null, note: "" });
        this.change({ mode: open ? null : mode });
      };
      return keyButton(KEYS[mode], TITLES[mode], choose, { "aria-pressed": open });
    };
    return h(
      "div",
      { class: "buttons questions", role: "group", "aria-label": "Advice" },
      button("best"),
      button("plan"),
      button("guard"),
    );
  }
}
