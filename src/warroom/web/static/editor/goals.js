// The goals of a question about a real table: what to take for a plan, and what to keep for a guard.

import { h, refillFor } from "../dom.js";
import {
  anyGoal,
  canTake,
  goalChip,
  goalFields,
  goalMenu,
  isTeammates,
  landChips,
  markedBy,
  NO_GOALS,
  openGoals,
} from "../play/goals.js";

const STAY_IN = "Stay in the game";
/** @type {Record<string, string>} */
export const PROMPTS = {
  plan: "Tap the territories to take this turn, or add another goal.",
  guard: "Tap the territories to keep until your next turn, or add another goal.",
};

/** @typedef {Goals & Pick<Question, "keep" | "survive" | "fortify">} AllGoals */
/** The screen that holds the goals. `name` is that of the player who asks.
 *  @typedef {{ scene(): import("../play/goals.js").Scene, question(): AllGoals & { mode: string? },
 *    change(changes: Partial<AllGoals>): void, name(): string, say(text: string): void }} Host */

export class GoalPicker {
  /** How the goals were last changed, until the answer comes. @type {"menu" | "tap" | null} */
  changedBy = null;
  #menu = h("div", { class: "editor-menu" });
  #clear = h("button", { onclick: () => this.clear() }, "Clear");
  row = h("div", { class: "row editor-goals" }, this.#menu, this.#clear);
  chips = h("div", { class: "editor-chosen", role: "group", "aria-label": "Goals" });
  /** @type {HTMLInputElement} */
  #fortify = h("input", {
    type: "checkbox",
    onchange: () => this.host.change({ fortify: this.#fortify.checked }),
  });
  fortifyField = h("label", { class: "row apart soft" }, "Also fortify", this.#fortify);

  constructor(/** @type {Host} */ host) {
    this.host = host;
  }

  get #guarding() {
    return this.host.question().mode === "guard";
  }

  get #listName() {
    return this.#guarding ? "keep" : "take";
  }

  #canBeGoal = (/** @type {Territory} */ t) => {
    const scene = this.host.scene();
    const { owners, land, me } = scene;
    return this.#guarding ? land.includes(t) && owners[t] === me : canTake(scene, t);
  };

  /** The territories to take or to keep. */
  get territories() {
    return this.host.question()[this.#listName].filter(this.#canBeGoal);
  }

  get #ofPlan() {
    return openGoals(this.host.scene(), this.host.question());
  }

  /** The goals that are still open, as the server takes them. */
  get asked() {
    const { survive, fortify = false } = this.host.question();
    const { take: _, ...others } = this.#ofPlan;
    return { territories: this.territories, ...(this.#guarding ? { survive, fortify } : others) };
  }

  get any() {
    return this.#guarding
      ? this.territories.length > 0 || this.host.question().survive
      : anyGoal(this.#ofPlan);
  }

  get marked() {
    return this.#guarding ? this.territories : markedBy(this.host.scene(), this.#ofPlan);
  }

  clear() {
    this.host.change(this.#guarding ? { keep: [], survive: false } : NO_GOALS);
  }

  change = (/** @type {Partial<AllGoals>} */ changes) => {
    this.changedBy = "menu";
    this.host.change(changes);
  };

  #sayAbsent(/** @type {Territory} */ t) {
    const { name } = this.host.scene().map.territories[t];
    this.host.say(`${name} is left out. Give it an owner under Position.`);
  }

  #addContinent = (/** @type {Continent} */ { territories }) => {
    const { map, land } = this.host.scene();
    const absent = territories.find((t) => !land.includes(t) && !map.blizzards.includes(t));
    if (absent !== undefined && !this.#guarding) return this.#sayAbsent(absent);
    const all = new Set([...this.territories, ...territories.filter(this.#canBeGoal)]);
    this.change({ [this.#listName]: [...all] });
  };

  toggle(/** @type {Territory} */ t) {
    const { host, territories } = this;
    const { map, land } = host.scene();
    const { name } = map.territories[t];
    if (!land.includes(t)) return this.#sayAbsent(t);
    if (!this.#guarding && isTeammates(host.scene(), t))
      return host.say(`${name} is held by a teammate. Tap one to take.`);
    if (!this.#canBeGoal(t))
      return host.say(
        this.#guarding
          ? `${name} is not held by ${host.name()}. Tap one of your own.`
          : `${name} is already held by ${host.name()}. Tap one to take.`,
      );
    this.changedBy ??= "tap";
    const others = territories.filter((other) => other !== t);
    host.change({ [this.#listName]: territories.includes(t) ? others : [...others, t] });
  }

  #guardFields() {
    const { map } = this.host.scene();
    const { survive } = this.host.question();
    const kept = this.territories;
    const continents = map.continents
      .filter(({ territories }) => territories.some((t) => this.#canBeGoal(t) && !kept.includes(t)))
      .map((continent) => ({ text: continent.name, choose: () => this.#addContinent(continent) }));
    return {
      menu: goalMenu([
        ["Keep", continents],
        ["Survive", [!survive && { text: STAY_IN, choose: () => this.change({ survive: true }) }]],
      ]),
      chips: [
        ...landChips(map, kept, this.#canBeGoal, (keep) => this.change({ keep })),
        ...(survive ? [goalChip(STAY_IN, () => this.change({ survive: false }))] : []),
      ],
    };
  }

  draw() {
    const { mode, survive, fortify = false } = this.host.question();
    const scene = this.host.scene();
    const fields = this.#guarding
      ? this.#guardFields()
      : goalFields(scene, this.#ofPlan, this.change, this.#addContinent);
    const content = [this.#guarding, scene, this.#ofPlan, this.territories, survive];
    refillFor(this.#menu, content, fields.menu);
    refillFor(this.chips, content, fields.chips);
    this.row.hidden = mode === "best";
    this.chips.hidden = mode === "best" || !fields.chips.length;
    this.#clear.disabled = !this.any;
    this.fortifyField.hidden = !this.#guarding;
    this.#fortify.checked = fortify;
  }
}
