// Turns a map's own coordinates, at any scale and perhaps on top of each other, into usable ones.

import { distance, extent, nearbyPoints } from "./geometry.js";

/** The least distance between two counters. */
export const SPACING = 60;

const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];

/** Lays territories out in rows that snake back and forth, so that neighbours in `order` stay
 *  close.
 *  @param {Territory[]} order */
function inRows(order) {
  const columns = Math.ceil(Math.sqrt(order.length * 1.5));
  const points = /** @type {Point[]} */ ([]);
  order.forEach((t, place) => {
    const [row, column] = [Math.floor(place / columns), place % columns];
    points[t] = {
      x: (row % 2 ? columns - 0.5 - column : column) * 1.3 * SPACING,
      y: row * 1.2 * SPACING,
    };
  });
  return points;
}

/** Places territories by how many borders lie between them and the map's far ends. It is for a map
 *  whose coordinates say nothing. @param {Set<Territory>[]} links */
function fromBorders(links) {
  const stepsFrom = (/** @type {Territory} */ start) => {
    const steps = links.map(() => Infinity);
    steps[start] = 0;
    const queue = [start];
    for (const t of queue) {
      for (const next of links[t]) {
        if (steps[next] < Infinity) continue;
        steps[next] = steps[t] + 1;
        queue.push(next);
      }
    }
    return steps.map((count) => Math.min(count, links.length));
  };
  const furthest = (/** @type {number[][]} */ ...lists) => {
    const least = links.map((_, t) => Math.min(...lists.map((steps) => steps[t])));
    return stepsFrom(least.indexOf(Math.max(...least)));
  };
  const west = furthest(stepsFrom(0));
  const east = furthest(west);
  const north = furthest(west, east);
  const south = furthest(west, east, north);
  const columns = Math.ceil(Math.sqrt(links.length * 1.5));
  const rows = Math.ceil(links.length / columns);
  const order = [...links.keys()].sort((a, b) => west[a] - east[a] - west[b] + east[b]);
  const points = /** @type {Point[]} */ ([]);
  for (let column = 0; column < columns; column++) {
    order
      .slice(column * rows, (column + 1) * rows)
      .sort((a, b) => north[a] - south[a] - north[b] + south[b])
      .forEach((t, row) => {
        points[t] = { x: (column + (row % 2) / 2) * 1.4 * SPACING, y: row * 1.4 * SPACING };
      });
  }
  return points;
}

/** Shrinks each gap to `most`, so that one far point cannot dwarf the rest.
 *  @param {Point[]} points @param {"x" | "y"} axis @param {number} most */
function closeGaps(points, axis, most) {
  const sorted = [...points].sort((a, b) => a[axis] - b[axis]);
  const gaps = sorted.map((point, at) =>
    at ? Math.min(most, point[axis] - sorted[at - 1][axis]) : 0,
  );
  let position = 0;
  sorted.forEach((point, at) => {
    point[axis] = position += gaps[at];
  });
}

/** Pushes points apart until none are too close, and says whether that was reached.
 *  @param {Point[]} points */
function pushApart(points) {
  for (let round = 0; round < 40; round++) {
    const near = nearbyPoints(points, SPACING);
    let settled = true;
    points.forEach((point, t) => {
      for (const other of near(point)) {
        const apart = distance(point, points[other]);
        if (other <= t || apart >= 0.97 * SPACING) continue;
        settled = false;
        // The push is turned slightly, to separate points that coincide or lie on one line.
        const angle =
          apart < 1
            ? 2.4 * (t + other)
            : Math.atan2(points[other].y - point.y, points[other].x - point.x) +
              0.1 * Math.sin(t + other);
        const push = 0.7 * (SPACING - apart);
        for (const [moved, sign] of /** @type {const} */ ([
          [point, -1],
          [points[other], 1],
        ])) {
          moved.x += sign * push * Math.cos(angle);
          moved.y += sign * push * Math.sin(angle);
        }
      }
    });
    if (settled) return true;
  }
  return false;
}

/** A point for each territory, about SPACING or more from all others. `links` go both ways.
 *  @param {Point[]} territories @param {Set<Territory>[]} links */
export function spread(territories, links) {
  const largest = Math.max(...territories.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)])) || 1;
  const points = territories.map(({ x, y }) => ({ x: x / largest, y: y / largest }));
  const places = new Set(points.map(({ x, y }) => `${x},${y}`)).size;
  if (places === 1 || places ** 2 < points.length) return fromBorders(links);

  const usualGap = median(
    points.map((a) => points.reduce((least, b) => Math.min(least, distance(a, b) || least), 4)),
  );
  const { width, height } = extent(points);
  const long = width > height ? "x" : "y";
  const order = [...points.keys()].sort((a, b) => points[a][long] - points[b][long]);
  const [first, last] = [points[order[0]], points[order[order.length - 1]]];
  const offLine = (/** @type {Point} */ { x, y }) =>
    Math.abs((x - first.x) * (last.y - first.y) - (y - first.y) * (last.x - first.x)) /
    distance(first, last);
  if (points.length > 4 && points.every((point) => offLine(point) < usualGap / 2)) {
    const borderLength = (/** @type {Point[]} */ tried) =>
      links.reduce(
        (sum, others, t) =>
          [...others].reduce((more, other) => more + distance(tried[t], tried[other]), sum),
        0,
      );
    return [inRows(order), fromBorders(links)].sort((a, b) => borderLength(a) - borderLength(b))[0];
  }

  for (const axis of /** @type {const} */ (["x", "y"])) {
    closeGaps(points, axis, 4 * usualGap);
    points.forEach((point) => {
      point[axis] *= (1.15 * SPACING) / usualGap;
    });
  }
  while (!pushApart(points))
    points.forEach((point) => {
      point.x *= 1.15;
      point.y *= 1.15;
    });
  return points;
}
