// "Every option" on the set-up form, in groups. An option that would do nothing is out of the way.

import { fill, h, targetOf } from "../dom.js";

/** @typedef {Record<string, RuleValue | string[]>} Values */

/** A field is named as the server names it in a refusal. @param {RuleOption} option @param {RuleValue} value */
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
  // A field of type "number" would send nothing for text that it cannot read, and the refusal could not quote it.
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

/** Numbers are sent as typed, for the server to read. @param {RuleOption} option @param {HTMLInputElement | HTMLSelectElement} input */
function read({ kind }, input) {
  if (kind === "flag") return input.matches(":checked");
  return kind === "numbers" ? input.value.split(/[\s,;]+/).filter(Boolean) : input.value;
}

/** The options follow the chosen rules, except for those that the player has set. @param {RuleOption[]} options */
export function optionFields(options) {
  const own = /** @type {Values} */ ({});
  let name = "",
    usual = /** @type {Preset["game"]} */ ({});
  const cells = options.map((option) =>
    h("div", {
      class: `choice ${option.kind}`,
      oninput: (event) => {
        own[option.key] = read(option, /** @type {HTMLInputElement} */ (targetOf(event)));
        update();
      },
    }),
  );
  const forget = (/** @type {string[]} */ keys) => keys.forEach((key) => delete own[key]);
  const summary = h("summary");
  const reset = h("button", {
    onclick: () => {
      forget(Object.keys(own));
      follow(name, usual);
      summary.focus();
    },
  });
  const matters = (/** @type {RuleOption} */ { idle }) =>
    !idle.some(([key, value]) => String(own[key] ?? usual[key]).trim() === String(value));

  function update() {
    const differing = options.map(
      (option) =>
        option.key in own &&
        matters(option) &&
        String(own[option.key]) !== String(usual[option.key]),
    );
    const total = differing.filter(Boolean).length;
    cells.forEach((cell, at) => {
      cell.classList.toggle("changed", differing[at]);
      cell.hidden = !matters(options[at]);
    });
    fill(summary, "Every option", total > 0 && ` (${total} changed by you)`);
    fill(reset, `Reset to ${name}`).hidden = !total;
  }

  /** @param {string} rules @param {Preset["game"]} values */
  function follow(rules, values) {
    [name, usual] = [rules, values];
    options.forEach((option, at) => {
      if (!(option.key in own))
        fill(
          cells[at],
          h("label", { for: `option-${option.key}` }, option.label),
          withWord(option, field(option, usual[option.key])),
        );
    });
    update();
  }

  const groups = [...new Set(options.map(({ group }) => group))].map((group) =>
    h(
      "fieldset",
      {},
      h("legend", {}, group),
      h(
        "div",
        { class: "choices options" },
        cells.filter((_, at) => options[at].group === group),
      ),
    ),
  );
  const value = () =>
    Object.fromEntries(
      options
        .filter((option) => option.key in own && matters(option))
        .map(({ key }) => [key, own[key]]),
    );
  return { node: h("details", {}, summary, groups, reset), follow, forget, value };
}
