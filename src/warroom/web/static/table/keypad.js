// The controls that a rival's turn and correcting share: the keypad, the tools, and Undo.

import { h } from "../dom.js";
import { keyButton, shortcut } from "../game/controls.js";

/** The answer to one digit redraws the keypad, perhaps while the next is pressed, and a button that
 *  is replaced gets no click. So a key acts as the pointer lifts, and a click is the keyboard's.
 *  @param {string} key @param {() => void} run @param {boolean} disabled */
function padKey(key, run, disabled) {
  if (disabled) return h("button", { disabled }, key);
  shortcut(key, run);
  return h(
    "button",
    { "data-key": `pad${key}`, onpointerup: run, onclick: ({ detail }) => detail || run() },
    key,
  );
}

/** Every key is always there, so that nothing moves when a territory is picked.
 *  @param {Game} game @param {string} prompt What to say while none is. */
export function keypad(game, prompt) {
  const { recorder, state } = game;
  const t = recorder.selected;
  const button = (/** @type {string} */ key, /** @type {() => void} */ run) =>
    padKey(key, run, t === null);
  const digit = (/** @type {number} */ n) => button(String(n), () => recorder.type(n));
  const guessed = t !== null && state.guessed.includes(t);
  const count = t !== null && [
    h("b", {}, `${game.name(t)}: ${state.armies[t]}`),
    guessed ? ", a guess" : "",
  ];
  return [
    h("p", { class: "keypad-prompt", role: "status" }, count || prompt),
    h(
      "div",
      { class: "keypad", role: "group", "aria-label": "Armies on the territory" },
      [1, 2, 3, 4, 5].map(digit),
      button("-", () => recorder.step(-1)),
      [6, 7, 8, 9, 0].map(digit),
      button("+", () => recorder.step(1)),
    ),
  ];
}

/** @param {Game} game @param {Game["recorder"]["tool"]} tool @param {Child} label
 *  @param {Attributes} attributes */
export function toolButton(game, tool, label, attributes = {}) {
  const onclick = () => {
    game.recorder.tool = tool;
    game.draw();
  };
  const pressed = game.recorder.tool === tool;
  return h(
    "button",
    { "data-key": `tool-${tool}`, "aria-pressed": pressed, onclick, ...attributes },
    label,
  );
}

export const correctButton = (/** @type {Game} */ { recorder }) =>
  keyButton("x", "Correct", () => recorder.correct(true));

/** The tools of a followed game while no move of your own is due. @param {Game} game */
export function recorderTools(game) {
  const { recorder, state } = game;
  return h(
    "div",
    { class: "buttons tools" },
    keyButton("z", "Undo", () => recorder.undo(), { repeats: true, disabled: !state.can_undo }),
    recorder.isCorrecting
      ? keyButton("x", "Back to the game", () => recorder.correct(false), {
          class: "strong",
          also: "Escape",
        })
      : correctButton(game),
  );
}
