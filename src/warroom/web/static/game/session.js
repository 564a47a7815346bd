// One game as the server last told it, and the calls that change it.

import { messageOf } from "../dom.js";
import { ApiError, get, post } from "../play/api.js";

const RETRY_MS = 1500;
/** A phone that changes network leaves a request hanging, and a room's news waits behind it. */
const PATIENCE_MS = { move: 10_000, plan: 60_000 };
/** No answer came, or only a proxy's. */
const UNANSWERED = [0, 502, 504];
const CUT_OFF = "The connection broke, so that move may not have been made.";
const MOVED_ON = "The game had moved on elsewhere. This is how it stands.";

export class Session {
  busy = false;
  offline = false;
  trouble = "";
  /** On a shared screen, the seat that has asked to see its secrets. @type {Seat | null} */
  show = null;
  /** The latest question of each kind. @type {Map<string, AbortController>} */
  #asking = new Map();

  /** The version that the latest change of this page's own led to. */
  #answered = -1;
  /** A state that a room's stream brought while a change was on its way. */
  #heard = /** @type {GameState?} */ (null);

  /** `changed` hears of each new state or `trouble`.
   *  @param {string} id @param {GameState} state @param {(before: GameState) => void} changed */
  constructor(id, state, changed) {
    this.id = id;
    this.state = state;
    this.changed = changed;
  }

  /** Unlike other trouble, this needs nothing done about it. */
  get hasMovedOn() {
    return this.trouble === MOVED_ON;
  }

  /** @param {GameState} state */
  #take(state, trouble = "") {
    const before = this.state;
    Object.assign(this, { state, trouble });
    if (state.covered) this.show = null;
    this.changed(before);
  }

  /** Takes a state from a room's stream. The stream and the answer to a move race each other, so
   *  the answer goes first, and what is older than it is dropped. @param {GameState} state */
  hear(state) {
    this.#heard = this.busy ? state : null;
    if (this.busy || state.version < this.#answered) return;
    // Drawing again for nothing would lose a tap, or a slider that is being dragged.
    const isKnown = Object.entries(state).every(
      ([key, value]) => JSON.stringify(value) === JSON.stringify(Reflect.get(this.state, key)),
    );
    if (isKnown && !this.offline) return;
    this.offline = false;
    this.#take(state);
  }

  /** After this, nothing that comes back is told to anyone. */
  close() {
    this.changed = () => {};
    this.offline = false;
    this.#withdrawAll();
  }

  #withdrawAll() {
    for (const asking of this.#asking.values()) asking.abort();
  }

  /** Sends one change at a time. The version stops it from applying twice.
   *  @param {"move" | "undo" | "bots" | "auto" | "follow" | "look" | "rival" | "correct"} what */
  async send(what, body = {}) {
    if (this.busy || this.offline) return false;
    this.busy = true;
    // Open questions are withdrawn. Their answers would be stale, and in the static site the change
    // would have to wait for them.
    this.#withdrawAll();
    try {
      const state = await post(
        `games/${this.id}/${what}`,
        { version: this.state.version, show: this.show, ...body },
        this.#patience(what === "follow" ? "plan" : "move"),
      );
      this.busy = false;
      this.#answered = state.version;
      this.#take(state);
      return true;
    } catch (fault) {
      this.busy = false;
      this.#failed(fault, what === "bots");
      return false;
    } finally {
      if (this.#heard) this.hear(this.#heard);
    }
  }

  /** @param {keyof PATIENCE_MS} kind */
  #patience(kind) {
    return this.state.own_screen ? AbortSignal.timeout(PATIENCE_MS[kind]) : undefined;
  }

  move(/** @type {Move} */ move) {
    return this.send("move", { move });
  }

  /** Stops the work on a question. @param {string} what */
  withdraw(what) {
    this.#asking.get(what)?.abort();
  }

  /** @param {string} what */
  isAsking(what) {
    return this.#asking.get(what)?.signal.aborted === false;
  }

  /** Begins a question, which the next change withdraws. @param {string} what */
  begin(what) {
    const asking = new AbortController();
    this.#asking.set(what, asking);
    return asking;
  }

  /** Asks without changing the game. Resolves to null if the question is withdrawn, or the game has
   *  moved on meanwhile.
   *  @template {"hint" | "plan" | "blitz"} What
   *  @param {What} what @returns {Promise<GameRoutes[What] | Complaint | null>} */
  async ask(what, body = {}) {
    const { version } = this.state,
      asking = this.begin(what);
    const asked = /** @type {Promise<GameRoutes[What]>} */ (
      post(`games/${this.id}/${what}`, { version, show: this.show, ...body }, asking.signal)
    );
    const answer = await asked.catch((fault) => {
      if (asking.signal.aborted) return null;
      if (fault.status && fault.status !== 409) return { detail: fault.message };
      this.#failed(fault);
      return null;
    });
    if (this.#asking.get(what) === asking) this.#asking.delete(what);
    return version === this.state.version && !asking.signal.aborted ? answer : null;
  }

  /** @param {unknown} fault */
  #failed(fault, quietly = false) {
    const { state, status } = fault instanceof ApiError ? fault : {};
    if (state) return this.#take(state, quietly ? "" : MOVED_ON);
    const isUnanswered = status !== undefined && UNANSWERED.includes(status);
    if (isUnanswered && !this.offline) {
      this.offline = true;
      setTimeout(() => this.refresh(), RETRY_MS);
    }
    this.#take(this.state, isUnanswered && this.state.own_screen ? CUT_OFF : messageOf(fault));
  }

  async refresh() {
    if (this.busy) return;
    const { version } = this.state;
    try {
      const state = await get(`games/${this.id}`, undefined, this.#patience("move"));
      const back = this.offline;
      this.offline = false;
      if (back || (!this.busy && version === this.state.version && state.version !== version))
        this.#take(state);
    } catch {
      if (this.offline) setTimeout(() => this.refresh(), RETRY_MS);
    }
  }
}
