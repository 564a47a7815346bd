// Turns a finger, the mouse or the keyboard into taps and strokes for the tool in hand.

import { clamp } from "../board/geometry.js";
import { pointerAt } from "../board/gestures.js";
import { h, set, svg } from "../dom.js";
import { lineOf } from "./view.js";

// How many pixels a hand may miss by, which is also how far a tap may wander.
const MOUSE_REACH = 6;
const FINGER_REACH = 9;
const PIXELS_BETWEEN_POINTS = 2;
const MOST_POINTS = 4000;
const [KEY_STEP, LONG_KEY_STEP] = [12, 60];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {{ id: number, start: number[], last: number[], moved: boolean, draws: boolean,
 *    points: Spot[] }} Press */

const apart = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
  Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Pen {
  /** The corners that have been tapped so far. @type {Spot[]} */
  corners = [];
  #press = /** @type {Press?} */ (null);
  #reach = MOUSE_REACH;
  #line = svg("path");
  #cross = h("div", { class: "cross", hidden: true });
  /** The pixel that the arrow keys have led to. @type {number[]?} */
  #aim = null;

  /** @param {Bench} bench @param {import("./view.js").SheetView} view */
  constructor(bench, view) {
    this.bench = bench;
    this.view = view;
    view.ink.append(this.#line);
    view.frame.append(this.#cross);
    // Listening on the way down lets a stroke keep its moves from the board's gestures.
    view.node.addEventListener("pointermove", (event) => this.#drag(event), { capture: true });
    set(view.frame, {
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#down(event),
      onpointerup: (/** @type {PointerEvent} */ event) => this.#up(event),
      onpointercancel: () => this.#dropStroke(),
      ontouchmove: (/** @type {TouchEvent} */ event) => event.preventDefault(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event),
    });
  }

  #show() {
    this.#line.setAttribute("d", lineOf([...this.corners, ...(this.#press?.points ?? [])]));
    this.#line.classList.toggle("faint", !this.bench.tool.line);
  }

  /** A second finger means a pinch. */
  #dropStroke() {
    if (this.#press?.moved && this.#press.draws) this.bench.unpick();
    this.#press = null;
    this.#show();
  }

  #down(/** @type {PointerEvent} */ event) {
    if (!event.isPrimary || event.button) return this.#dropStroke();
    this.view.frame.focus({ preventScroll: true }); // so that a name being typed is taken first
    this.#cross.hidden = true;
    this.#reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
    const start = pointerAt(this.view.frame, event);
    const draws = Boolean(this.bench.tool.drags) && !event.shiftKey;
    this.#press = { id: event.pointerId, start, last: start, moved: false, draws, points: [] };
    if (draws) this.view.frame.setPointerCapture(event.pointerId);
  }

  #drag(/** @type {PointerEvent} */ event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    const now = pointerAt(this.view.frame, event);
    if (press.draws) event.stopPropagation();
    if (!press.moved && apart(now, press.start) < this.#reach) return;
    if (!press.moved && press.draws) {
      if (this.corners.length === 1) this.cancel(); // it was a stray tap
      this.bench.unpick();
      press.points.push(this.view.spotAt(press.start));
      this.bench.sweep(press.points[0]);
    }
    press.moved = true;
    if (press.draws && apart(now, press.last) >= PIXELS_BETWEEN_POINTS) this.#extend(press, now);
  }

  /** A quick hand passes over lands between one event and the next.
   *  @param {Press} press @param {number[]} now */
  #extend(press, now) {
    const steps = Math.ceil(apart(now, press.last) / this.#reach);
    for (let step = 1; step <= steps; step++) {
      const between = press.last.map((from, axis) => from + ((now[axis] - from) * step) / steps);
      this.bench.sweep(this.view.spotAt(between));
    }
    press.last = now;
    press.points.push(this.view.spotAt(now));
    this.#show();
  }

  #up(/** @type {PointerEvent} */ event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    this.#press = null;
    if (!press.moved) this.#tap(this.view.spotAt(press.start));
    else if (press.draws && !this.bench.tool.line) this.bench.usePicked();
    else if (press.draws && this.corners.length) this.corners.push(...press.points);
    else if (press.draws) this.#send(press.points);
    this.#show();
  }

  #tap(/** @type {Spot} */ spot) {
    const { bench, corners, view } = this;
    const land = view.landAt(spot, !bench.tool.line);
    if (!bench.tool.line) return bench.pick(land);
    if (land && !corners.length && bench.tool.name === "Draw") return bench.choose(land.id);
    const isAt = (/** @type {Spot} */ corner) =>
      apart(corner, spot) * view.viewport.scale < 1.5 * this.#reach;
    if (corners.length > 2 && isAt(corners[0])) corners.push(corners[0]);
    else if (!corners.slice(-1).some(isAt)) {
      corners.push(spot);
      this.#show();
      return bench.showStatus();
    }
    return this.finish();
  }

  /** Uses the corners that were tapped. */
  finish() {
    const { corners } = this;
    this.cancel();
    if (corners.length > 1) this.#send(corners);
  }

  cancel() {
    this.corners = [];
    this.dropCorner();
  }

  dropCorner() {
    this.corners.pop();
    this.#show();
    this.bench.showStatus();
  }

  /** The line stays on the map until it is answered. @param {Spot[]} points */
  #send(points) {
    const every = Math.ceil(points.length / MOST_POINTS);
    const sent = points.filter((_, at) => at % every === 0);
    const change = this.bench.tool.line?.(sent, this.#reach / this.view.viewport.scale);
    const line = this.view.ink.appendChild(svg("path", { class: "waiting", d: lineOf(sent) }));
    if (change) this.bench.edit(change).then(() => line.remove());
  }

  /** At the frame's edge, the map moves instead. @param {number[]} by */
  #moveAim(by) {
    const { viewport } = this.view;
    const room = [viewport.width, viewport.height];
    const wanted = (this.#aim ?? room.map((side) => side / 2)).map((at, axis) => at + by[axis]);
    const aim = wanted.map((at, axis) => clamp(at, 0, room[axis]));
    if (apart(aim, wanted)) viewport.zoom(1, wanted, aim);
    this.#aim = aim;
    this.#cross.hidden = false;
    set(this.#cross, { style: { left: `${aim[0]}px`, top: `${aim[1]}px` } });
    return this.view.spotAt(aim);
  }

  #key(/** @type {KeyboardEvent} */ event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    this.#reach = MOUSE_REACH;
    if (key in ARROWS) {
      const spot = this.#moveAim(
        ARROWS[key].map((by) => by * (shiftKey ? LONG_KEY_STEP : KEY_STEP)),
      );
      this.bench.announce(this.view.landAt(spot)?.name ?? "Water");
    } else if (key === "Enter" && this.#cross.hidden && this.corners.length) this.finish();
    else if (key === "Enter" || key === " ") this.#tap(this.#moveAim([0, 0]));
    else if (key === "+" || key === "=") this.view.viewport.zoom(1.5, this.#aim ?? undefined);
    else if (key === "-") this.view.viewport.zoom(1 / 1.5, this.#aim ?? undefined);
    else return;
    event.preventDefault();
  }
}
