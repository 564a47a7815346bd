// The replay's slider and its buttons.

import { fill, h, set, svg, targetOf } from "../dom.js";

/** In turns a second. */
const SPEEDS = [1, 3, 10, 30, 100];
/** The usual speed is the slowest at which the replay takes no more seconds than this. */
const LONGEST_REPLAY = 60;
/** In milliseconds. A faster replay skips turns. */
const SHORTEST_WAIT = 60;
const ICONS = {
  Play: "M7 4l13 8-13 8z",
  Pause: "M6 4h4v16H6zm8 0h4v16h-4z",
  "Turn before": "M5 5h2v14H5zm14 0v14L8 12z",
  "Next turn": "M17 5h2v14h-2zM5 5v14l11-7z",
};

function withIcon(/** @type {HTMLButtonElement} */ button, /** @type {keyof ICONS} */ name) {
  set(button, { "aria-label": name, title: name });
  return fill(
    button,
    svg(
      "svg",
      { viewBox: "0 0 24 24", width: 20, height: 20, fill: "currentColor", "aria-hidden": "true" },
      svg("path", { d: ICONS[name] }),
    ),
  );
}

export class ReplayControls {
  /** Stands for the replay that is under way, so that an earlier one can tell that it was stopped. */
  #playing = /** @type {object?} */ (null);

  /** `show` says if it succeeded.
   *  @param {number} first @param {number} last @param {(turn: number, playing: boolean) => Promise<boolean>} show */
  constructor(first, last, show) {
    this.first = first;
    this.last = last;
    this.show = show;
    const disabled = last === first;
    /** @type {HTMLInputElement} */
    this.slider = h("input", {
      type: "range",
      min: first,
      max: last,
      value: last,
      disabled,
      "aria-label": "Turn",
      oninput: () => this.#step(0),
    });
    const usual = SPEEDS.find((speed) => (last - first) / speed <= LONGEST_REPLAY) ?? SPEEDS.at(-1);
    this.speed = h(
      "select",
      { "aria-label": "Turns a second", title: "Turns a second" },
      SPEEDS.map((n) => h("option", { value: n, selected: n === usual }, `${n}×`)),
    );
    const onclick = () => void (this.#playing ? this.#pause() : this.#play());
    this.toggle = withIcon(h("button", { class: "strong", disabled, onclick }), "Play");
    /** @param {keyof ICONS} name @param {number} by */
    const stepper = (name, by) =>
      withIcon(
        h("button", { class: "review-step", disabled, onclick: () => this.#step(by) }),
        name,
      );
    this.node = h(
      "div",
      { class: "row review-transport" },
      this.toggle,
      stepper("Turn before", -1),
      this.slider,
      stepper("Next turn", 1),
      this.speed,
    );
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  #seek(/** @type {number} */ turn) {
    const { slider, first, last } = this;
    slider.value = String(turn);
    const words = slider.valueAsNumber > first ? `Turn ${slider.value} of ${last}` : "The start";
    slider.setAttribute("aria-valuetext", words);
    return this.show(slider.valueAsNumber, this.#playing != null);
  }

  #pause() {
    this.#playing = null;
    withIcon(this.toggle, "Play");
  }

  go(/** @type {number} */ turn) {
    this.#pause();
    return this.#seek(turn);
  }

  #step(/** @type {number} */ by) {
    this.go(this.slider.valueAsNumber + by);
  }

  async #play() {
    const { slider, speed, first, last } = this;
    const run = {};
    this.#playing = run;
    withIcon(this.toggle, "Pause");
    let turn = slider.valueAsNumber < last ? slider.valueAsNumber + 1 : first;
    while ((await this.#seek(turn)) && slider.valueAsNumber < last) {
      const wait = Math.max(1000 / Number(speed.value), SHORTEST_WAIT);
      await new Promise((done) => setTimeout(done, wait));
      if (this.#playing !== run) return;
      turn += Math.round((wait * Number(speed.value)) / 1000);
    }
    if (this.#playing === run) this.#pause();
  }

  #onKey(/** @type {KeyboardEvent} */ event) {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (event.defaultPrevented || modified || event.target === this.speed) return;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === " " && !targetOf(event).closest("button, summary")) this.toggle.click();
    else if (by && event.target !== this.slider) this.#step(by);
    else return;
    event.preventDefault();
  }
}
