// What lies under the counters: the sea, the continents, the routes and the owners' lands.

import { h, svg } from "../dom.js";
import { landPatterns } from "./owners.js";

/** @typedef {Drawing["continents"][0] & { outline: string }} Region */

/** @param {Region[]} continents @param {string} kind */
const coasts = (continents, kind) =>
  svg(
    "g",
    { class: kind },
    continents.map(({ outline, hue }) => svg("path", { d: outline, style: { "--hue": hue } })),
  );

let clips = 0;

/** Where continents meet on land, each has a band of its colour on its own side of a dark line.
 *  @param {Region[]} continents */
function frontiers(continents) {
  const bands = continents
    .filter(({ frontier }) => frontier)
    .map(({ outline, frontier, hue }) => {
      const id = `board-clip-${clips++}`;
      return [
        svg("clipPath", { id }, svg("path", { d: outline })),
        svg("path", {
          class: "band",
          d: frontier,
          style: { "--hue": hue },
          "clip-path": `url(#${id})`,
        }),
      ];
    });
  const all = continents.map(({ frontier }) => frontier).join("");
  return svg("g", { class: "board-frontiers" }, bands, svg("path", { class: "line", d: all }));
}

const walls = (/** @type {string} */ d) =>
  svg(
    "g",
    { class: "board-walls" },
    ["casing", "rail", "posts"].map((part) => svg("path", { class: part, d })),
  );

/** @param {Route[]} routes @param {string} kind */
function routeLines(routes, kind) {
  const joined = (/** @type {"path" | "ports" | "head"} */ part) =>
    routes.map((route) => route[part] ?? "").join("");
  return svg(
    "g",
    { class: `board-routes ${kind}` },
    svg("path", { class: "casing", d: joined("path") + joined("head") }),
    svg("path", { class: "line", d: joined("path") }),
    svg("path", { class: "ports", d: joined("ports") }),
    svg("path", { class: "heads", d: joined("head") }),
  );
}

/** Explains the signs that few maps have, if this one has them. @param {Drawing} drawing */
export function mapKey(drawing) {
  /** @param {Element} sign @param {string} words */
  const entry = (sign, words) =>
    h("span", {}, svg("svg", { viewBox: "0 0 28 12", "aria-hidden": "true" }, sign), words);
  const arrow = { ends: [], path: "M3,6H20", ports: "M3,6h0", head: "M26,6l-8,3.500v-7z" };
  const entries = [
    drawing.walls && entry(walls("M3,6H25"), "No border"),
    drawing.routes.some(({ head }) => head) && entry(routeLines([arrow], "bridges"), "One way"),
  ].filter(Boolean);
  return entries.length ? h("small", { class: "board-key" }, entries) : null;
}

export class Ground {
  #fills = landPatterns();
  tracedRoutes = svg("g");

  /** @param {GameMap} map */
  constructor(map) {
    const { drawing } = map;
    const { routes } = drawing;
    const outlines = map.continents.map(() => "");
    map.territories.forEach(({ continent }, t) => {
      outlines[continent] += drawing.lands[t].path;
    });
    const continents = drawing.continents.map((each, at) => ({ ...each, outline: outlines[at] }));
    const seaRoutes = routes.filter(({ bridge }) => !bridge);
    const bridges = routes.filter(({ bridge }) => bridge);
    this.routes = routes;
    this.lands = drawing.lands.map(({ path }, t) => svg("path", { d: path, "data-land": t }));
    // The sea and the lines are layers of their own, since a move never changes them.
    this.seaLayer = [coasts(continents, "board-shallows"), coasts(continents, "board-coasts")];
    this.landLayer = [
      svg("defs", {}, this.#fills.patterns),
      svg(
        "g",
        { class: "board-lands" },
        drawing.order.map((t) => this.lands[t]),
      ),
    ];
    this.lineLayer = [
      frontiers(continents),
      walls(drawing.walls),
      routeLines(seaRoutes, routes.length > 4 * this.lands.length ? "many" : ""),
      routeLines(bridges, "bridges"),
    ];
  }

  /** Paints a land for a seat, for the neutral (null), or plain (undefined).
   *  @param {Territory} t @param {Seat | null} [seat] */
  paint(t, seat) {
    if (seat === undefined) this.lands[t].removeAttribute("fill");
    else this.lands[t].setAttribute("fill", this.#fills.paint(seat));
  }

  /** @param {Territory} t @param {boolean} dimmed */
  dim(t, dimmed) {
    this.lands[t].classList.toggle("dim", dimmed);
  }

  /** @param {Territory} t @param {boolean} frozen */
  freeze(t, frozen) {
    this.lands[t].classList.toggle("frozen", frozen);
  }

  /** @param {Territory} t @param {boolean} fogged */
  veil(t, fogged) {
    this.lands[t].classList.toggle("fogged", fogged);
  }

  /** Highlights the routes of one territory, or of none. @param {Territory | null} t */
  traceRoutes(t) {
    const own = this.routes.filter(({ ends }) => t !== null && ends.includes(t));
    this.tracedRoutes.replaceChildren(routeLines(own, "traced"));
  }

  /** Scales the patterns with the counters, whose unit is `size` of the drawing's.
   *  @param {number} size */
  resize(size) {
    for (const pattern of this.#fills.patterns)
      pattern.setAttribute("patternTransform", `scale(${0.85 * size})`);
  }
}
