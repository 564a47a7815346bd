// The judging of a game. It comes in pieces while the rest of the page is in use, and lists the mistakes.

import { fill, h, messageOf, refillFor, table, whole } from "../dom.js";
import { get } from "../play/api.js";
import { named } from "../board/owners.js";

const FIRST_LISTED = 6;

/** A change in a chance, in percentage points. @param {number} change */
export const points = (change) =>
  (100 * change)
    .toLocaleString("en", {
      minimumFractionDigits: 1,
      maximumFractionDigits: 1,
      signDisplay: "exceptZero",
    })
    .replace("-", "−");
export const stepList = (/** @type {Mistake} */ { steps }) =>
  h(
    "ol",
    { class: "mistake-steps" },
    steps.map((step) => h("li", {}, step)),
  );
const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);

export class Verdicts {
  /** Everyone's chance after each charted turn, as far as it is known. @type {number[][]} */
  wins = [];
  /** @type {JudgedTurn[]} */
  turns = [];
  /** The last piece, which says where the next begins. @type {VerdictPiece | null} */
  piece = null;
  /** The mistake that the board shows. @type {Mistake | null} */
  chosen = null;
  /** @type {AbortController | null} */
  asking = null;
  trouble = "";
  listed = FIRST_LISTED;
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
  totals = h("div");
  list = h("div", { class: "stack mistakes" });
  notes = h("div", { class: "stack" });
  node = h(
    "section",
    { class: "card stack verdicts", "aria-label": "Luck and choice" },
    h("h2", {}, "Luck and choice"),
    this.working,
    this.totals,
    this.whose,
    this.list,
    this.notes,
  );

  /** `onChange` hears of each piece, and `onChoose` of a tap on a mistake.
   *  @param {string} id @param {Review} review @param {{ onChange: () => void, onChoose: (mistake: Mistake) => void }} listeners */
  constructor(id, review, listeners) {
    this.path = /** @type {const} */ (`games/${id}/verdicts/${review.moves}`);
    this.players = review.players;
    this.listeners = listeners;
  }

  /** Those of the player in the menu, worst first. */
  get mistakes() {
    const theirs = this.turns.filter(({ player }) =>
      ["", String(player)].includes(this.whose.value),
    );
    return theirs.flatMap(({ mistake }) => mistake ?? []).sort((a, b) => b.cost - a.cost);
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

  choose(/** @type {Mistake?} */ mistake) {
    if (mistake === this.chosen) return;
    this.chosen = mistake;
    this.draw();
  }

  /** @param {VerdictPiece} piece */
  #offer({ seats, own }) {
    this.whose.hidden = seats.length < 2;
    fill(
      this.whose,
      h("option", { value: "" }, "Everyone’s mistakes"),
      seats.map((seat) =>
        h(
          "option",
          { value: seat, selected: seat === own },
          `Mistakes by ${this.players[seat].name}`,
        ),
      ),
    );
  }

  #changed() {
    this.draw();
    this.listeners.onChange();
  }

  #totalRow(/** @type {Seat} */ seat) {
    const turns = this.turns.filter(({ player }) => player === seat),
      costs = turns.flatMap(({ mistake }) => mistake?.cost ?? []);
    const figures = [
      points(sum(turns.map(({ luck }) => luck ?? 0))),
      whole(costs.length),
      points(-sum(costs)),
    ];
    return [named(seat, this.players[seat].name), ...(turns.length ? figures : ["–", "–", "–"])];
  }

  #item(/** @type {Mistake} */ mistake) {
    const { turn, player, cost, noise, played, summary } = mistake,
      chosen = mistake === this.chosen;
    return h(
      "div",
      { class: "mistake" },
      h(
        "button",
        {
          "data-key": `mistake-${turn}`,
          "aria-current": chosen,
          onclick: () => this.listeners.onChoose(mistake),
        },
        h(
          "span",
          { class: "row apart" },
          named(player, `Turn ${whole(turn)}, ${this.players[player].name}`),
          h(
            "span",
            { class: "mistake-cost" },
            h("b", {}, points(-cost)),
            ` ± ${(100 * noise).toFixed(1)}`,
          ),
        ),
        h("span", { class: "mistake-played" }, h("b", {}, "Played: "), played),
        h("span", {}, h("b", {}, "Better: "), summary),
      ),
      chosen && stepList(mistake),
    );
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
    Object.assign(this.meter, { max: to_judge || 1, value: this.turns.length });
    this.toggle.textContent = this.asking ? "Stop" : "Go on";
    fill(
      this.totals,
      to_judge > 0 &&
        table(
          ["Player", "Dice", "Mistakes", "Cost"],
          seats.toSorted((a, b) => a - b).map((seat) => this.#totalRow(seat)),
          { caption: "In points of the chance to win" },
        ),
    );
    this.#drawMistakes(done && to_judge > tooLarge);
    this.#drawNotes(notes, tooLarge);
  }

  /** @param {boolean} judged Whether the judging is over, and some turn was judged. */
  #drawMistakes(judged) {
    const { mistakes } = this;
    const listed = mistakes.slice(0, this.listed),
      more = mistakes.length - listed.length;
    refillFor(
      this.list,
      [listed.map(({ turn }) => turn), more, this.chosen?.turn, judged],
      [
        listed.map((mistake) => this.#item(mistake)),
        more > 0 &&
          h(
            "button",
            {
              onclick: () => {
                this.listed = Infinity;
                this.draw();
              },
            },
            `Show ${whole(more)} more`,
          ),
        judged && !mistakes.length && h("p", {}, "No mistake stands out from the noise."),
      ],
    );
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
            "The chances are estimates, and suppose that everyone plays on as the marshal bot does. The chart uses only what everyone could see. ",
            "Each decision is set against the best one found, over all the dice that it might have met, so bad dice are never a mistake. ",
            "“Dice” is what a player’s own attacks brought above their average. A turn is listed only if its cost is more than the noise, which follows the ±.",
          ),
        ),
      ],
    );
  }
}
