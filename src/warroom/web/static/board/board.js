// The board. It draws what it is handed and says what was picked; it knows no rules.

import { h, set, svg, targetOf } from "../dom.js";
import { weatherOf } from "./badges.js";
import { createGround } from "./ground.js";
import { layOut } from "./layout.js";
import { createPieces } from "./pieces.js";
import { distance } from "./spread.js";
import { clamp, createView } from "./view.js";

/** @type {Record<string, number[]>} */
const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const ROLES = { option: "can be picked", marked: "marked", target: "target", selected: "selected" };
const NEAR_MISS = 24; // Pixels from a counter within which a tap on the sea still picks it.

/** @param {GameMap} map @returns {Promise<Drawing>} */
async function drawingOf(map) {
  if (!map.classic) return layOut(map);
  const response = await fetch(new URL("world.json", import.meta.url));
  if (!response.ok) throw new Error("The world map could not be loaded. Reload the page.");
  return response.json();
}

/** The index of the least cost, or null if every cost is infinite. @param {number[]} costs */
function indexOfLeast(costs) {
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : null;
}

/** @param {Point[]} lands @param {Point} from @param {number[]} heading */
function nextTowards(lands, from, [dx, dy]) {
  return indexOfLeast(
    lands.map(({ x, y }) => {
      const ahead = (x - from.x) * dx + (y - from.y) * dy;
      const aside = Math.abs((x - from.x) * dy - (y - from.y) * dx);
      return ahead > aside / 3 ? ahead + 2 * aside : Infinity;
    }),
  );
}

/** @param {string} name @param {Counter} counter @param {string[]} players */
function describe(name, { seat, armies, roles, label, modifier, weather, capital }, players) {
  if (weather.frozen) return `${name}: frozen by a blizzard`;
  const owner = seat == null ? "neutral" : (players[seat] ?? `Player ${seat + 1}`);
  const held =
    seat === undefined ? ["unclaimed"] : [owner, `${armies} ${armies === 1 ? "army" : "armies"}`];
  const crown =
    capital !== undefined && (capital === null ? "capital" : `capital of ${players[capital]}`);
  return `${name}: ${[...held, crown, weather.words, modifier, label, ...roles.map((role) => ROLES[role])].filter(Boolean).join(", ")}`;
}

function landUnder(/** @type {Event} */ event) {
  const land = targetOf(event).closest("[data-land]");
  return land && Number(land.getAttribute("data-land"));
}

function zoomButtons(/** @type {ReturnType<typeof createView>} */ view) {
  /** @param {string} label @param {string} d @param {() => void} onclick */
  const button = (label, d, onclick) =>
    h(
      "button",
      { "aria-label": label, title: label, onclick },
      svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d })),
    );
  return [
    button("Zoom in", "M3,8H13M8,3V13", () => view.zoom(1.5)),
    button("Zoom out", "M3,8H13", () => view.zoom(1 / 1.5)),
    button("Show the whole map", "M2,6V2H6M10,2H14V6M14,10V14H10M6,14H2V10", () => view.fit()),
  ];
}

/** Fills `container` with a board for `map`. `onPick(t, event)` hears of a click, a tap or Enter.
 *  @param {Element} container @param {GameMap} map @param {{ onPick?: (t: Territory, event: UIEvent) => void }} listeners */
export async function createBoard(container, map, { onPick } = {}) {
  const drawing = await drawingOf(map);
  const [ground, pieces] = [createGround(map, drawing), createPieces(map, drawing)];
  const [outlines, hover, flashes] = [
    svg("g"),
    svg("path", { class: "board-outline hover" }),
    svg("g"),
  ];
  const layers = [ground.sea, ground.land, [hover, outlines, flashes]].map((nodes) =>
    svg("g", {}, nodes),
  );
  const top = svg("g", {}, pieces.nodes);
  const frame = h(
    "div",
    { class: "board-frame" },
    svg("svg", { "aria-hidden": "true" }, layers[0]),
    svg("svg", { "aria-hidden": "true" }, layers[1]),
    svg(
      "svg",
      {
        role: "group",
        "aria-label": `Map: ${map.name}. Arrow keys move between territories, and Enter picks.`,
      },
      layers[2],
      top,
    ),
  );
  /** @type {{ seat?: Seat | null, signs?: string, description?: string, dim?: boolean, role?: string, outline?: Element, flash?: Element }[]} */
  const shown = drawing.lands.map(() => ({}));
  let current = 0,
    lastScale = 0,
    hovered = /** @type {Territory?} */ (null);

  const view = createView(frame, drawing, ({ x, y, scale, least, most }) => {
    const room = scale * drawing.spacing;
    const size = Math.min(room / 40, clamp(room / 68, 0.84, 1.25));
    layers.forEach((layer) =>
      layer.setAttribute("transform", `translate(${x},${y}) scale(${scale})`),
    );
    top.setAttribute("transform", `translate(${x},${y}) scale(${size})`);
    buttons.forEach((button, at) => {
      button.disabled = at ? scale <= least : scale >= most;
    });
    if (scale === lastScale) return;
    lastScale = scale;
    root.classList.toggle("far", size < 0.7);
    layers.forEach((layer) => layer.style.setProperty("--unit", `${size / scale}px`));
    ground.resize(size / scale);
    pieces.stretch(scale / size);
  });
  const buttons = zoomButtons(view);
  const root = h(
    "div",
    { class: map.classic ? "board" : "board invented" },
    frame,
    h("div", { class: "board-zoom" }, buttons),
    drawing.credit ? h("small", { class: "board-credit" }, drawing.credit) : null,
  );

  function landAt(/** @type {MouseEvent} */ event) {
    const land = landUnder(event);
    if (land !== null) return land;
    const spot = view.point(event);
    return indexOfLeast(
      drawing.lands
        .map((other) => distance(spot, other) * spot.scale)
        .map((far) => (far < NEAR_MISS ? far : Infinity)),
    );
  }

  function point(/** @type {Territory | null} */ t) {
    if (t === hovered) return;
    if (hovered !== null) pieces.point(hovered, false);
    if (t !== null) pieces.point(t, true);
    hover.setAttribute("d", t === null ? "" : drawing.lands[t].path);
    if (!map.classic) ground.trace(t ?? -1);
    hovered = t;
  }

  function makeCurrent(/** @type {Territory} */ t) {
    set(pieces.counters[current], { tabindex: -1 });
    set(pieces.counters[t], { tabindex: 0 });
    current = t;
  }

  const reveal = (/** @type {Territory} */ t) => drawing.lands[t] && view.reveal(drawing.lands[t]);

  /** @param {Territory | null} [t] */
  function focus(t) {
    if (t != null && drawing.lands[t]) makeCurrent(t);
    pieces.counters[current].focus({ preventScroll: true });
    reveal(current);
  }

  frame.addEventListener("click", (event) => {
    const t = landAt(event);
    if (t === null) return;
    makeCurrent(t);
    onPick?.(t, event);
  });
  frame.addEventListener("pointerover", (event) =>
    point(event.pointerType === "touch" ? null : landUnder(event)),
  );
  frame.addEventListener("pointerleave", () => point(null));
  // This listens on the frame, because a focus listener would make an SVG element a tab stop itself.
  frame.addEventListener("focusin", (event) => {
    const t = landUnder(event);
    if (t === null) return;
    makeCurrent(t);
    if (!targetOf(event).matches(":focus-visible")) return;
    point(t);
    reveal(t);
  });
  frame.addEventListener("focusout", () => point(null));
  frame.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey) return;
    if (event.key === "Enter") onPick?.(current, event);
    else if (HEADINGS[event.key])
      focus(nextTowards(drawing.lands, drawing.lands[current], HEADINGS[event.key]));
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  /** @param {Holdings & Marks & { modifiers?: ByTerritory<string>, capitals?: Capitals, names?: string[], weather?: Sky }} board */
  function draw({
    owners,
    armies,
    selected,
    target,
    options,
    marked,
    labels,
    arrows,
    modifiers,
    capitals,
    names,
    weather,
  }) {
    const weathered = { ...map, ...weather };
    /** @type {Record<string, Set<unknown>>} */
    const withRole = {
      option: new Set(options),
      marked: new Set(marked),
      target: new Set([target]),
      selected: new Set([selected]),
    };
    const choosing = selected != null && withRole.option.size > 0;
    shown.forEach((was, t) => {
      const look = {
        seat: owners[t] ?? (armies[t] > 0 ? null : undefined),
        armies: armies[t] ?? 0,
        roles: Object.keys(ROLES).filter((role) => withRole[role].has(t)),
        label: String(labels?.[t] ?? ""),
        modifier: String(modifiers?.[t] ?? ""),
        weather: weatherOf(weathered, t),
        capital: capitals?.[t],
      };
      const description = describe(map.territories[t].name, look, names ?? []);
      const dim = choosing && !look.roles.length;
      if (dim !== was.dim) ground.dim(t, dim);
      if (look.seat !== was.seat) ground.own(t, look.seat);
      const signs = `${look.capital} ${look.weather.portal}`;
      if (description !== was.description) ground.freeze(t, look.weather.frozen);
      if (description !== was.description || look.seat !== was.seat || signs !== was.signs)
        pieces.show(t, { ...look, description });
      const role = look.roles.findLast((each) => each !== "option" || choosing);
      if (role !== was.role) {
        was.outline?.remove();
        was.outline = svg("path", { class: `board-outline ${role}`, d: drawing.lands[t].path });
        if (role) outlines[role === "option" ? "prepend" : "append"](was.outline);
      }
      Object.assign(was, { seat: look.seat, signs, description, dim, role });
    });
    pieces.arrows(arrows ?? []);
  }

  function flash(/** @type {Territory} */ t) {
    if (!drawing.lands[t]) return;
    shown[t].flash?.remove();
    const glow = svg("path", { class: "board-flash", d: drawing.lands[t].path });
    shown[t].flash = glow;
    flashes.append(glow);
    setTimeout(() => glow.remove(), 600);
  }

  container.replaceChildren(root);
  draw({ owners: [], armies: [] });
  view.resize();
  return {
    draw,
    flash,
    reveal,
    focus,
    zoom: view.zoom,
    fit: view.fit,
    follow: (/** @type {Territory[]} */ lands) => view.follow(lands.map((t) => drawing.lands[t])),
    destroy() {
      view.destroy();
      root.remove();
    },
  };
}
