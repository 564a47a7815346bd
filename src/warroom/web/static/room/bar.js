// The bar above a room's map: the connection, who is waited for, and the clock.

import { swatch } from "../board/owners.js";
import { h, refillFor } from "../dom.js";
import { Clock } from "./clock.js";

/** @param {Room} room @param {GameState} state */
function whoIsAwaited({ you, seats }, { waiting, player, players }) {
  if (!waiting) return "The game is over";
  if (waiting === "person") return "Your turn";
  const { name } = players[player];
  const words = waiting === "bot" ? `${name} is playing` : `Waiting for ${name}`;
  const away = waiting === "other" && seats[player].away ? ", who is away" : "";
  return `${you === null ? "Watching · " : ""}${words}${away}`;
}

export class RoomBar {
  clock = new Clock();
  #status = h("p", { class: "row", role: "status" });
  node = h(
    "section",
    { class: "room-bar row", "aria-label": "Whose turn it is" },
    this.#status,
    this.clock.node,
  );

  /** @param {Room} room @param {GameState} state @param {boolean} isUp */
  draw(room, state, isUp) {
    const trouble = isUp ? room.trouble : "No connection. Trying again…";
    this.node.dataset.mood = trouble ? "trouble" : (state.waiting ?? "over");
    const words = trouble ?? whoIsAwaited(room, state);
    const seat = !trouble && state.waiting !== null && state.player;
    refillFor(this.#status, [seat, words], [seat !== false && swatch(seat), h("span", {}, words)]);
  }
}
