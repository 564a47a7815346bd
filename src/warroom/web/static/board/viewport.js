// Which part of the drawing is on the screen, and at what scale.

import { h, svg } from "../dom.js";
import { clamp } from "./geometry.js";
import { Gestures, pointerAt } from "./gestures.js";

// The pixels between the nearest counters that a finger needs, that a mouse needs, and at full
// zoom.
const FINGER_SPACING = 46;
const MOUSE_SPACING = 30;
const WIDEST_SPACING = 220;
const PHONE_WIDTH = 600;
// The pixels kept free around what is brought into view. The zoom buttons are on the left.
const FOLLOW_MARGIN = 45;
const LEFT_MARGIN = 60;
const REVEAL_MARGIN = 70;

/** Centres a drawing that is smaller than its `room`, and keeps a larger one from leaving a gap.
 *  @param {number} offset @param {number} room @param {number} size */
const allowedOffset = (offset, room, size) =>
  size <= room + 0.5 ? (room - size) / 2 : clamp(offset, room - size, 0);

/** @param {number} pixel @param {number} room */
const awayFromEdges = (pixel, room) =>
  clamp(pixel, Math.min(REVEAL_MARGIN, room / 2), Math.max(room - REVEAL_MARGIN, room / 2));

/** The drawing's point p is shown at the frame's pixel p * scale + (x, y). */
export class Viewport {
  x = 0;
  y = 0;
  scale = 1;
  leastScale = 1;
  mostScale = 1;
  // The frame's size is 0 until the browser has laid it out.
  width = 0;
  height = 0;
  #movedByUser = false;
  /** A point that was asked for before the frame had a size. @type {Point | null} */
  #toReveal = null;
  /** What `follow` keeps in view until the user moves the map. @type {Point[]} */
  #followed = [];
  /** The scale that `follow` comes back to when it has room. */
  #chosenScale = 1;
  #observer = new ResizeObserver(() => this.resize());

  /** @param {HTMLElement} frame @param {Size & { spacing: number }} drawing
   *  @param {() => void} moved */
  constructor(frame, drawing, moved) {
    this.frame = frame;
    this.drawing = drawing;
    this.moved = moved;
    new Gestures(frame, (factor, from, to) => this.zoom(factor, from, to)).listen();
    this.#observer.observe(frame);
  }

  /** @param {number} x @param {number} y @param {number} scale */
  #place(x, y, scale) {
    this.scale = scale;
    this.x = allowedOffset(x, this.width, this.drawing.width * scale);
    this.y = allowedOffset(y, this.height, this.drawing.height * scale);
    this.moved();
  }

  #allowedScale(/** @type {number} */ scale) {
    return clamp(scale, this.leastScale, this.mostScale);
  }

  /** @param {number} x @param {number} y @param {number} wantedScale */
  #centreOn(x, y, wantedScale) {
    const scale = this.#allowedScale(wantedScale);
    this.#place(this.width / 2 - x * scale, this.height / 2 - y * scale, scale);
  }

  /** Zooms by `factor`, and brings the pixel `from` to the pixel `to`. @param {number} factor */
  zoom(factor, from = [this.width / 2, this.height / 2], to = from) {
    if (!this.width) return;
    const scale = this.#allowedScale(this.scale * factor);
    const grown = scale / this.scale;
    this.#movedByUser = true;
    this.#followed = [];
    this.#chosenScale = scale;
    this.#place(to[0] - (from[0] - this.x) * grown, to[1] - (from[1] - this.y) * grown, scale);
  }

  /** Shows the whole map. */
  fit() {
    this.zoom(0);
  }

  /** Pans just far enough to show `point`. @param {Point} point */
  reveal(point) {
    this.#toReveal = this.width ? null : point;
    if (this.#toReveal) return;
    const [x, y] = [point.x * this.scale + this.x, point.y * this.scale + this.y];
    const [toX, toY] = [awayFromEdges(x, this.width), awayFromEdges(y, this.height)];
    if (this.scale > this.leastScale && (toX !== x || toY !== y)) this.zoom(1, [x, y], [toX, toY]);
  }

  /** Brings all of `points` into view, zooming out no further than they need.
   *  @param {Point[]} points */
  follow(points) {
    this.#followed = points;
    if (!points.length || !this.width) return;
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
    const margin = Math.min(FOLLOW_MARGIN, this.height / 7);
    const fitting = Math.min(
      (this.width - LEFT_MARGIN - margin) / (right - left),
      (this.height - 2 * margin) / (bottom - top),
    );
    const scale = this.#allowedScale(Math.min(this.#chosenScale, fitting));
    if (scale !== this.scale) {
      const middle = (left + right - (LEFT_MARGIN - margin) / scale) / 2;
      return this.#centreOn(middle, (top + bottom) / 2, scale);
    }
    this.#place(
      clamp(this.x, LEFT_MARGIN - left * scale, this.width - margin - right * scale),
      clamp(this.y, margin - top * scale, this.height - margin - bottom * scale),
      scale,
    );
  }

  /** Also keeps in view whichever of `points` is nearest to the middle. @param {Point[]} points */
  followOneOf(points) {
    if (!points.length) return;
    const middle = this.width
      ? this.#onDrawing([this.width / 2, this.height / 2])
      : { x: this.drawing.width / 2, y: this.drawing.height / 2 };
    const away = (/** @type {Point} */ { x, y }) => Math.hypot(x - middle.x, y - middle.y);
    const nearest = points.reduce((best, point) => (away(point) < away(best) ? point : best));
    this.follow([...this.#followed, nearest]);
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.frame;
    if (!width || !height || (width === this.width && height === this.height)) return;
    const middle = this.#onDrawing([this.width / 2, this.height / 2]);
    const wasWhole = this.scale <= this.leastScale;
    this.width = width;
    this.height = height;
    this.leastScale = Math.min(width / this.drawing.width, height / this.drawing.height);
    this.mostScale = Math.max(2 * this.leastScale, WIDEST_SPACING / this.drawing.spacing);
    if (this.#movedByUser)
      this.#centreOn(middle.x, middle.y, wasWhole ? this.leastScale : this.scale);
    else this.#showOpeningView();
    this.follow(this.#followed);
    if (this.#toReveal) this.reveal(this.#toReveal);
  }

  /** Shows the whole map, unless that makes the counters much too small to pick. */
  #showOpeningView() {
    const { drawing, leastScale } = this;
    const byFinger = this.width < PHONE_WIDTH || matchMedia("(pointer: coarse)").matches;
    const usable = (byFinger ? FINGER_SPACING : MOUSE_SPACING) / drawing.spacing;
    const scale = leastScale > 0.75 * usable ? leastScale : usable;
    this.#centreOn(drawing.width / 2, drawing.height / 2, scale);
    this.#chosenScale = this.scale;
  }

  #onDrawing(/** @type {number[]} */ [x, y]) {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  /** Where on the drawing a pointer is. @param {MouseEvent} event */
  pointUnder(event) {
    return this.#onDrawing(pointerAt(this.frame, event));
  }

  destroy() {
    this.#observer.disconnect();
  }
}

/** The buttons to zoom in, to zoom out and to show all. */
export function zoomButtons(/** @type {Viewport} */ viewport) {
  /** @param {string} label @param {string} d @param {() => void} onclick */
  const button = (label, d, onclick) =>
    h(
      "button",
      { "aria-label": label, title: label, onclick },
      svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d })),
    );
  return [
    button("Zoom in", "M3,8H13M8,3V13", () => viewport.zoom(1.5)),
    button("Zoom out", "M3,8H13", () => viewport.zoom(1 / 1.5)),
    button("Show the whole map", "M2,6V2H6M10,2H14V6M14,10V14H10M6,14H2V10", () => viewport.fit()),
  ];
}
