// What lies under the counters: the sea, the continents, the routes and the owners' lands.

import { svg } from "../dom.js";
import { tint } from "./continents.js";
import { landPatterns } from "./owners.js";

/** @param {string[]} shores The outline of each continent. @param {string} kind */
const coasts = (shores, kind) =>
  svg(
    "g",
    { class: kind },
    shores.map((d, continent) => svg("path", { d, style: tint(continent) })),
  );

/** @param {Route[]} routes @param {string} kind */
function routeLines(routes, kind) {
  const joined = (/** @type {"path" | "ports" | "head"} */ part) =>
    routes.map((route) => route[part] ?? "").join("");
  return svg(
    "g",
    { class: `board-routes ${kind}` },
    svg("path", { class: "casing", d: joined("path") }),
    svg("path", { class: "line", d: joined("path") }),
    svg("path", { class: "ports", d: joined("ports") }),
    svg("path", { class: "heads", d: joined("head") }),
  );
}

export class Ground {
  #fills = landPatterns();
  #tracedRoutes = svg("g");

  /** @param {GameMap} map @param {Drawing} drawing */
  constructor(map, drawing) {
    const { routes, frontiers } = drawing;
    const shores = map.continents.map(
      ({ territories }, continent) =>
        drawing.continents[continent].path ??
        territories.map((t) => drawing.lands[t].path).join(""),
    );
    const seaRoutes = routes.filter(({ bridge }) => !bridge);
    const bridges = routes.filter(({ bridge }) => bridge);
    this.routes = routes;
    this.lands = drawing.lands.map(({ path }, t) => svg("path", { d: path, "data-land": t }));
    // The sea is a layer of its own, since a move never changes it.
    this.seaLayer = [coasts(shores, "board-shallows"), coasts(shores, "board-coasts")];
    this.landLayer = [
      svg("defs", {}, this.#fills.patterns),
      svg("g", { class: "board-lands" }, this.lands),
      frontiers ? svg("path", { class: "board-frontiers", d: frontiers }) : null,
      routeLines(seaRoutes, routes.length > 4 * this.lands.length ? "many" : ""),
      routeLines(bridges, "bridges"),
      this.#tracedRoutes,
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
    this.#tracedRoutes.replaceChildren(routeLines(own, "traced"));
  }

  /** Scales the patterns with the counters, whose unit is `size` of the drawing's.
   *  @param {number} size */
  resize(size) {
    for (const pattern of this.#fills.patterns)
      pattern.setAttribute("patternTransform", `scale(${0.85 * size})`);
  }
}
