// What stands on the land: counters, names, tags and arrows.
//
// These keep a readable size as the map zooms, so they have their own unit, in which a counter is
// 25 high. `stretch` is how many of those make one unit of the drawing.

import { fill, set, svg } from "../dom.js";
import { drawArrows, tag, tagWidth } from "./arrows.js";
import { badges } from "./badges.js";
import { continentLabel } from "./continents.js";
import { sightingTag, UNKNOWN } from "./fog.js";
import { clamp } from "./geometry.js";
import { LINE, placeNames, shortened, wrapName } from "./names.js";
import { counterShape, HALF, halfWidth, ownerClass } from "./owners.js";

const DOT = "M-5,0a5,5 0 1 0 10,0a5,5 0 1 0 -10,0";
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const armiesText = (/** @type {number} */ armies) =>
  armies < 10000 ? String(armies) : COMPACT.format(armies);
// Names stop shrinking at this size, and then show only where they have room.
const LEAST_NAME_SIZE = 0.8;
/** @param {Element} node @param {Point} point */
const moveTo = (node, { x, y }, scale = 1) =>
  node.setAttribute("transform", `translate(${x.toFixed(2)},${y.toFixed(2)}) scale(${scale})`);

/** @param {MapTerritory} territory @param {Territory} t */
function createPiece({ name }, t) {
  // The invisible pad is large enough for a finger, and keeps the button's centre on the point
  // whatever the counter's shape.
  const pad = svg("rect", { class: "pad", y: -HALF - 5, height: 2 * HALF + 10, rx: HALF });
  const shapes = ["rim", "ring", "shape"].map((part) => svg("path", { class: part }));
  const [count, title] = [svg("text", { y: 4.8 }), svg("title")];
  const counter = svg(
    "g",
    { role: "button", tabindex: t ? -1 : 0, "data-territory": name, "data-land": t },
    title,
    pad,
    shapes,
    count,
  );
  const wrapped = wrapName(name);
  const label = svg(
    "text",
    { class: "board-name" },
    wrapped.lines.map((line, row) =>
      svg("tspan", { x: 0, y: (row + 0.5) * LINE - wrapped.height / 2 + 3.6 }, line),
    ),
  );
  return { counter, pad, shapes, count, title, wrapped, label, tags: svg("g") };
}

/** Whose counter stands on a territory, and what it says. In fog it is the last sighting, if any.
 *  @param {Counter} counter */
function faceOf({ seat, armies, fog }) {
  const seen = fog?.last_seen;
  if (seen) {
    const text = seen.armies === null ? UNKNOWN : armiesText(seen.armies);
    return { seat: seen.owner, text, look: "remembered" };
  }
  if (fog) return { seat: seat ?? null, text: UNKNOWN, look: fog.owner_shows ? "" : "in-fog" };
  return seat === undefined ? { text: "", look: "empty" } : { seat, text: armiesText(armies) };
}

export class Pieces {
  #counterLayer = svg("g", { class: "board-counters" });
  #nameLayer = svg("g");
  #tagLayer = svg("g");
  #arrowShapes = svg("g");
  #arrowLabels = svg("g");
  /** @type {Arrow[]} */
  #arrows = [];
  /** The arrows and the stretch as last drawn, in JSON, so that a redraw can be skipped. */
  #arrowsDrawn = "";
  #stretch = 1;

  /** @param {GameMap} map */
  constructor(map) {
    this.drawing = map.drawing;
    this.pieces = map.territories.map(createPiece);
    this.continents = map.continents.map((continent, at) =>
      continentLabel(continent, map.drawing.continents[at].hue),
    );
    this.counters = this.pieces.map(({ counter }) => counter);
    const continentLabels = this.continents.map(({ node }) => node);
    this.nodes = [
      svg("g", { "aria-hidden": "true" }, continentLabels, this.#arrowShapes),
      this.#counterLayer,
      svg("g", { "aria-hidden": "true" }, this.#nameLayer, this.#arrowLabels, this.#tagLayer),
    ];
  }

  /** @param {Territory} t @param {Counter & { description: string }} shown */
  show(t, shown) {
    const { roles, label, modifier, description, weather, capital, fog } = shown;
    const { counter, pad, shapes, count, title, tags } = this.pieces[t];
    const { seat, text, look } = faceOf(shown);
    const wide = halfWidth(text.length) + 5;
    const outline = weather.frozen
      ? ""
      : seat === undefined
        ? DOT
        : counterShape(seat, text.length);
    counter.setAttribute(
      "class",
      ["board-counter", seat !== undefined && ownerClass(seat), look, ...roles]
        .filter(Boolean)
        .join(" "),
    );
    counter.setAttribute("aria-label", description);
    shapes.forEach((shape) => shape.setAttribute("d", outline));
    set(pad, { x: -wide, width: 2 * wide });
    count.textContent = text;
    title.textContent = description;
    const note = modifier && shortened(modifier);
    fill(
      tags,
      badges(weather, capital, wide - 5),
      fog?.last_seen && !label && !note && sightingTag(fog.last_seen.turn, wide - 5),
      note ? tag(note, label ? wide - 15 - tagWidth(note) / 2 : 0, -HALF - 7, "modifier") : null,
      label ? tag(label, wide - 14 + tagWidth(label) / 2, -HALF - 3) : null,
    );
  }

  showArrows(/** @type {Arrow[]} */ arrows) {
    this.#arrows = arrows;
    const wanted = JSON.stringify([arrows, this.#stretch]);
    if (wanted === this.#arrowsDrawn) return;
    this.#arrowsDrawn = wanted;
    const drawn = drawArrows(arrows, this.drawing, this.#stretch);
    fill(this.#arrowShapes, ...drawn.map(({ shape }) => shape));
    fill(this.#arrowLabels, ...drawn.map(({ label }) => label));
  }

  /** @param {Territory} t @param {boolean} pointed */
  highlightName(t, pointed) {
    this.pieces[t].label.classList.toggle("pointed", pointed);
  }

  /** Moves the pieces to their places at a new zoom, and puts away those that are not `wanted`.
   *  @param {number} stretch @param {number} size The pixels in one of the counters' units.
   *  @param {(point: Point) => boolean} wanted */
  arrange(stretch, size, wanted) {
    this.#stretch = stretch;
    const { lands, continents } = this.drawing;
    const bounds = { width: this.drawing.width * stretch, height: this.drawing.height * stretch };
    const taken = this.continents.flatMap(({ node, width }, continent) => {
      const { x, y } = continents[continent];
      if (node.classList.toggle("away", !wanted({ x, y }))) return [];
      const onMap = clamp(x * stretch, width / 2, bounds.width - width / 2);
      const box = { x: onMap, y: y * stretch, width, height: 20 };
      moveTo(node, box);
      return [box];
    });
    const shown = [...lands.keys()].filter((t) => this.#putOut(t, wanted(lands[t])));
    const points = shown.map((t) => ({
      ...lands[t],
      x: lands[t].x * stretch,
      y: lands[t].y * stretch,
    }));
    const enlarged = Math.max(1, LEAST_NAME_SIZE / size);
    const names = shown.map((t) => ({
      width: this.pieces[t].wrapped.width * enlarged,
      height: this.pieces[t].wrapped.height * enlarged,
    }));
    placeNames(names, points, taken, bounds).forEach((spot, at) => {
      const { counter, label, tags } = this.pieces[shown[at]];
      moveTo(counter, points[at]);
      moveTo(tags, points[at]);
      moveTo(label, spot, enlarged);
      label.classList.toggle("crowded", !spot.fits);
    });
    this.showArrows(this.#arrows);
  }

  /** Adds a territory's piece to the page or takes it off, and says if it is there. The counter
   *  that the Tab key stops at always stays. @param {Territory} t @param {boolean} wanted */
  #putOut(t, wanted) {
    const { counter, label, tags } = this.pieces[t];
    const stays = wanted || counter.getAttribute("tabindex") === "0";
    if (stays === Boolean(counter.parentNode)) return stays;
    if (stays) {
      this.#counterLayer.append(counter);
      this.#nameLayer.append(label);
      this.#tagLayer.append(tags);
    } else for (const node of [counter, label, tags]) node.remove();
    return stays;
  }
}
