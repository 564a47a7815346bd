// What the host chose for the room, in words that everyone is shown.

import { h } from "../dom.js";

/** @type {[string, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];
/** The seconds for a turn that the form offers. */
export const CLOCKS = [null, 60, 120, 180, 300, 600, 1800, 3600, 28_800, 86_400, 259_200, 604_800];

/** A program may open a room with any number of seconds. @param {number?} seconds */
export function clockName(seconds) {
  if (!seconds) return "No clock";
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[UNITS.length - 1];
  return `${seconds / size} ${unit}${seconds === size ? "" : "s"}`;
}

/** @param {Room} room */
export function settingList({ rules_in_words, map, turn_seconds, advice }) {
  const clock = turn_seconds && `${clockName(turn_seconds)} a turn, then a bot finishes it`;
  const rows = [
    ["Rules", rules_in_words.map((line) => h("p", {}, line))],
    ["Map", map],
    ["Clock", clock || "None"],
    ["Advice", `Hints, plans and win chances are ${advice ? "allowed" : "off"}`],
  ];
  return h(
    "dl",
    { class: "room-settings" },
    rows.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

export const trustNote = () =>
  h(
    "p",
    { class: "soft" },
    "No screen is sent another player’s secrets, not even the host’s. But whoever runs the server could read its files, which hold them all.",
  );

/** @param {string?} seal */
export const sealNote = (seal) =>
  seal && [
    h(
      "p",
      { class: "soft" },
      "The seed fixes the deal and the dice, and this seal fixes the seed. Keep a copy. After the game, download it, and ",
      h("code", {}, "warroom replay"),
      " checks the seed and prints the same seal.",
    ),
    h("code", { class: "seal" }, seal),
  ];
