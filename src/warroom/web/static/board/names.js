// Finds room for the names of territories and continents. Lengths are in the counters' units, unless stated.

import { HALF } from "./owners.js";
import { SPACING, between, distance, nearbyPoints } from "./spread.js";

const SIZE = 10.5;
export const LINE = 11;
const LONGEST = 22; // Characters in a line. The whole name is in the counter's tooltip.
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
let family = "";

/** @param {string} text @param {number} weight @param {number} size */
export function textWidth(text, weight, size) {
  family ||= getComputedStyle(document.documentElement).fontFamily;
  ruler.font = `${weight} 100px ${family}`;
  return (ruler.measureText(text).width * size) / 100;
}

export function shortened(/** @type {string} */ text) {
  const characters = [...text];
  return characters.length > LONGEST ? `${characters.slice(0, LONGEST - 1).join("")}…` : text;
}

/** A name on one line or two even ones, with the size that it takes. @param {string} name */
export function wrapName(name) {
  const words = name.replaceAll("_", " ").match(/[^ -]+[ -]*|[ -]+/g) ?? [];
  const splits = words
    .slice(1)
    .map((_, at) => [words.slice(0, at + 1), words.slice(at + 1)].map((line) => line.join("")));
  const longer = (/** @type {string[]} */ lines) => Math.max(...lines.map((line) => line.length));
  const best = name.length > 9 && splits.sort((a, b) => longer(a) - longer(b))[0];
  const lines = (best || [words.join("")]).map((line) => shortened(line.trim()));
  return {
    lines,
    width: Math.max(...lines.map((line) => textWidth(line, 600, SIZE))),
    height: lines.length * LINE,
  };
}

/** A set of boxes, each given by its centre. They are indexed on a grid, so that overlaps among 1,000 are quick to find. */
function boxIndex() {
  const squares = /** @type {Map<number, (Point & Size)[]>} */ (new Map());
  function* covered(/** @type {Point & Size} */ { x, y, width, height }) {
    for (let column = Math.floor((x - width / 2) / 80); column * 80 <= x + width / 2; column++) {
      for (let row = Math.floor((y - height / 2) / 80); row * 80 <= y + height / 2; row++) {
        const key = column * 65536 + row;
        const square = squares.get(key) ?? [];
        squares.set(key, square);
        yield square;
      }
    }
  }
  const meet = (/** @type {Point & Size} */ a, /** @type {Point & Size} */ b) =>
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
  return {
    add(/** @type {Point & Size} */ box) {
      for (const square of covered(box)) square.push(box);
    },
    free: (/** @type {Point & Size} */ box) =>
      [...covered(box)].every((square) => square.every((other) => !meet(box, other))),
  };
}

/** For each name, its centre {x, y} and whether it `fits` there, clear of every counter, every other name and the boxes in
 *  `taken`, and inside `bounds`.
 *  @param {Size[]} names @param {(Point & { side?: string })[]} points @param {(Point & Size)[]} taken @param {{ width: number }} bounds */
export function placeNames(names, points, taken, bounds) {
  const boxes = boxIndex();
  taken.forEach(boxes.add);
  points.forEach(({ x, y }) => boxes.add({ x, y, width: 2 * HALF + 6, height: 2 * HALF + 2 }));
  return names.map(({ width, height }, t) => {
    const [down, aside] = [
      (points[t].side === "above" ? -1 : 1) * (HALF + 3 + height / 2),
      HALF + 9 + width / 2,
    ];
    const slide = Math.max(8, width / 2 - HALF);
    const spots = [
      [0, down],
      [slide / 2, down],
      [-slide / 2, down],
      [0, -down],
      [slide, down],
      [-slide, down],
      [-aside, 0],
      [aside, 0],
      [-slide, -down],
      [slide, -down],
      [-aside, 8],
      [aside, 8],
    ].map(([dx, dy]) => ({
      x: points[t].x + dx,
      y: points[t].y + dy,
      width: width + 3,
      height: height + 1,
    }));
    const spot = spots.find(
      (box) => box.x > width / 2 && box.x < bounds.width - width / 2 && boxes.free(box),
    );
    if (spot) boxes.add(spot);
    return { ...(spot ?? spots[0]), fits: Boolean(spot) };
  });
}

/** Puts each continent's label in the water by its own coast, or else between its counters. A label is read as naming the land
 *  nearest to it, so it would sooner cover its own land than lie nearer to another's.
 *  Lengths are in the drawing's units, and `reach` is the furthest that land goes from its counter.
 *  @param {GameMap} map @param {Point[]} points @param {Point[]} crossings @param {Size} bounds @param {number} reach */
export function placeContinentLabels(map, points, crossings, { width, height }, reach) {
  const offshore = reach + 14;
  const nearCrossings = nearbyPoints(crossings, SPACING / 2);
  const near = nearbyPoints(points, 2 * reach);
  const placed = /** @type {(Point & { half: number })[]} */ ([]);

  /** What it costs for part of a continent's label to lie on `probe`. @param {Point} probe @param {number} continent */
  function costAt(probe, continent) {
    let [own, foreign] = [2 * reach, 2 * reach];
    for (const t of near(probe)) {
      if (map.territories[t].continent === continent)
        own = Math.min(own, distance(probe, points[t]));
      else foreign = Math.min(foreign, distance(probe, points[t]));
    }
    const least = Math.min(own, foreign);
    const astray =
      foreign < own + 8 && foreign < offshore + 20 ? 30 + Math.max(offshore - foreign, 0) : 0;
    const onRoute = nearCrossings(probe).some((at) => distance(probe, crossings[at]) < 26);
    return (
      astray + 0.2 * Math.max(offshore - least, 0) + 6 * Math.max(28 - least, 0) + (onRoute ? 8 : 0)
    );
  }

  return map.continents.map(({ name, territories }, continent) => {
    const half = textWidth(shortened(name), 700, 13) / 2 + 22;
    const members = territories.map((t) => points[t]);
    const middle = members.reduce((mean, point, at) => between(mean, point, 1 / (at + 1)));
    const rivals = placed.filter((other) =>
      members.some((point) => distance(point, other) < 2 * half + other.half + 2 * reach),
    );
    const cost = (/** @type {Point} */ spot) => {
      const parts = [-1, -0.5, 0, 0.5, 1].map((part) =>
        costAt({ x: spot.x + part * half, y: spot.y }, continent),
      );
      const nearest = near(spot).reduce(
        (a, b) => (distance(spot, points[b]) < distance(spot, points[a]) ? b : a),
        territories[0],
      );
      const misleads = map.territories[nearest].continent !== continent;
      const hides = rivals.some(
        (other) =>
          Math.abs(other.y - spot.y) < 26 && Math.abs(other.x - spot.x) < half + other.half,
      );
      const outside = spot.x < half || spot.x > width - half || spot.y < 12 || spot.y > height - 12;
      return (
        parts.reduce((a, b) => a + b, distance(spot, middle) / 40) +
        (misleads || hides || outside ? 1000 : 0)
      );
    };
    const rings = [
      [0, 0.42 * SPACING],
      [0, 0.55 * SPACING],
      [0, 0.8 * SPACING],
      [0, offshore],
      [half, offshore],
    ];
    const every = Math.ceil(members.length / 30);
    const spots = members
      .filter((_, at) => at % every === 0)
      .flatMap(({ x, y }) =>
        rings.flatMap(([wider, radius]) =>
          Array.from({ length: 8 }, (_, at) => ({
            x: x + (radius + wider) * Math.cos((at * Math.PI) / 4),
            y: y + radius * Math.sin((at * Math.PI) / 4),
          })),
        ),
      );
    const costs = spots.map(cost);
    const best = spots[costs.indexOf(Math.min(...costs))];
    placed.push({ ...best, half });
    return best;
  });
}
