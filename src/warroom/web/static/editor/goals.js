// The goals of the real board's question: what to take for a plan, and what to keep for a guard.

import { h, refillFor } from "../dom.js";
import {
  anyGoal,
  goalChip,
  goalFields,
  goalMenu,
  landChips,
  markedBy,
  NO_GOALS,
  openGoals,
} from "../play/goals.js";
import { LEFT_OUT } from "./draft.js";

const STAY_IN = "Stay in the game";

export class GoalPicker {
  /** How the goals were last changed, until the answer comes. @type {"menu" | "tap" | null} */
  changedBy = null;
  #menu = h("div", { class: "editor-menu" });
  #clear = h("button", { onclick: () => this.clear() }, "Clear");
  row = h("div", { class: "row editor-goals" }, this.#menu, this.#clear);
  chips = h("div", { class: "editor-chosen", role: "group", "aria-label": "Goals" });

  constructor(/** @type {Editor} */ { draft, say }) {
    this.draft = draft;
    this.say = say;
  }

  get #guarding() {
    return this.draft.ask.mode === "guard";
  }

  get #listName() {
    return this.#guarding ? "keep" : "take";
  }

  #canBeGoal = (/** @type {Territory} */ t) => {
    const owner = this.draft.ownerOf(t);
    return owner !== LEFT_OUT && (owner === this.draft.ask.player) === this.#guarding;
  };

  /** The territories to take or to keep. */
  get territories() {
    return this.draft.ask[this.#listName].filter(this.#canBeGoal);
  }

  /** @returns {import("../play/goals.js").Scene} */
  get #scene() {
    const { draft } = this;
    const { setting, position, ask } = draft;
    return {
      map: setting.map,
      owners: position.owners,
      armies: position.armies,
      me: ask.player,
      land: [...position.armies.keys()].filter((t) => position.armies[t]),
      rivals: draft.rivals().map((seat) => ({ seat, name: draft.nameOf(seat), note: "" })),
      hasMission: setting.has.missions && draft.missionOf(ask.player) !== "",
      quickWin: setting.has.quick_win,
    };
  }

  get ofPlan() {
    return openGoals(this.#scene, this.draft.ask);
  }

  get any() {
    return this.#guarding
      ? this.territories.length > 0 || this.draft.ask.survive
      : anyGoal(this.ofPlan);
  }

  get marked() {
    return this.#guarding ? this.territories : markedBy(this.draft.position, this.ofPlan);
  }

  clear() {
    this.draft.changeQuestion(this.#guarding ? { keep: [], survive: false } : NO_GOALS);
  }

  change = (/** @type {Partial<Question>} */ changes) => {
    this.changedBy = "menu";
    this.draft.changeQuestion(changes);
  };

  #sayAbsent(/** @type {Territory} */ t) {
    const { name } = this.draft.setting.map.territories[t];
    this.say(`${name} is left out. Give it an owner under Position.`);
  }

  #addContinent = (/** @type {Continent} */ { territories }) => {
    const absent = this.draft.heldBy(LEFT_OUT).find((t) => territories.includes(t));
    if (absent !== undefined && !this.#guarding) return this.#sayAbsent(absent);
    const all = new Set([...this.territories, ...territories.filter(this.#canBeGoal)]);
    this.change({ [this.#listName]: [...all] });
  };

  toggle(/** @type {Territory} */ t) {
    const { draft, territories } = this;
    const { name } = draft.setting.map.territories[t];
    const me = draft.nameOf(draft.ask.player);
    if (draft.ownerOf(t) === LEFT_OUT) return this.#sayAbsent(t);
    if (!this.#canBeGoal(t))
      return this.say(
        this.#guarding
          ? `${name} is not held by ${me}. Tap one of your own.`
          : `${name} is already held by ${me}. Tap one to take.`,
      );
    this.changedBy ??= "tap";
    const others = territories.filter((other) => other !== t);
    draft.changeQuestion({ [this.#listName]: territories.includes(t) ? others : [...others, t] });
  }

  #guardFields() {
    const { map } = this.draft.setting;
    const { survive } = this.draft.ask;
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
    const { mode, survive } = this.draft.ask;
    const fields = this.#guarding
      ? this.#guardFields()
      : goalFields(this.#scene, this.ofPlan, this.change, this.#addContinent);
    const content = [this.#guarding, this.#scene, this.ofPlan, this.territories, survive];
    refillFor(this.#menu, content, fields.menu);
    refillFor(this.chips, content, fields.chips);
    this.row.hidden = mode === "best";
    this.chips.hidden = mode === "best" || !fields.chips.length;
    this.#clear.disabled = !this.any;
  }
}
