// "Every option" on the set-up form, in groups. An option that would have no effect is hidden.

import { fill, h, targetOf } from "../dom.js";

/** @typedef {Record<string, RuleValue | string[]>} Values */

/** A field is named as the server names it in a refusal.
 *  @param {RuleOption} option @param {Values[string]} value */
function field({ key, kind, choices = [], labels = [], blank }, value) {
  const named = { id: `option-${key}`, name: key };
  if (kind === "flag") return h("input", { ...named, type: "checkbox", checked: value });
  if (kind === "choice")
    return h(
      "select",
      named,
      choices.map((choice, at) =>
        h("option", { value: choice, selected: choice === value }, labels[at]),
      ),
    );
  // A field of type "number" would send nothing for text that it cannot read, and the refusal could
  // not quote it.
  return h("input", {
    ...named,
    inputmode: kind !== "numbers" && "numeric",
    autocomplete: "off",
    placeholder: blank,
    value: [value].flat().join(", "),
  });
}

/** A phone's number pad has no letters, so a button gives the word for no limit.
 *  @param {RuleOption} option @param {HTMLInputElement | HTMLSelectElement} input */
function withWord({ word, least }, input) {
  if (!word) return input;
  const toggle = () => {
    input.value = input.value === word ? String(least) : word;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const button = h("button", { onclick: toggle, "aria-pressed": input.value === word }, word);
  input.addEventListener("input", () =>
    button.setAttribute("aria-pressed", String(input.value === word)),
  );
  return h("div", { class: "row" }, input, button);
}

/** Numbers are sent as typed, for the server to read.
 *  @param {RuleOption} option @param {HTMLInputElement | HTMLSelectElement} input */
function read({ kind }, input) {
  if (kind === "flag") return input.matches(":checked");
  return kind === "numbers" ? input.value.split(/[\s,;]+/).filter(Boolean) : input.value;
}

/** The options follow the chosen rules, except for those that the player has set. */
export class OptionFields {
  /** The values that the player has set. @type {Values} */
  #own = {};
  /** The values of the chosen rules. @type {Preset["game"]} */
  #usual = {};
  #rulesName = "";
  #summary = h("summary");
  #resetButton = h("button", { onclick: () => this.#reset() });

  /** @param {RuleOption[]} options @param {(current: (key: string) => string) => void} changed */
  constructor(options, changed) {
    this.changed = changed;
    this.options = options;
    this.cells = options.map((option) =>
      h("div", { class: `choice ${option.kind}`, oninput: (event) => this.#edited(option, event) }),
    );
    const groups = [...new Set(options.map(({ group }) => group))].map((group) => {
      const cells = this.cells.filter((_, at) => options[at].group === group);
      return h(
        "fieldset",
        {},
        h("legend", {}, group),
        h("div", { class: "choices options" }, cells),
      );
    });
    this.node = h("details", {}, this.#summary, groups, this.#resetButton);
  }

  /** The options that the player has set, and that have an effect. */
  value() {
    const chosen = this.options.filter(
      (option) => option.key in this.#own && this.#matters(option),
    );
    return Object.fromEntries(chosen.map(({ key }) => [key, this.#own[key]]));
  }

  kept() {
    return this.#own;
  }

  /** @param {Values} own */
  restore(own) {
    this.#own = own;
    this.options.forEach((option, at) => {
      if (option.key in own) this.#drawField(at, own[option.key]);
    });
  }

  /** @param {number} at @param {Values[string]} value */
  #drawField(at, value) {
    const option = this.options[at];
    const label = h("label", { for: `option-${option.key}` }, option.label);
    fill(this.cells[at], label, withWord(option, field(option, value)));
  }

  /** Lets these options follow the rules again. @param {string[]} keys */
  forget(keys) {
    for (const key of keys) delete this.#own[key];
  }

  /** @param {string} rulesName @param {Preset["game"]} values */
  follow(rulesName, values) {
    this.#rulesName = rulesName;
    this.#usual = values;
    this.options.forEach((option, at) => {
      if (!(option.key in this.#own)) this.#drawField(at, values[option.key]);
    });
    this.#markChanges();
  }

  /** @param {RuleOption} option @param {Event} event */
  #edited(option, event) {
    this.#own[option.key] = read(option, /** @type {HTMLInputElement} */ (targetOf(event)));
    this.#markChanges();
  }

  #reset() {
    this.#own = {};
    this.follow(this.#rulesName, this.#usual);
    this.#summary.focus();
  }

  /** An option has no effect while another has one of the values in its `idle`.
   *  @param {RuleOption} option */
  #matters({ idle }) {
    return !idle.some(([key, value]) => this.#current(key) === String(value));
  }

  #current(/** @type {string} */ key) {
    return String(this.#own[key] ?? this.#usual[key]).trim();
  }

  #markChanges() {
    const own = this.value();
    const changed = this.options.map(
      ({ key }) => key in own && String(own[key]) !== String(this.#usual[key]),
    );
    const total = changed.filter(Boolean).length;
    this.cells.forEach((cell, at) => {
      cell.classList.toggle("changed", changed[at]);
      cell.hidden = !this.#matters(this.options[at]);
    });
    fill(this.#summary, "Every option", total > 0 && ` (${total} changed by you)`);
    fill(this.#resetButton, `Reset to ${this.#rulesName}`).hidden = !total;
    this.changed((key) => this.#current(key));
  }
}
