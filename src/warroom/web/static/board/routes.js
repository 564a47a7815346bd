// On an invented chart, draws the borders that are not plain from lands touching.

import { SPACING, between, distance, extent, finder, pair } from "./spread.js";

const INLAND = 5; // How far a route's ends stand from the shore.
const THOROUGH = 12000; // With more borders than this, no curve would be clear of the counters.

const step = (from, towards, length) => between(from, towards, length / distance(from, towards));
const ports = (...points) => points.map((point) => `M${pair(point)}h.1`).join("");

function arrowhead(end, from) {
  const [tip, back] = [step(end, from, -4), step(end, from, 7)];
  const wing = (sign) => pair({ x: back.x + sign * (tip.y - back.y) / 2, y: back.y - sign * (tip.x - back.x) / 2 });
  return `M${pair(tip)}L${wing(1)}L${wing(-1)}Z`;
}

const ashore = (shore, { x, y }) =>
  shore.every(([a, b]) => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x) >= 1.4 * INLAND * distance(a, b) - 0.01);

/** Points along the gentlest curve from a to b that stays clear of the other counters. */
function voyage(a, b, near) {
  const length = distance(a, b);
  const steps = Math.min(near ? 80 : 6, Math.ceil(length / 5));
  const curve = (bend) => {
    const side = bend * SPACING / length;
    const pull = { x: (a.x + b.x) / 2 + (b.y - a.y) * side, y: (a.y + b.y) / 2 - (b.x - a.x) * side };
    return Array.from({ length: steps + 1 }, (_, at) =>
      between(between(a, pull, at / steps), between(pull, b, at / steps), at / steps));
  };
  const clear = (bend) => curve(bend).every((spot, at) =>
    at % 3 || near(spot).every((other) => other === a || other === b || distance(other, spot) > 24));
  return curve((near && [0.15, -0.5, 0.8, -1.1, 1.4, -1.8].find(clear)) ?? 0.8);
}

/**
 * The `routes` and `wraps` of a chart. `shores` has the sides of each land, as pairs of corners,
 * before they are `weathered`. `joined` says if two lands were allowed to touch; those that
 * were not stop `channel` short of halfway.
 */
export function routes({ leads, joined, points, shores, width, channel, weathered }) {
  const found = finder(points, SPACING / 2);
  const count = leads.reduce((sum, targets) => sum + targets.size, 0);
  const near = count > THOROUGH ? null : (spot) => found(spot).map((t) => points[t]);
  const span = extent(points).width;
  const facing = (a, b) => shores[a].find(([from, to]) => from.by === b && distance(from, to) > 12);
  const [drawn, wraps] = [[], []];

  /** The part of a line that starts where it leaves a land. */
  const leaving = (line, t) => line.slice(Math.max(0, line.findIndex((spot) => !ashore(shores[t], spot)) - 1));

  /** The stretches of one route, each a list of points. */
  function course(source, target) {
    const [a, b] = [points[source], points[target]];
    const sides = [facing(source, target), facing(target, source)];
    if (sides.every(Boolean)) {
      const middle = between(...sides.map((side) => between(...side, 0.5)), 0.5);
      const way = step({ x: 0, y: 0 }, { x: b.x - a.x, y: b.y - a.y }, channel + INLAND);
      return [[-1, 1].map((sign) => weathered({ x: middle.x + sign * way.x, y: middle.y + sign * way.y }))];
    }
    const across = Math.abs(a.x - b.x);
    if (across > 7 * SPACING && across > 0.8 * span && Math.abs(a.y - b.y) < across / 3) {
      const [west, east] = a.x < b.x ? [source, target] : [target, source];
      const y = (a.y + b.y) / 2;
      wraps.push({ west, east, y });
      const outward = (t) => leaving(voyage(points[t], { x: t === west ? 0 : width, y }, near), t);
      return [outward(source), outward(target).reverse()];
    }
    return [leaving(leaving(voyage(a, b, near), source).reverse(), target).reverse()];
  }

  leads.forEach((targets, source) => targets.forEach((target) => {
    const oneWay = !leads[target].has(source);
    const touching = joined(source, target) && facing(source, target) && facing(target, source);
    if (!oneWay && (target < source || touching)) return;
    const lines = course(source, target);
    const [start, last] = [lines[0][0], lines.at(-1)];
    drawn.push({
      ends: [source, target],
      bridge: Boolean(facing(source, target) && facing(target, source)),
      middle: between(lines[0][(lines[0].length - 1) >> 1], lines[0][lines[0].length >> 1], 0.5),
      path: lines.map((line) => `M${line.map(pair).join("L")}`).join(""),
      ports: oneWay ? ports(start) : ports(start, last.at(-1)),
      head: oneWay ? arrowhead(last.at(-1), last.at(-2) ?? points[source]) : null,
    });
  }));
  return { routes: drawn, wraps };
}
