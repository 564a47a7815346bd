// How fog is drawn and told: what does not show, and what was last seen there.

import { svg } from "../dom.js";
import { HALF } from "./owners.js";

export const UNKNOWN = "?";

/** @param {Seat | null} seat @param {string[]} players */
export const ownerName = (seat, players) =>
  seat === null ? "neutral" : (players[seat] ?? `Player ${seat + 1}`);

/** @param {number} armies */
export const armiesInWords = (armies) => `${armies} ${armies === 1 ? "army" : "armies"}`;

/** What is known of a territory in fog.
 *  @param {Fogged} fog @param {Seat | null} owner @param {string[]} players */
export function fogInWords({ owner_shows, last_seen }, owner, players) {
  const now = owner_shows ? `${ownerName(owner, players)}, armies in fog` : "in fog";
  if (!last_seen) return `${now}, never seen`;
  const { owner: then, armies, turn } = last_seen;
  const when = turn ? `in turn ${turn}` : "in set-up";
  const count = armies === null ? "" : ` with ${armiesInWords(armies)}`;
  return `${now}, last seen ${when}: ${ownerName(then, players)}${count}`;
}

/** The turn of a sighting, on the shoulder of its counter. @param {number} turn @param {number} wide */
export const sightingTag = (turn, wide) =>
  svg("text", { class: "board-sighting", x: wide - 1, y: 3 - HALF }, `T${turn}`);
