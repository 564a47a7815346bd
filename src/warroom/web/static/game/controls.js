// The game's buttons. Each registers its keyboard shortcut as it is drawn, so only those on the
// screen have one.

import { h, targetOf } from "../dom.js";

const shortcuts = /** @type {Map<string, (event: UIEvent) => void>} */ (new Map());
/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", Escape: "Esc" };

export const forgetShortcuts = () => shortcuts.clear();
export const shortcut = (/** @type {string} */ key, /** @type {() => void} */ run) =>
  shortcuts.set(key, run);

let lastPressed = "";

/** A button with the shortcut `key`, and `also` a second. A double click or a held key acts once,
 *  unless the button `repeats`.
 *  @param {string} key @param {Child} label @param {() => unknown} run
 *  @param {Attributes & { repeats?: boolean, also?: string, id?: string }} options */
export function keyButton(
  key,
  label,
  run,
  { repeats = false, also, id = key, ...attributes } = {},
) {
  const guarded = (/** @type {UIEvent} */ event) => {
    const repeated = event.detail > 1 || (event instanceof KeyboardEvent && event.repeat);
    if (repeated && !(repeats && lastPressed === id)) return;
    lastPressed = id;
    run();
  };
  if (!attributes.disabled) for (const each of [key, also ?? key]) shortcuts.set(each, guarded);
  const shown = KEY_NAMES[key] ?? key.toUpperCase();
  return h(
    "button",
    {
      "data-key": id,
      "data-repeats": repeats,
      "aria-keyshortcuts": key === " " ? "Space" : key,
      onclick: guarded,
      ...attributes,
    },
    label,
    shown !== label && h("kbd", { "aria-hidden": "true" }, shown),
  );
}

/** A slider with its two ends as buttons. `moved` is told of each value, and must not redraw it.
 *  @param {string} label @param {number} value @param {number} least @param {number} most
 *  @param {(value: number) => void} moved */
export function amountSlider(label, value, least, most, moved) {
  const slider = h("input", {
    type: "range",
    min: least,
    max: most,
    value,
    "aria-label": label,
    "data-key": "amount",
  });
  const set = (/** @type {number} */ now) => {
    slider.value = String(now);
    moved(slider.valueAsNumber);
  };
  slider.addEventListener("input", () => moved(slider.valueAsNumber));
  shortcut("-", () => set(slider.valueAsNumber - 1));
  ["+", "="].forEach((key) => shortcut(key, () => set(slider.valueAsNumber + 1)));
  return h(
    "div",
    { class: "row amount" },
    keyButton("[", String(least), () => set(least), { "aria-label": `The fewest, ${least}` }),
    slider,
    keyButton("]", String(most), () => set(most), { "aria-label": `The most, ${most}` }),
  );
}

/** Whether the browser or the focused control has its own use for this key.
 *  @param {KeyboardEvent} event @param {string} key */
function isSpokenFor(event, key) {
  const target = targetOf(event);
  const typing = target.matches(
    "select, textarea, input:not([type=range], [type=checkbox]), dialog *",
  );
  const leavingMenu = key === "Escape" && target.matches("select");
  const pressing = key === " " && target.matches("button:focus-visible, summary, [type=checkbox]");
  const sliding = key.startsWith("Arrow") && target.matches("input, [data-territory], .log");
  const combined = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
  return (typing && !leavingMenu) || pressing || sliding || combined;
}

function runShortcut(/** @type {KeyboardEvent} */ event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (isSpokenFor(event, key) || !shortcuts.has(key)) return;
  event.preventDefault();
  shortcuts.get(key)?.(event);
}

/** A control used with a pointer gives up the focus, or else it would swallow the shortcuts. */
function dropFocusAfterPointer(/** @type {AbortSignal=} */ signal) {
  const early = { capture: true, signal };
  let byPointer = false;
  const noteDevice = (/** @type {Event} */ { type }) => {
    byPointer = type === "pointerdown";
  };
  addEventListener("pointerdown", noteDevice, early);
  addEventListener("keydown", noteDevice, early);
  addEventListener("change", (event) => byPointer && targetOf(event).blur(), early);
  const keepFocusOff = (/** @type {Event} */ event) => {
    if (!targetOf(event).closest?.(".side button")) return;
    event.preventDefault();
    const focused = document.activeElement;
    if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
  };
  addEventListener("mousedown", keepFocusOff, { signal });
}

export function listenToKeys(/** @type {AbortSignal=} */ signal) {
  addEventListener("keydown", runShortcut, { signal });
  dropFocusAfterPointer(signal);
}
