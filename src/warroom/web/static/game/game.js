// The game screen: it hands each pick to the stage that the game is in, and redraws.

import { fill, h, refill, refillFor } from "../dom.js";
import { downloadLink, get } from "../play/api.js";
import { HOME } from "../play/screens.js";
import { NO_GOALS } from "../play/goals.js";
import { createBoard } from "../board/board.js";
import { swatch } from "../board/owners.js";
import { keyButton, forgetShortcuts, listenToKeys, shortcut } from "./controls.js";
import { attacking, defending, occupying } from "./fighting.js";
import { fortifying } from "./fortifying.js";
import { crowning, goalBar, missionList } from "./goal.js";
import { covered, hand, tradeField, tradesAutomatically } from "./hand.js";
import { helpDialog } from "./help.js";
import { liveChances } from "./live.js";
import { placing } from "./placing.js";
import { askForPlan, plannable, planning } from "./planning.js";
import { Session } from "./session.js";
import { latest, log, players } from "./facts.js";
import { pauseIfBeaten, scheduleBots, paceField, watching } from "./watching.js";

const NOTE_TIME = 7000;
const MODES = { fortify: fortifying, plan: planning };
/** @type {Record<string, Stage>} */
const PHASES = {
  claim: placing,
  "set-up": placing,
  capital: crowning,
  reinforce: placing,
  attack: attacking,
  occupy: occupying,
  defend: defending,
  fortify: fortifying,
};

/** @type {Stage} */
const ended = {
  title: ({ state }) =>
    state.winner == null
      ? "Nobody has won"
      : state.players[state.winner].bot
        ? "Game over"
        : "Victory",
  controls: ({ state }) => [
    h("p", { role: "status" }, `${state.headline}. ${state.ending?.why}`),
    state.ending && missionList(state.ending, state.players),
    h("a", { class: "button strong", href: `?game=${state.id}&review` }, "Review the game"),
    h("a", { class: "button", href: HOME }, "New game"),
  ],
};

/** A hint takes the place of the controls, so no key can act on an earlier choice. @param {Game} game @param {Hint} hint */
const hintControls = (game, hint) =>
  h(
    "div",
    { class: "hint stack" },
    h("p", {}, hint.text),
    h(
      "div",
      { class: "buttons" },
      keyButton("d", "Do it", () => game.session.move(hint.move), { class: "strong", also: " " }),
      keyButton("Escape", "Back", () => game.enter(null)),
    ),
  );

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
  /** The territories that the map was last moved to show, as one string. */
  followed = "";
  /** The territory last picked in this state. @type {Territory | null} */
  picked = null;
  note = h("p", { class: "note", role: "status" });
  help = helpDialog();
  live = liveChances(this);

  /** @param {string} id @param {GameState} state @param {GameMap} map @param {Board} board */
  constructor(id, state, map, board) {
    this.board = board;
    this.map = map;
    this.session = new Session(id, state, (before) => this.changed(before));
  }

  get state() {
    return this.session.state;
  }

  get stage() {
    const { over, waiting, phase } = this.state;
    return over
      ? ended
      : waiting === "bot"
        ? watching
        : this.ui.mode
          ? MODES[this.ui.mode]
          : PHASES[phase];
  }

  name(/** @type {Territory} */ t) {
    return this.map.territories[t].name;
  }

  say(/** @type {string} */ note) {
    this.ui.note = note;
    fill(this.note, this.session.trouble || note);
    clearTimeout(this.fading);
    if (note) this.fading = setTimeout(() => this.say(""), NOTE_TIME);
  }

  enter(/** @type {Choices["mode"]} */ mode) {
    this.session.withdraw("plan");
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

  /** Advice goes when the cover goes on or off, since it was worked out from what was then on show. */
  forgetAdvice() {
    const { state, ui, session } = this;
    session.withdraw("plan");
    session.withdraw("hint");
    Object.assign(ui, { cards: null, hint: null, plan: null, thinking: false, note: "" });
    if (covered(this) && state.has_missions) ui.goals = { ...ui.goals, mission: false };
  }

  /** While the server is busy, picks that place armies are queued and others are dropped. @param {Territory} t @param {UIEvent} [event] */
  pick(t, event) {
    const { state, ui } = this;
    if (this.session.busy || state.waiting === "bot") {
      if (
        state.phase === "set-up"
          ? !state.shared
          : this.stage === placing && state.phase === "reinforce"
      )
        this.picks.push(t);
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
  }

  /** Redraws, then makes any automatic move. A reload does not trade, in case the trade was just undone. @param {GameState} before */
  changed(before, trading = this.state.version !== before.version) {
    const { state, ui, session } = this;
    const flipped = state.covered !== before.covered;
    if (flipped) this.forgetAdvice();
    if (state.version !== before.version) this.#moveOn(before);
    if (flipped && ui.mode === "plan") askForPlan(this);
    this.draw();
    scheduleBots(this);
    if ((this.stage !== placing && state.phase !== "set-up") || state.turn !== before.turn)
      this.picks = [];
    if (state.waiting !== "person" || session.trouble) return;
    if (!state.turn && state.phase !== "capital" && this.automatic.has(state.player))
      session.send("auto", { what: "set-up" });
    else if (trading && state.could_trade && tradesAutomatically(state) && !ui.undone)
      session.send("auto", { what: "trade" });
    else if (state.unfinished && state.version !== before.version && plannable(state))
      this.enter("plan");
    else if (this.picks.length) this.pick(this.picks.splice(0, 1)[0]);
  }

  /** Keeps those of the person's choices that still apply in the new state. @param {GameState} before */
  #moveOn(before) {
    const { state, ui } = this;
    const sameTurn = state.turn === before.turn;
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
      note: state.followed ?? "",
      undone: ui.undone && sameTurn,
      unfinished: sameTurn && (state.unfinished ?? ui.unfinished),
    });
    this.picked = null;
    if (!sameTurn || state.player !== before.player) this.session.show = null;
    if (state.waiting === "person" && state.phase === "fortify") fortifying.enter?.(this);
    if (state.waiting === "person" && state.phase === "attack" && !sameTurn)
      ui.note ||= "No reinforcements this turn.";
    // On a phone the panel may have been scrolled to the cards or the log, which hides whose move it is.
    const asksAnew =
      !sameTurn ||
      state.player !== before.player ||
      state.phase !== before.phase ||
      state.hand.length !== before.hand.length;
    if (asksAnew && state.waiting !== "bot") this.turn.parentElement?.scrollTo(0, 0);
    const taken = [...state.owners.keys()].filter((t) => state.owners[t] !== before.owners[t]);
    if (taken.length <= 8) taken.forEach((t) => this.board.flash(t));
    if (state.turn && taken.length) this.board.follow(taken);
    if (state.card_bonus && state.waiting === "person") {
      const { territory, armies } = state.card_bonus;
      ui.note = `+${armies} on ${this.name(territory)}, which a traded card pictures.`;
      this.board.flash(territory);
      this.board.follow([territory]);
    }
    if (pauseIfBeaten(state, before)) this.turn.parentElement?.scrollTo(0, 0);
  }

  async #askHint() {
    this.say("Thinking…");
    const hint = await this.session.ask("hint");
    if (!hint) return;
    Object.assign(
      this.ui,
      "detail" in hint ? { note: hint.detail } : { hint, target: null, note: "" },
    );
    this.draw();
  }

  #tools() {
    const { state, ui, session } = this;
    if (state.waiting !== "person" || ui.mode) return null;
    const undo = () => {
      ui.undone = true;
      this.automatic.delete(state.player);
      session.send("undo");
    };
    return h(
      "div",
      { class: "buttons tools" },
      keyButton("z", "Undo", undo, { repeats: true, disabled: !state.can_undo }),
      keyButton("p", "Plan", () => this.enter("plan"), { disabled: !plannable(state) }),
      keyButton("h", "Hint", () => this.#askHint()),
    );
  }

  /** @returns {Marks} */
  #marks() {
    const {
      state,
      ui: { hint },
      stage,
    } = this;
    if (hint) return { arrows: hint.arrows, labels: hint.labels };
    const lookingBack =
      stage === watching || stage === ended || (stage === placing && state.turn && !state.can_undo);
    const past = lookingBack && {
      arrows: [...state.arrows, ...state.news.arrows],
      labels: state.news.labels,
    };
    return { ...past, ...stage.marks?.(this) };
  }

  drawBoard() {
    const { owners, armies, modifiers, capital, players: seats } = this.state;
    const capitals = {
      ...this.state.capitals,
      ...(capital && !covered(this) && Object.fromEntries([capital])),
    };
    const marks = this.#marks();
    this.board.draw({
      owners,
      armies,
      modifiers,
      capitals,
      names: seats.map(({ name }) => name),
      ...marks,
    });
    const ends = (marks.arrows ?? []).flatMap(({ source, target, kind }) =>
      kind === "past" ? [] : [source, target],
    );
    const action = [
      ...new Set(
        [...ends, ...Object.keys(marks.labels ?? {}).map(Number), marks.selected ?? []].flat(),
      ),
    ].sort();
    // A second pick on a target confirms it, so the target must not slide from under the finger.
    const aiming = this.picked != null && marks.target === this.picked;
    if (action.length && action.join() !== this.followed && !aiming) this.board.follow(action);
    this.followed = action.join();
  }

  draw() {
    const { state, stage } = this;
    const seat = state.over ? state.winner : state.player;
    forgetShortcuts();
    shortcut("?", () => this.help.showModal());
    ["Left", "Right", "Up", "Down"].forEach((way) =>
      shortcut(`Arrow${way}`, () => this.board.focus(this.ui.source)),
    );
    shortcut("Escape", () => this.enter(null));
    refill(
      this.turn,
      h(
        "section",
        {
          class: "card stack turn",
          "data-phase": state.waiting === "bot" ? "bots" : (this.ui.mode ?? state.phase),
          "data-version": state.version,
        },
        h(
          "header",
          { class: "row" },
          seat != null && swatch(seat),
          h(
            "div",
            {},
            h(
              "p",
              { class: "soft" },
              seat != null && `${state.players[seat].name} · `,
              state.round ? `round ${state.round}` : "set-up",
            ),
            h("h2", {}, stage.title(this)),
          ),
        ),
        !this.ui.hint && stage.controls(this),
        this.#tools(),
        this.ui.hint && hintControls(this, this.ui.hint),
      ),
      state.phase === "reinforce" && hand(this),
    );
    refill(this.goal, goalBar(this));
    this.live.draw();
    fill(this.latest, latest(this));
    refillFor(this.trading, state.shared && state.player, tradeField(this));
    const read = this.facts.querySelector(".log")?.scrollTop ?? 0;
    refill(this.facts, players(this), state.phase !== "reinforce" && hand(this), log(this));
    if (read) this.facts.querySelector(".log")?.scrollTo(0, read);
    this.say(this.ui.note);
    this.drawBoard();
  }

  settings() {
    const { id, rules, players: seats } = this.state;
    return h(
      "section",
      { class: "stack settings", "aria-label": "Settings" },
      seats.some(({ bot }) => bot) && paceField(this),
      this.trading,
      this.live.field,
      h(
        "details",
        {},
        h("summary", {}, "This game"),
        h(
          "div",
          { class: "stack" },
          h("p", { class: "soft" }, rules),
          h("a", { href: `?game=${id}&review` }, "Review the game so far"),
          h("a", { href: `?edit&from=${id}` }, "Study this position"),
          h(
            "p",
            {},
            downloadLink(id, "Download"),
            h(
              "span",
              { class: "soft" },
              " The file holds the seed, and everyone’s cards and secrets.",
            ),
          ),
        ),
      ),
      h(
        "button",
        { class: "quiet", onclick: () => this.help.showModal() },
        "How to play, and keys",
        h("kbd", { "aria-hidden": "true" }, "?"),
      ),
    );
  }
}

export async function showGame(/** @type {Element} */ root, /** @type {string} */ id) {
  const [state, map] = await Promise.all([get(`games/${id}`), get(`games/${id}/map`)]);
  const holder = h("div", { class: "holder" });
  // The board is made first, because the settings can redraw it as soon as they are on the screen.
  const board = await createBoard(holder, map, { onPick: (t, event) => game.pick(t, event) });
  const game = new Game(id, state, map, board);
  fill(
    root,
    h(
      "div",
      { class: "table game" },
      h(
        "div",
        { class: "arena" },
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
        game.settings(),
      ),
    ),
    game.help,
  );
  listenToKeys();
  addEventListener("focus", () => game.session.refresh());
  pauseIfBeaten(state);
  game.changed(state);
}
