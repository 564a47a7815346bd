// A defender's choice of dice.

import { h, pips } from "../dom.js";
import { keyButton } from "./controls.js";

export const die = (/** @type {string} */ side) => (/** @type {number} */ face) =>
  h("span", { class: `die ${side}` }, pips(face));

/** @type {Stage<GameWith<"defend">>} */
export const defending = {
  title: (game) => `Defend ${game.name(game.state.defend.target)}`,

  marks({ state }) {
    const { source, target } = state.defend;
    return { selected: source, target, arrows: [{ source, target, kind: "attack" }] };
  },

  pick: (game) => game.say("Pick your dice first."),

  controls({ state, session }) {
    const { roll, choices, advised } = state.defend;
    const alike = choices.every(({ chance }) => chance === choices[0].chance);
    return [
      h(
        "div",
        { class: "row" },
        h("span", {}, `${state.players[state.mover].name} rolled`),
        roll.map(die("attack")),
      ),
      alike &&
        !state.fog?.[state.defend.source] &&
        h("p", { class: "soft" }, `${choices[0].chance} to lose it, whichever you pick.`),
      choices.map(({ dice, chance, kills, loses }) =>
        keyButton(
          String(dice),
          h(
            "span",
            { class: "pick" },
            h("b", {}, `${dice} ${dice > 1 ? "dice" : "die"}`),
            !alike && `: ${chance} to lose it`,
            dice === advised && " (advised)",
            h("small", {}, `Kills ${kills.toFixed(2)} and loses ${loses.toFixed(2)} on average`),
          ),
          () => session.move({ move: "defend", dice }),
          {
            repeats: true,
            "data-commits": true,
            ...(dice === advised && { class: "strong", also: " " }),
          },
        ),
      ),
      keyButton(
        "a",
        "Follow the advice to the end",
        () => session.send("auto", { what: "defend" }),
        { "data-commits": true },
      ),
    ];
  },
};
