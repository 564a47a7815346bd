// The real board: tap in the position on the table, then ask for a plan, a guard or the best turn.

import { fill, h, messageOf, set, targetOf } from "../dom.js";
import { get, post } from "../play/api.js";
import { createBoard } from "../board/board.js";
import { questionPane } from "./ask.js";
import { linkedPosition } from "./link.js";
import { paintPane } from "./paint.js";
import { playCard } from "./playing.js";
import { Draft } from "./draft.js";
import { settingsCard } from "./settings.js";

const MODES = { position: "Position", plan: "Plan", guard: "Guard", best: "Best turn" };
/** @type {Record<string, string>} */
const MODE_KEYS = { e: "position", p: "plan", g: "guard", t: "best" };

/** The `address` may name a game to study, as `from=ID`, and with it an earlier moment, as `moves=N` or `turn=N`.
 *  @param {Element} root @param {URLSearchParams} address @param {AbortSignal} signal Tells that another screen has taken over. */
export async function showEditor(root, address, signal) {
  document.title = "Warroom: the real board";
  const draft = new Draft();
  const [choices, trouble] = await Promise.all([get("editor/choices"), draft.restore()]);
  const field = h("div", { class: "editor-board" });
  const message = h("p", { class: "editor-message", role: "alert", onclick: () => say("") });
  let modeShown = "",
    board = /** @type {Board?} */ (null),
    mapShown = /** @type {GameMap?} */ (null);

  /** @param {string} text */
  function say(text, { fine = false } = {}) {
    message.textContent = text;
    message.classList.toggle("fine", fine);
  }

  async function attempt(/** @type {() => unknown} */ action) {
    try {
      await action();
    } catch (error) {
      say(messageOf(error));
    }
  }

  const shared = {
    draft,
    choices,
    say,
    attempt,
    redraw,
    reveal: (/** @type {Territory} */ t) => board?.reveal(t),
  };
  const paint = paintPane(shared),
    settings = settingsCard(shared),
    ask = questionPane(shared),
    play = playCard(shared);
  const mode = () => (Object.hasOwn(MODES, draft.ask.mode) ? draft.ask.mode : "position");
  const pane = () => (mode() === "position" ? paint : ask);
  const tabs = Object.entries(MODES).map(([mode, name]) =>
    h("button", { "data-mode": mode, onclick: () => draft.changeQuestion({ mode }) }, name),
  );
  const undo = h(
    "button",
    { "aria-label": "Undo", title: "Undo", onclick: () => attempt(() => draft.undo()) },
    "↶",
  );
  const redo = h(
    "button",
    { "aria-label": "Redo", title: "Redo", onclick: () => attempt(() => draft.redo()) },
    "↷",
  );
  const editing = h("div", { class: "stack" }, paint.node, settings.node);
  const side = h(
    "div",
    { class: "side" },
    h(
      "div",
      { class: "editor-top" },
      h("div", { class: "editor-tabs", role: "group", "aria-label": "Step" }, tabs),
      undo,
      redo,
    ),
    editing,
    ask.node,
    play.node,
  );

  async function showMap(/** @type {GameMap} */ map) {
    mapShown = map;
    board?.destroy();
    board = null;
    const holder = h("div", { class: "editor-board" });
    fill(field, holder);
    const onPick = (/** @type {Territory} */ t) => {
      const frozen = draft.weather.blizzards.includes(t) && !(pane() === paint && paint.thaws());
      say(frozen ? `${map.territories[t].name} is frozen: nobody can hold or cross it.` : "");
      if (!frozen) pane().pick(t);
    };
    const made = await createBoard(holder, map, { onPick });
    if (mapShown !== map) return made.destroy();
    board = made;
    redraw();
    bringIntoView();
  }

  /** A phone shows only part of the map, so it moves to the one territory that differs from `before`, or else to all the armies.
   *  Where they do not all fit, the player's own and the largest come last and so stay. @param {Position} [before] */
  function bringIntoView(before) {
    const { owners, armies } = draft.position,
      all = [...armies.keys()];
    const changed = before
      ? all.filter((t) => owners[t] !== before.owners[t] || armies[t] !== before.armies[t])
      : all;
    const shown = changed.length === 1 ? changed : all.filter((t) => armies[t] && changed.length);
    const own = (/** @type {Territory} */ t) => Number(owners[t] === draft.ask.player);
    for (const t of shown.sort((a, b) => own(a) - own(b) || armies[a] - armies[b]))
      board?.reveal(t);
  }

  const followOtherTab = () =>
    attempt(async () => {
      if (await draft.follow())
        say("The board was changed in another tab. Undo (↶) takes that back.", { fine: true });
    });

  /** The link leaves the address, so that a reload keeps the changes made from here on. */
  const openLink = () =>
    attempt(async () => {
      const linked = await linkedPosition().finally(() =>
        history.replaceState(null, "", location.search),
      );
      if (!linked) return;
      await post("editor/check", linked);
      say(await draft.open(linked, "the shared board"), { fine: true });
    });

  function redraw() {
    const {
      position: { owners, armies },
      setting,
    } = draft;
    if (setting.map !== mapShown) attempt(() => showMap(setting.map));
    if (modeShown !== mode()) side.scrollTop = 0;
    modeShown = mode();
    tabs.forEach((tab) => set(tab, { "aria-pressed": tab.dataset.mode === mode() }));
    undo.disabled = !draft.past.length;
    redo.disabled = !draft.future.length;
    editing.hidden = pane() !== paint;
    ask.node.hidden = pane() !== ask;
    pane().draw();
    play.draw();
    if (pane() === paint) {
      ask.leave();
      settings.draw();
    }
    const modifiers = [...armies.keys()]
      .map((t) => [t, armies[t] ? draft.modifiersOf(t).join(", ") : ""])
      .filter(([, text]) => text);
    const colours = draft.colours(),
      names = /** @type {string[]} */ ([]);
    colours.forEach((look, seat) => {
      names[look] = draft.nameOf(seat);
    });
    const capitals = Object.fromEntries(
      Object.entries((setting.has.capitals && draft.position.capitals) || {}).map(([t, seat]) => [
        t,
        seat === null ? null : colours[seat],
      ]),
    );
    board?.draw({
      capitals,
      weather: draft.weather,
      owners: owners.map((seat) => (seat === null ? null : colours[seat])),
      armies,
      names,
      modifiers: Object.fromEntries(modifiers),
      ...pane().overlay(),
    });
  }

  function onKey(/** @type {KeyboardEvent} */ event) {
    const { key } = event,
      target = targetOf(event);
    if (event.altKey || target.matches("input")) return;
    if (event.ctrlKey || event.metaKey) {
      if (!["z", "y"].includes(key.toLowerCase())) return;
      (event.shiftKey || key === "y" ? redo : undo).click();
    } else if (target.matches("select")) return;
    else if (Object.hasOwn(MODE_KEYS, key)) draft.changeQuestion({ mode: MODE_KEYS[key] });
    else if (key === "b") board?.focus(pane().overlay().selected);
    else if (!pane().press(key)) return;
    event.preventDefault();
  }

  /** Selects the territory that the arrow keys have reached, so that other keys act on it. @param {Event} event */
  function followArrows(event) {
    const target = targetOf(event);
    if (pane() !== paint || !target.matches("[data-territory]:focus-visible")) return;
    paint.select(
      draft.setting.map.territories.findIndex(({ name }) => name === target.dataset.territory),
    );
  }

  const screen = h(
    "div",
    { class: "table editor" },
    h("div", { class: "field" }, field, message),
    side,
  );
  document.addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => {
    ask.leave();
    board?.destroy();
  });
  field.addEventListener("focusin", followArrows);
  screen.addEventListener("dragover", (event) => event.preventDefault());
  screen.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    settings.open(event.dataTransfer.files[0]);
  });
  fill(root, screen);
  draft.onChange = () => {
    say("");
    redraw();
  };
  draft.onJump = bringIntoView;
  draft.onTrouble = say;
  for (const event of ["storage", "pageshow", "focus"])
    window.addEventListener(event, followOtherTab, { signal });
  window.addEventListener("hashchange", openLink, { signal });
  redraw();
  say(trouble);
  const game = address.get("from"),
    moment = ["moves", "turn"].find((key) => address.get(key));
  if (!game) return openLink();
  await attempt(async () => {
    const when = moment ? `/${moment}/${encodeURIComponent(address.get(moment) ?? "")}` : "";
    say(
      await draft.open(
        await get(`games/${encodeURIComponent(game)}/position${when}`),
        "the game’s position",
      ),
      { fine: true },
    );
    // The game leaves the address, so that a reload keeps the changes made from here on.
    history.replaceState(null, "", "?edit");
  });
}
