// The game on the map: the counters and marks, and which part of the map is in view.

import { ended } from "./ended.js";
import { handingOver } from "./fog.js";
import { covered } from "./hand.js";
import { waitingForOthers } from "./waiting.js";
import { watching } from "./watching.js";

const MOST_FLASHES = 8;
/** In a room, others' moves leave the map alone for so long after the player has handled it. */
const HANDS_OFF_MS = 10_000;

export class Marking {
  /** The territories that the map was last moved to show, as one string. */
  #followed = "";
  /** The turn and the person whose land was last brought into view, as one string. */
  #shownTo = "";
  #handledAt = -Infinity;

  /** @param {Game} game @param {Element} holder */
  constructor(game, holder) {
    this.game = game;
    const handle = () => {
      if (game.stage === waitingForOthers) this.#handledAt = performance.now();
    };
    for (const type of ["pointerdown", "pointerup", "wheel"])
      holder.addEventListener(type, handle, { capture: true, passive: true });
  }

  #follow(/** @type {Territory[]} */ territories) {
    const isHandled = performance.now() - this.#handledAt < HANDS_OFF_MS;
    if (!(isHandled && this.game.stage === waitingForOthers)) this.game.board.follow(territories);
  }

  /** Flashes the conquests and a traded card's territory, and brings them into view.
   *  @param {GameState} before */
  showChanges(before) {
    const { game } = this;
    const { state, ui, board } = game;
    // Fog that comes or goes is no conquest.
    const isHidden = (/** @type {Territory} */ t) =>
      [state, before].some(({ fog }) => fog?.[t]?.owner_shows === false);
    const taken = [...state.owners.keys()].filter(
      (t) => state.owners[t] !== before.owners[t] && !isHidden(t),
    );
    if (taken.length <= MOST_FLASHES) taken.forEach((t) => board.flash(t));
    if (game.recorder.stage) return;
    if (state.turn && taken.length) this.#follow(taken);
    if (state.card_bonus && state.waiting === "person") {
      const { territory, armies } = state.card_bonus;
      ui.note = `+${armies} on ${game.name(territory)}, which a traded card pictures.`;
      board.flash(territory);
      this.#follow([territory]);
    }
  }

  /** @returns {Marks} */
  #marks() {
    const { state, stage, ui, opensTurn } = this.game;
    if (ui.hint) return { arrows: ui.hint.arrows, labels: ui.hint.labels };
    const lookingBack = [watching, waitingForOthers, ended].includes(stage) || opensTurn;
    const past = lookingBack && {
      arrows: [...state.arrows, ...state.news.arrows],
      labels: state.news.labels,
    };
    return { ...past, ...stage.marks?.(this.game) };
  }

  draw() {
    const { game } = this;
    const { owners, armies, fog, modifiers, capital, guessed, players } = game.state;
    const capitals = {
      ...game.state.capitals,
      ...(capital && !covered(game) && Object.fromEntries([capital])),
    };
    const marks = this.#marks();
    const labels = { ...marks.labels };
    for (const t of guessed) labels[t] = `${labels[t] ?? ""} ?`.trim();
    game.board.draw({
      owners,
      armies,
      fog,
      modifiers,
      capitals,
      names: players.map(({ name }) => name),
      ...marks,
      labels,
    });
    if (game.recorder.stage) return;
    this.#showAction(marks);
    this.#showOwnLand();
  }

  #showAction(/** @type {Marks} */ marks) {
    const { picked } = this.game;
    const ends = (marks.arrows ?? []).flatMap(({ source, target, kind }) =>
      kind === "past" ? [] : [source, target],
    );
    const action = [
      ...new Set(
        [...ends, ...Object.keys(marks.labels ?? {}).map(Number), marks.selected ?? []].flat(),
      ),
    ].sort();
    // A second pick on a target confirms it, so the target must not slide from under the finger.
    const aiming = picked != null && marks.target === picked;
    if (action.length && action.join() !== this.#followed && !aiming) this.#follow(action);
    this.#followed = action.join();
  }

  /** When a person's turn opens, the map may still be where somebody else left it. A room's page
   *  also opens on its own land. */
  #showOwnLand() {
    const { state, stage, seat, board } = this.game;
    const isDeciding = state.waiting === "person" && stage !== handingOver;
    if (!isDeciding && (seat === null || this.#shownTo)) return;
    const owner = isDeciding ? state.player : seat;
    if (this.#shownTo === `${state.turn} ${owner}`) return;
    this.#shownTo = `${state.turn} ${owner}`;
    board.viewport.followOneOf(board.drawing.lands.filter((_, t) => state.owners[t] === owner));
  }
}
