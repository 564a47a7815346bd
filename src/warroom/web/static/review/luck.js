// Each player's luck.

import { h, table, whole } from "../dom.js";
import { named } from "../board/owners.js";
import { percent } from "../play/chances.js";

const mean = (/** @type {number} */ number) =>
  number.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {string} name @param {Luck} [luck] */
function row(name, luck) {
  return luck
    ? [
        name,
        whole(luck.rolls),
        whole(luck.lost),
        mean(luck.expected_lost),
        percent(Math.min(Math.max(luck.rank, 0.001), 0.999)),
      ]
    : [name, "0", "–", "–", "–"];
}

/** @param {ReviewPlayer} player @param {Seat} seat @param {boolean} realDice */
function playerLuck({ name, luck: { all, attacking, defending } }, seat, realDice) {
  const heading = h(
    "div",
    { class: "row apart" },
    h("h3", {}, named(seat, name)),
    all && h("b", { class: "luck-words" }, all.words),
  );
  const none = realDice ? "No dice were given." : "No dice rolled.";
  if (!all) return h("section", { class: "luck" }, heading, h("p", { class: "soft" }, none));
  return h(
    "section",
    { class: "luck" },
    heading,
    h(
      "div",
      { class: "luck-scale", "aria-hidden": "true" },
      h("i", { style: { left: `${100 * all.rank}%` } }),
    ),
    h("p", { class: "luck-sentence" }, `${all.sentence[0].toUpperCase()}${all.sentence.slice(1)}.`),
    h(
      "p",
      { class: "soft" },
      `Lost ${whole(all.lost)} against ${mean(all.expected_lost)} expected.`,
      h("br"),
      `Killed ${whole(all.killed)} against ${mean(all.expected_killed)} expected.`,
    ),
    table(
      ["", "Rolls", "Lost", "Expected", "Luckier than"],
      [row("Attacking", attacking), row("Defending", defending)],
      { "aria-label": `Dice of ${name}` },
    ),
  );
}

export const luckCard = (/** @type {Review} */ review) =>
  h(
    "section",
    { class: "card review-luck", "aria-label": "Luck" },
    h("h2", {}, "Luck of the dice"),
    review.left_out.map((note) => h("p", { class: "soft" }, note)),
    review.players.map((player, seat) => playerLuck(player, seat, review.real_dice)),
    h(
      "details",
      {},
      h("summary", {}, "How luck is measured"),
      h(
        "p",
        { class: "soft" },
        "Each roll has exact odds, from its dice and modifiers. A player’s luck is the armies that they killed less those that they lost, ",
        "above what those odds give on average. It is ranked against rolling the very same dice again. ",
        "A balanced blitz, or an attack given only by its losses, counts as one roll with its own odds. ",
        "A defender’s choice of dice is not luck, and the deal and the cards are not counted. ",
        "One player in ten is luckier than 90% by chance alone.",
      ),
    ),
  );
