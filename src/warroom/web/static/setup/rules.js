// The set-up form's fields for the rules. The server says what there is to choose.

import { fill, h, targetOf } from "../dom.js";

/** @param {Preset} a @param {Preset} b */
const sameGame = (a, b) => JSON.stringify(a.game) === JSON.stringify(b.game);

/** A field is named as the server names it in a refusal. @param {RuleOption} option @param {RuleValue} value */
function field({ key, kind, choices = [], labels = [] }, value) {
  const named = { id: `option-${key}`, name: key };
  if (kind === "flag") return h("input", { ...named, type: "checkbox", checked: value });
  if (kind === "choice") return h("select", named, choices.map((choice, at) => h("option", { value: choice, selected: choice === value }, labels[at])));
  // A field of type "number" would send nothing for text that it cannot read, and the refusal could not quote it.
  return h("input", { ...named, inputmode: kind === "number" && "numeric", autocomplete: "off", value: [value].flat().join(", ") });
}

/** Numbers are sent as typed, for the server to read. @param {RuleOption} option @param {HTMLInputElement | HTMLSelectElement} input */
function read({ kind }, input) {
  if (kind === "flag") return input.matches(":checked");
  return kind === "numbers" ? input.value.split(/[\s,;]+/).filter(Boolean) : input.value;
}

/** The options follow the chosen rules, except for those that the player has set. @param {RuleOption[]} options @param {Preset} preset */
function optionFields(options, preset) {
  const own = /** @type {Map<string, RuleValue | string[]>} */ (new Map());
  const cells = options.map((option) => h("div", {
    class: `choice ${option.kind}`,
    oninput: (event) => { own.set(option.key, read(option, /** @type {HTMLInputElement} */ (targetOf(event)))); count(); },
  }));
  const [summary, reset] = [h("summary"), h("button", { onclick: () => { own.clear(); follow(preset); summary.focus(); } })];

  function count() {
    const differing = options.map(({ key }) => own.has(key) && String(own.get(key)) !== String(preset.game[key]));
    const total = differing.filter(Boolean).length;
    cells.forEach((cell, at) => cell.classList.toggle("changed", differing[at]));
    fill(summary, "Every option", total > 0 && ` (${total} changed by you)`);
    fill(reset, `Reset to ${preset.name}`).hidden = !total;
  }

  function follow(/** @type {Preset} */ chosen) {
    preset = chosen;
    options.forEach((option, at) => {
      if (!own.has(option.key)) fill(cells[at], h("label", { for: `option-${option.key}` }, option.label), field(option, preset.game[option.key]));
    });
    count();
  }
  return { node: h("details", {}, summary, h("div", { class: "choices options" }, cells), reset), follow, value: () => Object.fromEntries(own) };
}

export function rulesFields(/** @type {SetupOptions} */ { presets, options }) {
  const [classic] = presets;
  const games = presets.filter((preset) => preset === classic || !sameGame(preset, classic));
  const dice = presets.filter((preset) => sameGame(preset, classic));
  const fields = optionFields(options, classic);

  /** @param {string} id @param {string} label @param {Preset[]} list @param {string} first @param {(preset: Preset) => string} summary @param {(preset: Preset) => void} changed */
  function choice(id, label, list, first, summary, changed = () => {}) {
    const note = h("p", { class: "soft" });
    const select = h("select", { id }, list.map(({ name }) => h("option", { value: name, selected: name === first }, name)));
    const chosen = () => list[select.selectedIndex];
    const show = () => { fill(note, summary(chosen())); changed(chosen()); };
    select.addEventListener("change", show);
    show();
    return { node: h("div", { class: "choice" }, h("label", { for: id }, label), select, note), chosen };
  }

  const gameSummary = (/** @type {Preset} */ preset) => (preset === classic ? "the rule book: claim territories in turn" : preset.summary);
  const game = choice("rules", "Rules", games, "turborisk", gameSummary, fields.follow);
  const rolls = choice("dice", "Dice", dice, classic.name, (preset) => preset.summary);

  function value() {
    const names = [game.chosen(), rolls.chosen()].filter((preset) => preset !== classic).map(({ name }) => name);
    return { rules: names.join(",") || classic.name, options: fields.value() };
  }
  return { presets: [game.node, rolls.node], options: fields.node, value };
}
