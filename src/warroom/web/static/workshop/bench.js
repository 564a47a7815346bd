// The screen on which a map is made: the tools, the sheet and the panel beside it.

import { tint } from "../board/continents.js";
import { fill, h, messageOf, refillFor, svg, targetOf } from "../dom.js";
import { Panel } from "./panel.js";
import { Pen } from "./pen.js";
import { TOOLS, WAYS } from "./tools.js";
import { SheetView } from "./view.js";

const [SELECT, DRAW] = TOOLS;
const CORNERS_HINT = "Tap the next corner, and press Finish after the last.";

const icon = (/** @type {string} */ d) =>
  svg("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d }));

/** @param {string} label @param {string} d @param {() => void} onclick */
const iconButton = (label, d, onclick) =>
  h("button", { "aria-label": label, title: label, onclick }, icon(d));

export class Bench {
  /** The land whose card is open. @type {number?} */
  chosen = null;
  /** The continent that Paint adds to, or null for a new one. @type {number?} */
  brush = null;
  ways = "both";
  /** The lands that the tool has so far. @type {number[]} */
  #picked = [];
  /** Those of the problem that was last asked about. @type {number[]} */
  #pointedOut = [];
  #status = h("p", { role: "status" });
  #spoken = h("p", { class: "unseen", "aria-live": "polite" });
  #options = h("div", { class: "row" });
  #toolButtons = TOOLS.map((tool) =>
    h(
      "button",
      { title: `${tool.name} (${tool.key.toUpperCase()})`, onclick: () => this.take(tool) },
      [icon(tool.icon), tool.name],
    ),
  );
  #undo = iconButton("Undo", "M7,4L3,8L7,12M3,8H12a4,4 0 0 1 0,8H9", () => this.#step("undo"));
  #redo = iconButton("Redo", "M13,4L17,8L13,12M17,8H8a4,4 0 0 0 0,8H11", () => this.#step("redo"));

  /** @param {Work} work @param {SetupOptions} options @param {AbortSignal} left */
  constructor(work, options, left) {
    this.work = work;
    this.tool = work.sheet.lands.length ? SELECT : DRAW;
    this.view = new SheetView(work);
    /** @type {Pen} */
    this.pen = new Pen(this, this.view);
    /** @type {Panel} */
    this.panel = new Panel(this, options);
    this.view.node.append(h("div", { class: "steps" }, this.#undo, this.#redo));
    const field = h(
      "div",
      { class: "field" },
      h("div", { class: "tools", role: "group", "aria-label": "Tools" }, this.#toolButtons),
      h("div", { class: "status" }, this.#status, this.#options, this.#spoken),
      this.view.node,
    );
    this.node = h("div", { class: "table workshop" }, field, this.panel.node);
    work.addEventListener("change", () => this.#draw());
    addEventListener("keydown", (event) => this.#key(event), { signal: left });
    left.addEventListener("abort", () => this.view.viewport.destroy());
    this.#draw();
    this.take(this.tool);
  }

  #draw() {
    const { sheet, screen, past, future } = this.work;
    const isThere = (/** @type {number?} */ id) => sheet.lands.some((land) => land.id === id);
    if (!isThere(this.chosen)) this.chosen = null;
    if (!screen.continents.some(({ id }) => id === this.brush)) this.brush = null;
    this.#picked = this.#picked.filter(isThere);
    this.#pointedOut = [];
    this.#undo.disabled = !past.length;
    this.#redo.disabled = !future.length;
    document.title = `Warroom: ${sheet.name}`;
    this.view.draw(this.work);
    this.#drawChoices();
  }

  #drawChoices() {
    const faults = this.work.screen.problems.filter(({ can_connect }) => can_connect);
    const chosen = this.#picked.length || this.chosen === null ? this.#picked : [this.chosen];
    const faulty = faults.flatMap(({ lands }) => lands);
    this.view.mark({ faulty, pointed: this.#pointedOut, chosen });
    this.#drawOptions();
    this.panel.draw();
  }

  /** What goes with the tool in hand. @returns {[content: unknown, Child]} */
  #toolOptions() {
    const { pen, tool, brush, ways } = this;
    /** @param {string} text @param {() => void} onclick @param {Attributes} more */
    const button = (text, onclick, more = {}) =>
      h("button", { "data-key": text, onclick, ...more }, text);
    if (pen.corners.length)
      return [
        "corners",
        [button("Finish", () => pen.finish()), button("Cancel", () => pen.cancel())],
      ];
    if (tool.name === "Border") {
      const choose = (/** @type {string} */ key) => () => {
        this.ways = key;
        this.#drawOptions();
      };
      const buttons = Object.entries(WAYS).map(([key, text]) =>
        button(text, choose(key), { "aria-pressed": key === ways }),
      );
      return [ways, buttons];
    }
    if (tool.name !== "Paint") return [null, null];
    const continent = this.work.screen.continents.find(({ id }) => id === brush);
    const chip =
      continent && h("span", { class: "chip", style: tint(continent.id) }, continent.name);
    const fresh = button("New", () => this.paintWith(null), {
      "aria-label": "New continent",
      "aria-pressed": !continent,
    });
    return [
      ["paint", continent?.name],
      [chip, fresh],
    ];
  }

  #drawOptions() {
    refillFor(this.#options, ...this.#toolOptions());
  }

  /** With no `text`, it tells what to do next. @param {string} [text] */
  showStatus(text, isFault = false) {
    const next = this.#picked.length ? this.tool.next : null;
    fill(this.#status, text ?? (this.pen.corners.length ? CORNERS_HINT : (next ?? this.tool.hint)));
    this.#status.className = isFault ? "error" : "";
    this.#drawOptions();
  }

  complain = (/** @type {unknown} */ fault) => this.showStatus(messageOf(fault), true);

  /** Tells only a screen reader. @param {string} text */
  announce(text) {
    if (this.#spoken.textContent !== text) fill(this.#spoken, text);
  }

  /** @param {WorkshopTool} tool */
  take(tool) {
    this.tool = tool;
    this.#toolButtons.forEach((button, at) => {
      button.ariaPressed = String(TOOLS[at] === tool);
    });
    this.view.frame.classList.toggle("in-hand", tool !== SELECT);
    if (tool.lands) this.chosen = null;
    this.unpick();
    this.pen.cancel();
  }

  /** It waits its turn, so that strokes made before it keep their continent.
   *  @param {number?} continent */
  paintWith(continent) {
    this.take(TOOLS.find(({ name }) => name === "Paint") ?? SELECT);
    this.work.inTurn(async () => {
      this.brush = continent;
      this.#drawChoices();
    });
  }

  /** @param {number?} id */
  choose(id) {
    this.chosen = id;
    this.#drawChoices();
    this.panel.showLand();
  }

  /** @param {number[]} ids */
  pointOut(ids) {
    this.#pointedOut = ids;
    const first = this.work.sheet.lands.find(({ id }) => id === ids[0]);
    if (first) this.view.reveal(first);
    this.#drawChoices();
  }

  /** A tap on a land or on the water. @param {SheetLand} [land] */
  pick(land) {
    if (!this.tool.lands) return this.choose(land?.id ?? null);
    if (!land || this.#picked.includes(land.id)) this.unpick();
    else this.#picked.push(land.id);
    return this.usePicked();
  }

  /** A drag passes over this spot. @param {Spot} spot */
  sweep(spot) {
    const land = this.tool.lands && this.view.landAt(spot);
    if (!land || this.#picked.includes(land.id)) return;
    // A border has two ends, whatever lies between them.
    this.#picked = [...this.#picked.slice(0, this.tool.name === "Border" ? 1 : undefined), land.id];
    this.#drawChoices();
  }

  unpick() {
    this.#picked = [];
    this.#drawChoices();
  }

  usePicked() {
    const { lands, least = 1 } = this.tool;
    const picked = this.#picked;
    if (lands && picked.length >= least) {
      this.#picked = [];
      this.edit(() => lands(picked, this));
    } else {
      this.#drawChoices();
      this.showStatus();
    }
  }

  /** Resolves when the change has been made or refused. @param {Change | (() => Change)} change */
  edit(change) {
    const hear = (/** @type {Edited} */ answer) => {
      if ("detail" in answer) return this.showStatus(answer.detail, true);
      if (!this.tool.lands) this.chosen = answer.land ?? this.chosen;
      this.brush = answer.continent ?? this.brush;
      return this.showStatus(answer.said);
    };
    return this.work
      .edit(typeof change === "function" ? change : () => change, hear)
      .catch(this.complain)
      .then(() => this.#drawChoices());
  }

  /** While corners are being tapped, undoing takes back the last. @param {"undo" | "redo"} way */
  #step(way) {
    if (way === "undo" && this.pen.corners.length) return this.pen.dropCorner();
    return this.work[way]().then(() => this.showStatus(), this.complain);
  }

  #key(/** @type {KeyboardEvent} */ event) {
    if (targetOf(event).matches("input, select") || event.altKey) return;
    const key = event.key.toLowerCase();
    const tool = TOOLS.find((one) => one.key === key);
    if (event.ctrlKey || event.metaKey) {
      if (key === "z" || key === "y") this.#step(key === "y" || event.shiftKey ? "redo" : "undo");
      else return;
    } else if (tool || key === "escape") this.take(tool ?? this.tool);
    else if (key === "delete" && this.chosen !== null)
      this.edit({ kind: "erase", lands: [this.chosen] });
    else return;
    event.preventDefault();
  }
}
