// What lies under the counters: the sea, the continents, the routes and the owners' lands.

import { svg } from "../dom.js";
import { shortened, textWidth } from "./names.js";
import { landPatterns } from "./owners.js";

// Golden-angle steps keep any number of continents apart, after the classic six.
const HUES = [75, 25, 330, 255, 150, 300];
const tint = (continent) => ({ "--hue": HUES[continent] ?? (continent * 137.5 + 85) % 360 });

/** A continent's name and bonus, centred on the origin, and the width that they take. */
export function continentLabel({ name, bonus }, continent) {
  const [text, worth] = [shortened(name.replaceAll("_", " ")), bonus < 0 ? String(bonus) : `+${bonus}`];
  const badge = textWidth(worth, 700, 11.5) + 9;
  const width = textWidth(text, 700, 11.5) + badge + 14;
  const node = svg("g", { class: "board-continent", style: tint(continent) },
    svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
    svg("text", { x: 2 - badge / 2, y: 4 }, text),
    svg("rect", { class: "bonus", x: width / 2 - badge - 2, y: -8, width: badge, height: 16, rx: 8 }),
    svg("text", { class: "bonus", x: width / 2 - badge / 2 - 2, y: 4 }, worth));
  return { node, width };
}

export function createGround(map, chart) {
  const { patterns, paint } = landPatterns();
  const shores = map.continents.map(({ territories }, continent) =>
    chart.continents[continent].path ?? territories.map((t) => chart.lands[t].path).join(""));
  const coasts = (kind) => svg("g", { class: kind }, shores.map((d, continent) => svg("path", { d, style: tint(continent) })));
  const lands = chart.lands.map(({ path }, t) => svg("path", { d: path, "data-land": t }));
  const joined = (routes, part) => routes.map((route) => route[part] ?? "").join("");
  const routeLines = (routes, kind) => svg("g", { class: `board-routes ${kind}` },
    svg("path", { class: "casing", d: joined(routes, "path") }),
    svg("path", { class: "line", d: joined(routes, "path") }),
    svg("path", { class: "ports", d: joined(routes, "ports") }),
    svg("path", { class: "heads", d: joined(routes, "head") }));
  const ownRoutes = svg("g");

  return {
    // The sea is a layer of its own, since a move never changes it.
    sea: [coasts("board-shallows"), coasts("board-coasts")],
    land: [
      svg("defs", {}, patterns),
      svg("g", { class: "board-lands" }, lands),
      chart.frontiers ? svg("path", { class: "board-frontiers", d: chart.frontiers }) : null,
      routeLines(chart.routes.filter(({ bridge }) => !bridge), chart.routes.length > 4 * lands.length ? "many" : ""),
      routeLines(chart.routes.filter(({ bridge }) => bridge), "bridges"),
      ownRoutes,
    ],
    /** Paints a land for a seat, for the neutral (null), or plain (undefined). */
    own(t, seat) {
      if (seat === undefined) lands[t].removeAttribute("fill");
      else lands[t].setAttribute("fill", paint(seat));
    },
    dim: (t, dimmed) => lands[t].classList.toggle("dim", dimmed),
    /** Brings out the routes of one territory, or of none. */
    trace(t) {
      ownRoutes.replaceChildren(routeLines(chart.routes.filter(({ ends }) => ends.includes(t)), "traced"));
    },
    /** Keeps the patterns in step with the counters, whose unit is `size` of the chart's. */
    resize: (size) => patterns.forEach((pattern) => pattern.setAttribute("patternTransform", `scale(${0.85 * size})`)),
  };
}
