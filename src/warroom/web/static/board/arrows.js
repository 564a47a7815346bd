// Arrows and tags. All lengths here are in the counters' units, of which `stretch` make one unit of
// the drawing.

import { svg } from "../dom.js";
import { textWidth } from "./names.js";
import { HALF } from "./owners.js";

const THICKNESS = { attack: 6, plan: 4.5, move: 4.5, past: 2.6 };

export const tagWidth = (/** @type {string} */ text) => textWidth(text, 700, 11) + 9;

/** A small label, centred on (x, y). @param {string} text @param {number} x @param {number} y */
export function tag(text, x, y, kind = "") {
  const width = tagWidth(text);
  return svg(
    "g",
    { class: `board-tag ${kind}`, transform: `translate(${x},${y})` },
    svg("rect", { x: -width / 2, y: -8, width, height: 16, rx: 8 }),
    svg("text", { y: 4 }, text),
  );
}

/** An arrow that bows to its own left, so that one coming back does not hide it.
 *  @param {Point} from @param {Point & { clear?: number }} to @param {keyof THICKNESS} kind
 *  @param {string} [label] */
function bowedArrow(from, to, kind, label) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  const bend = Math.min(0.2, 30 / length);
  const pull = { x: from.x + dx / 2 + dy * bend, y: from.y + dy / 2 - dx * bend };
  const along = (/** @type {number} */ share) =>
    /** @type {const} */ (["x", "y"]).map(
      (axis) =>
        (1 - share) ** 2 * from[axis] +
        2 * share * (1 - share) * pull[axis] +
        share ** 2 * to[axis],
    );
  const weight = THICKNESS[kind];
  const head = Math.min(6 + 1.4 * weight, length / 3);
  const tip = 1 - Math.min(0.35, (to.clear ?? HALF + 3) / length);
  const neck = tip - head / length;
  const side = (/** @type {number} */ share, /** @type {number} */ offset) => {
    const [[x, y], [nextX, nextY]] = [along(share), along(share + 0.01)];
    const step = Math.hypot(nextX - x, nextY - y) || 1;
    return [x + ((nextY - y) / step) * offset, y - ((nextX - x) / step) * offset].map((value) =>
      Number(value.toFixed(1)),
    );
  };
  const flank = (/** @type {number} */ sign) => [
    ...Array.from({ length: 13 }, (_, step) =>
      side((neck * step) / 12, sign * weight * (0.25 + step / 48)),
    ),
    side(neck, sign * (2.5 + 0.9 * weight)),
  ];
  const outline = [...flank(1), along(tip), ...flank(-1).reverse()];
  // On a short arrow the label would hide the head, so it stands beside it, away from the names.
  const aside = 11 + Math.abs(dy / length) * (tagWidth(String(label)) / 2 - 6);
  const [labelX, labelY] = side(Math.min(0.5, neck), length < 90 ? Math.sign(dx || 1) * aside : 0);
  return {
    shape: svg("path", { class: `board-arrow ${kind}`, d: `M${outline.join("L")}Z` }),
    label: label ? tag(label, labelX, labelY, kind) : null,
  };
}

/** The shapes and labels of `arrows`.
 *  @param {Arrow[]} arrows @param {Drawing} drawing @param {number} stretch */
export function drawArrows(arrows, drawing, stretch) {
  const at = (/** @type {Point & { clear?: number }} */ { x, y, clear }) => ({
    x: x * stretch,
    y: y * stretch,
    clear,
  });
  return arrows.flatMap(({ source, target, kind = "plan", label }) => {
    const [from, to] = [drawing.lands[source], drawing.lands[target]];
    if (!from || !to || from === to) return [];
    const wrap = drawing.routes.find(
      ({ ends, edges }) => edges && ends.includes(source) && ends.includes(target),
    );
    if (!wrap?.edges) return [bowedArrow(at(from), at(to), kind, label)];
    const [out, back] = wrap.ends[0] === source ? wrap.edges : [...wrap.edges].reverse();
    // An arrow that wraps round the map is labelled on its western half, clear of the territories'
    // tags.
    const [first, second] = out.x <= back.x ? [label] : [undefined, label];
    return [
      bowedArrow(at(from), at({ ...out, clear: 2 }), kind, first),
      bowedArrow(at({ ...back, clear: 2 }), at(to), kind, second),
    ];
  });
}
