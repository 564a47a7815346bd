// For a drawing made by layout.js: the routes that show a border where two lands do not touch.

import { SPACING, between, distance, extent, nearbyPoints, pathPoint } from "./spread.js";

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

/** The `routes` and `wraps` of a drawing.
 *  @param {{ leads: Set<Territory>[], points: Point[], width: number }} map `leads` has each territory's targets.
 *  @param {Corner[][][]} shores The sides of each land, as pairs of corners, before `roughen` moves them.
 *  @param {(a: Territory, b: Territory) => boolean} joined Whether two lands may touch. Others stop `channel` short of halfway.
 *  @param {number} channel @param {(point: Point) => Point} roughen */
export function routes({ leads, points, width }, shores, joined, channel, roughen) {
  const found = nearbyPoints(points, SPACING / 2);
  const count = leads.reduce((sum, targets) => sum + targets.size, 0);
  const near =
    count > MOST_ROUTED ? null : (/** @type {Point} */ spot) => found(spot).map((t) => points[t]);
  const span = extent(points).width;
  /** @param {Territory} a @param {Territory} b */
  const facing = (a, b) => shores[a].find(([from, to]) => from.by === b && distance(from, to) > 12);
  /** @type {[(Route & { middle: Point })[], Drawing["wraps"]]} */
  const [drawn, wraps] = [[], []];

  /** The part of a line that starts where it leaves a land. @param {Point[]} line @param {Territory} t */
  const fromShore = (line, t) =>
    line.slice(Math.max(0, line.findIndex((spot) => !isOnLand(shores[t], spot)) - 1));

  /** The stretches of one route, each a list of points. @param {Territory} source @param {Territory} target */
  function course(source, target) {
    const [a, b] = [points[source], points[target]];
    const [home, far] = [facing(source, target), facing(target, source)];
    if (home && far) {
      const middle = between(between(home[0], home[1], 0.5), between(far[0], far[1], 0.5), 0.5);
      const way = step({ x: 0, y: 0 }, { x: b.x - a.x, y: b.y - a.y }, channel + INLAND);
      return [
        [-1, 1].map((sign) => roughen({ x: middle.x + sign * way.x, y: middle.y + sign * way.y })),
      ];
    }
    const across = Math.abs(a.x - b.x);
    if (across > 7 * SPACING && across > 0.8 * span && Math.abs(a.y - b.y) < across / 3) {
      const [west, east] = a.x < b.x ? [source, target] : [target, source];
      const y = (a.y + b.y) / 2;
      wraps.push({ west, east, y });
      const outward = (/** @type {Territory} */ t) =>
        fromShore(curveBetween(points[t], { x: t === west ? 0 : width, y }, near), t);
      return [outward(source), outward(target).reverse()];
    }
    return [fromShore(fromShore(curveBetween(a, b, near), source).reverse(), target).reverse()];
  }

  leads.forEach((targets, source) =>
    targets.forEach((target) => {
      const oneWay = !leads[target].has(source);
      const touching = joined(source, target) && facing(source, target) && facing(target, source);
      if (!oneWay && (target < source || touching)) return;
      const lines = course(source, target);
      const last = lines[lines.length - 1],
        [start, end] = [lines[0][0], last[last.length - 1]];
      drawn.push({
        ends: [source, target],
        bridge: Boolean(facing(source, target) && facing(target, source)),
        middle: between(lines[0][(lines[0].length - 1) >> 1], lines[0][lines[0].length >> 1], 0.5),
        path: lines.map((line) => `M${line.map(pathPoint).join("L")}`).join(""),
        ports: oneWay ? ports(start) : ports(start, end),
        head: oneWay ? arrowhead(end, last.at(-2) ?? points[source]) : null,
      });
    }),
  );
  return { routes: drawn, wraps };
}
