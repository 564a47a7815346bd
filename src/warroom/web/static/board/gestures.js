// Turns drags, pinches and the wheel into moves of the map.

import { clamp } from "./geometry.js";

// How many pixels a press may wander and still count as a tap.
const MOUSE_SLIP = 5;
const FINGER_SLIP = 10;
const PIXELS_PER_WHEEL_LINE = 30;
const MOST_WHEEL_PIXELS = 200;
const ZOOM_PER_WHEEL_PIXEL = 1 / 500;
// A pinch on a trackpad arrives as small wheel steps with Control held, so those count for more.
const TRACKPAD_PINCH_GAIN = 5;

/** Where a pointer is, in pixels from the corner of `frame`.
 *  @param {Element} frame @param {MouseEvent} event */
export function pointerAt(frame, event) {
  const box = frame.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

export class Gestures {
  /** Where each pressed finger or mouse last was. @type {Map<number, number[]>} */
  #pointers = new Map();
  #dragging = false;

  /** `move` is asked to zoom by `factor`, and to bring the pixel `from` to the pixel `to`.
   *  @param {HTMLElement} frame
   *  @param {(factor: number, from: number[], to?: number[]) => void} move */
  constructor(frame, move) {
    this.frame = frame;
    this.move = move;
  }

  listen() {
    const { frame } = this;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", (event) => this.#release(event));
    frame.addEventListener("click", (event) => this.#ignoreClickAfterDrag(event), {
      capture: true,
    });
    // Chromium takes a quick drag for a fling, and would spend the next tap on stopping it.
    frame.addEventListener("touchmove", (event) => this.#dragging && event.preventDefault(), {
      passive: false,
    });
    frame.addEventListener("wheel", (event) => this.#zoomByWheel(event), { passive: false });
  }

  #press(/** @type {PointerEvent} */ event) {
    if (event.button) return;
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, pointerAt(this.frame, event));
    this.#dragging = this.#pointers.size > 1;
  }

  #drag(/** @type {PointerEvent} */ event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    if (!event.buttons) return this.#release(event); // It was let go outside the board.
    const now = pointerAt(this.frame, event);
    const slip = event.pointerType === "mouse" ? MOUSE_SLIP : FINGER_SLIP;
    if (!this.#dragging && Math.hypot(now[0] - last[0], now[1] - last[1]) < slip) return;
    // Capturing any sooner would take a tap's click away from its territory.
    this.frame.setPointerCapture(event.pointerId);
    this.frame.classList.add("dragged");
    this.#dragging = true;
    const before = this.#pinch();
    this.#pointers.set(event.pointerId, now);
    const after = this.#pinch();
    const factor = before.span && after.span ? after.span / before.span : 1;
    this.move(factor, before.middle, after.middle);
  }

  /** The middle of the first two pointers, and how far apart they are. One alone has no span. */
  #pinch() {
    const [a, b = a] = this.#pointers.values();
    return {
      middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
      span: Math.hypot(a[0] - b[0], a[1] - b[1]),
    };
  }

  #release(/** @type {PointerEvent} */ event) {
    this.#pointers.delete(event.pointerId);
    if (!this.#pointers.size) this.frame.classList.remove("dragged");
  }

  #ignoreClickAfterDrag(/** @type {MouseEvent} */ event) {
    if (this.#dragging && event.detail) event.stopImmediatePropagation();
    this.#dragging = false;
  }

  #zoomByWheel(/** @type {WheelEvent} */ event) {
    event.preventDefault();
    const unit = event.deltaMode ? PIXELS_PER_WHEEL_LINE : 1;
    const gain = event.ctrlKey ? TRACKPAD_PINCH_GAIN : 1;
    const pixels = clamp(event.deltaY * unit * gain, -MOST_WHEEL_PIXELS, MOST_WHEEL_PIXELS);
    this.move(Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), pointerAt(this.frame, event));
  }
}
