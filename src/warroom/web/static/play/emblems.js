// The sign of each kind of card.

import { svg } from "../dom.js";

const EMBLEMS = {
  infantry: "M12 3a3 3 0 1 1 0 6 3 3 0 0 1 0-6zM8 10h8l-1 6h-1v5h-4v-5H9z",
  cavalry: "M7 21c0-4 4-6 5-9l-5 2-2-3 6-6 1-3 2 3c5 2 6 8 5 16z",
  artillery: "M4 12 20 5l2 4-9 5a5 5 0 1 1-8-1zM8.500 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  wild: "m12 2 3 7 7 .5-5.500 5L18 22l-6-4-6 4 1.500-7.500L2 9.500 9 9z",
};

export const KINDS = /** @type {Card["kind"][]} */ (Object.keys(EMBLEMS));
export const emblem = (/** @type {Card["kind"]} */ kind) =>
  svg(
    "svg",
    { viewBox: "0 0 24 24", fill: "currentColor", "fill-rule": "evenodd", "aria-hidden": "true" },
    svg("path", { d: EMBLEMS[kind] }),
  );
