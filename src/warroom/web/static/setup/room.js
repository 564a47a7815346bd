// The set-up form's fields for a room, where each person plays on their own phone.

import { fill, h } from "../dom.js";
import { ROOMS_NEED_A_SERVER } from "../play/screens.js";
import { CLOCKS, clockName } from "../room/settings.js";
import { unreachableNote } from "../room/invitation.js";
import { IS_SITE } from "../site/form.js";

const PLACES = ["On this screen", "Each on their own phone"];

export class RoomFields {
  isChosen = false;
  #buttons = PLACES.map((place, at) => h("button", { onclick: () => this.#choose(at > 0) }, place));
  #siteNote = h("p", { role: "status", class: "site-note" });
  #clock = h(
    "select",
    { id: "turn_seconds", name: "turn_seconds" },
    CLOCKS.map((seconds) => h("option", { value: seconds ?? "" }, clockName(seconds))),
  );
  #advice = h("input", { id: "advice", name: "advice", type: "checkbox" });
  /** The choice between one screen and a room. */
  switch = [
    h("div", { class: "places", role: "group", "aria-label": "Where people play" }, this.#buttons),
    this.#siteNote,
  ];

  /** @param {SetupOptions} options @param {(isChosen: boolean) => void} changed */
  constructor({ reachable }, changed) {
    this.changed = changed;
    const clock = h(
      "div",
      { class: "choice" },
      h("label", { for: this.#clock.id }, "Time for a turn"),
      this.#clock,
      h("p", { class: "soft" }, "a bot finishes a late turn, and the player keeps the seat"),
    );
    const advice = h(
      "div",
      { class: "choice flag" },
      h("label", { for: this.#advice.id }, "Allow hints, plans and win chances"),
      this.#advice,
    );
    this.node = h(
      "section",
      { class: "card stack room-fields" },
      h("h3", {}, "The room"),
      unreachableNote(reachable),
      h("div", { class: "choices" }, clock, advice),
    );
    this.#draw();
  }

  value() {
    return { turn_seconds: Number(this.#clock.value) || null, advice: this.#advice.checked };
  }

  kept() {
    return { ...this.value(), isChosen: this.isChosen };
  }

  /** @param {ReturnType<RoomFields["kept"]>} kept */
  restore({ turn_seconds, advice, isChosen }) {
    this.#clock.value = String(turn_seconds ?? "");
    this.#advice.checked = advice;
    this.#choose(isChosen);
  }

  #choose(/** @type {boolean} */ isChosen) {
    if (IS_SITE) fill(this.#siteNote, isChosen && ROOMS_NEED_A_SERVER);
    if (IS_SITE || isChosen === this.isChosen) return;
    this.isChosen = isChosen;
    this.#draw();
    this.changed(isChosen);
  }

  #draw() {
    this.node.hidden = !this.isChosen;
    this.#buttons.forEach((button, at) => {
      button.ariaPressed = String(at > 0 === this.isChosen);
    });
  }
}
