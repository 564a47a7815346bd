// The list of the owner's rooms.

import { colourSwatch } from "../board/owners.js";
import { fill, h } from "../dom.js";
import { hostKeyFor, ownerKey } from "../keys.js";
import { CLOSING, closeRoom, listRooms } from "../room/calls.js";

/** @param {Room} room */
function standing({ stage, seats }) {
  if (stage !== "lobby") return stage === "over" ? "The game is over" : "In play";
  const open = seats.filter((seat) => seat.open).length;
  return `Waiting for ${open} ${open === 1 ? "player" : "players"}`;
}

/** @param {string} name @param {() => void} close */
const closeButton = (name, close) =>
  h("button", { class: "quiet", onclick: close, "aria-label": `Close ${name}` }, "Close");

/** @param {string} damage @param {() => void} close */
const damagedRow = (damage, close) =>
  h(
    "li",
    {},
    h("div", { class: "about" }, h("b", {}, "Damaged"), h("span", { class: "damage" }, damage)),
    closeButton("the damaged room", close),
  );

/** @param {Room} room @param {() => void} close */
function row(room, close) {
  const taken = room.seats.filter(({ name }) => name);
  const names = taken.map(({ name }) => name).join(", ");
  return h(
    "li",
    {},
    h(
      "a",
      { class: "about", href: `?room=${encodeURIComponent(room.id)}` },
      h("b", {}, standing(room)),
      h(
        "span",
        {},
        taken.map(({ name, colour }, at) => [at > 0 && ", ", colourSwatch(colour), name]),
      ),
      h(
        "span",
        { class: "soft rules" },
        `${room.rules.replaceAll(/,\s*/g, ", ")} · ${room.map} map`,
      ),
    ),
    closeButton(names ? `the room of ${names}` : "the empty room", close),
  );
}

export class OpenRooms {
  #note = h("p", { class: "error", role: "alert" });
  #list = h("ul");
  node = h(
    "section",
    { class: "card stack saved rooms", hidden: true },
    h("h3", {}, "Your rooms"),
    this.#note,
    this.#list,
  );

  constructor() {
    addEventListener("pageshow", (event) => event.persisted && this.refresh());
  }

  refresh() {
    return listRooms().then(({ rooms, damaged }) => {
      fill(
        this.#list,
        rooms.map((room) => row(room, () => this.#close(room.id))),
        damaged.map(({ id, damage }) => damagedRow(damage, () => this.#close(id))),
      );
      this.node.hidden = rooms.length + damaged.length === 0;
    }, this.#complain);
  }

  #complain = (/** @type {Error} */ fault) => {
    fill(this.#note, fault.message);
    this.node.hidden = false;
  };

  async #close(/** @type {string} */ id) {
    if (!confirm(CLOSING)) return;
    fill(this.#note);
    await closeRoom(id, hostKeyFor(id) ?? ownerKey()).catch(this.#complain);
    await this.refresh();
  }
}
