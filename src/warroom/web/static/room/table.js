// The game page in a room: it is fed by the room's stream, and has the room's bar and panel.

import { useColours } from "../board/owners.js";
import { fill, h, messageOf } from "../dom.js";
import { mountGame } from "../game/game.js";
import { ApiError, get } from "../play/api.js";
import { alertFields, announceTurn, markTurn } from "./alerts.js";
import { RoomBar } from "./bar.js";
import { Missed } from "./missed.js";

const RETRY_MS = 2000;

export class RoomTable {
  /** The room as it was last told. It is set before any game is mounted. */
  room = /** @type {Room} */ ({});
  #state = /** @type {GameState?} */ (null);
  #game = /** @type {Game?} */ (null);
  /** Ends the game on show, or the wait for its map. */
  #mounted = new AbortController();
  #isUp = true;
  /** The turn in which the player was last called, while it is still theirs. */
  #calledIn = /** @type {number?} */ (null);

  /** @param {Element} root @param {string} id @param {HTMLElement} panel */
  constructor(root, id, panel) {
    this.root = root;
    this.id = id;
    this.panel = panel;
    this.bar = new RoomBar();
    this.missed = new Missed(id);
    this.alerts = alertFields();
  }

  /** @param {RoomNews} news */
  update({ room, state }) {
    if (!state) return;
    const before = this.room;
    [this.room, this.#state] = [room, state];
    this.bar.clock.set(room.seconds_left);
    if (room.game !== before.game || room.you !== before.you) this.#mount();
    if (!this.#game) return;
    this.#game.session.hear(state);
    this.#keepUp(this.#game.state);
  }

  /** What is above the panel grows and shrinks with each move. Call this before drawing, and what it
   *  returns after, so that a panel that is being read stays where it is. */
  notePlace() {
    const side = this.panel.parentElement;
    const top = () => this.panel.getBoundingClientRect().top;
    const was = top();
    const isRead = side?.scrollTop && was < side.getBoundingClientRect().bottom;
    return () => isRead && side.scrollBy(0, top() - was);
  }

  connection(/** @type {boolean} */ isUp) {
    this.#isUp = isUp;
    if (!isUp) this.missed.goAway();
    if (this.#game) this.bar.draw(this.room, this.#game.state, isUp);
  }

  close() {
    this.#mounted.abort();
    this.#game = null;
    this.bar.clock.set(null);
    markTurn(false);
  }

  async #mount() {
    this.#mounted.abort();
    this.#mounted = new AbortController();
    [this.#game, this.#calledIn] = [null, null];
    this.missed.putAway();
    const { signal } = this.#mounted;
    // A phone that sleeps hears nothing, and takes a new connection without noticing a lost one.
    document.addEventListener("visibilitychange", () => this.missed.goAway(), { signal });
    try {
      const map = await get(`games/${this.id}/map`, undefined, signal);
      if (signal.aborted || !this.#state) return;
      useColours(this.#state.colours);
      const game = mountGame(this.root, this.id, this.#state, map, { table: this, signal });
      this.#game = game;
      game.session.hear(this.#state);
      this.#keepUp(game.state);
    } catch (fault) {
      if (signal.aborted) return;
      fill(this.root, h("p", { class: "lost soft", role: "status" }, messageOf(fault)));
      if (fault instanceof ApiError) setTimeout(() => signal.aborted || this.#mount(), RETRY_MS);
      else throw fault;
    }
  }

  /** The game page calls this with each state that it takes.
   *  @param {GameState} state @param {GameState} before */
  changed(state, before) {
    // One who has made a move has no more use for what came before it.
    const hasMoved = before.waiting === "person" && state.version !== before.version;
    if (hasMoved && state.turn === before.turn) this.missed.putAway();
    if (this.#isUp) this.#keepUp(state);
  }

  #keepUp(/** @type {GameState} */ state) {
    this.bar.draw(this.room, state, this.#isUp);
    this.missed.see(this.room.game, state);
    const isAutomatic = !state.turn && state.phase !== "capital" && this.#game?.automatic.size;
    const isCalled = state.waiting === "person" && !isAutomatic;
    if (isCalled && state.turn !== this.#calledIn) announceTurn();
    // A turn that waits for a defender is still the same turn when it goes on.
    if (isCalled) this.#calledIn = state.turn;
    else if (state.mover !== this.room.you) this.#calledIn = null;
    markTurn(isCalled);
  }
}

/** @param {Element} root @param {string} roomId @param {HTMLElement} panel */
export const showRoomGame = (root, roomId, panel) => new RoomTable(root, roomId, panel);
