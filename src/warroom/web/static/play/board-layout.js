// Invents a chart for a map that has only points and borders.
//
// Each territory gets the land nearest to its point. As on the world map, lands touch only where
// they border each other, and every other border is a route across the water.

import { shortened, textWidth } from "./board-names.js";
import { SPACING, distance, extent, finder, spread } from "./board-spread.js";

const REACH = 1.05 * SPACING; // The furthest that land goes from its counter.
const CHANNEL = 5; // Half the width of the water between lands that do not touch.
const MARGIN = REACH + 26;

const pair = ({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`;
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/** The part of a convex outline on `home`'s side, `gap` short of halfway to territory `by`. */
function cut(outline, home, other, gap, by) {
  const apart = distance(home, other);
  const over = ({ x, y }) =>
    ((x - home.x) * (other.x - home.x) + (y - home.y) * (other.y - home.y)) / apart - apart / 2 + gap;
  if (outline.every((corner) => over(corner) <= 0)) return outline;
  // Each corner remembers which territory made the side that starts there.
  return outline.flatMap((corner, at) => {
    const next = outline[(at + 1) % outline.length];
    const [here, there] = [over(corner), over(next)];
    const kept = here <= 0 ? [corner] : [];
    if ((here <= 0) === (there <= 0)) return kept;
    return [...kept, { ...between(corner, next, here / (here - there)), by: here <= 0 ? by : corner.by }];
  });
}

/** Bends the whole sheet a little, so that straight sides become coasts and shared ones still meet. */
function weathered({ x, y }) {
  const wave = (a, b) => 3.2 * Math.sin(a / 21 + 1.7 * Math.sin(b / 37)) + 1.3 * Math.sin(a / 7.3 + b / 11);
  return { x: x + wave(y, x), y: y + wave(x + 50, y) };
}

const sides = (outline) => outline.map((corner, at) => [corner, outline[(at + 1) % outline.length]]);

function coast(outline) {
  const points = sides(outline).flatMap(([from, to]) => {
    const steps = Math.ceil(distance(from, to) / 6);
    return Array.from({ length: steps }, (_, step) => pair(weathered(between(from, to, step / steps))));
  });
  return `M${points.join("L")}Z`;
}

function outlines(points, joined) {
  const near = finder(points, 2 * (REACH + CHANNEL));
  return points.map((home, t) => {
    const island = Array.from({ length: 20 }, (_, at) =>
      ({ x: home.x + REACH * Math.cos(at * Math.PI / 10), y: home.y + REACH * Math.sin(at * Math.PI / 10) }));
    return near(home).filter((other) => other !== t).reduce((outline, other) =>
      cut(outline, home, points[other], joined(t, other) ? 0 : CHANNEL, other), island);
  });
}

/** The middle of the gentlest curve from a to b that stays clear of the other counters. */
function detour(a, b, near) {
  const length = distance(a, b);
  const curves = [0, 0.5, -0.5, 0.9, -0.9].map((bend) => {
    const side = bend * SPACING / length;
    const middle = { x: (a.x + b.x) / 2 + (b.y - a.y) * side, y: (a.y + b.y) / 2 - (b.x - a.x) * side };
    const pull = between(between(a, b, 0.5), middle, 2);
    const along = (share) => between(between(a, pull, share), between(pull, b, share), share);
    return { pull, along };
  });
  const steps = Math.min(24, Math.ceil(length / 16));
  const clear = ({ along }) => Array.from({ length: steps }, (_, step) => along(step / steps)).every((spot) =>
    near(spot).every((other) => other === a || other === b || distance(other, spot) > 22));
  return (length < 8 * SPACING && curves.find(clear)) || curves[length < 8 * SPACING ? 0 : 3];
}

function arrowhead(tip, from) {
  const back = between(tip, from, 11 / distance(tip, from));
  const wing = (sign) => pair({ x: back.x + sign * (tip.y - back.y) / 2, y: back.y - sign * (tip.x - back.x) / 2 });
  return `M${pair(tip)}L${wing(1)}L${wing(-1)}Z`;
}

function routes(map, points, touching, width) {
  const found = finder(points, SPACING / 2);
  const near = (spot) => found(spot).map((t) => points[t]);
  const leads = map.territories.map(({ borders }) => new Set(borders));
  const count = leads.reduce((sum, targets) => sum + targets.size, 0);
  const [drawn, wraps] = [[], []];
  leads.forEach((targets, source) => targets.forEach((target) => {
    const oneWay = !leads[target].has(source);
    if (!oneWay && (target < source || touching(source, target))) return;
    const [a, b] = [points[source], points[target]];
    const route = { ends: [source, target] };
    drawn.push(route);
    const across = Math.abs(a.x - b.x);
    if (across > 7 * SPACING && across > 0.8 * (width - 2 * MARGIN) && Math.abs(a.y - b.y) < across / 3) {
      const [west, east] = a.x < b.x ? [source, target] : [target, source];
      const edge = (t) => ({ x: t === west ? 0 : width, y: (a.y + b.y) / 2 });
      wraps.push({ west, east, y: edge(west).y });
      route.path = `M${pair(a)}L${pair(edge(source))}M${pair(edge(target))}L${pair(b)}`;
      if (oneWay) route.head = arrowhead(edge(source), a) + arrowhead(between(edge(target), b, 0.6), edge(target));
      return;
    }
    // With very many borders no curve would be clear, and looking for one would take long.
    const { pull, along } = detour(a, b, count > 12000 ? () => [] : near);
    route.path = `M${pair(a)}Q${pair(pull)} ${pair(b)}`;
    const tip = 1 - Math.min(0.4, 26 / distance(a, b));
    if (oneWay) route.head = arrowhead(along(tip), along(tip - 0.05));
  }));
  return { routes: drawn, wraps };
}

/** Puts each continent's label in the water by its own coast, or else between its counters. */
function continentLabels(map, points, width, height) {
  const near = finder(points, 2 * REACH);
  const placed = [];
  return map.continents.map(({ name, territories }, continent) => {
    const half = textWidth(shortened(name), 700, 13) / 2 + 22;
    const members = territories.map((t) => points[t]);
    const middle = members.reduce((mean, point, at) => between(mean, point, 1 / (at + 1)));
    const cost = (spot) => {
      let sum = distance(spot, middle) / 40;
      for (const dx of [-half, -half / 2, 0, half / 2, half]) {
        const probe = { x: spot.x + dx, y: spot.y };
        let [least, nearest] = [REACH + 14, null];
        for (const t of near(probe)) {
          if (distance(probe, points[t]) < least) [least, nearest] = [distance(probe, points[t]), t];
        }
        const foreign = nearest !== null && map.territories[nearest].continent !== continent;
        sum += (REACH + 14 - least) * (foreign ? 0.5 : 0.2) + (least < 28 ? 40 : 0);
      }
      const hides = placed.some((other) => Math.abs(other.y - spot.y) < 26 && Math.abs(other.x - spot.x) < half + other.half);
      const outside = spot.x < half || spot.x > width - half || spot.y < 12 || spot.y > height - 12;
      return sum + (hides || outside ? 1000 : 0);
    };
    const rings = [[0, 0.55 * SPACING], [0, REACH + 14], [half, REACH + 14]];
    const every = Math.ceil(members.length / 30);
    const spots = members.filter((_, at) => at % every === 0).flatMap(({ x, y }) => rings.flatMap(([wider, radius]) =>
      Array.from({ length: 8 }, (_, at) =>
        ({ x: x + (radius + wider) * Math.cos(at * Math.PI / 4), y: y + radius * Math.sin(at * Math.PI / 4) }))));
    const costs = spots.map(cost);
    const best = spots[costs.indexOf(Math.min(...costs))];
    placed.push({ ...best, half });
    return best;
  });
}

/** The chart of any map: see `board.js` for what one holds. */
export function layOut(map) {
  const { territories } = map;
  const leads = territories.map(({ borders }) => new Set(borders));
  const links = leads.map((targets) => new Set(targets));
  leads.forEach((targets, source) => targets.forEach((target) => links[target].add(source)));
  const loose = spread(territories, links);
  const box = extent(loose);
  const [width, height] = [Math.max(box.width + 2 * MARGIN, 8 * SPACING), Math.max(box.height + 2 * MARGIN, 5 * SPACING)];
  const points = loose.map(({ x, y }) =>
    ({ x: x - box.left + (width - box.width) / 2, y: y - box.top + (height - box.height) / 2 }));

  const joined = (a, b) => territories[a].continent === territories[b].continent && leads[a].has(b) && leads[b].has(a);
  const shapes = outlines(points, joined);
  const faces = (a, b) => sides(shapes[a]).some(([from, to]) => from.by === b && distance(from, to) > 22);
  const touching = (a, b) => joined(a, b) && faces(a, b) && faces(b, a);
  return {
    width,
    height,
    spacing: SPACING,
    lands: points.map((point, t) => ({ ...point, path: coast(shapes[t]) })),
    continents: continentLabels(map, points, width, height),
    ...routes(map, points, touching, width),
  };
}
