// The review's lists of mistakes and of inaccuracies, each of which leads to its position.

import { h, refillFor, whole } from "../dom.js";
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

/** A cost is never shown without its noise. @param {{ cost: number, noise: number }} loss */
export const cost = (loss) =>
  h(
    "span",
    { class: "mistake-cost" },
    h("b", {}, points(-loss.cost)),
    ` ± ${(100 * loss.noise).toFixed(1)}`,
  );

export const stepList = (/** @type {Mistake} */ { steps }) =>
  h(
    "ol",
    { class: "mistake-steps" },
    steps.map((step) => h("li", {}, step)),
  );

/** Tells a finding from all others, even after the game has been judged again.
 *  @param {Mistake | Inaccuracy | null} finding */
const keyOf = (finding) => finding && `${finding.turn}-${"text" in finding && finding.text}`;

const told = (/** @type {Mistake | Inaccuracy} */ finding) =>
  "cost" in finding
    ? [
        h("span", { class: "mistake-played" }, h("b", {}, "Played: "), finding.played),
        h("span", {}, h("b", {}, "Better: "), finding.summary),
      ]
    : h("span", {}, finding.text);

export class FindingList {
  #listed = FIRST_LISTED;
  node = h("div", { class: "stack findings" });

  /** @param {"mistake" | "inaccuracy"} kind @param {string} title @param {import("./verdicts.js").Verdicts} verdicts */
  constructor(kind, title, verdicts) {
    this.kind = kind;
    this.title = title;
    this.verdicts = verdicts;
  }

  #isChosen = (/** @type {Mistake | Inaccuracy} */ finding) =>
    keyOf(finding) === keyOf(this.verdicts.chosen);

  /** @param {Mistake | Inaccuracy} finding @param {string} key */
  #item(finding, key) {
    const { players, listeners } = this.verdicts;
    const { turn, player } = finding;
    return h(
      "div",
      { class: this.kind },
      h(
        "button",
        {
          "data-key": key,
          "aria-current": this.#isChosen(finding),
          onclick: () => listeners.onChoose(finding),
        },
        h(
          "span",
          { class: "row apart" },
          named(player, `Turn ${whole(turn)}, ${players[player].name}`),
          "cost" in finding && cost(finding),
        ),
        told(finding),
      ),
      this.#isChosen(finding) && "cost" in finding && stepList(finding),
    );
  }

  draw(/** @type {(Mistake | Inaccuracy)[]} */ findings) {
    if (findings.findIndex(this.#isChosen) >= this.#listed) this.#listed = Infinity;
    const listed = findings.slice(0, this.#listed),
      more = findings.length - listed.length;
    const keys = listed.map((each) => `${this.kind}-${keyOf(each)}`);
    const showAll = () => {
      this.#listed = Infinity;
      this.verdicts.draw();
    };
    refillFor(
      this.node,
      [keys, more, listed.map(this.#isChosen)],
      [
        listed.length > 0 && h("h3", {}, this.title),
        listed.map((finding, n) => this.#item(finding, keys[n])),
        more > 0 && h("button", { onclick: showAll }, `Show ${whole(more)} more`),
      ],
    );
  }
}
