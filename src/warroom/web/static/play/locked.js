// What a page shows in place of the owner's games, when it lacks the owner's key.

import { fill, h, messageOf } from "../dom.js";
import { isKey, keepOwnerKey, lastRoom, ownerKey } from "../keys.js";
import { get } from "./api.js";

/** The key in a pasted link, or else the text itself. @param {string} text */
function keyIn(text) {
  const inLink = /#key=(\S*)/.exec(text)?.[1];
  return inLink === undefined ? text.trim() : decodeURIComponent(inLink);
}

/** @param {() => void} unlocked */
function keyForm(unlocked) {
  const field = h("input", { id: "owner-key", type: "password", autocomplete: "off" });
  const complaint = h("p", { class: "error", role: "alert" });
  /** @param {Event} event */
  async function tryKey(event) {
    event.preventDefault();
    try {
      const key = keyIn(field.value);
      if (!isKey(key))
        throw new Error("Paste the whole link, or the key that follows #key= in it.");
      keepOwnerKey(key);
      await get("options");
      unlocked();
    } catch (fault) {
      fill(complaint, messageOf(fault));
    }
  }
  return h(
    "form",
    { class: "stack", onsubmit: tryKey },
    h("label", { for: field.id }, "The link, or your key"),
    h("div", { class: "row" }, field, h("button", { type: "submit", class: "strong" }, "Open")),
    complaint,
  );
}

/** @param {() => void} unlocked Called once the right key is kept. */
export function lockedCard(unlocked) {
  const room = lastRoom();
  return h(
    "div",
    { class: "card stack lost locked" },
    h("h2", {}, "These games are private"),
    h("h3", {}, "Joining a friend’s game?"),
    h("p", {}, "Ask the host for the room’s link, or scan the code on their screen."),
    room && h("p", {}, h("a", { href: `?room=${encodeURIComponent(room)}` }, "Back to your room")),
    h("h3", {}, "Is this your Warroom?"),
    h(
      "p",
      {},
      ownerKey() && "The key that this browser had no longer fits. ",
      "Open the link that Warroom printed when it started, or paste it here. If you set ",
      h("code", {}, "WARROOM_KEY"),
      ", enter that.",
    ),
    keyForm(unlocked),
  );
}
