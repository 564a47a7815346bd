// Teams. The server gives each team's seats, and a player with no teammate is a team alone.

import { swatch } from "../board/owners.js";
import { h } from "../dom.js";

/** Teams alternate round the table. One that does not divide has none.
 *  @param {number} seats @param {number} size @returns {Seat[][]} */
export function teamsAt(seats, size) {
  const count = seats % size || seats < 2 * size ? seats : seats / size;
  return Array.from({ length: count }, (_, team) =>
    Array.from({ length: seats / count }, (_, n) => team + n * count),
  );
}

export const hasTeams = (/** @type {Seat[][]} */ teams) => teams[0].length > 1;

/** The seats of a seat's team, its own included. @param {Seat[][]} teams @param {Seat} seat */
export const teamOf = (teams, seat) => teams.find((team) => team.includes(seat)) ?? [];

/** Whether an owner is a seat or a teammate of it.
 *  @param {Seat[][]} teams @param {Seat} seat @param {Seat | null} owner */
export const isFriend = (teams, seat, owner) =>
  owner != null && teamOf(teams, seat).includes(owner);

/** A team's letter, from its first seat. */
export const teamName = (/** @type {Seat[]} */ [first]) => `Team ${"ABCDEFGHIJ"[first]}`;

/** A name inside a sentence, where the person whom the form calls You is "you". */
export const midSentence = (/** @type {string} */ name) => (name === "You" ? "you" : name);

const inWords = new Intl.ListFormat("en-GB");

/** @param {Seat[]} team @param {string[]} names By seat. */
export const membersOf = (team, names) => inWords.format(team.map((seat) => names[seat]));

/** Each member's counter, and then the words. @param {Seat[]} team @param {string} words */
export const namedTeam = (team, words) =>
  h("span", { class: "board-named" }, team.map(swatch), h("span", {}, words));
