// What a host can do in a room, and how a guest leaves it.

import { fill, h, messageOf } from "../dom.js";
import { hostKeyFor } from "../keys.js";
import { HOME } from "../play/screens.js";
import { botOptions } from "../setup/levels.js";
import { lastLevel } from "../setup/seats.js";
import { askAsHost, askRoom, CLOSING, closeRoom, isHostOf, serverOptions } from "./calls.js";

/** No bot has this name, since a name is never blank. */
const NEWCOMER = " ";

export class Controls {
  /** @type {SetupOptions?} */
  options = null;
  note = h("p", { class: "error", role: "alert" });

  /** @param {string} id @param {() => void} redraw */
  constructor(id, redraw) {
    this.id = id;
    this.isHost = isHostOf(id);
    serverOptions(id).then((options) => {
      this.options = options;
      redraw();
    });
  }

  /** @param {() => Promise<unknown>} action */
  async #attempt(action) {
    fill(this.note);
    await action().catch((fault) =>
      fill(this.note, messageOf(fault)).scrollIntoView({ block: "nearest" }),
    );
  }

  /** @param {string?} chosen */
  #bots(chosen) {
    const { levels = [], bots = [] } = this.options ?? {};
    const names = bots.map(({ name }) => name);
    return botOptions(levels, names, chosen);
  }

  /** A bot as the set-up form calls it. @param {string} name */
  botName(name) {
    return this.options?.levels.find(({ bot }) => bot === name)?.name ?? name;
  }

  /** @param {Room} room @param {Seat} seat */
  handOverMenu(room, seat) {
    const { name, bot, open } = room.seats[seat];
    if (!this.isHost || room.stage === "over") return null;
    const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
      const to = target.value === NEWCOMER ? null : target.value;
      target.value = "";
      const heir = to ? `the bot ${this.botName(to)}` : "the next person to open the room’s link";
      const question = `Give the seat of ${name} to ${heir}? Everyone will be told.`;
      if (open || bot || confirm(question))
        this.#attempt(() => askAsHost(this.id, `seats/${seat}`, { bot: to }));
    };
    return h(
      "select",
      { "aria-label": `Hand over seat ${seat + 1}`, "data-key": `seat-${seat}`, onchange: choose },
      h("option", { value: "", hidden: true }, "Give to…"),
      !open && h("option", { value: NEWCOMER }, "A newcomer"),
      this.#bots(null),
    );
  }

  /** @param {Room} room */
  starter(room) {
    const levels = this.options?.levels ?? [];
    const named = (/** @type {string=} */ wanted) => levels.find(({ name }) => name === wanted);
    const usual = named(lastLevel.value) ?? named(this.options?.usual_level);
    const menu = h(
      "select",
      { id: "filler", "data-key": "filler" },
      this.#bots(usual?.bot ?? null),
    );
    const start = () => {
      if (room.you === null && !confirm("You have no seat. Start, and only watch?")) return;
      this.#attempt(() => askAsHost(this.id, "start", { bot: menu.value || null }));
    };
    return [
      usual &&
        h(
          "div",
          { class: "row filler" },
          h("label", { for: menu.id }, "Bots for free seats"),
          menu,
        ),
      h(
        "button",
        { class: "strong go", "data-key": "start", onclick: start },
        "Fill with bots and start",
      ),
    ];
  }

  /** @param {Room} room */
  rematch({ stage }) {
    if (stage !== "over") return null;
    if (!this.isHost) return h("p", { class: "soft" }, "The host can start a rematch here.");
    const again = () => this.#attempt(() => askAsHost(this.id, "rematch"));
    return h("button", { class: "strong", "data-key": "rematch", onclick: again }, "Rematch");
  }

  /** @param {Room} room @param {() => void} left */
  exits({ you, stage }, left) {
    const leave = () => {
      const isFinal = you !== null && stage === "playing";
      if (isFinal && !confirm("Leave this game for good? A bot will play on in your seat.")) return;
      this.#attempt(() => askRoom(this.id, "leave").then(left));
    };
    const close = () => closeRoom(this.id, hostKeyFor(this.id)).then(() => location.assign(HOME));
    /** @param {string} text @param {() => unknown} onclick */
    const button = (text, onclick) => h("button", { "data-key": text, onclick }, text);
    return h(
      "div",
      { class: "row wrap exits" },
      this.isHost && h("a", { class: "button", href: HOME }, "All games"),
      you !== null && button("Give up my seat", leave),
      you === null && !this.isHost && button("Stop watching", leave),
      this.isHost && button("Close the room", () => confirm(CLOSING) && this.#attempt(close)),
    );
  }
}
