// Pointing at a territory and picking it, by mouse, finger or keyboard.

import { set, targetOf } from "../dom.js";
import { distance } from "./geometry.js";

/** @type {Record<string, number[]>} */
const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NEAR_MISS = 24; // Pixels from a counter within which a tap on the sea still picks it.

/** The index of the least cost, or null if every cost is infinite. @param {number[]} costs */
function indexOfLeast(costs) {
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : null;
}

/** The territory that an arrow key leads to, if any.
 *  @param {Point[]} lands @param {Point} from @param {number[]} heading */
function nextTowards(lands, from, [dx, dy]) {
  return indexOfLeast(
    lands.map(({ x, y }) => {
      const ahead = (x - from.x) * dx + (y - from.y) * dy;
      const aside = Math.abs((x - from.x) * dy - (y - from.y) * dx);
      return ahead > aside / 3 ? ahead + 2 * aside : Infinity;
    }),
  );
}

function landUnder(/** @type {Event} */ event) {
  const land = targetOf(event).closest("[data-land]");
  return land && Number(land.getAttribute("data-land"));
}

export class Picker {
  /** The one counter that the Tab key stops at. @type {Territory} */
  #current = 0;

  /** @param {Board} board @param {PickListener} [onPick] */
  constructor(board, onPick) {
    this.board = board;
    this.onPick = onPick;
    const { frame } = board;
    frame.addEventListener("click", (event) => this.#clicked(event));
    frame.addEventListener("pointerover", (event) =>
      board.hover(event.pointerType === "touch" ? null : landUnder(event)),
    );
    frame.addEventListener("pointerleave", () => board.hover(null));
    // This listens on the frame, because a focus listener makes an SVG element a tab stop itself.
    frame.addEventListener("focusin", (event) => this.#focused(event));
    frame.addEventListener("focusout", () => board.hover(null));
    frame.addEventListener("keydown", (event) => this.#keyPressed(event));
  }

  /** Gives the keyboard's focus to `t`, or else to the current counter.
   *  @param {Territory | null} [t] */
  focus(t) {
    if (t != null && this.board.drawing.lands[t]) this.#makeCurrent(t);
    this.board.pieces.counters[this.#current].focus({ preventScroll: true });
    this.board.reveal(this.#current);
  }

  #makeCurrent(/** @type {Territory} */ t) {
    const { counters } = this.board.pieces;
    set(counters[this.#current], { tabindex: -1 });
    set(counters[t], { tabindex: 0 });
    this.#current = t;
    if (!counters[t].parentNode) this.board.arrange();
  }

  #nearlyHit(/** @type {MouseEvent} */ event) {
    const { viewport, drawing } = this.board;
    const spot = viewport.pointUnder(event);
    const misses = drawing.lands.map((land) => distance(spot, land) * viewport.scale);
    return indexOfLeast(misses.map((pixels) => (pixels < NEAR_MISS ? pixels : Infinity)));
  }

  #clicked(/** @type {MouseEvent} */ event) {
    const t = landUnder(event) ?? this.#nearlyHit(event);
    if (t === null) return;
    this.#makeCurrent(t);
    this.onPick?.(t, event);
  }

  #focused(/** @type {FocusEvent} */ event) {
    const t = landUnder(event);
    if (t === null) return;
    this.#makeCurrent(t);
    if (!targetOf(event).matches(":focus-visible")) return;
    this.board.hover(t);
    this.board.reveal(t);
  }

  #keyPressed(/** @type {KeyboardEvent} */ event) {
    if (event.altKey || event.metaKey) return;
    const { lands } = this.board.drawing;
    const heading = HEADINGS[event.key];
    if (event.key === "Enter") this.onPick?.(this.#current, event);
    else if (heading) this.focus(nextTowards(lands, lands[this.#current], heading));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
