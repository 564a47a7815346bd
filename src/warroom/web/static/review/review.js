// Looking back on a game: who won, a replay, the chart, the mistakes and everyone's luck.

import { createBoard } from "../board/board.js";
import { swatch } from "../board/owners.js";
import { fill, h, messageOf, set, whole } from "../dom.js";
import { FOG_KEY } from "../game/fog.js";
import { mayStudy } from "../keys.js";
import { get } from "../play/api.js";
import { placedLabels } from "../play/goals.js";
import { membersOf, midSentence, teamOf } from "../play/teams.js";
import { preference } from "../preference.js";
import { outcome, standings } from "./cards.js";
import { Chart } from "./chart.js";
import { ReplayControls } from "./controls.js";
import { cost, points, stepList } from "./findings.js";
import { luckCard } from "./luck.js";
import { turnLoader } from "./turns.js";
import { Verdicts } from "./verdicts.js";

const MOST_FLAGS = 8;
const MEASURES = /** @type {const} */ ([
  ["win", "Chance to win"],
  ["armies", "Armies"],
  ["territories", "Territories"],
]);

/** Where the player was in the latest review, for Back and for a reload.
 *  @type {{ value: ReviewPlace | null }} */
const lastPlace = preference("review", null, "sessionStorage");

/** Chances by turn, as a line of percentages for each team, under its first seat.
 *  @param {number[][]} wins @param {Seat[][]} teams */
const byTeam = (wins, teams) =>
  wins.length ? teams.map(([seat]) => wins.map((win) => 100 * win[seat])) : [];

/** What was done in a turn. The first stands for all that came before play.
 *  @param {Review} review @param {number} turn @param {ReviewTurn} told */
function turnLine(review, turn, { player, text }) {
  if (player !== null) {
    const idle = review.has_fog ? "did nothing in sight" : "did nothing";
    const nothing = review.real_dice ? "no move or conquest was entered" : idle;
    const deeds = ` ${review.players[player].name}: ${text || nothing}.`;
    return [h("b", {}, `Turn ${whole(turn)} `), swatch(player), deeds];
  }
  if (review.first) return [h("b", {}, "The start "), "The position that this game began from."];
  const state = review.turn ? "The board before the first turn." : "It is not over yet.";
  return [h("b", {}, "Set-up "), state, text && ` A player ${text}.`];
}

class ReviewScreen {
  #board = /** @type {Board?} */ (null);
  /** The turn that was last asked for. It may still be on its way. */
  #wanted = -1;
  #onShow = /** @type {(Holdings & { turn: number })?} */ (null);
  #measured = 0;
  #field = h("div", { class: "field" });
  #line = h("div", { class: "review-line", role: "status" });
  #worth = h("p", { class: "soft review-worth" });
  #study = h(
    "a",
    { class: "button", title: "Open the board on show as a real board" },
    "Study this position",
  );
  #tabs = MEASURES.map(([, title], n) => h("button", { onclick: () => this.#measure(n) }, title));

  /** @param {string} id @param {Review} review @param {GameMap} map */
  constructor(id, review, map) {
    this.id = id;
    this.review = review;
    this.map = map;
    this.names = review.players.map((player) => player.name);
    this.after = turnLoader(id, review);
    this.controls = new ReplayControls(review.first, review.last, (turn, playing) =>
      this.#show(turn, playing),
    );
    this.verdicts = new Verdicts(id, review, {
      onChange: () => {
        this.#plot();
        this.#tellWorth();
        this.#remember();
      },
      onChoose: (finding) => this.#showFinding(finding),
    });
    this.chart = new Chart({
      caption: this.#tabs,
      names: review.teams.map((team) => membersOf(team, this.names)),
      turns: review.charted,
      onScrub: (turn) => this.#board && this.controls.go(turn),
    });
    this.standings = standings(review, this.chart);
  }

  async openIn(/** @type {Element} */ root) {
    const { id, review, map } = this;
    const kept = lastPlace.value;
    const place = kept?.id === id && kept.version === review.version ? kept : null;
    // There are no chances to chart while fog hides the game.
    this.#tabs[0].hidden = review.fogged;
    this.#study.hidden = !mayStudy(id);
    this.#measured = place?.measured ?? Number(review.fogged);
    this.verdicts.whoseAtFirst = place?.whose ?? null;
    const turn = h("div", { class: "review-turn" }, this.#line, this.#study, this.#worth);
    const controls = h("div", { class: "stack" }, this.controls.node, this.#sightField());
    const below = h("div", { class: "review-below" }, controls, turn, this.chart.node);
    const replay = h(
      "section",
      { class: "review-replay", "aria-label": "Replay" },
      this.#field,
      below,
    );
    const players = h(
      "div",
      { class: "review-players", tabindex: 0, role: "region", "aria-label": "Players" },
      this.verdicts.node,
      this.standings.node,
      !review.fogged && luckCard(review),
    );
    fill(root, h("div", { class: "review" }, outcome(id, review, map), replay, players));
    this.#plot();
    this.#board = createBoard(this.#field, map);
    this.#board.fit(); // A replay moves all over the map, so even a phone shows the whole of it.
    if (place?.finding) await this.#showFinding(place.finding);
    else await this.controls.go(place?.turn ?? review.last);
    this.verdicts.run();
  }

  /** Once fog has lifted, the replay can have any player's sight. */
  #sightField() {
    const { id, review } = this;
    if (!review.has_fog) return null;
    if (review.fogged) return h("p", { class: "soft" }, FOG_KEY);
    const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
      this.after = turnLoader(id, review, target.value);
      // The last board is the same for all, since the fog has lifted from it.
      this.controls.go(Math.min(this.#wanted, review.last - 1));
    };
    return h(
      "label",
      { class: "row apart review-sight" },
      "Seen by",
      h(
        "select",
        { onchange: choose, title: FOG_KEY },
        h("option", { value: "" }, "No fog"),
        this.names.map((name, seat) => h("option", { value: seat }, name)),
      ),
    );
  }

  #remember() {
    if (!this.#onShow) return;
    const { chosen, piece, whose, whoseAtFirst } = this.verdicts;
    lastPlace.value = {
      id: this.id,
      version: this.review.version,
      turn: this.#onShow.turn,
      finding: chosen,
      measured: this.#measured,
      whose: piece ? whose.value : whoseAtFirst,
    };
  }

  #measure(/** @type {number} */ number) {
    this.#measured = number;
    this.#plot();
    this.#remember();
  }

  #plot() {
    const [measure, title] = MEASURES[this.#measured];
    const { wins, firstGuesses, piece, mistakes } = this.verdicts;
    const { teams, players, charted } = this.review;
    this.#tabs.forEach((tab, n) => set(tab, { "aria-pressed": n === this.#measured }));
    if (measure !== "win")
      return this.chart.plot({
        title,
        series: teams.map((team) =>
          charted.map((_, n) => team.reduce((sum, seat) => sum + players[seat][measure][n], 0)),
        ),
      });
    const flags = mistakes.slice(0, MOST_FLAGS).map((mistake) => ({
      turn: mistake.turn - 1,
      seat: teamOf(teams, mistake.player)[0],
      choose: () => this.#showFinding(mistake),
    }));
    const settled = piece?.looks_ahead ? (this.review.charted[wins.length - 1] ?? -1) : -1;
    const from = firstGuesses.turns.findIndex((turn) => turn > settled);
    const guessed =
      from < 0
        ? undefined
        : {
            turns: firstGuesses.turns.slice(from),
            series: byTeam(firstGuesses.wins.slice(from), teams),
          };
    return this.chart.plot({ title, unit: "%", flags, series: byTeam(wins, teams), guessed });
  }

  /** What is known so far of the turn on show, or of the mistake. */
  #tellWorth() {
    if (!this.#onShow) return;
    const { turn } = this.#onShow;
    const { turns, wins, chosen } = this.verdicts;
    const judged = turns.find((each) => each.turn === (chosen?.turn ?? turn));
    this.standings.show(turn, this.#onShow, wins[this.review.charted.indexOf(turn)]);
    const slight = judged?.inaccuracies.length ? "inaccurate" : "no mistake";
    const choice = judged?.mistake ? cost(judged.mistake) : slight;
    fill(
      this.#worth,
      judged?.luck != null && [`Luck: ${points(judged.luck)} points. Choice: `, choice, "."],
    );
  }

  /** @param {BoardData & Marks & { moves: Moment }} board As it stood after so many `moves`. */
  #draw(board) {
    this.#study.href = `?edit&from=${this.id}&moves=${board.moves}`;
    this.#board?.draw({ ...board, names: this.names });
  }

  /** The board as it stood at the decision, with any better turn drawn on it. @param {Mistake | Inaccuracy} finding */
  async #showFinding(finding) {
    const { turn, player } = finding;
    if (!(await this.controls.go(turn - 1)) || this.#wanted !== turn - 1) return;
    this.verdicts.choose(finding);
    this.#draw("cost" in finding ? { ...finding, labels: placedLabels(finding.placed) } : finding);
    const name = midSentence(this.names[player]);
    const told =
      "cost" in finding
        ? [` Better for ${name}: ${finding.summary}`, stepList(finding)]
        : ` An inaccuracy by ${name}. ${finding.text}`;
    const heading = [h("b", {}, `Turn ${whole(turn)} `), swatch(player)];
    fill(this.#line, heading, told);
    this.#tellWorth();
    this.#remember();
    // The board comes last, so that it stays in view if there is no room for both.
    for (const part of [this.#line, this.#field]) part.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} turn @param {boolean} playing */
  async #show(turn, playing) {
    this.#wanted = turn;
    this.chart.moveTo(turn);
    this.verdicts.choose(null);
    try {
      const { after } = this;
      const shown = await after(turn);
      if (this.#wanted !== turn || this.after !== after) return true;
      this.#draw(shown);
      this.#onShow = { ...shown, turn };
      this.#tellWorth();
      this.#remember();
      this.#line.setAttribute("aria-live", playing ? "off" : "polite");
      fill(this.#line, turnLine(this.review, turn, shown));
      return true;
    } catch (error) {
      this.#line.setAttribute("aria-live", "polite");
      fill(this.#line, h("span", { class: "error" }, messageOf(error)));
      return false;
    }
  }
}

export async function showReview(/** @type {Element} */ root, /** @type {string} */ id) {
  fill(root, h("p", { class: "soft lost", role: "status" }, "Going over the game…"));
  const [review, map] = await Promise.all([get(`games/${id}/review`), get(`games/${id}/map`)]);
  document.title = "Warroom: review";
  await new ReviewScreen(id, review, map).openIn(root);
}
