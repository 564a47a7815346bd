// Makes a drawing for a map that has only points and borders.
//
// Each territory gets the land nearest to its point. As on the world map, lands touch only where
// they border each other, and every other border is a route across the water.

import { LabelPlacer } from "./continents.js";
import { between, distance, extent, nearbyPoints, pathPoint } from "./geometry.js";
import { RouteFinder } from "./routes.js";
import { SPACING, spread } from "./spread.js";

const REACH = 1.05 * SPACING; // The furthest that land goes from its counter.
const CHANNEL = 8; // Half the width of the water between lands that do not touch.
const MARGIN = REACH + 26;

/** The part of a convex outline on `home`'s side, `gap` short of halfway to territory `by`.
 *  @param {Corner[]} outline @param {Point} home @param {Point} other @param {number} gap
 *  @param {Territory} by */
function clipOutline(outline, home, other, gap, by) {
  const apart = distance(home, other);
  const over = (/** @type {Point} */ { x, y }) =>
    ((x - home.x) * (other.x - home.x) + (y - home.y) * (other.y - home.y)) / apart -
    apart / 2 +
    gap;
  if (outline.every((corner) => over(corner) <= 0)) return outline;
  // Each corner remembers which territory made the side that starts there.
  return outline.flatMap((corner, at) => {
    const next = outline[(at + 1) % outline.length];
    const [here, there] = [over(corner), over(next)];
    const kept = here <= 0 ? [corner] : [];
    if (here <= 0 === there <= 0) return kept;
    return [
      ...kept,
      { ...between(corner, next, here / (here - there)), by: here <= 0 ? by : corner.by },
    ];
  });
}

/** Shifts a point by a smooth wave, so that straight sides look like coasts and shared ones still
 *  meet.
 *  @param {Point} point */
function roughen({ x, y }) {
  /** @param {number} a @param {number} b */
  const wave = (a, b) =>
    3.2 * Math.sin(a / 21 + 1.7 * Math.sin(b / 37)) + 1.3 * Math.sin(a / 7.3 + b / 11);
  return { x: x + wave(y, x), y: y + wave(x + 50, y) };
}

const sides = (/** @type {Corner[]} */ outline) =>
  outline.map((corner, at) => [corner, outline[(at + 1) % outline.length]]);

function coast(/** @type {Corner[]} */ outline) {
  const points = sides(outline).flatMap(([from, to]) => {
    const steps = Math.ceil(distance(from, to) / 6);
    return Array.from({ length: steps }, (_, step) =>
      pathPoint(roughen(between(from, to, step / steps))),
    );
  });
  return `M${points.join("L")}Z`;
}

function outlines(
  /** @type {Point[]} */ points,
  /** @type {(a: Territory, b: Territory) => boolean} */ joined,
) {
  const near = nearbyPoints(points, 2 * (REACH + CHANNEL));
  return points.map((home, t) => {
    const island = Array.from({ length: 20 }, (_, at) => ({
      x: home.x + REACH * Math.cos((at * Math.PI) / 10),
      y: home.y + REACH * Math.sin((at * Math.PI) / 10),
    }));
    return near(home)
      .filter((other) => other !== t)
      .reduce(
        (outline, other) =>
          clipOutline(outline, home, points[other], joined(t, other) ? 0 : CHANNEL, other),
        island,
      );
  });
}

/** The drawing of any map. @param {GameMap} map @returns {Drawing} */
export function layOut(map) {
  const { territories } = map;
  const leads = territories.map(({ borders }) => new Set(borders));
  const links = leads.map((targets) => new Set(targets));
  leads.forEach((targets, source) => targets.forEach((target) => links[target].add(source)));
  const loose = spread(territories, links);
  const box = extent(loose);
  const [width, height] = [
    Math.max(box.width + 2 * MARGIN, 8 * SPACING),
    Math.max(box.height + 2 * MARGIN, 5 * SPACING),
  ];
  const points = loose.map(({ x, y }) => ({
    x: x - box.left + (width - box.width) / 2,
    y: y - box.top + (height - box.height) / 2,
  }));

  /** @param {Territory} a @param {Territory} b */
  const joined = (a, b) =>
    territories[a].continent === territories[b].continent && leads[a].has(b) && leads[b].has(a);
  const shapes = outlines(points, joined);
  const shores = shapes.map(sides);
  const ways = new RouteFinder({
    leads,
    points,
    width,
    shores,
    joined,
    channel: CHANNEL,
    roughen,
  }).findAll();
  const crossings = ways.routes.slice(0, 3000).map(({ middle }) => middle);
  return {
    width,
    height,
    spacing: SPACING,
    lands: points.map((point, t) => ({ ...point, path: coast(shapes[t]) })),
    continents: new LabelPlacer(map, points, crossings, { width, height }, REACH).placeAll(),
    ...ways,
  };
}
