// Draws the sheet, in the look of the board.

import { tint } from "../board/continents.js";
import { wrapName } from "../board/names.js";
import { Viewport, zoomButtons } from "../board/viewport.js";
import { fill, h, set, svg } from "../dom.js";
import { paintBackdrop } from "./backdrop.js";

/** How many times as wide as its land a name may be. */
const MOST_OVERHANG = 1.4;
const NAME_GAP = 6;
/** A tap this many pixels from the middle of a small island still picks it. */
const NEAR_PIXELS = 14;
/** The viewport zooms in until this many of the sheet's units fill about 200 pixels. */
const CLOSEST_SPAN = 20;
const LABEL =
  "The map. Arrow keys move a pointer, and Enter taps there. Tap corners, and the last one twice, to draw or split.";

/** The land is `size` across. The `width` and `height` are its name's, in pixels.
 *  @typedef {Point & Size & { shape: SVGPathElement, name: SVGTextElement, size: number }} Drawn */

/** @param {Spot[]} points */
export const lineOf = (points) => (points.length ? `M${points.join("L")}l0 0` : "");

/** @param {[Spot, Spot]} way */
function arrowHead([[fromX, fromY], [x, y]]) {
  const turn = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const head = svg("path", { class: "head", d: "M3,0L-7,-5.5L-7,5.5Z" });
  return svg("g", { transform: `translate(${x},${y}) rotate(${turn})` }, head);
}

/** A map maker needs the whole sheet in view, however small its lands then are. */
class WholeAtFirst extends Viewport {
  resize() {
    const isFirst = !this.width;
    super.resize();
    if (isFirst) this.fit();
  }

  /** Starts again, after the sheet has changed its size. */
  reopen() {
    this.width = 0;
    this.resize();
  }
}

export class SheetView {
  #paper = svg("rect", { class: "paper" });
  #lands = svg("g", { class: "lands" });
  #lines = svg("g");
  #names = svg("g", { class: "names" });
  #marks = svg("g");
  #canvas = h("canvas", { hidden: true });
  /** What the pen is drawing, and what it has drawn that is not answered yet. */
  ink = svg("g", { class: "ink" });
  /** Each is painted apart, so that a stroke does not repaint the land under it. */
  #layers = [
    svg("g", {}, this.#paper),
    svg("g", {}, this.#lands, this.#lines),
    svg("g", {}, this.#marks),
    svg("g", {}, this.#names),
    svg("g", {}, this.ink),
  ];
  /** @type {Map<SheetLand, Drawn>} */
  #drawn = new Map();
  #bounds = /** @type {Bounds} */ ([0, 0, 0, 0]);
  #backdrop = /** @type {Backdrop?} */ (null);
  #lastScale = 0;

  /** @param {Work} work */
  constructor({ sheet }) {
    const [under, ...over] = this.#layers.map((layer) =>
      svg("svg", { "aria-hidden": true }, layer),
    );
    const [, , width, height] = sheet.bounds;
    this.#bounds = sheet.bounds;
    this.frame = h(
      "div",
      { class: "board-frame", tabindex: 0, role: "application", "aria-label": LABEL },
      [under, this.#canvas, over],
    );
    this.size = { width, height, spacing: CLOSEST_SPAN };
    this.viewport = new WholeAtFirst(this.frame, this.size, () => this.#move());
    this.buttons = zoomButtons(this.viewport);
    const zoom = h("div", { class: "board-zoom" }, this.buttons);
    this.node = h("div", { class: "board sheet" }, this.frame, zoom);
  }

  /** The place on the sheet at a pixel of the frame. @param {number[]} pixel @returns {Spot} */
  spotAt([across, down]) {
    const { x, y, scale } = this.viewport;
    return [this.#bounds[0] + (across - x) / scale, this.#bounds[1] + (down - y) / scale];
  }

  /** @param {Spot} spot @param {boolean} [orNear] */
  landAt([x, y], orNear) {
    const point = new DOMPoint(x, y);
    const drawn = [...this.#drawn];
    const isNear = (/** @type {Spot} */ middle) =>
      Math.hypot(middle[0] - x, middle[1] - y) * this.viewport.scale < NEAR_PIXELS;
    const under = drawn.findLast(([, { shape }]) => shape.isPointInFill(point));
    return (under ?? drawn.find(([land]) => orNear && isNear(land.point)))?.[0];
  }

  /** @param {SheetLand} land */
  reveal({ point: [x, y] }) {
    this.viewport.reveal({ x: x - this.#bounds[0], y: y - this.#bounds[1] });
  }

  #move() {
    const { scale, leastScale, mostScale } = this.viewport;
    const [left, top] = this.#bounds;
    const [x, y] = [this.viewport.x - left * scale, this.viewport.y - top * scale];
    for (const layer of this.#layers)
      layer.setAttribute("transform", `translate(${x},${y}) scale(${scale})`);
    if (this.#backdrop) {
      const [across, down, width, height] = this.#backdrop.bounds.map((part) => part * scale);
      const place = { left: x + across, top: y + down, width, height };
      for (const [side, pixels] of Object.entries(place))
        this.#canvas.style.setProperty(side, `${pixels}px`);
    }
    const [zoomIn, zoomOut, showAll] = this.buttons;
    zoomIn.disabled = scale >= mostScale;
    zoomOut.disabled = showAll.disabled = scale <= leastScale;
    if (scale === this.#lastScale) return;
    this.#lastScale = scale;
    set(this.frame, { style: { "--unit": `${1 / scale}px`, "--pixel": 1 / scale } });
    this.#hideCrowdedNames();
  }

  /** A name shows if its land has room for it, and no larger land's name is in the way. */
  #hideCrowdedNames() {
    const { scale } = this.viewport;
    const shown = /** @type {Drawn[]} */ ([]);
    for (const own of this.#drawn.values()) {
      const collides = (/** @type {Drawn} */ other) =>
        2 * scale * Math.abs(other.x - own.x) < other.width + own.width + NAME_GAP &&
        2 * scale * Math.abs(other.y - own.y) < other.height + own.height;
      const fits = own.width < MOST_OVERHANG * own.size * scale && !shown.some(collides);
      if (fits) shown.push(own);
      own.name.classList.toggle("crowded", !fits);
    }
  }

  /** @param {SheetLand} land @param {number} size */
  #newLand({ id, name, continent, point: [x, y], shape }, size) {
    const { lines, width, height } = wrapName(name);
    const down = (/** @type {number} */ at) => `${at ? 1.1 : -0.55 * (lines.length - 1)}em`;
    const spans = lines.map((line, at) => svg("tspan", { x, dy: down(at) }, line));
    const path = svg("path", { d: shape, "data-land": id, style: tint(continent) });
    return { shape: path, name: svg("text", { y }, spans), x, y, size, width, height };
  }

  /** Large lands go first, since a map from elsewhere may lay a small one over them.
   *  @param {WorkshopScreen} screen */
  #drawLands({ sheet, sizes }) {
    const order = sheet.lands.map((land, at) => ({ land, size: sizes[at] }));
    order.sort((a, b) => b.size - a.size);
    this.#drawn = new Map(
      order.map(({ land, size }) => [land, this.#drawn.get(land) ?? this.#newLand(land, size)]),
    );
    const drawn = [...this.#drawn.values()];
    fill(this.#lands, ...drawn.map(({ shape }) => shape));
    fill(this.#names, ...drawn.map(({ name }) => name));
    this.#hideCrowdedNames();
  }

  /** @param {Work} work */
  draw({ screen, backdrop }) {
    const { sheet, links, walls, frontiers } = screen;
    const [x, y, width, height] = sheet.bounds;
    set(this.#paper, { x, y, width, height });
    this.#drawLands(screen);
    const routes = links.map(({ path }) => path).join("");
    fill(
      this.#lines,
      svg("path", { class: "frontiers", d: frontiers }),
      svg("path", { class: "walls", d: walls }),
      svg(
        "g",
        { class: "board-routes" },
        ["casing", "line"].map((part) => svg("path", { class: part, d: routes })),
        links.map(({ arrow }) => arrow && arrowHead(arrow)),
      ),
    );
    if (backdrop && backdrop !== this.#backdrop) paintBackdrop(this.#canvas, backdrop);
    this.#backdrop = backdrop;
    this.#canvas.hidden = !backdrop;
    this.node.classList.toggle("tracing", Boolean(backdrop));
    if (String(sheet.bounds) !== String(this.#bounds)) {
      this.#bounds = sheet.bounds;
      Object.assign(this.size, { width, height });
      this.viewport.reopen();
    }
    this.#move();
  }

  /** Outlines lands, by the class that each group of ids is given under.
   *  @param {Record<string, number[]>} groups */
  mark(groups) {
    const lands = new Map([...this.#drawn.keys()].map((land) => [land.id, land]));
    const outlines = Object.entries(groups).map(([kind, ids]) => {
      const d = ids.map((id) => lands.get(id)?.shape ?? "").join("");
      return svg("path", { class: `mark ${kind}`, d });
    });
    fill(this.#marks, outlines);
    for (const [{ id }, { name }] of this.#drawn)
      name.classList.toggle("pointed", groups.chosen.includes(id));
  }
}
