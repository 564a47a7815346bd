// Buttons that bring their own keyboard shortcuts, so that whatever is on the screen has one.

import { h } from "../dom.js";

const shortcuts = new Map();
const SHOWN = { " ": "Space", Escape: "Esc" };

export const forgetShortcuts = () => shortcuts.clear();
export const shortcut = (key, run) => shortcuts.set(key, run);

let lastPressed = null;

/** The second click of a double click, or a held key, counts only on the same button, if it `repeats`. */
export function action(key, label, run, { repeats = false, also, id = key, ...attributes } = {}) {
  const guarded = (event) => {
    if ((event.detail > 1 || event.repeat) && !(repeats && lastPressed === id)) return;
    lastPressed = id;
    run();
  };
  if (!attributes.disabled) [key, also].filter(Boolean).forEach((each) => shortcuts.set(each, guarded));
  const shown = SHOWN[key] ?? key.toUpperCase();
  return h("button", { "data-key": id, "aria-keyshortcuts": key === " " ? "Space" : key, onclick: guarded, ...attributes },
    label, shown !== label && h("kbd", { "aria-hidden": "true" }, shown));
}

/** A slider with its two ends as buttons. `moved` is told of each value, and must not redraw it. */
export function amount(label, value, least, most, moved) {
  const slider = h("input", { type: "range", min: least, max: most, value, "aria-label": label, "data-key": "amount" });
  const set = (now) => { slider.value = now; moved(Number(slider.value)); };
  slider.addEventListener("input", () => set(slider.value));
  shortcut("-", () => set(Number(slider.value) - 1));
  ["+", "="].forEach((key) => shortcut(key, () => set(Number(slider.value) + 1)));
  return h("div", { class: "row amount" },
    action("[", String(least), () => set(least), { "aria-label": `The fewest, ${least}` }),
    slider,
    action("]", String(most), () => set(most), { "aria-label": `The most, ${most}` }));
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const typing = event.target.matches("select, input:not([type=range], [type=checkbox]), dialog *");
    const pressing = key === " " && event.target.matches("button:focus-visible, summary, [type=checkbox]");
    const combined = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
    const leaving = key === "Escape" && event.target.matches("select");
    const sliding = key.startsWith("Arrow") && event.target.matches("input, [data-territory], .log");
    if ((typing && !leaving) || pressing || sliding || combined || !shortcuts.has(key)) return;
    event.preventDefault();
    shortcuts.get(key)(event);
  });
  // What was worked by pointer does not keep the focus, or it would swallow the shortcuts.
  let pointing = false;
  addEventListener("pointerdown", () => { pointing = true; }, true);
  addEventListener("keydown", () => { pointing = false; }, true);
  addEventListener("change", ({ target }) => pointing && target.blur(), true);
  addEventListener("mousedown", (event) => {
    if (!event.target.closest?.(".side button")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
}
