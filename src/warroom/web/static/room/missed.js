// What happened while a phone slept, or its page was closed or cut off.

import { fill, h } from "../dom.js";
import { logLine } from "../game/facts.js";
import { preference } from "../preference.js";

/** The game's number in the room, and the turn and its line of the log that were last on show.
 *  @typedef {{ game: number, turn: number, text: string }} Seen */

export class Missed {
  node = h("section", { class: "missed row apart", "aria-label": "What you missed", hidden: true });
  /** Where the list on show begins. It stays until it has been read. */
  #since = /** @type {Seen?} */ (null);
  #wasAway = true;

  constructor(/** @type {string} */ roomId) {
    this.seen = preference(`seen-${roomId}`, /** @type {Seen?} */ (null));
  }

  /** The connection was lost, or the page was hidden. */
  goAway() {
    this.#wasAway = true;
  }

  putAway() {
    this.#since = null;
    this.node.hidden = true;
  }

  /** Call this with each state that is drawn. @param {number} game @param {GameState} state */
  see(game, state) {
    if (document.hidden) return this.goAway();
    // A phone that slept in the lobby has missed the whole game so far.
    const last = this.seen.value?.game === game ? this.seen.value : { game, turn: 0, text: "" };
    if (this.#wasAway) this.#list(this.#since ?? last, state);
    this.#wasAway = false;
    const text = state.log.find(({ turn }) => turn === state.turn)?.text ?? "";
    this.seen.value = { game, turn: state.turn, text };
  }

  /** @param {Seen} since @param {GameState} state */
  #list(since, state) {
    const lines = state.log.filter(
      ({ turn, text }) => text && (turn === since.turn ? text !== since.text : turn > since.turn),
    );
    if (!lines.length) return;
    this.#since = since;
    const isCut = state.log[0].turn > Math.max(since.turn, 1);
    fill(
      this.node,
      h(
        "div",
        { tabindex: 0 },
        h("b", {}, isCut ? "While you were away, most lately:" : "While you were away:"),
        h(
          "ul",
          { class: "news" },
          lines.map((line) => logLine(state, line)),
        ),
      ),
      h("button", { onclick: () => this.putAway() }, "OK"),
    ).hidden = false;
  }
}
