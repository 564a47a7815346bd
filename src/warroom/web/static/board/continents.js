// A continent's colour and label, and where the label goes on a map that layout.js draws.

import { svg } from "../dom.js";
import { between, distance, nearbyPoints } from "./geometry.js";
import { shortened, textWidth } from "./names.js";
import { SPACING } from "./spread.js";

// The first six continents have the classic hues. Later ones step by the golden angle, so that no
// two match.
const HUES = [75, 25, 330, 255, 150, 300];
export const tint = (/** @type {number} */ continent) => ({
  "--hue": HUES[continent] ?? (continent * 137.5 + 85) % 360,
});

/** A continent's name and bonus, centred on the origin, and the width that they take.
 *  @param {Continent} of @param {number} continent */
export function continentLabel({ name, bonus }, continent) {
  const [text, worth] = [
    shortened(name.replaceAll("_", " ")),
    bonus < 0 ? String(bonus) : `+${bonus}`,
  ];
  const badge = textWidth(worth, 700, 11.5) + 9;
  const width = textWidth(text, 700, 11.5) + badge + 14;
  const node = svg(
    "g",
    { class: "board-continent", style: tint(continent) },
    svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
    svg("text", { x: 2 - badge / 2, y: 4 }, text),
    svg("rect", {
      class: "bonus",
      x: width / 2 - badge - 2,
      y: -8,
      width: badge,
      height: 16,
      rx: 8,
    }),
    svg("text", { class: "bonus", x: width / 2 - badge / 2 - 2, y: 4 }, worth),
  );
  return { node, width };
}

const OFFSHORE = 14; // How far from a coast a label would like to lie, in the drawing's units.
const LAST_RESORT = 1000; // The cost of a spot that misleads, hides a label, or is off the map.

/** Places to try for a label: rings of eight around up to 30 of the continent's counters.
 *  @param {Point[]} counters @param {number} halfWidth @param {number} offshore */
function spotsAround(counters, halfWidth, offshore) {
  const rings = [
    [0, 0.42 * SPACING],
    [0, 0.55 * SPACING],
    [0, 0.8 * SPACING],
    [0, offshore],
    [halfWidth, offshore],
  ];
  const every = Math.ceil(counters.length / 30);
  return counters
    .filter((_, at) => at % every === 0)
    .flatMap(({ x, y }) =>
      rings.flatMap(([wider, radius]) =>
        Array.from({ length: 8 }, (_, at) => ({
          x: x + (radius + wider) * Math.cos((at * Math.PI) / 4),
          y: y + radius * Math.sin((at * Math.PI) / 4),
        })),
      ),
    );
}

/** Puts each continent's label in the water by its own coast, or else between its counters.
 *  People take a label to name the land nearest to it, so covering its own land is better than
 *  lying nearer to another continent. Lengths are in the drawing's units. */
export class LabelPlacer {
  /** @type {(Point & { halfWidth: number })[]} */
  #placed = [];

  /** `crossings` are the middles of the routes. `reach` is the furthest that land goes from its
   *  counter.
   *  @param {GameMap} map @param {Point[]} points @param {Point[]} crossings
   *  @param {Size} bounds @param {number} reach */
  constructor(map, points, crossings, bounds, reach) {
    this.map = map;
    this.points = points;
    this.crossings = crossings;
    this.bounds = bounds;
    this.reach = reach;
    this.territoriesNear = nearbyPoints(points, 2 * reach);
    this.crossingsNear = nearbyPoints(crossings, SPACING / 2);
  }

  placeAll() {
    return this.map.continents.map((_, continent) => this.#place(continent));
  }

  #place(/** @type {number} */ continent) {
    const { name, territories } = this.map.continents[continent];
    const { width, height } = this.bounds;
    const halfWidth = textWidth(shortened(name), 700, 13) / 2 + 22;
    const counters = territories.map((t) => this.points[t]);
    const middle = counters.reduce((mean, point, at) => between(mean, point, 1 / (at + 1)));
    const neighbours = this.#placed.filter((other) =>
      counters.some(
        (point) => distance(point, other) < 2 * halfWidth + other.halfWidth + 2 * this.reach,
      ),
    );
    const cost = (/** @type {Point} */ spot) => {
      const { x, y } = spot;
      const parts = [-1, -0.5, 0, 0.5, 1].map((part) =>
        this.#costOfCovering({ x: x + part * halfWidth, y }, continent),
      );
      const hides = neighbours.some(
        (other) =>
          Math.abs(other.y - y) < 26 && Math.abs(other.x - x) < halfWidth + other.halfWidth,
      );
      const outside = x < halfWidth || x > width - halfWidth || y < 12 || y > height - 12;
      const penalty = hides || outside || this.#misleads(spot, continent) ? LAST_RESORT : 0;
      return parts.reduce((a, b) => a + b, distance(spot, middle) / 40) + penalty;
    };
    const spots = spotsAround(counters, halfWidth, this.reach + OFFSHORE);
    const costs = spots.map(cost);
    const best = spots[costs.indexOf(Math.min(...costs))];
    this.#placed.push({ ...best, halfWidth });
    return best;
  }

  /** Whether the nearest counter is of another continent.
   *  @param {Point} spot @param {number} continent */
  #misleads(spot, continent) {
    const { map, points } = this;
    const nearest = this.territoriesNear(spot).reduce(
      (a, b) => (distance(spot, points[b]) < distance(spot, points[a]) ? b : a),
      map.continents[continent].territories[0],
    );
    return map.territories[nearest].continent !== continent;
  }

  /** What it costs for part of a label to lie on `spot`.
   *  @param {Point} spot @param {number} continent */
  #costOfCovering(spot, continent) {
    const offshore = this.reach + OFFSHORE;
    let [toOwn, toForeign] = [2 * this.reach, 2 * this.reach];
    for (const t of this.territoriesNear(spot)) {
      const apart = distance(spot, this.points[t]);
      if (this.map.territories[t].continent === continent) toOwn = Math.min(toOwn, apart);
      else toForeign = Math.min(toForeign, apart);
    }
    const toNearest = Math.min(toOwn, toForeign);
    const astray = toForeign < toOwn + 8 && toForeign < offshore + 20;
    const byForeignLand = astray ? 30 + Math.max(offshore - toForeign, 0) : 0;
    const onLand = 0.2 * Math.max(offshore - toNearest, 0);
    const onCounter = 6 * Math.max(28 - toNearest, 0);
    const onRoute = this.crossingsNear(spot).some((at) => distance(spot, this.crossings[at]) < 26);
    return byForeignLand + onLand + onCounter + (onRoute ? 8 : 0);
  }
}
