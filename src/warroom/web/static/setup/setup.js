// The first screen: a new game, and those already saved.

import { fill, h } from "../dom.js";
import { get, post } from "../play/api.js";
import { openGame } from "../play/screens.js";
import { IS_SITE } from "../site/form.js";
import { MapFields } from "./maps.js";
import { createRefusal } from "./refusal.js";
import { RulesFields } from "./rules.js";
import { SavedGames } from "./saved.js";
import { scriptFields } from "./scripts.js";
import { SeatFields } from "./seats.js";

const FORM_ID = "new-game";

const startButton = (/** @type {string} */ kind) =>
  h("button", { type: "submit", form: FORM_ID, class: `strong ${kind}` });

/** @param {string} title @param {...Child} children */
const card = (title, ...children) =>
  h("section", { class: "card stack" }, h("h3", {}, title), children);

/** @param {Element} levels @param {Element} button */
function welcome(levels, button) {
  const words = [
    h("h2", {}, "A world war in five minutes"),
    h("p", {}, "With the exact odds on every border."),
  ];
  return h("div", { class: "welcome" }, h("div", {}, words), levels, button);
}

class NewGameForm {
  // The second button is for a narrow screen, where the first has scrolled away by the form's end.
  startButtons = [startButton("start"), startButton("start-below")];
  header = h("div", { class: "stack" });
  node = h("form", {
    class: "stack",
    id: FORM_ID,
    onsubmit: (event) => this.#submit(event),
    novalidate: true,
  });
  #refusal = createRefusal(this.node, this.header);
  #seed = h("input", {
    id: "seed",
    name: "seed",
    inputmode: "numeric",
    placeholder: "Any",
    autocomplete: "off",
  });

  /** @param {SetupOptions} options */
  constructor(options) {
    this.seats = new SeatFields(options, (seats) => {
      const label = seats.some((seat) => !seat.bot) ? "Start the game" : "Watch the game";
      for (const button of this.startButtons) fill(button, label);
    });
    fill(this.header, welcome(this.seats.levelButtons.node, this.startButtons[0]));
    this.rules = new RulesFields(options, (size) => this.seats.divide(size));
    this.map = new MapFields(options, (error) => this.#refusal.show(error.message, "map"));
    const scripts =
      IS_SITE && scriptFields(options, (now, added) => this.seats.offer(now.bots, added));
    const seed = h(
      "div",
      { class: "choice" },
      h("label", { for: "seed" }, "Seed"),
      this.#seed,
      h("p", { class: "soft" }, "the same seed gives the same deal, missions and dice"),
    );
    const choices = h("div", { class: "choices" }, this.rules.presetNodes, this.map.node, seed);
    fill(
      this.node,
      card("Players, in turn order", this.seats.node, scripts),
      card("Rules and map", choices, this.rules.options.node),
      this.startButtons[1],
    );
  }

  kept() {
    const [seats, rules, map] = [this.seats.value(), this.rules.kept(), this.map.kept()];
    return { seats, rules, map, seed: this.#seed.value };
  }

  /** @param {ReturnType<NewGameForm["kept"]>} kept */
  restore({ seats, rules, map, seed }) {
    this.seats.restore(seats);
    this.rules.restore(rules);
    if (map) this.map.restore(map);
    this.#seed.value = seed;
  }

  /** The form stays with this step of the history, so that Back finds it as it was left. */
  #keepForBack() {
    try {
      history.replaceState(this.kept(), "");
    } catch {
      // A loaded map can be larger than the browser lets a step be.
      history.replaceState({ ...this.kept(), map: null }, "");
    }
  }

  #setWaiting(/** @type {boolean} */ waiting) {
    for (const button of this.startButtons) button.disabled = waiting;
  }

  async #submit(/** @type {Event} */ event) {
    event.preventDefault();
    this.#refusal.clear();
    this.#setWaiting(true);
    this.#keepForBack();
    await post("games", {
      seats: this.seats.value(),
      ...this.rules.value(),
      map: this.map.value(),
      seed: this.#seed.value.trim() || null,
    }).then(
      ({ id }) => openGame(id),
      (/** @type {import("../play/api.js").ApiError} */ { message, field }) => {
        this.#refusal.show(message, field);
        this.#setWaiting(false);
      },
    );
  }
}

export async function showSetup(/** @type {Element} */ root) {
  const options = await get("options");
  const form = new NewGameForm(options);
  if (history.state) form.restore(history.state);
  fill(root, h("div", { class: "setup" }, form.header, new SavedGames(options).node, form.node));
  form.startButtons[0].focus();
}
