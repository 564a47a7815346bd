// Panning and zooming by mouse, wheel and fingers.

const [MOUSE_SLIP, FINGER_SLIP] = [5, 10]; // Pixels that a press may wander and still be a tap.
// Pixels between the nearest counters: the least for a finger and for a mouse, and at full zoom.
const [FINGER, MOUSE, CLOSEST] = [46, 30, 220];
const MARGIN = 45; // The most pixels kept round what is brought into view.
const LEFT_MARGIN = 60; // What is brought into view stays clear of the zoom buttons.

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Keeps `view`, which puts the drawing's point p at p * scale + (x, y) in `frame`, and calls `changed(view)` when it
 *  moves. A drag or a pinch swallows the click that ends it.
 *  @param {HTMLElement} frame @param {Drawing} drawing @param {(view: Point & { scale: number, least: number, most: number }) => void} changed */
export function createView(frame, drawing, changed) {
  const view = { x: 0, y: 0, scale: 1, width: 0, height: 0, least: 1, most: 1 };
  const fingers = /** @type {Map<number, number[]>} */ (new Map());
  let dragging = false,
    movedByUser = false,
    toReveal = /** @type {Point?} */ (null);
  // What `follow` keeps in view until the user moves the map, and the scale that it comes back to.
  let followed = /** @type {Point[]} */ ([]),
    chosenScale = 1;

  /** @param {number} x @param {number} y @param {number} scale */
  function place(x, y, scale) {
    /** @param {number} offset @param {number} room @param {number} size */
    const within = (offset, room, size) =>
      size <= room + 0.5 ? (room - size) / 2 : clamp(offset, room - size, 0);
    view.scale = scale;
    view.x = within(x, view.width, drawing.width * scale);
    view.y = within(y, view.height, drawing.height * scale);
    changed(view);
  }

  /** @param {number} x @param {number} y @param {number} wanted */
  function centre(x, y, wanted) {
    const scale = clamp(wanted, view.least, view.most);
    place(view.width / 2 - x * scale, view.height / 2 - y * scale, scale);
  }

  /** @param {number} factor */
  function move(factor, from = [view.width / 2, view.height / 2], to = from) {
    if (!view.width) return;
    const scale = clamp(view.scale * factor, view.least, view.most);
    const grown = scale / view.scale;
    movedByUser = true;
    followed = [];
    chosenScale = scale;
    place(to[0] - (from[0] - view.x) * grown, to[1] - (from[1] - view.y) * grown, scale);
  }

  function reveal(/** @type {Point} */ point) {
    toReveal = view.width ? null : point;
    if (toReveal) return;
    const [x, y] = [point.x * view.scale + view.x, point.y * view.scale + view.y];
    /** @param {number} value @param {number} room */
    const inside = (value, room) =>
      clamp(value, Math.min(70, room / 2), Math.max(room - 70, room / 2));
    const [toX, toY] = [inside(x, view.width), inside(y, view.height)];
    if (view.scale > view.least && (toX !== x || toY !== y)) move(1, [x, y], [toX, toY]);
  }

  /** Brings all of `points` into view, zooming out no further than they need. @param {Point[]} points */
  function follow(points) {
    followed = points;
    if (!points.length || !view.width) return;
    const [[left, right], [top, bottom]] = [points.map(({ x }) => x), points.map(({ y }) => y)].map(
      (all) => [Math.min(...all), Math.max(...all)],
    );
    const margin = Math.min(MARGIN, view.height / 7);
    const fitting = Math.min(
      (view.width - LEFT_MARGIN - margin) / (right - left),
      (view.height - 2 * margin) / (bottom - top),
    );
    const scale = clamp(Math.min(chosenScale, fitting), view.least, view.most);
    if (scale !== view.scale)
      return centre((left + right - (LEFT_MARGIN - margin) / scale) / 2, (top + bottom) / 2, scale);
    place(
      clamp(view.x, LEFT_MARGIN - left * scale, view.width - margin - right * scale),
      clamp(view.y, margin - top * scale, view.height - margin - bottom * scale),
      scale,
    );
  }

  function resize() {
    const { clientWidth: width, clientHeight: height } = frame;
    if (!width || !height || (width === view.width && height === view.height)) return;
    const [x, y] = [
      (view.width / 2 - view.x) / view.scale,
      (view.height / 2 - view.y) / view.scale,
    ];
    const wasWhole = view.scale <= view.least;
    const least = Math.min(width / drawing.width, height / drawing.height);
    Object.assign(view, {
      width,
      height,
      least,
      most: Math.max(2 * least, CLOSEST / drawing.spacing),
    });
    if (movedByUser) centre(x, y, wasWhole ? least : view.scale);
    else {
      const byFinger = width < 600 || matchMedia("(pointer: coarse)").matches;
      const usable = (byFinger ? FINGER : MOUSE) / drawing.spacing;
      // Show the whole map if that makes the counters only a little too small.
      centre(drawing.width / 2, drawing.height / 2, least > 0.75 * usable ? least : usable);
      chosenScale = view.scale;
    }
    follow(followed);
    if (toReveal) reveal(toReveal);
  }

  function pointerAt(/** @type {MouseEvent} */ event) {
    const box = frame.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  function pinch() {
    const [a, b = a] = fingers.values();
    return {
      middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
      span: Math.hypot(a[0] - b[0], a[1] - b[1]),
    };
  }

  function release(/** @type {PointerEvent} */ event) {
    fingers.delete(event.pointerId);
    if (!fingers.size) frame.classList.remove("dragged");
  }

  frame.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pointerAt(event));
    dragging = fingers.size > 1;
  });
  frame.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    if (!event.buttons) return release(event); // It was let go outside the board.
    const now = pointerAt(event);
    if (
      !dragging &&
      Math.hypot(now[0] - last[0], now[1] - last[1]) <
        (event.pointerType === "mouse" ? MOUSE_SLIP : FINGER_SLIP)
    )
      return;
    // Capturing any sooner would take a tap's click away from its territory.
    frame.setPointerCapture(event.pointerId);
    frame.classList.add("dragged");
    dragging = true;
    const before = pinch();
    fingers.set(event.pointerId, now);
    const after = pinch();
    move(before.span && after.span ? after.span / before.span : 1, before.middle, after.middle);
  });
  frame.addEventListener("pointerup", release);
  frame.addEventListener("pointercancel", release);
  frame.addEventListener(
    "click",
    (event) => {
      if (dragging && event.detail) event.stopImmediatePropagation();
      dragging = false;
    },
    { capture: true },
  );
  frame.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a trackpad comes as small wheel steps with Control held.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      move(Math.exp(-clamp(pixels, -200, 200) / 500), pointerAt(event));
    },
    { passive: false },
  );

  const observer = new ResizeObserver(resize);
  observer.observe(frame);
  return {
    resize,
    reveal,
    follow,
    zoom: move,
    fit: () => move(0),
    /** Where on the drawing a pointer is. @param {MouseEvent} event */
    point(event) {
      const [x, y] = pointerAt(event);
      return { x: (x - view.x) / view.scale, y: (y - view.y) / view.scale, scale: view.scale };
    },
    destroy: () => observer.disconnect(),
  };
}
