// Points, distances, and a quick way to find what is near.

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** One number that stands for a square of a grid. @param {number} column @param {number} row */
export const squareKey = (column, row) => column * 65536 + row;

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** The point that is `share` of the way from a to b.
 *  @param {Point} a @param {Point} b @param {number} share */
export const between = (a, b, share) => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** A point in SVG path data. @param {Point} point */
export const pathPoint = ({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`;

export function extent(/** @type {Point[]} */ points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/** Returns a function that lists the indices of the points near a place. The list has all those
 *  within `reach`, and may have some that are further off.
 *  @param {Point[]} points @param {number} reach */
export function nearbyPoints(points, reach) {
  const squares = /** @type {Map<number, number[]>} */ (new Map());
  const key = (/** @type {Point} */ { x, y }) =>
    squareKey(Math.floor(x / reach), Math.floor(y / reach));
  points.forEach((point, t) => squares.get(key(point))?.push(t) ?? squares.set(key(point), [t]));
  const around = [-1, 0, 1].flatMap((column) => [-1, 0, 1].map((row) => squareKey(column, row)));
  return (/** @type {Point} */ place) => {
    const home = key(place),
      found = [];
    for (const step of around) found.push(...(squares.get(home + step) ?? []));
    return found;
  };
}
