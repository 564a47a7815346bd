// The offer to plan the win of the game. It stands beside a plan, in a game or on the real board.

import { h } from "../dom.js";
import { NO_GOALS } from "./goals.js";

/** `choose` gets the goals to plan for in place of the present ones.
 *  @param {WinOffer} offer @param {(goals: Goals) => void} choose */
export const winOffer = ({ text, goals }, choose) =>
  h(
    "div",
    { class: "stack win-offer" },
    h("p", {}, text),
    h(
      "button",
      { "data-key": "win", onclick: () => choose({ ...NO_GOALS, ...goals }) },
      "Plan the win",
    ),
  );
