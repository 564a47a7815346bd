// A line for each player, turn by turn, with a cursor that the pointer can drag.

import { fill, h, set, svg, whole } from "../dom.js";
import { ownerClass, swatch } from "../board/owners.js";

const MARGIN = { top: 10, right: 14, bottom: 20 };
const MARK = 16;
const MARKS_APART = 190;
const FLAG_REACH = 14;

/** Multiples of 1, 2, 5, 10, 20, ... from 0, that cut `span` into at most `most` parts. @param {number} span @param {number} most */
function ticks(span, most) {
  let step = 1;
  for (let n = 1; span > step * most; n++) step = [1, 2, 5][n % 3] * 10 ** Math.floor(n / 3);
  return Array.from({ length: Math.ceil(span / step) + 1 }, (_, n) => n * step);
}

const short = new Intl.NumberFormat("en", { notation: "compact" }).format;

/** A player's values up to their elimination. @param {number[]} values */
const untilEliminated = (values) => values.slice(0, values.findLastIndex((value) => value > 0) + 2);

/** Owners' counters along their lines, so that colour is not the only clue.
 *  @param {{ seat: Seat, points: number[][] }[]} lines @param {number} width */
function marks(lines, width) {
  const placed = /** @type {(Point & { seat: Seat })[]} */ ([]);
  const room = (/** @type {number[]} */ [x, y]) =>
    Math.min(3 * MARK, ...placed.map((other) => Math.hypot(other.x - x, other.y - y)));
  // Short lines have the fewest places to choose from, so they choose first.
  for (const { seat, points } of lines.toSorted((a, b) => a.points.length - b.points.length)) {
    const count = Math.min(
      Math.ceil((points[points.length - 1][0] - points[0][0] + 1) / Math.min(MARKS_APART, width)),
      points.length,
    );
    for (let n = 0; n < count; n++) {
      const part = points.slice(
        Math.floor((n * points.length) / count),
        Math.floor(((n + 1) * points.length) / count),
      );
      // Avoid the first point: the lines all start close together, and a mark there would hide the others.
      /** @param {number[]} point */
      const merit = (point) =>
        room(point) -
        (point === points[0] ? MARKS_APART : 0) -
        Math.abs(point[0] - part[part.length >> 1][0]) / 10;
      const [x, y] = part.reduce((best, point) => (merit(point) > merit(best) ? point : best));
      placed.push({ seat, x, y });
    }
  }
  return placed.map(({ seat, x, y }) => {
    const mark = swatch(seat);
    const transform = `translate(${x},${y}) scale(${MARK / mark.viewBox.baseVal.width})`;
    return svg("g", { class: mark.getAttribute("class"), "data-seat": seat, transform }, [
      ...mark.children,
    ]);
  });
}

/** `series[seat]` has a value for each of `turns`, or for the first of them. A flag stands on its seat's line, and can be tapped.
 *  @typedef {{ title: string, unit?: string, series: number[][], flags?: { turn: number, seat: Seat, choose: () => void }[] }} Measure */

/** `onScrub(turn)` is told where the pointer drags. `caption` stands above the plot.
 *  @param {{ caption: Child, turns: number[], names: string[], onScrub: (turn: number) => void }} chart */
export function createChart({ caption, turns, names, onScrub }) {
  const first = turns[0],
    last = turns[turns.length - 1];
  const picture = svg("svg", { role: "img" });
  const plot = h("div", { class: "chart-plot" }, picture);
  const cursor = svg("line", { class: "chart-cursor", y1: MARGIN.top - 4 });
  let left = 0,
    span = 1,
    now = last,
    measure = /** @type {Measure} */ ({ title: "", series: [] });
  let flagged = /** @type {(Point & { seat: Seat, choose: () => void })[]} */ ([]);
  const across = (/** @type {number} */ turn) =>
    left + (span * (turn - first)) / Math.max(last - first, 1);

  function moveTo(/** @type {number} */ turn) {
    now = turn;
    cursor.setAttribute("transform", `translate(${across(turn)})`);
  }

  function draw() {
    const { clientWidth: width, clientHeight: height } = plot,
      { title, unit = "", series, flags = [] } = measure;
    const summary = series.map(
      (values, seat) =>
        `${names[seat]}: from ${Math.round(values[0])}${unit} to ${Math.round(values[values.length - 1])}${unit}`,
    );
    set(picture, { "aria-label": `${title} by turn. ${summary.join("; ")}.` });
    if (!width || !height) return;
    const floor = height - MARGIN.bottom;
    const levels = ticks(Math.max(...series.flat(), 1), Math.max(2, Math.floor(height / 24)));
    left = 14 + 7 * Math.max(...levels.map((level) => short(level).length + 1.5 * unit.length));
    span = width - left - MARGIN.right;
    const up = (/** @type {number} */ value) =>
      floor - ((floor - MARGIN.top) * value) / levels[levels.length - 1];
    const lines = series.map((values, seat) => ({
      seat,
      points: untilEliminated(values).map((value, n) => [across(turns[n]), up(value)]),
    }));
    flagged = flags.map(({ turn, seat, choose }) => ({
      seat,
      choose,
      x: across(turn),
      y: up(series[seat][turns.findLastIndex((charted) => charted <= turn)]),
    }));
    set(cursor, { y2: floor });
    fill(
      picture,
      levels.map((level) => [
        svg("line", {
          class: "chart-grid",
          x1: left,
          x2: left + span,
          y1: up(level),
          y2: up(level),
        }),
        svg("text", { x: left - 9, y: up(level) + 4, "text-anchor": "end" }, short(level) + unit),
      ]),
      ticks(last - first, Math.max(2, Math.floor(span / 60)))
        .map((step) => first + step)
        .filter((turn) => turn <= last)
        .map((turn) =>
          svg("text", { x: across(turn), y: height - 3, "text-anchor": "middle" }, whole(turn)),
        ),
      cursor,
      lines.map(({ seat, points }) =>
        svg("polyline", {
          "data-seat": seat,
          class: ownerClass(seat),
          points: points.map((point) => point.map((value) => value.toFixed(1))).join(" "),
        }),
      ),
      marks(lines, span),
      flagged.map(({ seat, x, y }) =>
        svg(
          "g",
          {
            class: `chart-flag ${ownerClass(seat)}`,
            "data-seat": seat,
            transform: `translate(${x},${y})`,
          },
          svg("circle", { r: 7 }),
          svg("text", { y: 4, "text-anchor": "middle" }, "?"),
        ),
      ),
    );
    moveTo(now);
  }

  function scrub(/** @type {PointerEvent} */ event) {
    const corner = plot.getBoundingClientRect(),
      part = (event.clientX - corner.left - left) / span;
    const away = (/** @type {Point} */ { x, y }) =>
      Math.hypot(event.clientX - corner.left - x, event.clientY - corner.top - y);
    const [nearest] = flagged.toSorted((a, b) => away(a) - away(b));
    if (event.type === "pointerup" && nearest && away(nearest) < FLAG_REACH) nearest.choose();
    else onScrub(first + Math.round(Math.min(Math.max(part, 0), 1) * (last - first)));
  }

  // A finger that lands here may only mean to scroll the page, so it counts once it moves or lifts.
  plot.addEventListener("pointerdown", (event) => {
    plot.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") scrub(event);
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerup"]))
    plot.addEventListener(type, (event) => plot.hasPointerCapture(event.pointerId) && scrub(event));
  new ResizeObserver(draw).observe(plot);

  return {
    node: h("figure", { class: "chart card" }, h("figcaption", {}, caption), plot),
    plot(/** @type {Measure} */ wanted) {
      measure = wanted;
      draw();
    },
    moveTo,
    /** Fade every line but this seat's, or none for null. @param {Seat | null} seat */
    highlight(seat) {
      for (const part of picture.querySelectorAll("[data-seat]"))
        part.classList.toggle(
          "faded",
          seat != null && part.getAttribute("data-seat") !== String(seat),
        );
    },
  };
}
