// The first screen: a new game, and those already saved.

import { fill, h } from "../dom.js";
import { get, post } from "../play/api.js";
import { openGame, openRoom } from "../play/screens.js";
import { createRoom } from "../room/calls.js";
import { IS_SITE } from "../site/form.js";
import { keptMaps } from "../workshop/shelf.js";
import { MapFields } from "./maps.js";
import { ownDeviceCard } from "./own-device.js";
import { createRefusal } from "./refusal.js";
import { RoomFields } from "./room.js";
import { OpenRooms } from "./rooms.js";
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

/** @param {...Child} controls */
function welcome(...controls) {
  const words = [
    h("h2", {}, "A world war in five minutes"),
    h("p", {}, "With the exact odds on every border."),
  ];
  return h("div", { class: "welcome" }, h("div", {}, words), controls);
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

  /** @param {SetupOptions} options @param {KeptSummary[]} drawn The workshop's maps. */
  constructor(options, drawn) {
    this.room = new RoomFields(options, (isRoom) => {
      this.seats.placeInRoom(isRoom);
      seed.hidden = isRoom;
    });
    this.seats = new SeatFields(options, (seats) => {
      const label = seats.some((seat) => !seat.bot) ? "Start the game" : "Watch the game";
      for (const button of this.startButtons)
        fill(button, this.room.isChosen ? "Open the room" : label);
    });
    fill(
      this.header,
      welcome(this.room.switch, this.seats.levelButtons.node, this.startButtons[0]),
    );
    this.rules = new RulesFields(options, (size) => this.seats.divide(size));
    this.map = new MapFields(options, drawn, (error) => this.#refusal.show(error.message, "map"));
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
      this.room.node,
      card("Rules and map", choices, this.rules.options.node),
      this.startButtons[1],
    );
  }

  kept() {
    const [seats, rules, map] = [this.seats.value(), this.rules.kept(), this.map.kept()];
    return { seats, rules, map, room: this.room.kept(), seed: this.#seed.value };
  }

  /** @param {ReturnType<NewGameForm["kept"]>} kept */
  restore({ seats, rules, map, room, seed }) {
    if (room) this.room.restore(room);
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

  async #start() {
    const seats = this.seats.value();
    const game = { ...this.rules.value(), map: await this.map.value() };
    if (this.room.isChosen) {
      const bots = seats.map(({ bot }) => bot);
      return openRoom(await createRoom({ ...game, ...this.room.value(), seats: bots }));
    }
    const { id } = await post("games", { ...game, seats, seed: this.#seed.value.trim() || null });
    return openGame(id);
  }

  async #submit(/** @type {Event} */ event) {
    event.preventDefault();
    this.#refusal.clear();
    this.#setWaiting(true);
    this.#keepForBack();
    await this.#start().catch(
      (/** @type {import("../play/api.js").ApiError} */ { message, field }) => {
        this.#refusal.show(message, field);
        this.#setWaiting(false);
      },
    );
  }
}

export async function showSetup(/** @type {Element} */ root) {
  const rooms = new OpenRooms();
  const [options, drawn] = await Promise.all([
    get("options"),
    keptMaps(),
    IS_SITE || rooms.refresh(),
  ]);
  const form = new NewGameForm(options, drawn);
  if (history.state) form.restore(history.state);
  const lists = h(
    "div",
    { class: "stack lists" },
    rooms.node,
    new SavedGames(options).node,
    ownDeviceCard(options),
  );
  fill(root, h("div", { class: "setup" }, form.header, lists, form.node));
  form.startButtons[0].focus();
}
