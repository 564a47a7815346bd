// The form by which a guest takes a seat, or comes in to watch.

import { colourSwatch } from "../board/owners.js";
import { fill, h, refillFor } from "../dom.js";
import { COLOURS, colourName, freeColour } from "../editor/colours.js";
import { keepKey } from "../keys.js";
import { showScreen } from "../play/screens.js";
import { preference } from "../preference.js";
import { createRefusal } from "../setup/refusal.js";
import { askRoom } from "./calls.js";
import { openSeats, teamAt } from "./seats.js";

const lastName = preference("name", "");
const lastColour = preference("colour", 0);

export class DoorForm {
  #colour = lastColour.value;
  /** The seat that the guest chose, or null for any. @type {Seat?} */
  #seat = null;
  #name = h("input", {
    id: "guest-name",
    name: "name",
    value: lastName.value,
    autocomplete: "nickname",
    enterkeyhint: "go",
  });
  #title = h("h2");
  #colours = h("fieldset", { class: "choice colours" });
  #seats = h("div", { class: "choice" });
  #join = h("button", { type: "submit", class: "strong" });
  #watch = h("button", { onclick: () => this.#enter("watch") }, "Just watch");
  node = h("form", {
    class: "card stack door",
    novalidate: true,
    onsubmit: (event) => {
      event.preventDefault();
      this.#enter(this.#maySit ? "join" : "watch");
    },
  });
  #refusal = createRefusal(this.node, this.node);
  #maySit = false;
  #hasColours = false;

  /** `refused` is told when the room may have changed since the form was drawn.
   *  @param {string} id @param {string} invite
   *  @param {{ refused?: () => void, isInside: boolean }} how */
  constructor(id, invite, how) {
    this.id = id;
    this.invite = invite;
    this.how = how;
    fill(
      this.node,
      this.#title,
      h("div", { class: "choice" }, h("label", { for: this.#name.id }, "Your name"), this.#name),
      this.#colours,
      this.#seats,
      h("div", { class: "row enter" }, this.#join, this.#watch),
    );
  }

  /** @param {Room} room @param {boolean} mayJoin Whether the invite is for more than watching. */
  update(room, mayJoin) {
    const open = openSeats(room);
    this.#maySit = mayJoin && open.length > 0;
    this.#hasColours = this.#maySit && room.stage === "lobby";
    const watching = mayJoin ? "Every seat is taken" : "Watch this game";
    const isWatcher = this.how.isInside && !room.is_host;
    const sitting = isWatcher ? "You are watching. Take a seat?" : "Take a seat";
    fill(this.#title, this.#maySit ? sitting : watching);
    fill(this.#join, this.#maySit ? "Join the game" : "Watch");
    this.#watch.hidden = !this.#maySit || this.how.isInside;
    this.#drawColours(room);
    this.#drawSeats(room, open);
  }

  #drawColours(/** @type {Room} */ room) {
    const taken = room.seats.flatMap(({ open, bot, colour }) => (open || bot ? [] : colour));
    if (taken.includes(this.#colour) || !COLOURS.includes(this.#colour))
      this.#colour = freeColour(taken);
    const choice = (/** @type {number} */ colour) =>
      h(
        "label",
        { title: colourName(colour) },
        h("input", {
          type: "radio",
          name: "colour",
          "data-key": colour,
          "aria-label": colourName(colour),
          checked: colour === this.#colour,
          disabled: taken.includes(colour),
          onchange: () => {
            this.#colour = colour;
          },
        }),
        colourSwatch(colour),
      );
    this.#colours.hidden = !this.#hasColours;
    refillFor(this.#colours, taken, [
      h("legend", {}, "Your colour"),
      h("div", {}, COLOURS.map(choice)),
    ]);
  }

  /** The seat matters where it says which team one is in, or whose armies one takes over.
   *  @param {Room} room @param {Seat[]} open */
  #drawSeats(room, open) {
    const about = (/** @type {Seat} */ seat) => [
      `Seat ${seat + 1}`,
      teamAt(room, seat),
      room.stage !== "lobby" && colourName(room.seats[seat].colour),
    ];
    const labels = open.map((seat) => about(seat).filter(Boolean));
    if (this.#seat !== null && !open.includes(this.#seat)) this.#seat = null;
    const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
      this.#seat = target.value ? Number(target.value) : null;
    };
    this.#seats.hidden = !this.#maySit || open.length < 2 || labels[0].length < 2;
    refillFor(this.#seats, labels, [
      h("label", { for: "guest-seat" }, "Your seat"),
      h(
        "select",
        { id: "guest-seat", name: "seat", "data-key": "seat", onchange: choose },
        h("option", { value: "" }, "Any"),
        open.map((seat, at) =>
          h("option", { value: seat, selected: seat === this.#seat }, labels[at].join(", ")),
        ),
      ),
    ]);
  }

  async #enter(/** @type {"join" | "watch"} */ way) {
    const name = this.#name.value.trim();
    if (way === "join" && !name)
      return this.#refusal.show("Give a name, so that the others know you.", "name");
    const colour = this.#hasColours ? this.#colour : undefined;
    const wishes = way === "join" && { colour, seat: this.#seat ?? undefined };
    this.#refusal.clear();
    this.#setWaiting(true);
    await askRoom(this.id, way, { invite: this.invite, name: name || undefined, ...wishes }).then(
      ({ key }) => {
        lastName.value = name;
        lastColour.value = this.#colour;
        keepKey(this.id, key);
        showScreen();
      },
      (/** @type {import("../play/api.js").ApiError} */ { message, field }) => {
        this.#refusal.show(message, field);
        this.#setWaiting(false);
        this.how.refused?.();
      },
    );
  }

  #setWaiting(/** @type {boolean} */ waiting) {
    this.#join.disabled = waiting;
    this.#watch.disabled = waiting;
  }
}
