// The room's card on the game page: who is there, what the host chose, and the room's links.

import { h, refillFor } from "../dom.js";
import { keyFor } from "../keys.js";
import { Controls } from "./host.js";
import { fold, seatLinkFold, sharedLink, watchLinkFold } from "./invitation.js";
import { seatList } from "./seats.js";
import { sealNote, settingList, trustNote } from "./settings.js";

export class RoomPanel {
  /** @type {Room?} */
  #room = null;
  #rematch = h("div", { class: "stack" });
  #seats = h("div", { class: "stack" });
  #about = h("div", { class: "stack" });
  #exits = h("div");

  /** @param {string} id @param {import("./room.js").Visit} visit */
  constructor(id, visit) {
    this.id = id;
    this.visit = visit;
    this.controls = new Controls(id, () => this.#room && this.update(this.#room));
    this.element = h(
      "section",
      { class: "card stack room-panel", "aria-label": "The room" },
      this.#rematch,
      visit.seatOffer,
      h("h3", {}, "The room"),
      this.#seats,
      this.controls.note,
      this.#about,
      this.#exits,
    );
  }

  update(/** @type {Room} */ room) {
    this.#room = room;
    const { id, controls } = this;
    const { you, stage, seats, watchers, seal, invite, watch } = room;
    const key = you !== null && keyFor(id);
    refillFor(this.#rematch, stage, controls.rematch(room));
    this.element.classList.toggle("urgent", stage === "over" || !this.visit.seatOffer.hidden);
    refillFor(
      this.#seats,
      [seats, you, watchers, stage, controls.options !== null],
      seatList(room, (seat) => controls.handOverMenu(room, seat)),
    );
    refillFor(
      this.#about,
      [you, seal],
      [
        settingList(room),
        h(
          "div",
          {},
          key && seatLinkFold(id, key),
          invite &&
            fold("Invite someone", () => [
              h("p", { class: "soft" }, "They can watch, or take a seat that the host has opened."),
              sharedLink(id, "invite", invite, "The room’s link"),
            ]),
          watch && watchLinkFold(id, watch),
          fold("The seed’s seal, and secrets", () => [sealNote(seal), trustNote()]),
        ),
      ],
    );
    refillFor(this.#exits, [you, stage], controls.exits(room, this.visit.left));
  }
}
