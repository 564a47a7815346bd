// Numbers and points.

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** One number that stands for a square of a grid. @param {number} column @param {number} row */
export const squareKey = (column, row) => column * 65536 + row;

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
