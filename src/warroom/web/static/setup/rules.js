// The set-up form's fields for the rules: a game, its dice, and modes to add. The server says what
// there is to choose.

import { fill, h } from "../dom.js";
import { OptionFields } from "./options.js";

const CLASSIC = "classic";

/** @param {string} id @param {string} label @param {Preset[]} presets
 *  @param {string} first The name that is chosen at first. @param {() => void} onchange */
function presetMenu(id, label, presets, first, onchange) {
  const note = h("p", { class: "soft" });
  const select = h(
    "select",
    { id, name: id, onchange },
    presets.map(({ name }) => h("option", { value: name, selected: name === first }, name)),
  );
  return {
    node: h("div", { class: "choice" }, h("label", { for: id }, label), select, note),
    note,
    chosen: () => presets[select.selectedIndex],
    choose(/** @type {string} */ name) {
      if (presets.some((preset) => preset.name === name)) select.value = name;
    },
  };
}

function modeSummary(/** @type {Preset} */ { label = "", summary }) {
  const rest = summary.startsWith(label) ? summary.slice(label.length) : `: ${summary}`;
  return h("p", {}, h("b", {}, label), rest);
}

export class RulesFields {
  /** @type {Set<Preset>} */
  #added = new Set();
  #modeSummaries = h("div", { class: "soft", "aria-live": "polite" });

  /** @param {SetupOptions} offered @param {(size: number) => void} teamsChanged */
  constructor({ presets, options }, teamsChanged) {
    const games = presets.filter(({ name, part }) => part === "game" || name === CLASSIC);
    const dice = presets.filter(({ part }) => part === "dice");
    this.modes = presets.filter(({ part }) => part === "mode");
    this.options = new OptionFields(options, (current) =>
      teamsChanged(Number(current("team_size"))),
    );
    this.game = presetMenu("rules", "Rules", games, "turborisk", () => this.#draw());
    this.dice = presetMenu("dice", "Dice", dice, CLASSIC, () => this.#draw());
    this.modeButtons = this.modes.map((mode) => this.#modeButton(mode));
    const modeField = h(
      "fieldset",
      { class: "modes" },
      h("legend", {}, "Modes"),
      h("div", { class: "row wrap" }, this.modeButtons),
      this.#modeSummaries,
    );
    this.presetNodes = [this.game.node, this.dice.node, modeField];
    this.#draw();
  }

  value() {
    const names = [this.game.chosen(), this.dice.chosen(), ...this.#chosenModes()]
      .map(({ name }) => name)
      .filter((name) => name !== CLASSIC);
    return { rules: names.join(",") || CLASSIC, options: this.options.value() };
  }

  kept() {
    return {
      game: this.game.chosen().name,
      dice: this.dice.chosen().name,
      modes: this.#chosenModes().map(({ name }) => name),
      options: this.options.kept(),
    };
  }

  /** @param {ReturnType<RulesFields["kept"]>} kept */
  restore({ game, dice, modes, options }) {
    this.game.choose(game);
    this.dice.choose(dice);
    this.#added = new Set(this.modes.filter(({ name }) => modes.includes(name)));
    this.options.restore(options);
    this.#draw();
  }

  #chosenModes() {
    return this.modes.filter((mode) => this.#added.has(mode));
  }

  /** The player's latest choice wins, so a mode replaces what was typed for its options.
   *  @param {Preset} mode */
  #modeButton(mode) {
    const toggle = () => {
      if (!this.#added.delete(mode)) this.#add(mode);
      this.options.forget(Object.keys(mode.game));
      this.#draw();
    };
    return h("button", { title: mode.summary, onclick: toggle }, mode.label);
  }

  /** A mode takes the place of one that sets the same options, as triples does of doubles.
   *  @param {Preset} mode */
  #add(mode) {
    const keys = (/** @type {Preset} */ { game }) => Object.keys(game).join();
    for (const other of this.#added) if (keys(other) === keys(mode)) this.#added.delete(other);
    this.#added.add(mode);
    if (mode.whole) this.game.choose(CLASSIC);
  }

  #draw() {
    const [game, dice, modes] = [this.game.chosen(), this.dice.chosen(), this.#chosenModes()];
    this.modeButtons.forEach((button, at) => {
      button.ariaPressed = String(this.#added.has(this.modes[at]));
    });
    fill(
      this.game.note,
      game.name === CLASSIC ? "the rule book: claim territories in turn" : game.summary,
    );
    fill(
      this.dice.note,
      dice.name === CLASSIC && game.has_dice ? `those of ${game.name}` : dice.summary,
    );
    fill(
      this.#modeSummaries,
      modes.length
        ? modes.map(modeSummary)
        : "Add any. With none, dice are true random and the rules above say what wins.",
    );
    this.options.follow(
      [game, ...modes].map(({ name }) => name).join(", "),
      Object.assign({}, game.game, ...modes.map((mode) => mode.game)),
    );
  }
}
