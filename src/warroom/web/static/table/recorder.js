// What is being noted of a real table: a rival's turn, or corrections. Taps come faster than the
// server answers, so they wait in a queue here and none is dropped.

import { correcting } from "./correcting.js";
import { rivalsTurn } from "./rival.js";

const WAIT_MS = 20;
const MOST_DIGITS = 4;

export class Recorder {
  isCorrecting = false;
  /** What a tap on the map means: in a rival's turn a deed, and in correcting a new owner.
   *  @type {"took" | "failed" | "count" | "neutral" | Seat} */
  tool = "took";
  /** The territory whose count the keypad sets. @type {Territory | null} */
  selected = null;
  /** The digits typed for it so far. */
  typed = "";
  #queue = Promise.resolve(true);
  #framedTurn = -1;

  constructor(/** @type {Game} */ game) {
    this.game = game;
  }

  /** The stage to show in place of the game's own, if any. */
  get stage() {
    if (this.isCorrecting) return correcting;
    return this.game.state.rival ? rivalsTurn : null;
  }

  select(/** @type {Territory | null} */ t) {
    this.selected = t;
    this.typed = "";
  }

  #reset() {
    this.tool = this.isCorrecting ? "count" : "took";
    this.select(null);
  }

  correct(/** @type {boolean} */ isCorrecting) {
    this.isCorrecting = isCorrecting;
    this.#reset();
    this.game.enter(null);
    this.game.turn.parentElement?.scrollTo(0, 0);
  }

  /** Sends a change after those before it. If one fails, those that wait behind it are dropped.
   *  A `body` that is a function is worked out from the state that it will meet.
   *  @param {"rival" | "correct" | "undo"} what @param {object | (() => object)} body */
  send(what, body = {}) {
    const { session } = this.game;
    const sent = this.#queue.then(async (isSound) => {
      while (session.busy) await new Promise((done) => setTimeout(done, WAIT_MS));
      return isSound && session.send(what, body instanceof Function ? body() : body);
    });
    this.#queue = sent;
    sent.then((isSound) => {
      if (!isSound) this.typed = "";
      if (this.#queue === sent) this.#queue = Promise.resolve(true);
    });
  }

  undo() {
    this.game.ui.undone = true;
    this.select(null);
    this.send("undo");
  }

  /** @param {(t: Territory) => number} armies @param {boolean} amends */
  #setCount(armies, amends) {
    const territory = this.selected;
    if (territory === null) return;
    const what = this.isCorrecting ? "correct" : "rival";
    this.send(what, () => ({ did: "count", territory, armies: armies(territory), amends }));
  }

  /** A further digit amends the count, so that the whole number is undone at once. */
  type(/** @type {number} */ digit) {
    const before = this.typed.length < MOST_DIGITS ? this.typed : "";
    if (!before && !digit) return;
    this.typed = before + digit;
    const armies = Number(this.typed);
    this.#setCount(() => armies, before !== "");
  }

  step(/** @type {number} */ by) {
    this.typed = "";
    this.#setCount((t) => Math.max(this.game.state.armies[t] + by, 1), false);
  }

  /** As a rival's turn opens, the map shows their land and all that they can attack. It then stays
   *  still until the turn is over. */
  frame() {
    const { state, map, board } = this.game;
    if (this.isCorrecting || state.turn === this.#framedTurn) return;
    this.#framedTurn = state.turn;
    this.#reset();
    if (!state.rival) return;
    board.follow(
      map.territories.flatMap(({ borders }, t) =>
        state.owners[t] === state.mover ? [t, ...borders] : [],
      ),
    );
  }
}
