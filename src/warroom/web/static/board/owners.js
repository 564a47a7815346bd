// How owners are told apart: each has a colour, a shape of counter and a pattern on its land.

import { h, svg } from "../dom.js";

/** Half the height of a counter, and half the width of one with up to two digits. */
export const HALF = 12.5;

const H = HALF;
const polygon = (/** @type {(number | string)[][]} */ ...points) => `M${points.join("L")}Z`;
const mirrored = (/** @type {number[][]} */ ...right) =>
  polygon(...right, ...right.map(([x, y]) => [-x, y]).reverse());
const round = (/** @type {number} */ w) =>
  `M${H - w},${-H}H${w - H}a${H},${H} 0 0 1 0,${2 * H}H${H - w}a${H},${H} 0 0 1 0,${-2 * H}Z`;

function burst(/** @type {number} */ w) {
  return polygon(
    ...Array.from({ length: 20 }, (_, at) => {
      const [angle, reach] = [((at + 0.5) * Math.PI) / 10, at % 2 ? H - 1.5 : H + 2.5];
      const x = reach * Math.sin(angle);
      return [x + Math.sign(x) * (w - H), -reach * Math.cos(angle)].map((value) =>
        value.toFixed(1),
      );
    }),
  );
}

// `shape` takes half the counter's width. `pattern` is stroked on a tile of 12 by 12.
/** @type {{ shape: (w: number) => string, pattern: string, weight?: number }[]} */
const SEATS = [
  { shape: round, pattern: "M3,3h.1M9,9h.1", weight: 2.8 },
  { shape: (w) => mirrored([w - 1, 1 - H], [w - 1, H - 1]), pattern: "M0,3H12M0,9H12" },
  {
    shape: (w) => mirrored([w - 5, -H], [w + 2, 0], [w - 5, H]),
    pattern: "M-3,3L3,-3M0,12L12,0M9,15L15,9",
    weight: 2.2,
  },
  {
    shape: (w) =>
      `M${1 - w},${1 - H}H${w - 1}V3Q${w - 1},${H - 2} 0,${H + 3}Q${1 - w},${H - 2} ${1 - w},3Z`,
    pattern: "M3,0V12M9,0V12",
  },
  {
    shape: (w) => mirrored([w - H, -H - 3], [w + 3.5, 0], [w - H, H + 3]),
    pattern: "M0,0L12,12M0,12L12,0",
  },
  { shape: (w) => mirrored([0, -H - 3], [w, -6], [w - 1, H - 1.5]), pattern: "M0,8L6,3L12,8" },
  { shape: burst, pattern: "M6,3V9M3,6H9" },
  {
    shape: (w) => polygon([4 - w, 2 - H], [w + 3, 2 - H], [w - 4, H - 2], [-w - 3, H - 2]),
    pattern: "M9,-3L15,3M0,0L12,12M-3,9L3,15",
  },
  {
    shape: (w) => mirrored([w + 3, 2 - H], [w - 5.5, H - 1]),
    pattern: "M3,6a3,3 0 1 0 6,0a3,3 0 1 0 -6,0",
  },
  {
    shape: (w) => mirrored([w + 2, 1.5 - H], [w - 2.5, 0], [w + 2, H - 1.5]),
    pattern: "M0,6H12M6,0V12",
  },
];
/** @type {typeof SEATS[0]} */
const NEUTRAL = {
  shape: (w) =>
    `M${-w},${H - 3}V0Q${-w},${1 - H} ${11 - w},${1 - H}H${w - 11}Q${w},${1 - H} ${w},0V${H - 3}Z`,
  pattern: "M1,3h4M7,9h4",
};

let seatColours = /** @type {number[]} */ ([]);

/** Gives each seat of the game on show its colour, with that colour's shape and pattern, in all that
 *  is drawn from now on. A seat that is left out has the colour of its own number.
 *  @param {number[] | null} [colours] */
export function useColours(colours) {
  seatColours = colours ?? [];
}

const colourOf = (/** @type {Seat | null} */ seat) =>
  seat == null ? null : (seatColours[seat] ?? seat) % SEATS.length;
const look = (/** @type {number | null} */ colour) => (colour == null ? NEUTRAL : SEATS[colour]);
const colourClass = (/** @type {number | null} */ colour) => `board-owner-${colour ?? "neutral"}`;

/** The class that gives an element an owner's `--owner` and `--on-owner` colours.
 *  @param {Seat | null} seat */
export const ownerClass = (seat) => colourClass(colourOf(seat));

/** Half the width of a counter that shows this many characters. @param {number} characters */
export const halfWidth = (characters) => HALF + 4 * Math.max(0, characters - 2);

/** @param {Seat | null} seat @param {number} characters */
export const counterShape = (seat, characters) => look(colourOf(seat)).shape(halfWidth(characters));

/** A colour's counter, whoever has it. @param {number | null} colour */
export function colourSwatch(colour) {
  return svg(
    "svg",
    {
      class: `board-swatch ${colourClass(colour)}`,
      viewBox: "-17 -17 34 34",
      "aria-hidden": "true",
    },
    svg("path", { d: look(colour).shape(HALF) }),
  );
}

/** An owner's counter, as tall as the text around it. @param {Seat | null} seat */
export const swatch = (seat) => colourSwatch(colourOf(seat));

/** An owner's counter and a name, on one line. @param {Seat} seat @param {string} name */
export const named = (seat, name) =>
  h("span", { class: "board-named" }, swatch(seat), h("span", {}, name));

let boards = 0;

/** The lands' patterns for one board, and the paint that refers to an owner's. */
export function landPatterns() {
  const board = boards++;
  const id = (/** @type {number | null} */ colour) => `board-${board}-${colour ?? "neutral"}`;
  const patterns = [...SEATS.keys(), null].map((colour) =>
    svg(
      "pattern",
      {
        id: id(colour),
        class: colourClass(colour),
        width: 12,
        height: 12,
        patternUnits: "userSpaceOnUse",
      },
      svg("rect", { x: -1, y: -1, width: 14, height: 14 }),
      svg("path", { d: look(colour).pattern, "stroke-width": look(colour).weight ?? 1.1 }),
    ),
  );
  return { patterns, paint: (/** @type {Seat | null} */ seat) => `url(#${id(colourOf(seat))})` };
}
