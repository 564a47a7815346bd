// The list of the owner's rooms.

import { colourSwatch } from "../board/owners.js";
import { fill, h } from "../dom.js";
import { closeRoom, listRooms } from "../room/calls.js";
import { rulesName } from "../room/settings.js";

/** @param {RoomSummary} room */
function standing({ stage, seats }) {
  if (stage !== "lobby") return stage === "over" ? "The game is over" : "In play";
  const open = seats.filter((seat) => seat.open).length;
  return `Waiting for ${open} ${open === 1 ? "player" : "players"}`;
}

/** @param {RoomSummary} room @param {() => void} close */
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
      h("span", { class: "soft rules" }, `${rulesName(room.rules)} · ${room.map} map`),
    ),
    h(
      "button",
      { class: "quiet", onclick: close, "aria-label": `Close the room of ${names || "nobody"}` },
      "Close",
    ),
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
    return listRooms().then(({ rooms }) => {
      fill(
        this.#list,
        rooms.map((room) => row(room, () => this.#close(room))),
      );
      this.node.hidden = rooms.length === 0;
    }, this.#complain);
  }

  #complain = (/** @type {Error} */ fault) => {
    fill(this.#note, fault.message);
    this.node.hidden = false;
  };

  async #close(/** @type {RoomSummary} */ room) {
    fill(this.#note);
    await closeRoom(room.id).catch(this.#complain);
    await this.refresh();
  }
}
