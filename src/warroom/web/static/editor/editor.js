// The real board: tap in the position on the table, then ask for a plan or a guard.

import { fill, h } from "../dom.js";
import { get } from "../play/api.js";
import { createBoard } from "../board/board.js";
import { asker } from "./ask.js";
import { painter } from "./paint.js";
import { Draft } from "./draft.js";
import { tableCard } from "./settings.js";

const MODES = { position: "Position", plan: "Plan", guard: "Guard" };
const MODE_KEYS = { e: "position", p: "plan", g: "guard" };

export async function showEditor(root, fromId) {
  document.title = "Warroom: the real board";
  const draft = new Draft();
  const [choices, trouble] = await Promise.all([get("editor/choices"), draft.restore()]);
  const field = h("div", { class: "editor-board" });
  const message = h("p", { class: "editor-message", role: "alert", onclick: () => say("") });
  let board = null, mapShown = null, modeShown = null;

  function say(text, { fine = false } = {}) {
    message.textContent = text;
    message.classList.toggle("fine", fine);
  }

  async function attempt(action) {
    try {
      await action();
    } catch (error) {
      say(error.message);
    }
  }

  const shared = { draft, choices, say, attempt, redraw, reveal: (t) => board?.reveal(t) };
  const paint = painter(shared), table = tableCard(shared), ask = asker(shared);
  const mode = () => (Object.hasOwn(MODES, draft.ask.mode) ? draft.ask.mode : "position");
  const pane = () => (mode() === "position" ? paint : ask);
  const tabs = Object.entries(MODES).map(([mode, name]) => h("button", { "data-mode": mode, onclick: () => draft.asking({ mode }) }, name));
  const undo = h("button", { "aria-label": "Undo", title: "Undo", onclick: () => attempt(() => draft.undo()) }, "↶");
  const redo = h("button", { "aria-label": "Redo", title: "Redo", onclick: () => attempt(() => draft.redo()) }, "↷");
  const editing = h("div", { class: "stack" }, paint.node, table.node);
  const side = h("div", { class: "side" }, h("div", { class: "editor-top" }, h("div", { class: "editor-tabs", role: "group", "aria-label": "Step" }, tabs), undo, redo), editing, ask.node);

  async function layBoard(map) {
    mapShown = map;
    board?.destroy();
    board = null;
    const holder = h("div", { class: "editor-board" });
    fill(field, holder);
    const made = await createBoard(holder, map, { onPick: (t) => { say(""); pane().pick(t); } });
    if (mapShown !== map) return made.destroy();
    board = made;
    redraw();
  }

  function redraw() {
    const { position: { owners, armies }, setting } = draft;
    if (setting.map !== mapShown) attempt(() => layBoard(setting.map));
    if (modeShown !== mode()) side.scrollTop = 0;
    modeShown = mode();
    tabs.forEach((tab) => tab.setAttribute("aria-pressed", tab.dataset.mode === mode()));
    undo.disabled = !draft.past.length;
    redo.disabled = !draft.future.length;
    editing.hidden = pane() !== paint;
    ask.node.hidden = pane() !== ask;
    pane().draw();
    if (pane() === paint) table.draw();
    const modifiers = [...armies.keys()].map((t) => [t, armies[t] ? draft.modifiersOf(t).join(",") : ""]).filter(([, text]) => text);
    const looks = draft.looks(), names = [];
    looks.forEach((look, seat) => { names[look] = draft.nameOf(seat); });
    board?.draw({ owners: owners.map((seat) => looks[seat] ?? null), armies, names, modifiers: Object.fromEntries(modifiers), ...pane().overlay() });
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.altKey || target.matches("input")) return;
    if (event.ctrlKey || event.metaKey) {
      if (!["z", "y"].includes(key.toLowerCase())) return;
      (event.shiftKey || key === "y" ? redo : undo).click();
    } else if (target.matches("select")) return;
    else if (Object.hasOwn(MODE_KEYS, key)) draft.asking({ mode: MODE_KEYS[key] });
    else if (key === "b") board?.focus(pane().overlay().selected ?? undefined);
    else if (!pane().press(key)) return;
    event.preventDefault();
  }

  /** The keys act on the territory that the arrows have reached. */
  function followArrows({ target }) {
    if (pane() !== paint || !target.matches("[data-territory]:focus-visible")) return;
    paint.select(draft.setting.map.territories.findIndex(({ name }) => name === target.dataset.territory));
  }

  const screen = h("div", { class: "table editor" }, h("div", { class: "field" }, field, message), side);
  document.addEventListener("keydown", onKey);
  field.addEventListener("focusin", followArrows);
  screen.addEventListener("dragover", (event) => event.preventDefault());
  screen.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    table.open(event.dataTransfer.files[0]);
  });
  fill(root, screen);
  draft.onChange = () => { say(""); redraw(); };
  draft.onTrouble = say;
  redraw();
  say(trouble);
  if (!fromId) return;
  await attempt(async () => {
    await draft.replace(await get(`games/${encodeURIComponent(fromId)}/position`));
    // So that a reload keeps the changes made from here on.
    history.replaceState(null, "", "/play?edit");
  });
}
