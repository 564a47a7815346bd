// The answer under Best turn: the threats, a few turns to choose from, and who is winning.

import { fill, h } from "../dom.js";
import { chanceBar } from "../play/chances.js";

/** @typedef {{ chosen: number, choose(turn: number): void, own: OwnTurn }} Choosing */

/** @param {string[]} lines */
const items = (lines) => lines.map((line) => h("li", {}, line));

/** The field in which players write a turn of their own. It outlives the answers, so that a slip
 *  loses nothing that was typed. */
export class OwnTurn {
  #words = h("textarea", {
    id: "editor-own-turn",
    rows: 4,
    autocapitalize: "off",
    spellcheck: "false",
    placeholder: "place 5 on Siam\nattack India from Siam\nmove in all",
  });
  #problem = h("p", { class: "error", role: "alert", hidden: true });

  constructor(/** @type {(words: string) => void} */ price) {
    const submit = () =>
      this.#words.value.trim() ? price(this.#words.value) : this.complain("Write a move first.");
    this.node = h(
      "div",
      { class: "editor-own" },
      h("label", { for: this.#words.id }, "Your own turn, with one move on each line"),
      this.#words,
      this.#problem,
      h("button", { "data-key": "price", onclick: submit }, "Price my turn"),
    );
  }

  startFrom(/** @type {string} */ words) {
    const moves = words.split("; ");
    this.#words.value = moves.join("\n");
    this.#words.rows = Math.min(Math.max(moves.length + 1, 4), 10);
    this.complain("");
    this.#words.focus();
  }

  complain(/** @type {string} */ problem) {
    fill(this.#problem, problem).hidden = !problem;
  }
}

/** Every turn shows its reasons. The chosen one shows its steps too, and is the one on the map.
 *  @param {PricedTurn} turn @param {number} n @param {Choosing} choosing */
function turnParts(turn, n, { chosen, choose, own }) {
  const [chance, noise] = turn.chance.split(" ± ");
  const reasons = [...turn.reasons, turn.success].filter(Boolean);
  return h(
    "div",
    { class: "editor-turn" },
    h(
      "button",
      { "data-key": `turn-${n}`, "aria-expanded": n === chosen, onclick: () => choose(n) },
      h("b", {}, chance, noise && h("small", {}, ` ± ${noise}`)),
      h(
        "span",
        {},
        turn.tried && h("strong", {}, "Your turn: "),
        turn.summary,
        turn.close && h("i", { class: "soft" }, " Too close to the best to call."),
      ),
    ),
    reasons.length > 0 && h("ul", { "aria-label": "Reasons" }, items(reasons)),
    n === chosen && h("ol", { "aria-label": "Steps" }, items(turn.steps)),
    n === chosen &&
      turn.words !== "" &&
      h("p", {}, h("button", { onclick: () => own.startFrom(turn.words) }, "Change this turn")),
  );
}

/** @param {BestTurns} answer @param {Choosing} choosing */
export const bestTurnParts = ({ players, threats, turns, caution, advice }, choosing) => [
  advice !== "" && h("p", { class: "editor-advice" }, advice),
  threats.length > 0 &&
    h(
      "div",
      { class: "editor-threats" },
      h("h2", {}, "Threats, if the board stays as it is"),
      h("ul", {}, items(threats)),
    ),
  turns.map((turn, n) => turnParts(turn, n, choosing)),
  turns.some(({ words }) => words) && choosing.own.node,
  h(
    "div",
    { class: "editor-winning" },
    h("h2", {}, turns.length ? "Chance to win, with the best turn" : "Chance to win"),
    chanceBar(players),
  ),
  caution !== "" && h("p", { class: "editor-caution" }, caution),
];
