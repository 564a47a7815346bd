// A room before its game: the way in, the invitation, and the seats as they fill.

import { fill, h, refillFor } from "../dom.js";
import { keyFor } from "../keys.js";
import { Controls } from "./host.js";
import { seatLinkFold, sharedLink, watchLinkFold } from "./invitation.js";
import { openSeats, seatList } from "./seats.js";
import { settingList, trustNote } from "./settings.js";

/** @param {Room} room */
export function waitingFor(room) {
  const open = openSeats(room).length;
  return `Waiting for ${open} ${room.seats.length > open ? "more" : open > 1 ? "players" : "player"}`;
}

export class Lobby {
  /** @type {Room?} */
  #room = null;
  #trouble = h("p", { class: "error trouble", role: "alert" });
  #isUp = true;
  #heading = h("h2", { "aria-live": "polite", tabindex: -1 });
  #invitation = h("section", { class: "stack invitation" });
  #seats = h("div", { class: "stack" });
  #starter = h("div", { class: "stack" });
  #about = h("div", { class: "stack" });
  #exits = h("div");

  /** @param {string} id @param {import("./room.js").Visit} visit */
  constructor(id, visit) {
    this.id = id;
    this.visit = visit;
    this.controls = new Controls(id, () => this.#room && this.update(this.#room));
    const table = [this.#heading, this.#seats, this.#starter, this.controls.note];
    this.node = h(
      "div",
      { class: `lobby ${this.controls.isHost ? "hosted" : ""}` },
      this.#trouble,
      visit.seatOffer,
      this.#invitation,
      h("section", { class: "card stack at-table" }, table),
      h("section", { class: "card stack about" }, this.#about, this.#exits),
    );
  }

  focus() {
    this.#heading.focus({ preventScroll: true });
  }

  connection(/** @type {boolean} */ isUp) {
    this.#isUp = isUp;
    const words = isUp ? this.#room?.trouble : "The connection is lost. Trying again…";
    refillFor(this.#trouble, words, words);
  }

  update(/** @type {Room} */ room) {
    this.#room = room;
    const { id, controls } = this;
    const { you, invite, watch, seats, watchers } = room;
    const key = you !== null && keyFor(id);
    const isOffered = controls.options !== null;
    this.connection(this.#isUp);
    refillFor(this.#heading, waitingFor(room), waitingFor(room));
    if (invite && !this.#invitation.hasChildNodes())
      fill(
        this.#invitation,
        h("h2", {}, "Invite your friends"),
        h("p", {}, "They scan this code, or open the link."),
        sharedLink(id, "invite", invite, "The room’s link"),
      );
    this.#invitation.hidden = !invite;
    refillFor(
      this.#seats,
      [seats, you, watchers, isOffered],
      seatList(room, (seat) => controls.handOverMenu(room, seat)),
    );
    refillFor(
      this.#starter,
      [you, isOffered],
      [
        controls.isHost && controls.starter(room),
        h(
          "p",
          { class: "soft" },
          "The game begins by itself when the last seat is taken",
          controls.isHost ? "." : ", or when the host fills the rest with bots.",
        ),
      ],
    );
    refillFor(this.#about, you, [
      h("h2", {}, "This room"),
      settingList(room),
      trustNote(),
      h("div", {}, watch && watchLinkFold(id, watch), key && seatLinkFold(id, key)),
    ]);
    refillFor(this.#exits, you, controls.exits(room, this.visit.left));
  }
}
