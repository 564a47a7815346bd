// The set-up form's fields for the rules. The server says what there is to choose.

import { fill, h } from "../dom.js";

/** @param {Preset} a @param {Preset} b */
const sameGame = (a, b) => JSON.stringify(a.game) === JSON.stringify(b.game);

/** @param {RuleOption} option @param {RuleValue} value */
function field({ key, kind, choices, least, most }, value) {
  const id = `option-${key}`;
  if (kind === "flag") return h("input", { id, type: "checkbox", checked: value });
  if (kind === "choice") return h("select", { id }, choices?.map((choice) => h("option", { selected: choice === value }, choice)));
  if (kind === "number") return h("input", { id, type: "number", min: least, max: most, value });
  return h("input", { id, value: [value].flat().join(", ") });
}

/** What is not a number is sent as typed, for the server to refuse.
 *  @param {RuleOption} option @param {HTMLInputElement | HTMLSelectElement} input */
function read({ kind }, input) {
  const number = (/** @type {string} */ text) => (/^\d+$/.test(text) ? Number(text) : text);
  if (kind === "flag") return input.matches(":checked");
  if (kind === "choice") return input.value;
  return kind === "number" ? number(input.value) : input.value.split(/[\s,;]+/).filter(Boolean).map(number);
}

export function rulesFields(/** @type {SetupOptions} */ { presets, options }) {
  const [classic] = presets;
  const games = presets.filter((preset) => preset === classic || !sameGame(preset, classic));
  const dice = presets.filter((preset) => sameGame(preset, classic));
  const inputs = /** @type {Map<RuleOption, ReturnType<typeof field>>} */ (new Map());
  const grid = h("div", { class: "choices options" });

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

  const showOptions = (/** @type {Preset} */ preset) => fill(grid, options.map((option) => {
    inputs.set(option, field(option, preset.game[option.key]));
    return h("div", { class: `choice ${option.kind}` }, h("label", { for: `option-${option.key}` }, option.label), inputs.get(option));
  }));
  const gameSummary = (/** @type {Preset} */ preset) => (preset === classic ? "the rule book: claim territories in turn" : preset.summary);
  const game = choice("rules", "Rules", games, "turborisk", gameSummary, showOptions);
  const rolls = choice("dice", "Dice", dice, classic.name, (preset) => preset.summary);

  function value() {
    const names = [game.chosen(), rolls.chosen()].filter((preset) => preset !== classic).map(({ name }) => name);
    const changed = [...inputs].map(([option, input]) => /** @type {const} */ ([option.key, read(option, input)]))
      .filter(([key, now]) => JSON.stringify(now) !== JSON.stringify(game.chosen().game[key]));
    return { rules: names.join(",") || classic.name, options: Object.fromEntries(changed) };
  }
  return { presets: [game.node, rolls.node], options: h("details", {}, h("summary", {}, "Every option"), grid), value };
}
