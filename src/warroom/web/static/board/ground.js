// What lies under the counters: the sea, the continents, the routes and the owners' lands.

import { svg } from "../dom.js";
import { shortened, textWidth } from "./names.js";
import { landPatterns } from "./owners.js";

// The first six continents have the classic hues. Later ones step by the golden angle, so that no two match.
const HUES = [75, 25, 330, 255, 150, 300];
const tint = (/** @type {number} */ continent) => ({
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

export function createGround(/** @type {GameMap} */ map, /** @type {Drawing} */ drawing) {
  const { patterns, paint } = landPatterns();
  const shores = map.continents.map(
    ({ territories }, continent) =>
      drawing.continents[continent].path ?? territories.map((t) => drawing.lands[t].path).join(""),
  );
  /** @param {string} kind */
  const coasts = (kind) =>
    svg(
      "g",
      { class: kind },
      shores.map((d, continent) => svg("path", { d, style: tint(continent) })),
    );
  const lands = drawing.lands.map(({ path }, t) => svg("path", { d: path, "data-land": t }));
  /** @param {Route[]} routes @param {"path" | "ports" | "head"} part */
  const joined = (routes, part) => routes.map((route) => route[part] ?? "").join("");
  /** @param {Route[]} routes @param {string} kind */
  const routeLines = (routes, kind) =>
    svg(
      "g",
      { class: `board-routes ${kind}` },
      svg("path", { class: "casing", d: joined(routes, "path") }),
      svg("path", { class: "line", d: joined(routes, "path") }),
      svg("path", { class: "ports", d: joined(routes, "ports") }),
      svg("path", { class: "heads", d: joined(routes, "head") }),
    );
  const ownRoutes = svg("g");

  return {
    // The sea is a layer of its own, since a move never changes it.
    sea: [coasts("board-shallows"), coasts("board-coasts")],
    land: [
      svg("defs", {}, patterns),
      svg("g", { class: "board-lands" }, lands),
      drawing.frontiers ? svg("path", { class: "board-frontiers", d: drawing.frontiers }) : null,
      routeLines(
        drawing.routes.filter(({ bridge }) => !bridge),
        drawing.routes.length > 4 * lands.length ? "many" : "",
      ),
      routeLines(
        drawing.routes.filter(({ bridge }) => bridge),
        "bridges",
      ),
      ownRoutes,
    ],
    /** Paints a land for a seat, for the neutral (null), or plain (undefined). @param {Territory} t @param {Seat | null} [seat] */
    own(t, seat) {
      if (seat === undefined) lands[t].removeAttribute("fill");
      else lands[t].setAttribute("fill", paint(seat));
    },
    dim: (/** @type {Territory} */ t, /** @type {boolean} */ dimmed) =>
      lands[t].classList.toggle("dim", dimmed),
    freeze: (/** @type {Territory} */ t, /** @type {boolean} */ frozen) =>
      lands[t].classList.toggle("frozen", frozen),
    /** Highlights the routes of one territory, or none for -1. @param {Territory} t */
    trace(t) {
      ownRoutes.replaceChildren(
        routeLines(
          drawing.routes.filter(({ ends }) => ends.includes(t)),
          "traced",
        ),
      );
    },
    /** Scales the patterns with the counters, whose unit is `size` of the drawing's. @param {number} size */
    resize: (size) =>
      patterns.forEach((pattern) =>
        pattern.setAttribute("patternTransform", `scale(${0.85 * size})`),
      ),
  };
}
