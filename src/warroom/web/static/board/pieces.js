// What stands on the land: counters, names, tags and arrows.
//
// These keep a readable size as the map zooms, so they have their own unit, in which a counter is
// 25 high. `stretch` is how many of those make one unit of the drawing.

import { fill, set, svg } from "../dom.js";
import { drawArrows, tag, tagWidth } from "./arrows.js";
import { badges } from "./badges.js";
import { continentLabel } from "./ground.js";
import { LINE, placeNames, wrapName, shortened } from "./names.js";
import { HALF, counterShape, halfWidth, ownerClass } from "./owners.js";

const DOT = "M-5,0a5,5 0 1 0 10,0a5,5 0 1 0 -10,0";
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const armiesText = (/** @type {number} */ armies) =>
  armies < 10000 ? String(armies) : COMPACT.format(armies);
/** @param {Element} node @param {Point} point */
const moveTo = (node, { x, y }) =>
  node.setAttribute("transform", `translate(${x.toFixed(2)},${y.toFixed(2)})`);

/** @param {MapTerritory} territory @param {Territory} t */
function createPiece({ name }, t) {
  // The invisible pad is large enough for a finger, and keeps the button's centre on the point whatever the counter's shape.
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

export function createPieces(/** @type {GameMap} */ map, /** @type {Drawing} */ drawing) {
  const pieces = map.territories.map(createPiece);
  const continents = map.continents.map(continentLabel);
  const [arrowShapes, arrowLabels] = [svg("g"), svg("g")];
  let stretch = 1,
    arrowsDrawn = "",
    arrows = /** @type {Arrow[]} */ ([]);

  function showArrows() {
    const wanted = JSON.stringify([arrows, stretch]);
    if (wanted === arrowsDrawn) return;
    arrowsDrawn = wanted;
    const drawn = drawArrows(arrows, drawing, stretch);
    fill(
      arrowShapes,
      drawn.map(({ shape }) => shape),
    );
    fill(
      arrowLabels,
      drawn.map(({ label }) => label),
    );
  }

  return {
    counters: pieces.map(({ counter }) => counter),
    nodes: [
      svg(
        "g",
        { "aria-hidden": "true" },
        continents.map(({ node }) => node),
        arrowShapes,
      ),
      svg(
        "g",
        { class: "board-counters" },
        pieces.map(({ counter }) => counter),
      ),
      svg(
        "g",
        { "aria-hidden": "true" },
        pieces.map(({ label }) => label),
        arrowLabels,
        pieces.map(({ tags }) => tags),
      ),
    ],

    /** @param {Territory} t @param {Counter & { description: string }} counter */
    show(t, { seat, armies, roles, label, modifier, description, weather, capital }) {
      const { counter, pad, shapes, count, title, tags } = pieces[t];
      const text = seat === undefined ? "" : armiesText(armies);
      const wide = halfWidth(text.length) + 5;
      const outline = weather.frozen
        ? ""
        : seat === undefined
          ? DOT
          : counterShape(seat, text.length);
      counter.setAttribute(
        "class",
        ["board-counter", seat === undefined ? "empty" : ownerClass(seat), ...roles].join(" "),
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
        note ? tag(note, label ? wide - 15 - tagWidth(note) / 2 : 0, -HALF - 7, "modifier") : null,
        label ? tag(label, wide - 14 + tagWidth(label) / 2, -HALF - 3) : null,
      );
    },

    arrows(/** @type {Arrow[]} */ list) {
      arrows = list;
      showArrows();
    },

    /** @param {Territory} t @param {boolean} pointed */
    point: (t, pointed) => pieces[t].label.classList.toggle("pointed", pointed),

    stretch(/** @type {number} */ factor) {
      stretch = factor;
      const at = (/** @type {Point & { side?: string }} */ { x, y, side }) => ({
        x: x * stretch,
        y: y * stretch,
        side,
      });
      const points = drawing.lands.map(at);
      const width = drawing.width * stretch;
      const taken = continents.map((label, continent) => {
        const { x, y } = at(drawing.continents[continent]);
        const box = {
          x: Math.max(label.width / 2, Math.min(width - label.width / 2, x)),
          y,
          width: label.width,
          height: 20,
        };
        moveTo(label.node, box);
        return box;
      });
      placeNames(
        pieces.map(({ wrapped }) => wrapped),
        points,
        taken,
        { width },
      ).forEach((spot, t) => {
        const { counter, label, tags } = pieces[t];
        moveTo(counter, points[t]);
        moveTo(tags, points[t]);
        moveTo(label, spot);
        label.classList.toggle("crowded", !spot.fits);
      });
      showArrows();
    },
  };
}
