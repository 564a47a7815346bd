// Panning and zooming by mouse, wheel and fingers.

const DRAG = { mouse: 5, other: 10 }; // Pixels that a press may wander and still be a tap.
// Pixels between the nearest counters: the least for a finger and for a mouse, and at full zoom.
const [FINGER, MOUSE, CLOSEST] = [46, 30, 220];

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * Keeps `view`, which puts the chart's point p at p * scale + (x, y) in `frame`, and calls
 * `changed(view)` when it moves. A drag or a pinch swallows the click that ends it.
 */
export function createView(frame, chart, changed) {
  const view = { x: 0, y: 0, scale: 1, width: 0, height: 0, least: 1, most: 1 };
  const fingers = new Map();
  let [dragging, chosen, awaited] = [false, false, null];

  function place(x, y, scale) {
    const within = (offset, room, size) =>
      (size <= room + 0.5 ? (room - size) / 2 : clamp(offset, room - size, 0));
    view.scale = scale;
    view.x = within(x, view.width, chart.width * scale);
    view.y = within(y, view.height, chart.height * scale);
    changed(view);
  }

  function centre(x, y, wanted) {
    const scale = clamp(wanted, view.least, view.most);
    place(view.width / 2 - x * scale, view.height / 2 - y * scale, scale);
  }

  function move(factor, from = [view.width / 2, view.height / 2], to = from) {
    if (!view.width) return;
    const scale = clamp(view.scale * factor, view.least, view.most);
    const grown = scale / view.scale;
    chosen = true;
    place(to[0] - (from[0] - view.x) * grown, to[1] - (from[1] - view.y) * grown, scale);
  }

  function reveal(point) {
    awaited = view.width ? null : point;
    if (awaited) return;
    const [x, y] = [point.x * view.scale + view.x, point.y * view.scale + view.y];
    const inside = (value, room) => clamp(value, Math.min(70, room / 2), Math.max(room - 70, room / 2));
    const [toX, toY] = [inside(x, view.width), inside(y, view.height)];
    if (view.scale > view.least && (toX !== x || toY !== y)) move(1, [x, y], [toX, toY]);
  }

  function resize() {
    const { clientWidth: width, clientHeight: height } = frame;
    if (!width || !height || (width === view.width && height === view.height)) return;
    const middle = [(view.width / 2 - view.x) / view.scale, (view.height / 2 - view.y) / view.scale];
    const wasWhole = view.scale <= view.least;
    const least = Math.min(width / chart.width, height / chart.height);
    Object.assign(view, { width, height, least, most: Math.max(2 * least, CLOSEST / chart.spacing) });
    if (chosen) centre(...middle, wasWhole ? least : view.scale);
    else {
      const byFinger = width < 600 || matchMedia("(pointer: coarse)").matches;
      const usable = (byFinger ? FINGER : MOUSE) / chart.spacing;
      // The whole map is worth counters that are a little small.
      centre(chart.width / 2, chart.height / 2, least > 0.75 * usable ? least : usable);
    }
    if (awaited) reveal(awaited);
  }

  function at(event) {
    const box = frame.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  function grip() {
    const [a, b = a] = fingers.values();
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], span: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  }

  function release(event) {
    fingers.delete(event.pointerId);
    if (!fingers.size) frame.classList.remove("dragged");
  }

  frame.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, at(event));
    dragging = fingers.size > 1;
  });
  frame.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    if (!event.buttons) return release(event); // It was let go outside the board.
    const now = at(event);
    if (!dragging && Math.hypot(now[0] - last[0], now[1] - last[1]) < (DRAG[event.pointerType] ?? DRAG.other)) return;
    // Capturing any sooner would take a tap's click away from its territory.
    frame.setPointerCapture(event.pointerId);
    frame.classList.add("dragged");
    dragging = true;
    const before = grip();
    fingers.set(event.pointerId, now);
    const after = grip();
    move(before.span && after.span ? after.span / before.span : 1, before.middle, after.middle);
  });
  frame.addEventListener("pointerup", release);
  frame.addEventListener("pointercancel", release);
  frame.addEventListener("click", (event) => {
    if (dragging && event.detail) event.stopImmediatePropagation();
    dragging = false;
  }, { capture: true });
  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a trackpad comes as small wheel steps with Control held.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    move(Math.exp(-clamp(pixels, -200, 200) / 500), at(event));
  }, { passive: false });

  const observer = new ResizeObserver(resize);
  observer.observe(frame);
  return {
    resize,
    reveal,
    zoom: (factor) => move(factor),
    fit: () => move(0),
    /** Where on the chart a pointer is. */
    point(event) {
      const [x, y] = at(event);
      return { x: (x - view.x) / view.scale, y: (y - view.y) / view.scale, scale: view.scale };
    },
    destroy: () => observer.disconnect(),
  };
}
