// For a drawing made by layout.js: the routes that show a border where two lands do not touch.

import { between, distance, extent, nearbyPoints, pathPoint } from "./geometry.js";
import { SPACING } from "./spread.js";

const INLAND = 5; // How far a route's ends stand from the shore.
const MOST_ROUTED = 12000; // With more borders than this, curves no longer try to avoid the counters.

/** @param {Point} from @param {Point} towards @param {number} length */
const step = (from, towards, length) => between(from, towards, length / distance(from, towards));
const ports = (/** @type {Point[]} */ ...points) =>
  points.map((point) => `M${pathPoint(point)}h.1`).join("");

function arrowhead(/** @type {Point} */ end, /** @type {Point} */ from) {
  const [tip, back] = [step(end, from, -4), step(end, from, 7)];
  const wing = (/** @type {number} */ sign) =>
    pathPoint({
      x: back.x + (sign * (tip.y - back.y)) / 2,
      y: back.y - (sign * (tip.x - back.x)) / 2,
    });
  return `M${pathPoint(tip)}L${wing(1)}L${wing(-1)}Z`;
}

/** @param {Corner[][]} shore @param {Point} point */
const isOnLand = (shore, { x, y }) =>
  shore.every(
    ([a, b]) =>
      (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x) >= 1.4 * INLAND * distance(a, b) - 0.01,
  );

/** Points along the gentlest curve from a to b that stays clear of the other counters.
 *  @param {Point} a @param {Point} b @param {((spot: Point) => Point[]) | null} near */
function curveBetween(a, b, near) {
  const length = distance(a, b);
  const steps = Math.min(near ? 80 : 6, Math.ceil(length / 5));
  const curve = (/** @type {number} */ bend) => {
    const side = (bend * SPACING) / length;
    const pull = {
      x: (a.x + b.x) / 2 + (b.y - a.y) * side,
      y: (a.y + b.y) / 2 - (b.x - a.x) * side,
    };
    return Array.from({ length: steps + 1 }, (_, at) =>
      between(between(a, pull, at / steps), between(pull, b, at / steps), at / steps),
    );
  };
  const clear = (/** @type {number} */ bend) =>
    curve(bend).every(
      (spot, at) =>
        at % 3 ||
        near?.(spot).every((other) => other === a || other === b || distance(other, spot) > 24),
    );
  return curve((near && [0.15, -0.5, 0.8, -1.1, 1.4, -1.8].find(clear)) ?? 0.8);
}

/** @typedef {object} Lands
 *  @property {Set<Territory>[]} leads The territories that each one can attack.
 *  @property {Point[]} points Where the counters stand.
 *  @property {number} width The width of the drawing.
 *  @property {Corner[][][]} shores The sides of each land as pairs of corners, before `roughen`.
 *  @property {(a: Territory, b: Territory) => boolean} joined Whether two lands may touch.
 *  @property {number} channel Half the width of the water between lands that may not.
 *  @property {(point: Point) => Point} roughen Moves a point as the coasts are moved. */

export class RouteFinder {
  /** @type {Drawing["wraps"]} */
  #wraps = [];

  /** @param {Lands} lands */
  constructor(lands) {
    const { leads, points } = lands;
    const nearby = nearbyPoints(points, SPACING / 2);
    const countersNear = (/** @type {Point} */ spot) => nearby(spot).map((t) => points[t]);
    const borders = leads.reduce((sum, targets) => sum + targets.size, 0);
    this.lands = lands;
    this.countersNear = borders > MOST_ROUTED ? null : countersNear;
    this.span = extent(points).width;
  }

  /** The `routes` and `wraps` of a drawing. */
  findAll() {
    const routes = this.lands.leads.flatMap((targets, source) =>
      [...targets].flatMap((target) => this.#route(source, target) ?? []),
    );
    return { routes, wraps: this.#wraps };
  }

  /** Null if the lands touch, or if the route is drawn from its other end.
   *  @param {Territory} source @param {Territory} target
   *  @returns {(Route & { middle: Point }) | null} */
  #route(source, target) {
    const { leads, points, joined } = this.lands;
    const oneWay = !leads[target].has(source);
    const bridge = Boolean(this.#shoreFacing(source, target) && this.#shoreFacing(target, source));
    if (!oneWay && (target < source || (bridge && joined(source, target)))) return null;
    const lines = this.#course(source, target);
    const [first, last] = [lines[0], lines[lines.length - 1]];
    const [start, end] = [first[0], last[last.length - 1]];
    return {
      ends: [source, target],
      bridge,
      middle: between(first[(first.length - 1) >> 1], first[first.length >> 1], 0.5),
      path: lines.map((line) => `M${line.map(pathPoint).join("L")}`).join(""),
      ports: oneWay ? ports(start) : ports(start, end),
      head: oneWay ? arrowhead(end, last.at(-2) ?? points[source]) : null,
    };
  }

  /** The side of a's land that faces b, if one is long enough for a bridge.
   *  @param {Territory} a @param {Territory} b */
  #shoreFacing(a, b) {
    return this.lands.shores[a].find(([from, to]) => from.by === b && distance(from, to) > 12);
  }

  /** The part of a line that starts where it leaves a land.
   *  @param {Point[]} line @param {Territory} t */
  #fromShore(line, t) {
    const firstAtSea = line.findIndex((spot) => !isOnLand(this.lands.shores[t], spot));
    return line.slice(Math.max(0, firstAtSea - 1));
  }

  /** The stretches of one route, each a list of points.
   *  @param {Territory} source @param {Territory} target */
  #course(source, target) {
    const { points, channel, roughen } = this.lands;
    const [a, b] = [points[source], points[target]];
    const [home, far] = [this.#shoreFacing(source, target), this.#shoreFacing(target, source)];
    if (home && far) {
      const middle = between(between(home[0], home[1], 0.5), between(far[0], far[1], 0.5), 0.5);
      const way = step({ x: 0, y: 0 }, { x: b.x - a.x, y: b.y - a.y }, channel + INLAND);
      return [
        [-1, 1].map((sign) => roughen({ x: middle.x + sign * way.x, y: middle.y + sign * way.y })),
      ];
    }
    const across = Math.abs(a.x - b.x);
    if (across > 7 * SPACING && across > 0.8 * this.span && Math.abs(a.y - b.y) < across / 3)
      return this.#wrapAround(source, target);
    const offshore = this.#fromShore(curveBetween(a, b, this.countersNear), source);
    return [this.#fromShore(offshore.reverse(), target).reverse()];
  }

  /** A course that leaves by one edge of the map and comes back by the other.
   *  @param {Territory} source @param {Territory} target */
  #wrapAround(source, target) {
    const { points, width } = this.lands;
    const [west, east] = points[source].x < points[target].x ? [source, target] : [target, source];
    const y = (points[source].y + points[target].y) / 2;
    this.#wraps.push({ west, east, y });
    const toEdge = (/** @type {Territory} */ t) => {
      const edge = { x: t === west ? 0 : width, y };
      return this.#fromShore(curveBetween(points[t], edge, this.countersNear), t);
    };
    return [toEdge(source), toEdge(target).reverse()];
  }
}
