// The board. It draws what it is handed and says what was picked; it knows no rules.
//
// Its geometry is a chart, from world.json for the classic map and from layout.js otherwise:
//   width, height, spacing (the least distance between counters), credit?
//   lands: [{x, y, path, side?}]             by territory; its name may prefer the `side` "above"
//   continents: [{x, y, path?}]              the point is for its label
//   routes: [{ends, path, ports}]            also `head` if one-way, and `bridge` if shore to shore
//   wraps: [{west, east, y}]                 borders that leave by one edge and return by the other
//   frontiers?                               the path where continents meet on land

import { h, svg } from "../dom.js";
import { createGround } from "./ground.js";
import { layOut } from "./layout.js";
import { createPieces } from "./pieces.js";
import { distance } from "./spread.js";
import { clamp, createView } from "./view.js";

export { colour, swatch } from "./owners.js";

const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ROLES = { option: "can be picked", marked: "marked", target: "target", selected: "selected" };
const NEAR_MISS = 24; // Pixels from a counter within which a tap on the sea still picks it.

async function chartOf(map) {
  if (!map.classic) return layOut(map);
  const response = await fetch(new URL("world.json", import.meta.url));
  if (!response.ok) throw new Error("The world map could not be loaded. Reload the page.");
  return response.json();
}

/** The number whose cost is least, or null if every cost is infinite. */
function cheapest(costs) {
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : null;
}

function nextTowards(lands, from, [dx, dy]) {
  return cheapest(lands.map(({ x, y }) => {
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    const aside = Math.abs((x - from.x) * dy - (y - from.y) * dx);
    return ahead > aside / 3 ? ahead + 2 * aside : Infinity;
  }));
}

function describe(name, { seat, armies, roles, label, modifier }, players) {
  const owner = seat === null ? "neutral" : players[seat] ?? `Player ${seat + 1}`;
  const held = seat === undefined ? ["unclaimed"] : [owner, `${armies} ${armies === 1 ? "army" : "armies"}`];
  return `${name}: ${[...held, modifier, label, ...roles.map((role) => ROLES[role])].filter(Boolean).join(", ")}`;
}

function zoomButtons(view) {
  const button = (label, d, onclick) => h("button", { "aria-label": label, title: label, onclick },
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d })));
  return [
    button("Zoom in", "M3,8H13M8,3V13", () => view.zoom(1.5)),
    button("Zoom out", "M3,8H13", () => view.zoom(1 / 1.5)),
    button("Show the whole map", "M2,6V2H6M10,2H14V6M14,10V14H10M6,14H2V10", () => view.fit()),
  ];
}

/** Fills `container` with a board for `map`. `onPick(t, event)` hears of a click, a tap or Enter. */
export async function createBoard(container, map, { onPick } = {}) {
  const chart = await chartOf(map);
  const [ground, pieces] = [createGround(map, chart), createPieces(map, chart)];
  const [outlines, hover, flashes] = [svg("g"), svg("path", { class: "board-outline hover" }), svg("g")];
  const sheets = [ground.sea, ground.land, [hover, outlines, flashes]].map((nodes) => svg("g", {}, nodes));
  const top = svg("g", {}, pieces.nodes);
  const frame = h("div", { class: "board-frame" },
    svg("svg", { "aria-hidden": "true" }, sheets[0]),
    svg("svg", { "aria-hidden": "true" }, sheets[1]),
    svg("svg", { role: "group", "aria-label": `Map: ${map.name}. Arrow keys move between territories, and Enter picks.` },
      sheets[2], top));
  const shown = chart.lands.map(() => ({}));
  let [current, pointed, lastScale] = [0, null, null];

  const view = createView(frame, chart, ({ x, y, scale, least, most }) => {
    const room = scale * chart.spacing;
    const size = Math.min(room / 40, clamp(room / 68, 0.84, 1.25));
    sheets.forEach((sheet) => sheet.setAttribute("transform", `translate(${x},${y}) scale(${scale})`));
    top.setAttribute("transform", `translate(${x},${y}) scale(${size})`);
    buttons.forEach((button, at) => { button.disabled = at ? scale <= least : scale >= most; });
    if (scale === lastScale) return;
    lastScale = scale;
    root.classList.toggle("far", size < 0.7);
    sheets.forEach((sheet) => sheet.style.setProperty("--unit", `${size / scale}px`));
    ground.resize(size / scale);
    pieces.stretch(scale / size);
  });
  const buttons = zoomButtons(view);
  const root = h("div", { class: map.classic ? "board" : "board invented" }, frame, h("div", { class: "board-zoom" }, buttons),
    chart.credit ? h("small", { class: "board-credit" }, chart.credit) : null);

  function landAt(event) {
    const land = event.target.closest("[data-land]");
    if (land) return Number(land.dataset.land);
    const spot = view.point(event);
    return cheapest(chart.lands.map((other) => distance(spot, other) * spot.scale).map((far) => (far < NEAR_MISS ? far : Infinity)));
  }

  function point(t) {
    if (t === pointed) return;
    if (pointed !== null) pieces.point(pointed, false);
    if (t !== null) pieces.point(t, true);
    hover.setAttribute("d", chart.lands[t]?.path ?? "");
    if (!map.classic) ground.trace(t);
    pointed = t;
  }

  function makeCurrent(t) {
    pieces.counters[current].setAttribute("tabindex", -1);
    pieces.counters[current = t].setAttribute("tabindex", 0);
  }

  const reveal = (t) => chart.lands[t] && view.reveal(chart.lands[t]);

  function focus(t) {
    if (chart.lands[t]) makeCurrent(t);
    pieces.counters[current].focus({ preventScroll: true });
    reveal(current);
  }

  frame.addEventListener("click", (event) => {
    const t = landAt(event);
    if (t === null) return;
    makeCurrent(t);
    onPick?.(t, event);
  });
  frame.addEventListener("pointerover", (event) => {
    const land = event.pointerType !== "touch" && event.target.closest("[data-land]");
    point(land ? Number(land.dataset.land) : null);
  });
  frame.addEventListener("pointerleave", () => point(null));
  // On the frame, because a focus listener would make an SVG element a tab stop itself.
  frame.addEventListener("focusin", ({ target }) => {
    if (!target.dataset.land) return;
    makeCurrent(Number(target.dataset.land));
    if (!target.matches(":focus-visible")) return;
    point(current);
    reveal(current);
  });
  frame.addEventListener("focusout", () => point(null));
  frame.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey) return;
    if (event.key === "Enter") onPick?.(current, event);
    else if (HEADINGS[event.key]) focus(nextTowards(chart.lands, chart.lands[current], HEADINGS[event.key]));
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  function draw({ owners, armies, selected, target, options, marked, labels, arrows, modifiers, names }) {
    const having = { option: new Set(options), marked: new Set(marked), target: new Set([target]), selected: new Set([selected]) };
    const choosing = selected != null && having.option.size > 0;
    shown.forEach((was, t) => {
      const look = {
        seat: owners[t] ?? (armies[t] > 0 ? null : undefined),
        armies: armies[t] ?? 0,
        roles: Object.keys(ROLES).filter((role) => having[role].has(t)),
        label: String(labels?.[t] ?? ""),
        modifier: String(modifiers?.[t] ?? ""),
      };
      const description = describe(map.territories[t].name, look, names ?? []);
      const dim = choosing && !look.roles.length;
      if (dim !== was.dim) ground.dim(t, dim);
      if (look.seat !== was.seat) ground.own(t, look.seat);
      if (description !== was.description || look.seat !== was.seat) pieces.show(t, { ...look, description });
      const role = look.roles.findLast((each) => each !== "option" || choosing);
      if (role !== was.role) {
        was.outline?.remove();
        was.outline = role && svg("path", { class: `board-outline ${role}`, d: chart.lands[t].path });
        if (role) outlines[role === "option" ? "prepend" : "append"](was.outline);
      }
      Object.assign(was, { seat: look.seat, description, dim, role });
    });
    pieces.arrows(arrows ?? []);
  }

  function flash(t) {
    if (!chart.lands[t]) return;
    shown[t].flash?.remove();
    const glow = shown[t].flash = svg("path", { class: "board-flash", d: chart.lands[t].path });
    flashes.append(glow);
    setTimeout(() => glow.remove(), 600);
  }

  container.replaceChildren(root);
  draw({ owners: [], armies: [] });
  view.resize();
  return {
    draw, flash, reveal, focus, zoom: view.zoom, fit: view.fit,
    destroy() {
      view.destroy();
      root.remove();
    },
  };
}
