// The opponents' levels, as buttons and as entries of a menu. The server says what they are.

import { h } from "../dom.js";

/** A menu's levels, and then every bot by its name. A bot that is a level shows as that level.
 *  @param {Level[]} levels @param {string[]} bots @param {string?} chosen */
export function botOptions(levels, bots, chosen) {
  const isLevel = levels.some(({ bot }) => bot === chosen);
  return [
    h(
      "optgroup",
      { label: "Levels" },
      levels.map(({ name, bot }) => h("option", { value: bot, selected: bot === chosen }, name)),
    ),
    h(
      "optgroup",
      { label: "Bots by name" },
      bots.map((bot) => h("option", { value: bot, selected: bot === chosen && !isLevel }, bot)),
    ),
  ];
}

/** `show` takes the seats' bots, and marks the level that all of them have.
 *  @param {Level[]} levels @param {(level: Level) => void} choose */
export function levelButtons(levels, choose) {
  const buttons = levels.map((level) =>
    h("button", { title: level.summary, onclick: () => choose(level) }, level.name),
  );
  const node = h(
    "div",
    { class: "levels", role: "group", "aria-label": "The bots’ level" },
    buttons,
  );

  function show(/** @type {string[]} */ bots) {
    node.hidden = bots.length === 0;
    buttons.forEach((button, at) => {
      button.ariaPressed = String(bots.every((bot) => bot === levels[at].bot));
    });
  }
  return { node, show };
}
