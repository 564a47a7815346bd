// A line for each player, turn by turn, with a cursor that the pointer can drag. A team has one
// line, that of its first seat.

import { fill, h, set, svg, whole } from "../dom.js";
import { ownerClass, swatch } from "../board/owners.js";

const MARGIN = { top: 10, right: 14, bottom: 20 };
const MARK = 16;
const MARKS_APART = 190;
const FLAG_REACH = 14;
/** The least room between labels up the side and along the bottom. All sizes are in pixels. */
const [LEVELS_APART, TURNS_APART] = [24, 60];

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
 *  `guessed` stands in for the values that are still to come, and has turns of its own.
 *  @typedef {{ title: string, unit?: string, series: number[][], guessed?: { turns: number[], series: number[][] }, flags?: { turn: number, seat: Seat, choose: () => void }[] }} Measure */

/** @param {Seat} seat @param {number[][]} points */
const line = (seat, points, kind = "") =>
  svg("polyline", {
    "data-seat": seat,
    class: `${ownerClass(seat)} ${kind}`,
    points: points.map((point) => point.map((value) => value.toFixed(1))).join(" "),
  });

const flag = (/** @type {Point & { seat: Seat }} */ { seat, x, y }) =>
  svg(
    "g",
    {
      class: `chart-flag ${ownerClass(seat)}`,
      "data-seat": seat,
      transform: `translate(${x},${y})`,
    },
    svg("circle", { r: 7 }),
    svg("text", { y: 4, "text-anchor": "middle" }, "?"),
  );

/** The chart in words, for a screen reader. @param {Measure} measure @param {string[]} names */
function described({ title, unit = "", series, guessed }, names) {
  const lines = series.map((values, seat) => {
    const [from, to] = [values[0], values[values.length - 1]].map(Math.round);
    return `${names[seat]}: from ${from}${unit} to ${to}${unit}`;
  });
  const rest = guessed ? ` From turn ${guessed.turns[0]} it is only a first guess so far.` : "";
  return `${title} by turn. ${lines.join("; ")}.${rest}`;
}

export class Chart {
  #picture = svg("svg", { role: "img" });
  #area = h("div", { class: "chart-plot" }, this.#picture);
  #cursor = svg("line", { class: "chart-cursor", y1: MARGIN.top - 4 });
  /** Where the lines begin, and how far across they run. */
  #left = 0;
  #span = 1;
  #measure = /** @type {Measure} */ ({ title: "", series: [] });
  #flagged = /** @type {(Point & { seat: Seat, choose: () => void })[]} */ ([]);

  /** `onScrub(turn)` is told where the pointer drags. `caption` stands above the plot.
   *  @param {{ caption: Child, turns: number[], names: string[], onScrub: (turn: number) => void }} chart */
  constructor({ caption, turns, names, onScrub }) {
    this.turns = turns;
    this.names = names;
    this.onScrub = onScrub;
    this.first = turns[0];
    this.last = turns[turns.length - 1];
    this.now = this.last;
    const area = this.#area;
    this.node = h("figure", { class: "chart card" }, h("figcaption", {}, caption), area);
    // A finger that lands here may only mean to scroll the page, so it counts once it moves or lifts.
    area.addEventListener("pointerdown", (event) => {
      area.setPointerCapture(event.pointerId);
      if (event.pointerType === "mouse") this.#scrub(event);
    });
    for (const type of /** @type {const} */ (["pointermove", "pointerup"]))
      area.addEventListener(
        type,
        (event) => area.hasPointerCapture(event.pointerId) && this.#scrub(event),
      );
    new ResizeObserver(() => this.#draw()).observe(area);
  }

  plot(/** @type {Measure} */ measure) {
    this.#measure = measure;
    this.#draw();
  }

  moveTo(/** @type {number} */ turn) {
    this.now = turn;
    this.#cursor.setAttribute("transform", `translate(${this.#across(turn)})`);
  }

  /** Fades every line but this seat's, or none for null. @param {Seat | null} seat */
  highlight(seat) {
    for (const part of this.#picture.querySelectorAll("[data-seat]"))
      part.classList.toggle(
        "faded",
        seat != null && part.getAttribute("data-seat") !== String(seat),
      );
  }

  #across(/** @type {number} */ turn) {
    return this.#left + (this.#span * (turn - this.first)) / Math.max(this.last - this.first, 1);
  }

  /** @param {string} label @param {number} y */
  #level(label, y) {
    const left = this.#left;
    return [
      svg("line", { class: "chart-grid", x1: left, x2: left + this.#span, y1: y, y2: y }),
      svg("text", { x: left - 9, y: y + 4, "text-anchor": "end" }, label),
    ];
  }

  #turnLabels(/** @type {number} */ y) {
    return ticks(this.last - this.first, Math.max(2, Math.floor(this.#span / TURNS_APART)))
      .map((step) => this.first + step)
      .filter((turn) => turn <= this.last)
      .map((turn) =>
        svg("text", { x: this.#across(turn), y, "text-anchor": "middle" }, whole(turn)),
      );
  }

  /** Faint dashes on a shaded ground, so that a first guess cannot pass for a settled chance.
   *  @param {NonNullable<Measure["guessed"]>} guessed @param {(value: number) => number} up */
  #provisional({ turns, series }, up) {
    const [from, to] = [turns[0], this.last].map((turn) => this.#across(turn));
    const ground = { x: from, y: MARGIN.top, width: to - from, height: up(0) - MARGIN.top };
    const points = (/** @type {number[]} */ values) =>
      untilEliminated(values).map((value, n) => [this.#across(turns[n]), up(value)]);
    return [
      svg("rect", { class: "chart-unsettled", ...ground }),
      series.map((values, seat) => line(seat, points(values), "chart-guess")),
      svg("text", { x: Math.min(from + 5, to - 65), y: MARGIN.top + 12 }, "First guess"),
    ];
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#area;
    const { unit = "", series, guessed, flags = [] } = this.#measure;
    const values = [...series, ...(guessed?.series ?? [])].flat();
    set(this.#picture, { "aria-label": described(this.#measure, this.names) });
    if (!width || !height) return;
    const floor = height - MARGIN.bottom;
    const levels = ticks(
      values.length ? Math.max(...values, 1) : 100,
      Math.max(2, Math.floor(height / LEVELS_APART)),
    );
    this.#left =
      14 + 7 * Math.max(...levels.map((level) => short(level).length + 1.5 * unit.length));
    this.#span = width - this.#left - MARGIN.right;
    const up = (/** @type {number} */ value) =>
      floor - ((floor - MARGIN.top) * value) / levels[levels.length - 1];
    const lines = series.map((values, seat) => ({
      seat,
      points: untilEliminated(values).map((value, n) => [this.#across(this.turns[n]), up(value)]),
    }));
    this.#flagged = flags.map(({ turn, seat, choose }) => {
      const value = series[seat][this.turns.findLastIndex((charted) => charted <= turn)];
      return { seat, choose, x: this.#across(turn), y: up(value) };
    });
    fill(
      this.#picture,
      guessed && this.#provisional(guessed, up),
      levels.map((level) => this.#level(short(level) + unit, up(level))),
      this.#turnLabels(height - 3),
      set(this.#cursor, { y2: floor }),
      lines.map(({ seat, points }) => line(seat, points)),
      marks(lines, this.#span),
      this.#flagged.map(flag),
    );
    this.moveTo(this.now);
  }

  #scrub(/** @type {PointerEvent} */ event) {
    const corner = this.#area.getBoundingClientRect();
    const [across, down] = [event.clientX - corner.left, event.clientY - corner.top];
    const away = (/** @type {Point} */ { x, y }) => Math.hypot(across - x, down - y);
    const [nearest] = this.#flagged.toSorted((a, b) => away(a) - away(b));
    const part = Math.min(Math.max((across - this.#left) / this.#span, 0), 1);
    if (event.type === "pointerup" && nearest && away(nearest) < FLAG_REACH) nearest.choose();
    else this.onScrub(this.first + Math.round(part * (this.last - this.first)));
  }
}
