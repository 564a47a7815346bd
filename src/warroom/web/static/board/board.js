// The board. It draws what it is handed and says what was picked; it knows no rules.

import { h, svg } from "../dom.js";
import { weatherOf } from "./badges.js";
import { armiesInWords, fogInWords, ownerName } from "./fog.js";
import { clamp } from "./geometry.js";
import { Ground, mapKey } from "./ground.js";
import { ownerClass } from "./owners.js";
import { Picker } from "./picking.js";
import { Pieces } from "./pieces.js";
import { Viewport, zoomButtons } from "./viewport.js";

const FLASH_MS = 600;
// A map with more territories than this has pieces only in and around the view, and none while
// they would be specks. The browser takes too long over thousands.
const VAST = 300;
const SPECK = 0.3;
const AROUND_VIEW = 300; // In pixels.
/** @type {Record<string, string>} */
const ROLES = { option: "can be picked", marked: "marked", target: "target", selected: "selected" };

/** @param {string} name @param {Counter} counter @param {string[]} players */
function describe(name, { seat, armies, roles, label, modifier, weather, capital, fog }, players) {
  if (weather.frozen) return `${name}: frozen by a blizzard`;
  const inSight =
    seat === undefined ? ["unclaimed"] : [ownerName(seat, players), armiesInWords(armies)];
  const held = fog ? [fogInWords(fog, seat ?? null, players)] : inSight;
  const crown =
    capital !== undefined && (capital === null ? "capital" : `capital of ${players[capital]}`);
  return `${name}: ${[...held, crown, weather.words, modifier, label, ...roles.map((role) => ROLES[role])].filter(Boolean).join(", ")}`;
}

/** The pixels in one of the counters' units, when the nearest counters are `room` pixels apart.
 *  Counters keep about one size, but shrink before they would touch. @param {number} room */
const counterScale = (room) => Math.min(room / 40, clamp(room / 68, 0.84, 1.25));

/** @typedef {Holdings & Marks & { modifiers?: ByTerritory<string>, capitals?: Capitals,
 *    names?: string[], weather?: Sky }} Picture */
/** How a territory was last drawn, so that only what has changed is drawn again.
 *  @typedef {{ colour?: string, badges?: string, description?: string, dim?: boolean,
 *    role?: string, outline?: Element, flash?: Element }} Drawn */

export class Board {
  #outlines = svg("g");
  #hoverOutline = svg("path", { class: "board-outline hover" });
  #flashes = svg("g");
  /** @type {Territory | null} */
  #hovered = null;
  /** The view for which the pieces were last arranged. */
  #arranged = { x: 0, y: 0, scale: 0, width: 0, height: 0 };

  /** @param {GameMap} map @param {PickListener} [onPick] */
  constructor(map, onPick) {
    const { drawing } = map;
    this.map = map;
    this.drawing = drawing;
    this.ground = new Ground(map);
    this.pieces = new Pieces(map);
    this.drawn = drawing.lands.map(() => /** @type {Drawn} */ ({}));
    const sea = svg("g", {}, this.ground.seaLayer);
    const land = svg("g", {}, this.ground.landLayer);
    const lines = svg("g", {}, this.ground.lineLayer);
    const highlights = svg(
      "g",
      {},
      this.#hoverOutline,
      this.ground.tracedRoutes,
      this.#outlines,
      this.#flashes,
    );
    this.mapLayers = [sea, land, lines, highlights];
    this.pieceLayer = svg("g", {}, this.pieces.nodes);
    const label = `Map: ${map.name}. Arrow keys move between territories, and Enter picks.`;
    this.frame = h(
      "div",
      { class: "board-frame" },
      [sea, land, lines].map((layer) => svg("svg", { "aria-hidden": "true" }, layer)),
      svg("svg", { role: "group", "aria-label": label }, highlights, this.pieceLayer),
    );
    this.viewport = new Viewport(this.frame, drawing, () => this.#moveLayers());
    this.buttons = zoomButtons(this.viewport);
    this.node = h(
      "div",
      { class: "board" },
      this.frame,
      h("div", { class: "board-zoom" }, this.buttons),
      mapKey(drawing),
    );
    /** @type {Picker} */
    this.picker = new Picker(this, onPick);
  }

  #moveLayers() {
    const { x, y, scale, leastScale, mostScale } = this.viewport;
    const size = counterScale(scale * this.drawing.spacing);
    for (const layer of this.mapLayers)
      layer.setAttribute("transform", `translate(${x},${y}) scale(${scale})`);
    this.pieceLayer.setAttribute("transform", `translate(${x},${y}) scale(${size})`);
    const [zoomIn, zoomOut, showAll] = this.buttons;
    zoomIn.disabled = scale >= mostScale;
    zoomOut.disabled = showAll.disabled = scale <= leastScale;
    const { width, height } = this.viewport;
    const was = this.#arranged;
    const zoomed = scale !== was.scale || !was.width;
    if (zoomed) {
      for (const layer of this.mapLayers) layer.style.setProperty("--unit", `${size / scale}px`);
      this.ground.resize(size / scale);
    }
    const moved =
      Math.max(...[x - was.x, y - was.y].map(Math.abs)) +
      Math.max(width - was.width, height - was.height, 0);
    if (zoomed || (this.#isVast && moved > AROUND_VIEW / 2)) this.arrange();
  }

  get #isVast() {
    return this.drawn.length > VAST;
  }

  /** Puts the pieces where the present view needs them. */
  arrange() {
    const { x, y, scale, width, height } = this.viewport;
    const size = counterScale(scale * this.drawing.spacing);
    const nearView = (/** @type {Point} */ point) =>
      Math.abs(point.x * scale + x - width / 2) < width / 2 + AROUND_VIEW &&
      Math.abs(point.y * scale + y - height / 2) < height / 2 + AROUND_VIEW;
    this.#arranged = { x, y, scale, width, height };
    this.pieces.arrange(
      scale / size,
      size,
      (point) => !this.#isVast || (size > SPECK && nearView(point)),
    );
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { owners, armies, selected, labels, modifiers, capitals } = picture;
    const weathered = { ...this.map, ...picture.weather };
    /** @type {Record<string, Set<unknown>>} */
    const withRole = {
      option: new Set(picture.options),
      marked: new Set(picture.marked),
      target: new Set([picture.target]),
      selected: new Set([selected]),
    };
    const choosing = selected != null && withRole.option.size > 0;
    for (const t of this.drawn.keys()) {
      const fog = picture.fog?.[t];
      const counter = {
        fog,
        seat: owners[t] ?? (armies[t] > 0 || fog?.owner_shows ? null : undefined),
        armies: armies[t] ?? 0,
        roles: Object.keys(ROLES).filter((role) => withRole[role].has(t)),
        label: String(labels?.[t] ?? ""),
        modifier: String(modifiers?.[t] ?? ""),
        weather: weatherOf(weathered, t),
        capital: capitals?.[t],
      };
      this.#drawTerritory(t, counter, picture.names ?? []);
      this.#highlight(t, counter.roles, choosing);
    }
    this.pieces.showArrows(picture.arrows ?? []);
  }

  /** @param {Territory} t @param {Counter} counter @param {string[]} players */
  #drawTerritory(t, counter, players) {
    const was = this.drawn[t];
    const { seat, capital, weather } = counter;
    const description = describe(this.map.territories[t].name, counter, players);
    // A seat's colour can change while a board is entered.
    const colour = seat === undefined ? "" : ownerClass(seat);
    const badges = `${capital != null && ownerClass(capital)} ${weather.portal}`;
    if (colour !== was.colour) this.ground.paint(t, seat);
    if (description !== was.description) {
      this.ground.freeze(t, weather.frozen);
      this.ground.veil(t, Boolean(counter.fog));
    }
    if (description !== was.description || colour !== was.colour || badges !== was.badges)
      this.pieces.show(t, { ...counter, description });
    Object.assign(was, { colour, badges, description });
  }

  /** While the player is `choosing` a target, the options get outlines and the rest is dimmed.
   *  @param {Territory} t @param {string[]} roles @param {boolean} choosing */
  #highlight(t, roles, choosing) {
    const was = this.drawn[t];
    const dim = choosing && !roles.length;
    const role = roles.findLast((each) => each !== "option" || choosing);
    if (dim !== was.dim) this.ground.dim(t, dim);
    if (role !== was.role) {
      was.outline?.remove();
      was.outline = svg("path", { class: `board-outline ${role}`, d: this.drawing.lands[t].path });
      if (role === "option") this.#outlines.prepend(was.outline);
      else if (role) this.#outlines.append(was.outline);
    }
    Object.assign(was, { dim, role });
  }

  /** Marks the territory that the mouse or the keyboard is on. @param {Territory | null} t */
  hover(t) {
    if (t === this.#hovered) return;
    if (this.#hovered !== null) this.pieces.highlightName(this.#hovered, false);
    if (t !== null) this.pieces.highlightName(t, true);
    this.#hoverOutline.setAttribute("d", t === null ? "" : this.drawing.lands[t].path);
    this.ground.traceRoutes(t);
    this.#hovered = t;
  }

  flash(/** @type {Territory} */ t) {
    if (!this.drawing.lands[t]) return;
    const glow = svg("path", { class: "board-flash", d: this.drawing.lands[t].path });
    this.drawn[t].flash?.remove();
    this.drawn[t].flash = glow;
    this.#flashes.append(glow);
    setTimeout(() => glow.remove(), FLASH_MS);
  }

  reveal(/** @type {Territory} */ t) {
    if (this.drawing.lands[t]) this.viewport.reveal(this.drawing.lands[t]);
  }

  /** Keeps these territories in view until the user moves the map.
   *  @param {Territory[]} territories */
  follow(territories) {
    this.viewport.follow(territories.map((t) => this.drawing.lands[t]));
  }

  /** @param {Territory | null} [t] */
  focus(t) {
    this.picker.focus(t);
  }

  zoom(/** @type {number} */ factor) {
    this.viewport.zoom(factor);
  }

  fit() {
    this.viewport.fit();
  }

  destroy() {
    this.viewport.destroy();
    this.node.remove();
  }
}

/** Fills `container` with a board for `map`.
 *  @param {Element} container @param {GameMap} map @param {{ onPick?: PickListener }} listeners */
export function createBoard(container, map, { onPick } = {}) {
  const board = new Board(map, onPick);
  container.replaceChildren(board.node);
  board.draw({ owners: [], armies: [] });
  board.viewport.resize();
  if (!board.viewport.width) board.arrange(); // Its container is not on show yet.
  return board;
}
