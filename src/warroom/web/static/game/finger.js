// On a phone, a second tap must not commit something that has only just appeared under the finger.

import { targetOf } from "../dom.js";

const COMMITS = "button:is(.strong, [data-commits]):enabled";
/** A finger is wider than the point that the browser reports. */
const REACH_PX = 6;
const PHONE = matchMedia("(max-width: 639px), (pointer: coarse)");

/** @typedef {{ x: number, y: number, key?: string | null, version?: string | null }} Tap */

const versionOf = (/** @type {Element} */ panel) =>
  panel.querySelector("[data-version]")?.getAttribute("data-version");

/** The button that was tapped may stay, unless it would now make another move and is not meant to
 *  be tapped again. @param {Element} panel @param {Element} button @param {Tap} tap */
function isInTheWay(panel, button, { x, y, key, version }) {
  const stays = button.hasAttribute("data-repeats") || versionOf(panel) === version;
  if (key && button.getAttribute("data-key") === key && stays) return false;
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return x >= left && x <= right && y > top - REACH_PX && y < bottom + REACH_PX;
}

/** Opens a gap under the finger, by moving the button's row down. @param {Element} panel
 *  @param {Tap} tap */
function makeWay(panel, tap) {
  const button = [...panel.querySelectorAll(COMMITS)].find((one) => isInTheWay(panel, one, tap));
  const row = button?.closest(".stack > *");
  if (!(row instanceof HTMLElement)) return;
  const drop = tap.y + REACH_PX - row.getBoundingClientRect().top;
  row.style.marginTop = `${Math.ceil(parseFloat(getComputedStyle(row).marginTop) + drop)}px`;
}

/** After each redraw of the panel, no button that commits lies where the last tap was.
 *  @param {Element} panel @param {AbortSignal} [signal] */
export function keepClearOfFinger(panel, signal) {
  const early = { capture: true, signal };
  /** @type {Tap | null} */
  let tap = null;
  // A click, and not the touch before it: a button must not move between the two.
  const noteTap = (/** @type {MouseEvent} */ event) => {
    const key = targetOf(event).closest("button")?.getAttribute("data-key");
    const tapped = event.detail > 0 && PHONE.matches;
    tap = tapped ? { x: event.clientX, y: event.clientY, key, version: versionOf(panel) } : null;
  };
  const forget = () => {
    tap = null;
  };
  addEventListener("click", noteTap, early);
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, forget, early);
  new MutationObserver(() => tap && makeWay(panel, tap)).observe(panel, {
    childList: true,
    subtree: true,
  });
}
