// The game screen: it hands each pick to the stage that the game is in, and redraws.

import { fill, h, refill } from "../dom.js";
import { get } from "../play/api.js";
import { createBoard, swatch } from "../board/board.js";
import { action, forgetShortcuts, listenToKeys, shortcut } from "./controls.js";
import { attacking, defending, occupying } from "./fighting.js";
import { fortifying } from "./fortifying.js";
import { hand } from "./hand.js";
import { helpDialog } from "./help.js";
import { placing } from "./placing.js";
import { planning } from "./planning.js";
import { Session, setting } from "./session.js";
import { lastRoll, log, players } from "./facts.js";
import { driveBots, paceField, watching } from "./watching.js";

const autoTrade = setting("auto-trade", false);
const NOTE_TIME = 7000;
const MODES = { fortify: fortifying, plan: planning };
const PHASES = { claim: placing, "set-up": placing, reinforce: placing, attack: attacking, occupy: occupying, defend: defending };

const ended = {
  title: ({ state }) => (state.winner == null ? "Nobody has won" : state.players[state.winner].bot ? "Game over" : "Victory"),
  marks: () => ({}),
  pick: () => {},
  controls: ({ state }) => [
    h("p", { role: "status" }, state.headline),
    h("a", { class: "button strong", href: `/play?game=${state.id}&review` }, "Chart, replay and luck"),
    h("a", { class: "button", href: "/play" }, "New game"),
  ],
};

class Game {
  ui = { mode: null, source: null, target: null, count: null, next: null, stopAt: 3, cards: null, shown: false, hint: null, note: "" };
  picks = [];
  /** The seats whose set-up is being finished for them. */
  automatic = new Set();
  turn = h("div", { class: "stack" });
  facts = h("div", { class: "stack facts" });
  note = h("p", { class: "note", role: "status" });
  help = helpDialog();

  constructor(id, state, map) {
    this.map = map;
    this.session = new Session(id, state, (before) => this.changed(before));
  }

  get state() { return this.session.state; }

  get stage() {
    const { over, waiting, phase } = this.state;
    return over ? ended : waiting === "bot" ? watching : MODES[this.ui.mode] ?? PHASES[phase];
  }

  name(t) { return this.map.territories[t].name; }

  say(note) {
    this.ui.note = note;
    fill(this.note, this.session.trouble || note);
    clearTimeout(this.fading);
    if (note) this.fading = setTimeout(() => this.say(""), NOTE_TIME);
  }

  enter(mode) {
    Object.assign(this.ui, { mode, source: null, target: null, count: null, hint: null, note: "" });
    MODES[mode]?.enter(this);
    this.draw();
  }

  /** Quick picks while placing wait their turn. Any other pick is for the board as it is seen. */
  pick(t, event) {
    const { state, ui } = this;
    if (this.session.busy || state.waiting === "bot") {
      const alone = state.players.filter(({ bot }) => !bot).length === 1;
      if (state.phase === "set-up" ? alone : this.stage === placing && state.phase === "reinforce") this.picks.push(t);
      return;
    }
    this.say("");
    if (ui.hint) {
      ui.hint = null;
      this.draw();
    }
    this.stage.pick(this, t, event);
  }

  /** A reload trades nothing by itself, since the trade may have just been undone. */
  changed(before, trading = this.state.version !== before.version) {
    const { state, ui, session } = this;
    if (state.version !== before.version) this.#moveOn(before);
    this.draw();
    driveBots(this);
    if ((this.stage !== placing && state.phase !== "set-up") || state.turn !== before.turn) this.picks = [];
    if (state.waiting !== "person" || session.trouble) return;
    if (!state.turn && this.automatic.has(state.player)) session.send("auto", { what: "set-up" });
    else if (trading && state.may_trade && autoTrade.value && !ui.undone) session.send("auto", { what: "trade" });
    else if (this.picks.length) this.pick(this.picks.shift());
  }

  /** Keep in hand whatever the new state still has a use for. */
  #moveOn(before) {
    const { state, ui } = this;
    const attacks = state.turn === before.turn ? state.attacks ?? [] : [];
    const source = [ui.next, ui.source, state.battle?.target].find((t) => attacks.some((attack) => attack.source === t)) ?? null;
    const goesOn = !ui.mode && attacks.some((attack) => attack.source === source && attack.target === ui.target);
    Object.assign(ui, {
      source, target: goesOn ? ui.target : null, mode: null, next: null, count: null, cards: null, hint: null,
      note: state.followed ?? "", shown: ui.shown && state.player === before.player, undone: ui.undone && state.turn === before.turn,
    });
    const taken = [...state.owners.keys()].filter((t) => state.owners[t] !== before.owners[t]);
    if (taken.length <= 8) taken.forEach((t) => this.board.flash(t));
    if (state.defend) this.board.reveal(state.defend.target);
  }

  async #askHint() {
    this.say("Thinking…");
    const hint = await this.session.ask("hint");
    if (!hint) return;
    Object.assign(this.ui, hint.detail ? { note: hint.detail } : { hint, note: "" });
    if (hint.arrows?.length) this.board.reveal(hint.arrows[0].target);
    this.draw();
  }

  #tools() {
    const { state, ui, session } = this;
    if (state.waiting !== "person" || ui.mode) return null;
    const undo = () => { ui.undone = true; this.automatic.clear(); session.send("undo"); };
    const plannable = ["reinforce", "attack"].includes(state.phase) && !state.must_trade;
    return [
      ui.hint && h("div", { class: "hint stack" }, h("p", {}, ui.hint.text), action("d", "Do it", () => session.move(ui.hint.move))),
      h("div", { class: "buttons tools" },
        action("z", "Undo", undo, { repeats: true, disabled: !state.can_undo }),
        action("p", "Plan", () => this.enter("plan"), { disabled: !plannable }),
        action("h", "Hint", () => this.#askHint())),
    ];
  }

  drawBoard() {
    const { state, ui, stage } = this;
    const past = stage === watching || (stage === placing && state.turn && !state.can_undo) ? state.arrows : [];
    const hint = ui.hint && { arrows: ui.hint.arrows, labels: ui.hint.labels, options: [], selected: null, target: null };
    const { owners, armies, modifiers } = state;
    this.board.draw({ owners, armies, modifiers, names: state.players.map(({ name }) => name), arrows: past, ...stage.marks(this), ...hint });
  }

  draw() {
    const { state, stage } = this;
    const seat = state.over ? state.winner : state.player;
    forgetShortcuts();
    shortcut("?", () => this.help.showModal());
    ["Left", "Right", "Up", "Down"].forEach((way) => shortcut(`Arrow${way}`, () => this.board.focus(this.ui.source ?? undefined)));
    shortcut("Escape", () => this.enter(null));
    refill(this.turn,
      h("section", { class: "card stack turn", "data-phase": state.waiting === "bot" ? "bots" : this.ui.mode ?? state.phase, "data-version": state.version },
        h("header", { class: "row" }, seat != null && swatch(seat),
          h("div", {}, h("p", { class: "soft" }, seat != null && `${state.players[seat].name} · `, state.round ? `round ${state.round}` : "set-up"),
            h("h2", {}, stage.title(this)))),
        stage.controls(this), this.#tools()),
      state.phase === "reinforce" ? hand(this) : lastRoll(this));
    const read = this.facts.querySelector(".log")?.scrollTop ?? 0;
    refill(this.facts, players(this), state.phase !== "reinforce" && hand(this), log(this));
    if (read) this.facts.querySelector(".log")?.scrollTo(0, read);
    this.say(this.ui.note);
    this.drawBoard();
  }

  settings() {
    const { id, rules, players: seats } = this.state;
    const trade = ({ target }) => { autoTrade.value = target.checked; this.changed(this.state, true); };
    return h("section", { class: "stack settings", "aria-label": "Settings" },
      seats.some(({ bot }) => bot) && paceField(this),
      seats.some(({ bot }) => !bot) && h("label", { class: "row apart" }, "Trade sets automatically",
        h("input", { type: "checkbox", checked: autoTrade.value, onchange: trade })),
      h("details", {}, h("summary", {}, "This game"), h("div", { class: "stack" },
        h("p", { class: "soft" }, rules),
        h("a", { href: `/play?game=${id}&review` }, "Chart, replay and luck so far"),
        h("a", { href: `/play?edit&from=${id}` }, "Study this position"),
        h("p", {}, h("a", { href: `/api/play/games/${id}/download`, download: true }, "Download"),
          h("span", { class: "soft" }, " The file holds the seed and everyone’s cards.")))),
      h("button", { class: "quiet", onclick: () => this.help.showModal() }, "How to play, and keys", h("kbd", { "aria-hidden": "true" }, "?")));
  }
}

export async function showGame(root, id) {
  const [state, map] = await Promise.all([get(`games/${id}`), get(`games/${id}/map`)]);
  const game = new Game(id, state, map);
  const board = h("div", { class: "holder" });
  fill(root, h("div", { class: "table game" },
    h("div", { class: "field" }, board, game.note),
    h("aside", { class: "side", "aria-label": "The game" }, game.turn, game.facts, game.settings())), game.help);
  game.board = await createBoard(board, map, { onPick: (t, event) => game.pick(t, event) });
  listenToKeys();
  addEventListener("focus", () => game.session.refresh());
  game.changed(state);
}
