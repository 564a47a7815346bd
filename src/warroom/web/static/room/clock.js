// The time that is left for a turn. The server keeps the clock, and this only counts down to it.

import { fill, h } from "../dom.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const SHORT_SECONDS = 20;
const TICK_MS = 250;

/** Such as "0:42", "3 h 5 min" or "2 d 4 h". @param {number} seconds */
export function timeLeft(seconds) {
  const count = (/** @type {number} */ unit, within = Infinity) =>
    Math.floor((seconds % within) / unit);
  if (seconds >= DAY) return `${count(DAY)} d ${count(HOUR, DAY)} h`;
  if (seconds >= HOUR) return `${count(HOUR)} h ${count(MINUTE, HOUR)} min`;
  return `${count(MINUTE)}:${String(seconds % MINUTE).padStart(2, "0")}`;
}

export class Clock {
  node = h("b", {
    class: "clock",
    role: "timer",
    "aria-label": "Time left",
    title: "When the time is up, a bot finishes the turn.",
    hidden: true,
  });
  #timer = 0;

  /** The server gives a span and not a time of day, so a phone's own clock may be wrong.
   *  @param {number | null} seconds */
  set(seconds) {
    clearInterval(this.#timer);
    this.node.hidden = seconds === null;
    if (seconds === null) return;
    const end = Date.now() + 1000 * seconds;
    this.#timer = setInterval(() => this.#draw(end), TICK_MS);
    this.#draw(end);
  }

  #draw(/** @type {number} */ end) {
    const seconds = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    if (this.node.textContent !== timeLeft(seconds)) fill(this.node, timeLeft(seconds));
    this.node.classList.toggle("short", seconds <= SHORT_SECONDS);
  }
}
