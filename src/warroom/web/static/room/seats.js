// Who sits where.

import { colourSwatch } from "../board/owners.js";
import { h } from "../dom.js";
import { teamName } from "../play/teams.js";

/** The seat's team in words, or null if everyone plays alone. @param {Room} room @param {Seat} seat */
export function teamAt({ seats }, seat) {
  const team = [...seats.keys()].filter((other) => seats[other].team === seats[seat].team);
  return team.length > 1 ? teamName(team) : null;
}

export const openSeats = (/** @type {Room} */ { seats }) =>
  [...seats.keys()].filter((seat) => seats[seat].open);

/** @param {string} text @param {string} [kind] */
const tag = (text, kind = "") => h("span", { class: `tag ${kind}` }, text);

/** @param {Room} room @param {Seat} seat @param {Child} control */
function seatRow(room, seat, control) {
  const { name, colour, bot, open, away } = room.seats[seat];
  const team = teamAt(room, seat);
  const isEmpty = open && room.stage === "lobby";
  return h(
    "li",
    { class: isEmpty && "empty" },
    isEmpty ? h("span", { class: "no-swatch" }) : colourSwatch(colour),
    h(
      "span",
      { class: "who" },
      h("span", { class: "name" }, isEmpty ? "Free seat" : (name ?? bot)),
      seat === room.you && tag("you", "you"),
      team && tag(team),
      bot && tag("bot"),
      open && !isEmpty && tag("free seat", "away"),
      away && !open && !bot && tag("away", "away"),
    ),
    control,
  );
}

/** @param {Room} room @param {(seat: Seat) => Child} [control] */
export function seatList(room, control) {
  return [
    h(
      "ol",
      { class: "room-seats" },
      room.seats.map((_, seat) => seatRow(room, seat, control?.(seat))),
    ),
    room.watchers > 0 && h("p", { class: "soft" }, `${room.watchers} watching`),
  ];
}
