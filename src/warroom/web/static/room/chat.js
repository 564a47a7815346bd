// The room's chat. Its button is in the bar, where it shows on every screen of the room.

import { colourSwatch } from "../board/owners.js";
import { $, fill, h, messageOf, refillFor } from "../dom.js";
import { preference } from "../preference.js";
import { askRoom } from "./calls.js";
import { teamAt } from "./seats.js";

const PREVIEW_MS = 6000;
const MOST_UNREAD_SHOWN = 9;
/** A reader who is within so many pixels of the end is kept there as lines come. */
const NEAR_END = 40;

/** @param {Room} room @param {ChatLine} line @returns {Child} */
function words(room, { seat, name, text, to, notice }) {
  if (notice) return h("i", {}, text);
  // A watcher may have any name, so the mark keeps one from passing for a player.
  const mark = seat === null ? " (watching)" : to === "team" && " (to the team)";
  return [
    seat !== null && colourSwatch(room.seats[seat].colour),
    h("span", {}, h("b", {}, h("bdi", {}, name)), mark, ": ", h("bdi", {}, text)),
  ];
}

export class Chat {
  /** @type {Room?} */
  #room = null;
  #unread = h("span", { class: "unread", hidden: true });
  #button = h(
    "button",
    { class: "chat-button", "aria-expanded": false, onclick: () => this.#show(!this.#sheet.open) },
    "Chat",
    this.#unread,
  );
  #preview = h("p", { class: "chat-preview", role: "status" });
  #lines = h("div", { class: "lines", role: "log", tabindex: 0, "aria-label": "Messages" });
  #text = h("input", {
    "aria-label": "Your message",
    placeholder: "Say something",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  #to = h(
    "select",
    { "aria-label": "Send to" },
    h("option", { value: "table" }, "To everyone"),
    h("option", { value: "team" }, "To my team"),
  );
  #sendButton = h("button", { type: "submit", class: "strong" }, "Send");
  #fault = h("p", { class: "error", role: "alert" });
  #sheet = h(
    "dialog",
    { class: "card chat", "aria-label": "Chat", onkeydown: (event) => this.#hearKey(event) },
    h(
      "div",
      { class: "row" },
      h("h2", {}, "Chat"),
      this.#to,
      h(
        "button",
        { class: "quiet", "aria-label": "Close the chat", onclick: () => this.#show(false) },
        "✕",
      ),
    ),
    this.#lines,
    this.#fault,
    h(
      "form",
      { class: "row", onsubmit: (event) => this.#send(event) },
      this.#text,
      this.#sendButton,
    ),
  );

  constructor(/** @type {string} */ id) {
    this.id = id;
    /** The number of the last line that was read on this device. */
    this.read = preference(`read-${id}`, -1);
  }

  update(/** @type {Room} */ room) {
    const before = this.#room;
    this.#room = room;
    if (!before) {
      $("sections").append(this.#button);
      $("sections").after(this.#sheet, this.#preview);
    }
    this.#to.hidden = room.you === null || !teamAt(room, room.you);
    this.#drawLines(room);
    this.#markUnread();
    const latest = room.chat.at(-1);
    const isNew = before && latest && latest.number > (before.chat.at(-1)?.number ?? -1);
    if (isNew && !this.#sheet.open && this.#isNews(latest)) this.#showPreview(words(room, latest));
  }

  close() {
    clearTimeout(this.fading);
    for (const node of [this.#button, this.#sheet, this.#preview]) node.remove();
  }

  /** In the lobby, the list of seats already shows what the room's notices say.
   *  @param {ChatLine} line */
  #isNews({ notice, seat }) {
    return notice ? this.#room?.stage !== "lobby" : seat === null || seat !== this.#room?.you;
  }

  /** Lines that are there stay, so that a screen reader reads out only the new ones.
   *  @param {Room} room */
  #drawLines(room) {
    const lines = this.#lines;
    const isAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < NEAR_END;
    const rows = new Map([...lines.children].map((row) => [row.getAttribute("data-number"), row]));
    for (const line of room.chat) {
      if (rows.delete(String(line.number))) continue;
      const kind = line.notice ? "notice" : `to-${line.to}`;
      lines.append(h("p", { class: kind, "data-number": line.number }, words(room, line)));
    }
    for (const row of rows.values()) row.remove();
    if (isAtEnd) lines.scrollTop = lines.scrollHeight;
  }

  #markUnread() {
    const chat = this.#room?.chat ?? [];
    const last = chat.at(-1)?.number ?? -1;
    if (this.#sheet.open && last !== this.read.value) this.read.value = last;
    const unread = chat.filter(
      (line) => line.number > this.read.value && this.#isNews(line),
    ).length;
    this.#unread.hidden = unread === 0;
    refillFor(this.#unread, unread, [
      unread > MOST_UNREAD_SHOWN ? `${MOST_UNREAD_SHOWN}+` : unread,
      h("span", { class: "unseen" }, " unread"),
    ]);
  }

  #showPreview(/** @type {Child} */ content) {
    fill(this.#preview, content);
    clearTimeout(this.fading);
    this.fading = setTimeout(() => fill(this.#preview), PREVIEW_MS);
  }

  #show(/** @type {boolean} */ isOpen) {
    this.#sheet.open = isOpen;
    this.#button.ariaExpanded = String(isOpen);
    fill(this.#preview);
    this.#markUnread();
    this.#lines.scrollTop = this.#lines.scrollHeight;
    // On a phone, the focus would raise a keyboard over what one came to read.
    const first = matchMedia("(hover: none)").matches ? this.#lines : this.#text;
    (isOpen ? first : this.#button).focus();
  }

  /** No key that is pressed in the chat may make a move. @param {KeyboardEvent} event */
  #hearKey(event) {
    event.stopPropagation();
    if (event.key === "Escape") this.#show(false);
  }

  /** A refused message stays in the field. @param {Event} event */
  async #send(event) {
    event.preventDefault();
    const text = this.#text.value;
    if (!text.trim() || this.isSending) return;
    this.isSending = true;
    fill(this.#fault);
    try {
      await askRoom(this.id, "chat", { text, to: this.#to.hidden ? "table" : this.#to.value });
      if (this.#text.value.startsWith(text)) this.#text.value = this.#text.value.slice(text.length);
      this.#lines.scrollTop = this.#lines.scrollHeight;
    } catch (fault) {
      fill(this.#fault, messageOf(fault));
    }
    this.isSending = false;
  }
}
