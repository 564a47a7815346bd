// The game screen: it hands each pick to the stage that the game is in, and redraws.

import { createBoard } from "../board/board.js";
import { fogInWords } from "../board/fog.js";
import { fill, h, refill, refillFor } from "../dom.js";
import { get } from "../play/api.js";
import { NO_GOALS } from "../play/goals.js";
import { Advice } from "../table/advice.js";
import { drawing } from "../table/cards.js";
import { Recorder } from "../table/recorder.js";
import { attacking } from "./attacking.js";
import { forgetShortcuts, listenToKeys, shortcut } from "./controls.js";
import { defending } from "./defending.js";
import { ended } from "./ended.js";
import { latest, log, players } from "./facts.js";
import { keepClearOfFinger } from "./finger.js";
import { handingOver } from "./fog.js";
import { fortifying } from "./fortifying.js";
import { choosingCapital, goalBar } from "./goal.js";
import { covered, hand, tradeField, tradesAutomatically } from "./hand.js";
import { helpDialog } from "./help.js";
import { ChanceStrip } from "./live.js";
import { Marking } from "./marking.js";
import { noticeStrip } from "./notices.js";
import { occupying } from "./occupying.js";
import { settings, turnCard } from "./panel.js";
import { placing } from "./placing.js";
import { askForPlan, plannable, planning } from "./planning.js";
import { Session } from "./session.js";
import { waitingForOthers } from "./waiting.js";
import { pauseIfBeaten, scheduleBots, watching } from "./watching.js";

const NOTE_MS = 7000;
const MODES = { fortify: fortifying, plan: planning, draw: drawing };
/** @type {Record<string, Stage>} */
const PHASES = {
  claim: placing,
  "set-up": placing,
  capital: choosingCapital,
  reinforce: placing,
  attack: attacking,
  occupy: occupying,
  defend: defending,
  fortify: fortifying,
};

export class Game {
  /** @type {Choices} */
  ui = {
    mode: null,
    source: null,
    target: null,
    count: null,
    nextSource: null,
    keep: 3,
    cards: null,
    hint: null,
    note: "",
    goals: NO_GOALS,
  };
  /** Territories picked while the server was busy. @type {Territory[]} */
  picks = [];
  /** The seats whose set-up is being finished for them. @type {Set<Seat>} */
  automatic = new Set();
  turn = h("div", { class: "stack" });
  facts = h("div", { class: "stack facts" });
  latest = h("section", {
    class: "latest",
    tabindex: 0,
    "aria-label": "What just happened",
    "aria-live": "polite",
  });
  goal = h("section", { class: "goal row", tabindex: 0, "aria-label": "What wins" });
  trading = h("div");
  /** The territory last picked in this state. @type {Territory | null} */
  picked = null;
  wasOffline = false;
  /** The version that an automatic trade at the start of a turn led to.
   *  @type {GameState["version"] | null} */
  tradedAt = null;
  note = h("p", { class: "note", role: "status" });
  live = new ChanceStrip(this);
  recorder = new Recorder(this);
  advice = new Advice(this);

  /** @param {string} id @param {GameState} state @param {GameMap} map @param {Board} board
   *  @param {Element} holder @param {RoomTable} [table] */
  constructor(id, state, map, board, holder, table) {
    this.table = table;
    this.help = helpDialog(this);
    this.marking = new Marking(this, holder);
    this.board = board;
    this.map = map;
    this.session = new Session(id, state, (before) => this.changed(before));
  }

  get state() {
    return this.session.state;
  }

  /** In a room, the seat whose page this is. It is null for a watcher, and outside a room. */
  get seat() {
    return this.table?.room.you ?? null;
  }

  /** Whether that seat is played at this screen. @param {Seat} seat */
  isOurs(seat) {
    return this.table ? seat === this.seat : !this.state.players[seat].bot;
  }

  /** Whether hints, plans and chances to win are allowed. */
  get mayAdvise() {
    return this.table?.room.advice ?? true;
  }

  close() {
    this.session.close();
    this.board.destroy();
  }

  /** @returns {Stage} */
  get stage() {
    const { over, waiting, phase } = this.state;
    if (this.recorder.stage) return this.recorder.stage;
    if (over) return ended;
    if (this.table && waiting !== "person") return waitingForOthers;
    if (waiting === "bot") return watching;
    if (this.state.sight?.seat === null) return handingOver;
    return this.ui.mode ? MODES[this.ui.mode] : (this.advice.stage ?? PHASES[phase]);
  }

  name(/** @type {Territory} */ t) {
    return this.map.territories[t].name;
  }

  say(/** @type {string} */ note) {
    this.ui.note = note;
    fill(this.note, this.session.trouble || note);
    clearTimeout(this.fading);
    if (note || this.session.hasMovedOn) this.fading = setTimeout(() => this.#fade(), NOTE_MS);
  }

  /** A note that is already up keeps its time, or others' moves would hold it there for good. */
  #write() {
    const { ui, session } = this;
    if (!this.table || this.note.textContent !== (session.trouble || ui.note)) this.say(ui.note);
  }

  #fade() {
    if (this.session.hasMovedOn) this.session.trouble = "";
    // A slow phone may think for longer than a note lasts.
    this.say(this.session.isAsking("hint") ? this.ui.note : "");
  }

  enter(/** @type {Choices["mode"]} */ mode) {
    this.session.withdraw("plan");
    this.session.withdraw("hint");
    Object.assign(this.ui, {
      mode,
      source: null,
      target: null,
      count: null,
      hint: null,
      note: this.ui.unfinished ? this.ui.note : "",
    });
    if (mode) MODES[mode].enter?.(this);
    this.draw();
  }

  /** Call this when the cards are covered or shown. Advice depends on which secrets were
   *  visible. */
  forgetAdvice() {
    const { state, ui, session } = this;
    session.withdraw("plan");
    session.withdraw("hint");
    Object.assign(ui, { cards: null, hint: null, plan: null, thinking: false, note: "" });
    ui.lastHint = null;
    if (covered(this) && state.has_missions) ui.goals = { ...ui.goals, mission: false };
  }

  /** While the server is busy, picks that place armies are queued and others are dropped.
   *  @param {Territory} t @param {UIEvent} [event] */
  pick(t, event) {
    const { state, ui } = this;
    if ((this.session.busy && !this.recorder.stage) || this.stage === watching) {
      const reinforcing = this.stage === placing && state.phase === "reinforce";
      if (state.phase === "set-up" ? !state.shared && !this.table : reinforcing) this.picks.push(t);
      this.#tellOfFog(t);
      return;
    }
    if (this.map.blizzards.includes(t))
      return this.say(`${this.name(t)} is frozen: nobody can hold or cross it.`);
    this.say("");
    this.picked = t;
    if (ui.hint) {
      ui.hint = null;
      this.draw();
    }
    this.stage.pick?.(this, t, event);
    this.#tellOfFog(t);
  }

  /** A phone has no tooltip, so a pick in fog says what is known there. @param {Territory} t */
  #tellOfFog(t) {
    const { fog, owners, players: seats, sight, phase } = this.state;
    if (!fog?.[t] || sight?.seat === null || phase === "claim" || this.ui.target === t) return;
    const names = seats.map(({ name }) => name);
    this.say(`${this.name(t)}: ${fogInWords(fog[t], owners[t], names)}.`);
  }

  /** Redraws, then makes any automatic move. Sets are traded only after a move and not after a
   *  reload, since the player may just have undone the trade. @param {GameState} before */
  changed(before, trading = this.state.version !== before.version) {
    const { state, ui, session } = this;
    const flipped = state.covered !== before.covered;
    const isRevealed = flipped && before.sight?.seat === null;
    if (flipped) this.forgetAdvice();
    if (state.version !== before.version) {
      this.#carryChoicesOver(before);
      this.#startStage(before);
      this.marking.showChanges(before);
      if (pauseIfBeaten(this, before)) this.#scrollToTurn();
    }
    const isBack = this.wasOffline && !session.offline;
    this.wasOffline = session.offline;
    if (ui.mode === "plan" && (flipped || (isBack && !ui.plan))) askForPlan(this);
    this.draw();
    this.table?.changed(state, before);
    scheduleBots(this);
    if ((this.stage !== placing && state.phase !== "set-up") || state.turn !== before.turn)
      this.picks = [];
    if (state.waiting !== "person" || session.trouble || this.recorder.stage) return;
    if (!state.turn && state.phase !== "capital" && this.automatic.has(state.player))
      session.send("auto", { what: "set-up" });
    else if (
      (trading || isRevealed) &&
      state.could_trade &&
      tradesAutomatically(state) &&
      !ui.undone
    )
      this.#tradeUnasked();
    else if (state.unfinished && state.version !== before.version && plannable(state))
      this.enter("plan");
    else if (this.picks.length) this.pick(this.picks.splice(0, 1)[0]);
  }

  /** The marks of what the person lost stay through the trade, if they were showing. */
  async #tradeUnasked() {
    const unseen = this.opensTurn;
    if ((await this.session.send("auto", { what: "trade" })) && unseen) {
      this.tradedAt = this.state.version;
      this.drawBoard();
    }
  }

  get opensTurn() {
    const { turn, can_undo, version, you } = this.state;
    // At a real table there is always something to undo.
    const isFresh = !can_undo || you !== null || version === this.tradedAt;
    return this.stage === placing && turn > 0 && isFresh;
  }

  /** Keeps those of the person's choices that still apply in the new state.
   *  @param {GameState} before */
  #carryChoicesOver(before) {
    const { state, ui } = this;
    const sameTurn = state.turn === before.turn;
    // An attack that waits for a defender at another screen will go on.
    if (sameTurn && state.phase === "defend" && state.mover === this.seat) return;
    const attacks = sameTurn ? state.attacks : [];
    const source =
      [ui.nextSource, ui.source, state.battle?.target].find((t) =>
        attacks.some((attack) => attack.source === t),
      ) ?? null;
    const goesOn =
      !ui.mode && attacks.some((attack) => attack.source === source && attack.target === ui.target);
    Object.assign(ui, {
      source,
      target: goesOn ? ui.target : null,
      mode: null,
      nextSource: null,
      count: null,
      cards: null,
      hint: null,
      note: state.followed ?? (this.table && before.waiting !== "person" ? ui.note : ""),
      undone: ui.undone && sameTurn,
      unfinished: sameTurn && (state.unfinished ?? ui.unfinished),
    });
  }

  /** Starts the stage that the new state is in. @param {GameState} before */
  #startStage(before) {
    const { state, ui } = this;
    const sameTurn = state.turn === before.turn;
    this.picked = null;
    if (!sameTurn || state.player !== before.player) this.session.show = null;
    if (state.waiting === "person" && state.phase === "fortify") fortifying.enter?.(this);
    if (state.waiting === "person" && state.phase === "attack" && state.turn > before.turn)
      ui.note ||= "No reinforcements this turn.";
    // On a phone the panel may have been scrolled to the cards or the log, which hides whose move
    // it is.
    const asksAnew =
      !sameTurn ||
      state.player !== before.player ||
      state.phase !== before.phase ||
      state.hand.length !== before.hand.length;
    const isAsked = state.waiting === "person" || state.over;
    if (asksAnew && isAsked && !this.recorder.isCorrecting) this.#scrollToTurn();
  }

  #scrollToTurn() {
    this.turn.parentElement?.scrollTo(0, 0);
  }

  drawBoard() {
    this.marking.draw();
  }

  draw() {
    const { state } = this;
    this.recorder.frame();
    this.advice.keepUp();
    forgetShortcuts();
    shortcut("?", () => this.help.showModal());
    ["Left", "Right", "Up", "Down"].forEach((way) =>
      shortcut(`Arrow${way}`, () => this.board.focus(this.ui.source)),
    );
    shortcut("Escape", () => this.enter(null));
    const handIsDue =
      state.phase === "reinforce" && !this.recorder.stage && this.stage !== waitingForOthers;
    const cards = this.stage !== handingOver && hand(this);
    const holdPlace = this.table?.notePlace();
    refill(this.turn, turnCard(this), handIsDue && cards);
    refill(this.goal, goalBar(this));
    this.live.draw();
    fill(this.latest, latest(this));
    refillFor(this.trading, state.shared && state.player, tradeField(this));
    const logScroll = this.facts.querySelector(".log")?.scrollTop ?? 0;
    refill(this.facts, players(this), !handIsDue && cards, log(this));
    if (logScroll) this.facts.querySelector(".log")?.scrollTo(0, logScroll);
    holdPlace?.();
    this.#write();
    this.drawBoard();
  }
}

/** Puts a game on the screen until `signal` ends it. In a room it is given that room's `table`.
 *  @param {Element} root @param {string} id @param {GameState} state @param {GameMap} map
 *  @param {{ table?: RoomTable, signal?: AbortSignal }} where */
export function mountGame(root, id, state, map, { table, signal } = {}) {
  const holder = h("div", { class: "holder" });
  // The board is made first, because the settings can redraw it as soon as they are on the screen.
  const board = createBoard(holder, map, { onPick: (t, event) => game.pick(t, event) });
  const game = new Game(id, state, map, board, holder, table);
  fill(
    root,
    h(
      "div",
      { class: "table game" },
      h(
        "div",
        { class: "arena" },
        table?.bar.node,
        noticeStrip(state),
        table?.missed.node,
        game.goal,
        game.live.node,
        h("div", { class: "field" }, holder, game.note),
      ),
      game.latest,
      h(
        "aside",
        { class: "side", "aria-label": "The game" },
        game.turn,
        game.facts,
        table?.panel,
        settings(game),
      ),
    ),
    game.help,
  );
  listenToKeys(signal);
  keepClearOfFinger(game.turn, signal);
  signal?.addEventListener("abort", () => game.close());
  if (!table) addEventListener("focus", () => game.session.refresh());
  pauseIfBeaten(game);
  game.changed(state);
  return game;
}

/** @param {Element} root @param {string} id @param {GameState} state */
export async function showGame(root, id, state) {
  mountGame(root, id, state, await get(`games/${id}/map`));
}
