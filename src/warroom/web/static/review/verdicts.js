// The judging of a game. It comes in pieces while the rest of the page is in use, in the order of play.

import { named } from "../board/owners.js";
import { fill, h, messageOf, refillFor, table, whole } from "../dom.js";
import { get } from "../play/api.js";
import { midSentence } from "../play/teams.js";
import { cost, FindingList, points } from "./findings.js";

const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);

export class Verdicts {
  /** Everyone's chance after each charted turn, as far as it is known. @type {number[][]} */
  wins = [];
  /** What stands in for the rest of the chart. @type {FirstGuesses} */
  firstGuesses = { turns: [], wins: [] };
  /** @type {TurnVerdict[]} */
  turns = [];
  /** The last piece, which says where the next begins. @type {ReviewPiece | null} */
  piece = null;
  /** The mistake or inaccuracy that the board shows. @type {Mistake | Inaccuracy | null} */
  chosen = null;
  /** @type {AbortController | null} */
  asking = null;
  trouble = "";
  status = h("p", { class: "soft" });
  meter = h("progress", { "aria-label": "Judging the game" });
  toggle = h("button", { onclick: () => (this.asking ? this.stop() : this.run()) });
  working = h(
    "div",
    { class: "row verdicts-working" },
    h("div", {}, this.status, this.meter),
    this.toggle,
  );
  whose = h("select", {
    "aria-label": "Whose mistakes",
    hidden: true,
    onchange: () => this.#changed(),
  });
  /** What that menu had when the review was last open. @type {string | null} */
  whoseAtFirst = null;
  totals = h("div");
  mistakeList = new FindingList("mistake", "Mistakes", this);
  inaccuracyList = new FindingList("inaccuracy", "Inaccuracies", this);
  nothingFound = h("p", { hidden: true }, "No mistake stands out from the noise.");
  notes = h("div", { class: "stack" });
  node = h(
    "section",
    { class: "card stack verdicts", "aria-label": "Luck and choice" },
    h("h2", {}, "Luck and choice"),
    this.working,
    this.totals,
    this.whose,
    this.nothingFound,
    this.mistakeList.node,
    this.inaccuracyList.node,
    this.notes,
  );

  /** `onChange` hears of each piece, and `onChoose` of a tap on a mistake or an inaccuracy.
   *  @param {string} id @param {Review} review @param {{ onChange: () => void, onChoose: (finding: Mistake | Inaccuracy) => void }} listeners */
  constructor(id, review, listeners) {
    this.path = /** @type {const} */ (`games/${id}/verdicts/${review.moves}`);
    this.players = review.players;
    this.points = review.charted.length;
    this.listeners = listeners;
  }

  /** The turns of the player in the menu. */
  get #theirs() {
    return this.turns.filter(({ player }) => ["", String(player)].includes(this.whose.value));
  }

  /** Worst first. */
  get mistakes() {
    return this.#theirs.flatMap(({ mistake }) => mistake ?? []).sort((a, b) => b.cost - a.cost);
  }

  async run() {
    this.asking = new AbortController();
    const { signal } = this.asking;
    this.trouble = "";
    this.draw();
    try {
      while (this.piece?.next !== null) {
        const piece = await get(`${this.path}/${this.piece?.next ?? 0}`, undefined, signal);
        if (signal.aborted) return;
        if (!this.piece) this.#offer(piece);
        this.piece = piece;
        this.firstGuesses = piece.first_guesses ?? this.firstGuesses;
        this.wins.push(...piece.wins);
        this.turns.push(...piece.turns);
        this.#changed();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.trouble = messageOf(error);
    }
    this.stop();
  }

  /** Hanging up is what stops the server's work. */
  stop() {
    this.asking?.abort();
    this.asking = null;
    this.draw();
  }

  choose(/** @type {Mistake | Inaccuracy | null} */ finding) {
    if (finding === this.chosen) return;
    this.chosen = finding;
    this.draw();
  }

  /** @param {ReviewPiece} piece */
  #offer({ seats, own }) {
    this.whose.hidden = seats.length < 2;
    fill(
      this.whose,
      h("option", { value: "" }, "Everyone’s mistakes"),
      seats.map((seat) =>
        h(
          "option",
          { value: seat, selected: seat === own },
          `Mistakes by ${midSentence(this.players[seat].name)}`,
        ),
      ),
    );
    if (this.whoseAtFirst !== null) this.whose.value = this.whoseAtFirst;
  }

  #changed() {
    this.draw();
    this.listeners.onChange();
  }

  #totalRow(/** @type {Seat} */ seat) {
    const turns = this.turns.filter(({ player }) => player === seat),
      mistakes = turns.flatMap(({ mistake }) => mistake ?? []);
    const total = {
      cost: sum(mistakes.map((mistake) => mistake.cost)),
      noise: Math.hypot(...mistakes.map((mistake) => mistake.noise)),
    };
    const figures = [
      points(sum(turns.map(({ luck }) => luck ?? 0))),
      whole(mistakes.length),
      mistakes.length ? cost(total) : points(0),
    ];
    return [named(seat, this.players[seat].name), ...(turns.length ? figures : ["–", "–", "–"])];
  }

  draw() {
    const { seats = [], to_judge = 0, notes = [], next = 0 } = this.piece ?? {};
    const done = next === null;
    const tooLarge = this.turns.filter(({ luck }) => luck === null).length;
    this.working.hidden = done;
    this.status.className = this.trouble ? "error" : "soft";
    this.status.textContent =
      this.trouble ||
      (to_judge
        ? `Judged ${whole(this.turns.length)} of ${whole(to_judge)} turns`
        : "Charting the chances");
    Object.assign(this.meter, { max: this.points, value: this.wins.length });
    this.toggle.textContent = this.asking ? "Stop" : "Go on";
    fill(
      this.totals,
      to_judge > 0 &&
        table(
          ["Player", "Luck", "Mistakes", "Cost"],
          seats.toSorted((a, b) => a - b).map((seat) => this.#totalRow(seat)),
          { caption: "In points of the chance to win" },
        ),
    );
    const { mistakes } = this;
    this.nothingFound.hidden = !done || to_judge === tooLarge || mistakes.length > 0;
    this.mistakeList.draw(mistakes);
    this.inaccuracyList.draw(this.#theirs.flatMap(({ inaccuracies }) => inaccuracies));
    this.#drawNotes(notes, tooLarge);
  }

  /** @param {string[]} notes @param {number} tooLarge */
  #drawNotes(notes, tooLarge) {
    refillFor(
      this.notes,
      [notes, tooLarge],
      [
        tooLarge > 0 &&
          h("p", { class: "soft" }, `Turns too large to judge here: ${whole(tooLarge)}.`),
        notes.map((note) => h("p", { class: "soft" }, note)),
        h(
          "details",
          {},
          h("summary", {}, "How turns are judged"),
          h(
            "p",
            { class: "soft" },
            "The chances are estimates, and suppose that everyone plays on as the marshal bot does. The chart uses nobody’s cards or mission. ",
            "Each decision is set against the best one found, over all the dice that it might have met, so bad dice are never a mistake. ",
            "“Dice” is what a player’s own attacks brought above their average. A turn is a mistake only if its cost is more than the noise, which follows the ±. ",
            "An inaccuracy is a small loss that is plain from the board, though too slight to price.",
          ),
        ),
      ],
    );
  }
}
