// Sending a question about the real board or a followed game, and showing how the answer stands.

import { swatch } from "../board/owners.js";
import { fill, h, refill, set, table } from "../dom.js";
import { ApiError, post } from "../play/api.js";
import { winOffer } from "../play/offer.js";
import { bestTurnParts, OwnTurn } from "./best.js";

const WITHDRAWN = 499;
/** The statuses of a lost connection, a busy server and a stopped search. */
const WORTH_RETRYING = [0, 429, WITHDRAWN];
/** The milliseconds that a question waits, in case another tap changes it. */
const PAUSE = 250;

/** @typedef {{ path: `${"editor" | `games/${string}/advice`}/${"plan" | "guard" | "best"}`, body: object }} Asked */
/** What the card needs of its screen. `begin` makes the means to withdraw a question, and `context`
 *  goes with each one but is no part of what makes it new.
 *  @typedef {{ mostEffort: number, redraw(): void, changeGoals(goals: Goals): void, trade?(offer: TradeOffer): void,
 *    arrived?(): void, revealTurn?(): void, retry?(): void, begin?(): AbortController, context?(): object }} Host */

/** @param {EditorAnswer} answer @param {Host} host */
function answerParts(answer, host) {
  const { trade } = answer;
  const { chance, goal, caution, offer, advice, steps, rivals = [], threat = "", notes } = answer;
  return [
    h("p", { class: "editor-chance" }, h("b", {}, chance), ` ${goal}`),
    h(
      "div",
      { class: "editor-meter", "aria-hidden": "true" },
      h("i", { style: { width: `${100 * answer.value}%` } }),
    ),
    caution !== "" && h("p", { class: "editor-caution" }, caution),
    trade != null &&
      host.trade != null &&
      h("button", { onclick: () => host.trade?.(trade) }, trade.label),
    offer != null && winOffer(offer, host.changeGoals),
    advice !== "" && h("p", { class: "editor-advice" }, advice),
    rivals.length > 0 &&
      table(
        ["Rival", "Places", threat],
        rivals.map(({ seat, name, place, chance }) => [
          h("span", { class: "editor-rival" }, swatch(seat), h("span", {}, name)),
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

export class AnswerCard {
  node = h("section", {
    class: "card stack editor-answer",
    "aria-label": "Answer",
    "aria-live": "polite",
  });
  /** The latest question. @type {(Asked & { key: string, effort: number, tries?: string[] })?} */
  wanted = null;
  /** What came of it so far. @type {{ found?: EditorAnswer | BestTurns, error?: ApiError }?} */
  result = null;
  #asking = new AbortController();
  #timer = 0;
  #turnChosen = 0;
  #ownTurn = new OwnTurn((words) => this.#price(words));
  #drawn = /** @type {unknown} */ (null);

  constructor(/** @type {Host} */ host) {
    this.host = host;
  }

  /** The plan, guard or turn that the map shows. */
  get route() {
    const found = this.result?.found;
    return found && "turns" in found ? found.turns.at(this.#turnChosen) : found;
  }

  /** Sends the question after a pause, unless it is the one already sent. Returns whether it is new.
   *  @param {Asked?} question */
  ask(question) {
    const key = JSON.stringify(question);
    if (key === this.wanted?.key && (this.result || !this.#asking.signal.aborted)) return false;
    this.wanted = question && { ...question, key, effort: 1 };
    this.#withdraw();
    this.#timer = setTimeout(() => this.#send(), PAUSE);
    return true;
  }

  /** Drops the question under way, but keeps an answer that has come. */
  leave() {
    if (this.result) return;
    this.#withdraw();
    this.wanted = null;
  }

  /** Drops all that is no longer open once a step of the answer is made: the other turns, changing
   *  the chosen one, and a set on offer. */
  commit() {
    const found = this.result?.found;
    if (!found) return;
    this.result = {
      found:
        "turns" in found
          ? { ...found, turns: [{ ...found.turns[this.#turnChosen], words: "" }] }
          : { ...found, trade: null },
    };
    this.#turnChosen = 0;
  }

  /** Hanging up on a question is what stops the work on it. */
  #withdraw() {
    this.#asking.abort();
    this.#asking = this.host.begin?.() ?? new AbortController();
    clearTimeout(this.#timer);
    this.result = null;
    this.#turnChosen = 0;
    this.#ownTurn.complain("");
  }

  /** If the player's own turn is refused, the answer from `before` it comes back, with the reason.
   *  @param {Pick<AnswerCard, "wanted" | "result">} [before] */
  async #send(before) {
    const { signal } = this.#asking;
    if (!this.wanted) return;
    const { path, body, effort, tries } = this.wanted;
    const asked = { ...body, ...this.host.context?.(), effort, tries };
    /** @type {NonNullable<AnswerCard["result"]>} */
    const outcome = await post(path, asked, signal).then(
      (found) => ({ found }),
      (error) => ({ error }),
    );
    if (signal.aborted) return;
    const { found, error } = outcome;
    this.result = outcome;
    if (before && error) {
      Object.assign(this, before);
      this.#ownTurn.complain(error.message);
    } else if (found && "turns" in found) {
      const tried = found.turns.findIndex((turn) => turn.tried);
      this.#turnChosen = Math.max(tried, 0);
    }
    this.host.redraw();
    this.host.arrived?.();
    const priced = this.node.querySelector(".editor-turn:has([aria-expanded=true])");
    if (before) (error ? this.#ownTurn.node : priced)?.scrollIntoView({ block: "nearest" });
  }

  #price(/** @type {string} */ words) {
    const before = { wanted: this.wanted, result: this.result };
    this.wanted &&= { ...this.wanted, tries: [words] };
    this.#withdraw();
    this.host.redraw();
    this.#send(before);
  }

  #stop() {
    this.#withdraw();
    this.result = { error: new ApiError("Stopped.", WITHDRAWN) };
    this.host.redraw();
  }

  #askAgain(/** @type {number} */ effort) {
    this.wanted &&= { ...this.wanted, effort };
    this.#withdraw();
    this.host.redraw();
    this.#send();
  }

  #chooseTurn(/** @type {number} */ turn) {
    this.#turnChosen = turn;
    this.#drawn = null;
    this.host.redraw();
    this.host.revealTurn?.();
  }

  scrollIntoView() {
    // Where a phone cannot show both the threats and the best turn, the threats stay in sight.
    for (const part of [
      this.node.querySelector(".editor-turn > button"),
      this.node.firstElementChild,
    ])
      part?.scrollIntoView({ block: "nearest" });
  }

  #errorParts(/** @type {ApiError} */ error) {
    const retry = () => (this.wanted ? this.#askAgain(this.wanted.effort) : this.host.retry?.());
    return [
      h("p", { class: "error" }, error.message),
      WORTH_RETRYING.includes(error.status) && h("button", { onclick: retry }, "Try again"),
    ];
  }

  #foundParts(/** @type {EditorAnswer | BestTurns} */ found) {
    const harder = () => this.#askAgain(this.host.mostEffort);
    return [
      "turns" in found
        ? bestTurnParts(found, {
            chosen: this.#turnChosen,
            choose: (turn) => this.#chooseTurn(turn),
            own: this.#ownTurn,
          })
        : answerParts(found, this.host),
      !found.optimal &&
        this.wanted?.effort === 1 &&
        h("button", { "data-key": "harder", onclick: harder }, "Search harder"),
      h("p", { class: "soft" }, `Assumes ${found.assumed}`),
    ];
  }

  /** `prompt` says what the question still lacks, or is null if it is whole.
   *  @param {string?} prompt @param {ApiError} [incomesError] */
  draw(prompt, incomesError) {
    const error = this.result?.error ?? (!this.wanted && incomesError);
    const now = error || this.result || (prompt ?? "working");
    if (now === this.#drawn) return;
    this.#drawn = now;
    set(this.node, { "aria-busy": now === "working" });
    if (error) refill(this.node, this.#errorParts(error));
    else if (this.result?.found) refill(this.node, this.#foundParts(this.result.found));
    else if (prompt !== null) fill(this.node, h("p", {}, prompt));
    else {
      const stop = h("button", { onclick: () => this.#stop() }, "Stop");
      fill(this.node, h("div", { class: "row apart" }, h("p", {}, "Working it out…"), stop));
    }
  }
}
