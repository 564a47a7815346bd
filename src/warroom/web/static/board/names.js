// Finds room for the names of territories. Lengths are in the counters' units.

import { squareKey } from "./geometry.js";
import { HALF } from "./owners.js";

const SIZE = 10.5;
export const LINE = 11;
const LONGEST = 22; // Characters in a line. The whole name is in the counter's tooltip.
const GRID = 80; // The side of a square in the index of boxes.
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

/** A set of boxes, each given by its centre. They are indexed on a grid, so that overlaps among
 *  1,000 are quick to find. */
function boxIndex() {
  const squares = /** @type {Map<number, (Point & Size)[]>} */ (new Map());
  function* covered(/** @type {Point & Size} */ { x, y, width, height }) {
    for (
      let column = Math.floor((x - width / 2) / GRID);
      column * GRID <= x + width / 2;
      column++
    ) {
      for (let row = Math.floor((y - height / 2) / GRID); row * GRID <= y + height / 2; row++) {
        const key = squareKey(column, row);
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

/** @param {Point & Size} box @param {Size} bounds */
const isWithin = ({ x, y, width, height }, bounds) =>
  Math.abs(2 * x - bounds.width) < bounds.width - width + 3 &&
  Math.abs(2 * y - bounds.height) < bounds.height - height + 3;

/** For each name, its centre {x, y} and whether it `fits` there, clear of every counter, every
 *  other name and the boxes in `taken`, and inside `bounds`.
 *  @param {Size[]} names @param {(Point & { above: boolean })[]} points
 *  @param {(Point & Size)[]} taken @param {Size} bounds */
export function placeNames(names, points, taken, bounds) {
  const boxes = boxIndex();
  taken.forEach(boxes.add);
  points.forEach(({ x, y }) => boxes.add({ x, y, width: 2 * HALF + 6, height: 2 * HALF + 2 }));
  return names.map(({ width, height }, t) => {
    const [down, aside] = [
      (points[t].above ? -1 : 1) * (HALF + 3 + height / 2),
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
    const spot = spots.find((box) => isWithin(box, bounds) && boxes.free(box));
    if (spot) boxes.add(spot);
    return { ...(spot ?? spots[0]), fits: Boolean(spot) };
  });
}
