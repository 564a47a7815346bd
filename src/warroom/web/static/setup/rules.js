// The set-up form's fields for the rules: a game, its dice, and modes to add. The server says what there is to choose.

import { fill, h } from "../dom.js";
import { optionFields } from "./options.js";

const CLASSIC = "classic";

export function rulesFields(/** @type {SetupOptions} */ { presets, options }) {
  const fields = optionFields(options);
  const added = /** @type {Set<Preset>} */ (new Set());

  /** @param {string} id @param {string} label @param {Preset[]} list @param {string} first */
  function choice(id, label, list, first) {
    const note = h("p", { class: "soft" });
    const select = h(
      "select",
      { id, name: id, onchange: show },
      list.map(({ name }) => h("option", { value: name, selected: name === first }, name)),
    );
    return {
      node: h("div", { class: "choice" }, h("label", { for: id }, label), select, note),
      note,
      chosen: () => list[select.selectedIndex],
    };
  }

  /** The last word on an option is the latest, so a mode takes over those that it sets. @param {Preset} mode */
  function modeButton(mode) {
    const toggle = () => {
      if (!added.delete(mode)) added.add(mode);
      button.setAttribute("aria-pressed", String(added.has(mode)));
      fields.forget(Object.keys(mode.game));
      show();
    };
    const button = h(
      "button",
      { "aria-pressed": false, title: mode.summary, onclick: toggle },
      mode.label,
    );
    return button;
  }

  const game = choice(
    "rules",
    "Rules",
    presets.filter(({ name, part }) => part === "game" || name === CLASSIC),
    "turborisk",
  );
  const dice = choice(
    "dice",
    "Dice",
    presets.filter(({ part }) => part === "dice"),
    CLASSIC,
  );
  const modes = presets.filter(({ part }) => part === "mode");
  const told = h("div", { class: "soft", "aria-live": "polite" });
  const chosenModes = () => modes.filter((mode) => added.has(mode));
  const names = () =>
    [game.chosen(), dice.chosen(), ...chosenModes()]
      .map(({ name }) => name)
      .filter((name) => name !== CLASSIC)
      .join(",") || CLASSIC;

  function show() {
    const [base, rolls] = [game.chosen(), dice.chosen()];
    fill(
      game.note,
      base.name === CLASSIC ? "the rule book: claim territories in turn" : base.summary,
    );
    fill(
      dice.note,
      rolls.name === CLASSIC && base.has_dice ? `those of ${base.name}` : rolls.summary,
    );
    fill(
      told,
      added.size
        ? chosenModes().map(({ label = "", summary }) =>
            h(
              "p",
              {},
              h("b", {}, label),
              summary.startsWith(label) ? summary.slice(label.length) : `: ${summary}`,
            ),
          )
        : "Add any. With none, dice are true random and the rules above say what wins.",
    );
    fields.follow(
      [base, ...chosenModes()].map(({ name }) => name).join(", "),
      Object.assign({}, base.game, ...chosenModes().map((mode) => mode.game)),
    );
  }

  show();
  const modeField = h(
    "fieldset",
    { class: "modes" },
    h("legend", {}, "Modes"),
    h("div", { class: "row wrap" }, modes.map(modeButton)),
    told,
  );
  return {
    presets: [game.node, dice.node, modeField],
    options: fields.node,
    value: () => ({ rules: names(), options: fields.value() }),
  };
}
