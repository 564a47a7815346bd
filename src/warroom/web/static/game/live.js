// The chance to win above the map, which follows the game without holding it up. A first guess
// comes at once, and the settled figure once the game has stood still for a moment.

import { fill, h } from "../dom.js";
import { get } from "../play/api.js";
import { chanceBar } from "../play/chances.js";
import { hasTeams, teamName } from "../play/teams.js";
import { preference } from "../preference.js";

const wanted = preference("chances", true);
/** The least time between two first guesses, so that they do not slow down quick bots. */
const PAUSE_MS = 300;
/** How long a state must last before it is worth a look ahead. Quick bots move sooner. */
const STILL_MS = { person: 150, bot: 500, other: 1500 };
/** The figures that fit side by side on a small phone. */
const FIT_ON_A_LINE = 4;
const GUESS = "A first guess, which does not see the next turn.";

export class ChanceStrip {
  node = h("section", { class: "live", "aria-label": "Who is winning", hidden: true });
  #box = h("input", {
    type: "checkbox",
    checked: wanted.value,
    onchange: () => {
      wanted.value = this.#box.checked;
      this.draw();
    },
  });
  field = h("label", { class: "row apart" }, "Show the chance to win", this.#box);
  #known = /** @type {LiveChances?} */ (null);
  /** The versions that a first guess and a look ahead were last asked about. */
  #asked = { guess: -1, ahead: -1 };
  #guessing = false;
  #timer = 0;

  constructor(/** @type {Game} */ game) {
    this.game = game;
  }

  async #guess() {
    const { id, version } = this.game.state;
    [this.#guessing, this.#asked.guess] = [true, version];
    // If the server does not answer, the session says so. This only has to drop the old figure.
    this.#known = await get(`games/${id}/chances`).catch(() => null);
    this.draw();
    setTimeout(() => {
      this.#guessing = false;
      this.draw();
    }, PAUSE_MS);
  }

  async #settle(/** @type {number} */ version) {
    const { state, session } = this.game;
    if (state.version !== version || this.node.hidden || session.busy) {
      this.#asked.ahead = -1;
      return;
    }
    const { signal } = session.begin("chances");
    const found = await get(`games/${state.id}/chances/settled`, undefined, signal).catch(
      () => null,
    );
    // Not every withdrawal brings a new version: a move may be refused, or cards uncovered.
    if (signal.aborted && this.#asked.ahead === version) this.#asked.ahead = -1;
    if (found?.version === this.game.state.version) this.#known = found;
    this.draw();
  }

  #ask() {
    const { version, waiting } = this.game.state;
    if (!this.#guessing && this.#asked.guess !== version) this.#guess();
    const worthSettling = this.#known?.version === version && this.#known.can_settle;
    if (!worthSettling || this.#asked.ahead === version || this.game.session.busy) return;
    this.#asked.ahead = version;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#settle(version), STILL_MS[waiting ?? "person"]);
  }

  /** The strip keeps its place and its size from set-up to the end, so the map does not move
   *  when the figures come or go. */
  draw() {
    const { players, teams, turn, over, version, sight } = this.game.state,
      { node } = this,
      known = this.#known;
    // Where rivals share the screen in fog, what all of them know is too little to judge by.
    node.hidden = !wanted.value || !this.game.mayAdvise || Boolean(sight?.handed_over);
    if (node.hidden) return;
    node.classList.toggle("crowded", players.length > FIT_ON_A_LINE);
    if (!turn || over) {
      node.title = "";
      delete node.dataset.settled;
      const words = over ? "The game is over." : "The chance to win comes with the first turn.";
      fill(node, h("span", { class: "soft" }, words));
      return;
    }
    this.#ask();
    const settled = known?.version === version && known.settled;
    node.dataset.version = String(known?.version ?? "");
    node.dataset.settled = String(settled);
    node.title = [settled ? "" : GUESS, known?.caution ?? ""].join(" ").trim();
    const living = teams.flatMap((seats) => {
      const seat = seats.find((each) => players[each].alive);
      if (seat == null || !known) return [];
      const name = hasTeams(teams) ? teamName(seats) : players[seat].name;
      return [{ name, seats, win: known.win[seat] }];
    });
    const label = known?.caution ? "Rough chance" : "Chance to win";
    fill(
      node,
      h("span", { class: "soft" }, settled ? label : "First guess"),
      living.length > 0 && chanceBar(living),
    );
  }
}
