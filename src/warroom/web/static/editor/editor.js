// The real board: tap in the position on the table, then ask for a plan, a guard or the best turn.

import { createBoard } from "../board/board.js";
import { useColours } from "../board/owners.js";
import { fill, h, messageOf, set, targetOf } from "../dom.js";
import { get, post } from "../play/api.js";
import { QuestionPane } from "./ask.js";
import { Draft, emptyPosition } from "./draft.js";
import { openFile } from "./files.js";
import { backButton, followCard, mainButtons } from "./following.js";
import { linkedPosition } from "./link.js";
import { PaintPane } from "./paint.js";
import { playCard } from "./playing.js";
import { RoundPane } from "./round.js";
import { settingsCard } from "./settings.js";

const MODES = { position: "Position", plan: "Plan", guard: "Guard", best: "Best turn" };
/** @type {Record<string, string>} */
const MODE_KEYS = { e: "position", p: "plan", g: "guard", t: "best" };

function pictureOf(/** @type {Draft} */ draft) {
  const { players, owners, armies, fog, capitals } = draft.position;
  return {
    owners,
    armies,
    fog,
    modifiers: armies.map((count, t) => (count ? draft.modifiersOf(t).join(", ") : "")),
    capitals: draft.setting.has.capitals ? capitals : {},
    weather: draft.weather,
    names: players.map((_, seat) => draft.nameOf(seat)),
  };
}

class RealBoard {
  #board = /** @type {Board?} */ (null);
  #mapShown = /** @type {GameMap?} */ (null);
  #coloursShown = "";
  #modeShown = "";
  #field = h("div", { class: "editor-board" });
  #message = h("p", { class: "editor-message", role: "alert", onclick: () => this.say("") });
  #tabs = Object.entries(MODES).map(([mode, name]) =>
    h("button", { "data-mode": mode, onclick: () => this.draft.changeQuestion({ mode }) }, name),
  );
  #undo = this.#stepButton("Undo", "↶", () => this.draft.undo());
  #redo = this.#stepButton("Redo", "↷", () => this.draft.redo());

  /** @param {Draft} draft @param {EditorChoices} choices */
  constructor(draft, choices) {
    this.draft = draft;
    this.choices = choices;
    this.paint = new PaintPane(this);
    this.settings = settingsCard(this);
    this.ask = new QuestionPane(this);
    this.play = playCard(this);
    this.round = new RoundPane(this);
    this.follow = followCard(this);
    this.main = mainButtons(this, { enter: () => this.round.begin(), follow: this.follow.begin });
    this.back = backButton(this);
    const sheet = [this.main.node, this.paint.node, this.settings.node];
    this.editing = h("div", { class: "stack" }, sheet);
    const tabs = h(
      "div",
      { class: "editor-tabs", role: "group", "aria-label": "Step" },
      this.#tabs,
    );
    const top = h("div", { class: "editor-top" }, tabs, this.#undo, this.#redo);
    const panes = [this.round.node, this.follow.node, this.editing, this.ask.node, this.play.node];
    this.side = h("div", { class: "side" }, top, this.back, panes);
    const field = h("div", { class: "field" }, this.#field, this.#message);
    this.node = h("div", { class: "table editor" }, field, this.side);
  }

  /** @param {string} label @param {string} sign @param {() => unknown} step @returns {HTMLButtonElement} */
  #stepButton(label, sign, step) {
    return h(
      "button",
      { "aria-label": label, title: label, onclick: () => this.attempt(step) },
      sign,
    );
  }

  say = (/** @type {string} */ text, { fine = false } = {}) => {
    this.#message.textContent = text;
    this.#message.classList.toggle("fine", fine);
  };

  attempt = async (/** @type {() => unknown} */ action) => {
    try {
      await action();
    } catch (error) {
      this.say(messageOf(error));
    }
  };

  reveal = (/** @type {Territory} */ t) => {
    this.#board?.reveal(t);
  };

  get #mode() {
    return Object.hasOwn(MODES, this.draft.ask.mode) ? this.draft.ask.mode : "position";
  }

  get #painting() {
    return this.#mode === "position";
  }

  get #pane() {
    if (!this.#painting) return this.ask;
    return this.round.active ? this.round : this.paint;
  }

  #pick(/** @type {Territory} */ t) {
    const { weather, setting } = this.draft;
    const frozen =
      weather.blizzards.includes(t) && !(this.#pane === this.paint && this.paint.thaws);
    this.say(
      frozen ? `${setting.map.territories[t].name} is frozen: nobody can hold or cross it.` : "",
    );
    if (!frozen) this.#pane.pick(t);
  }

  #showMap(/** @type {GameMap} */ map) {
    this.#mapShown = map;
    this.#board?.destroy();
    const holder = h("div", { class: "editor-board" });
    fill(this.#field, holder);
    this.#board = createBoard(holder, map, { onPick: (t) => this.#pick(t) });
    this.redraw();
    this.#bringIntoView();
  }

  /** A phone shows only part of the map, so it moves to the one territory that differs from `before`, or else to all the armies.
   *  Where they do not all fit, the player's own and the largest come last and so stay. @param {Position} [before] */
  #bringIntoView(before) {
    const { owners, armies } = this.draft.position;
    const all = [...armies.keys()];
    const changed = before
      ? all.filter((t) => owners[t] !== before.owners[t] || armies[t] !== before.armies[t])
      : all;
    const shown = changed.length === 1 ? changed : all.filter((t) => armies[t] && changed.length);
    const own = (/** @type {Territory} */ t) => Number(owners[t] === this.draft.ask.player);
    for (const t of shown.sort((a, b) => own(a) - own(b) || armies[a] - armies[b])) this.reveal(t);
  }

  #showPanes() {
    const following = this.#painting && this.follow.isOpen();
    const entering = this.#pane === this.round;
    this.follow.node.hidden = !following;
    this.round.node.hidden = !entering;
    this.editing.hidden = !this.#painting || following || entering;
    this.ask.node.hidden = this.#painting;
    this.play.node.hidden = this.back.hidden = following || entering;
    const shown = `${this.#mode} ${following} ${entering}`;
    if (shown !== this.#modeShown) this.side.scrollTop = 0;
    this.#modeShown = shown;
  }

  /** @type {() => void} */
  redraw = () => {
    const { draft } = this;
    const { map } = draft.setting;
    const colours = draft.colours();
    useColours(colours);
    if (map !== this.#mapShown) this.attempt(() => this.#showMap(map));
    // The board repaints only land whose owner has changed, so new colours need it wiped.
    if (String(colours) !== this.#coloursShown) this.#board?.draw({ owners: [], armies: [] });
    this.#coloursShown = String(colours);
    this.round.endIfComplete();
    this.#showPanes();
    for (const tab of this.#tabs) set(tab, { "aria-pressed": tab.dataset.mode === this.#mode });
    this.#undo.disabled = !draft.past.length;
    this.#redo.disabled = !draft.future.length;
    this.#pane.draw();
    this.play.draw();
    if (this.#painting) {
      this.ask.answer.leave();
      this.main.draw();
      this.settings.draw();
    }
    this.#board?.draw({ ...pictureOf(draft), ...this.#pane.overlay() });
  };

  #onKey(/** @type {KeyboardEvent} */ event) {
    const { key } = event;
    const target = targetOf(event);
    if (event.altKey || target.matches("input")) return;
    if (event.ctrlKey || event.metaKey) {
      if (!["z", "y"].includes(key.toLowerCase())) return;
      (event.shiftKey || key === "y" ? this.#redo : this.#undo).click();
    } else if (target.matches("select")) return;
    else if (Object.hasOwn(MODE_KEYS, key)) this.draft.changeQuestion({ mode: MODE_KEYS[key] });
    else if (key === "b") this.#board?.focus(this.#pane.overlay().selected);
    else if (!this.#pane.press(key)) return;
    event.preventDefault();
  }

  /** Selects the territory that the arrow keys have reached, so that other keys act on it. @param {Event} event */
  #followArrows(event) {
    const target = targetOf(event);
    if (this.#pane !== this.paint || !target.matches("[data-territory]:focus-visible")) return;
    const { territories } = this.draft.setting.map;
    this.paint.select(territories.findIndex(({ name }) => name === target.dataset.territory));
  }

  #onDrop(/** @type {DragEvent} */ event) {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(this, event.dataTransfer.files[0]);
  }

  async #followOtherTab() {
    if (await this.draft.follow())
      this.say("The board was changed in another tab. Undo (↶) takes that back.", { fine: true });
  }

  /** The link leaves the address, so that a reload keeps the changes made from here on. */
  async openLink() {
    const linked = await linkedPosition().finally(() =>
      history.replaceState(null, "", location.search),
    );
    if (!linked) return;
    await post("editor/check", linked.board);
    const opened = await this.draft.open(linked.board, "the shared board");
    if (linked.ask) this.draft.changeQuestion(linked.ask);
    this.say(opened, { fine: true });
  }

  /** The game leaves the address too, for the same reason. @param {string} id @param {URLSearchParams} address */
  async openGame(id, address) {
    const moment = ["moves", "turn"].find((key) => address.get(key));
    const when = moment ? `/${moment}/${encodeURIComponent(address.get(moment) ?? "")}` : "";
    const position = await get(`games/${encodeURIComponent(id)}/position${when}`);
    this.say(await this.draft.open(position, "the game’s position"), { fine: true });
    history.replaceState(null, "", "?edit");
  }

  /** @param {AbortSignal} signal Tells that another screen has taken over. */
  listen(signal) {
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    signal.addEventListener("abort", () => {
      this.ask.answer.leave();
      this.#board?.destroy();
    });
    this.#field.addEventListener("focusin", (event) => this.#followArrows(event));
    this.node.addEventListener("dragover", (event) => event.preventDefault());
    this.node.addEventListener("drop", (event) => this.#onDrop(event));
    this.draft.onChange = () => {
      this.say("");
      this.redraw();
    };
    this.draft.onJump = (before) => this.#bringIntoView(before);
    this.draft.onTrouble = this.say;
    for (const type of ["storage", "pageshow", "focus"])
      window.addEventListener(type, () => this.attempt(() => this.#followOtherTab()), { signal });
    window.addEventListener("hashchange", () => this.attempt(() => this.openLink()), { signal });
  }
}

/** The `address` may name a game to study, as `from=ID`, and with it an earlier moment, as `moves=N` or `turn=N`.
 *  With `new`, the board is cleared, which can be undone.
 *  @param {Element} root @param {URLSearchParams} address @param {AbortSignal} signal Tells that another screen has taken over. */
export async function showEditor(root, address, signal) {
  document.title = "Warroom: the real board";
  const draft = new Draft();
  const [choices, trouble] = await Promise.all([get("editor/choices"), draft.restore()]);
  const screen = new RealBoard(draft, choices);
  screen.listen(signal);
  fill(root, screen.node);
  screen.redraw();
  screen.say(trouble);
  if (address.has("new")) {
    // The word leaves the address, so that a reload does not clear the next board too.
    history.replaceState(null, "", "?edit");
    await screen.attempt(async () => draft.replace(emptyPosition(draft.position)));
  }
  const game = address.get("from");
  await screen.attempt(() => (game ? screen.openGame(game, address) : screen.openLink()));
}
