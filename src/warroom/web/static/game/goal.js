// The goal above the map, the choice of a capital, and how a game ended.

import { h } from "../dom.js";
import { swatch } from "../board/owners.js";
import { keyButton } from "./controls.js";
import { covered, flipCover } from "./hand.js";

const goalLine = (/** @type {Goal} */ { text, progress }) =>
  h("li", {}, `${text} `, h("b", {}, progress));

/** What wins the game, and how near it is. It is empty if only conquest wins. @param {Game} game */
export function goalBar(game) {
  const {
    goal: { seat, parts },
    mission,
    has_missions,
    shared,
    over,
    players,
    waiting,
    player,
    mover,
  } = game.state;
  const hidden = covered(game);
  const goals = [...(mission && !hidden && !over ? [mission] : []), ...parts];
  const coverable = has_missions && shared && waiting === "person" && player === mover;
  return (
    (goals.length > 0 || coverable) && [
      swatch(seat),
      h(
        "ul",
        { "aria-label": `For ${players[seat].name}` },
        goals.map(goalLine),
        coverable && hidden && h("li", {}, `The mission of ${players[seat].name} is covered.`),
      ),
      coverable &&
        keyButton("c", hidden ? "Show" : "Cover", () => flipCover(game), {
          id: "mission",
          "aria-label": `${hidden ? "Show" : "Cover"} the mission`,
        }),
    ]
  );
}

/** @param {Ending} ending @param {{ name: string }[]} players */
export const missionList = ({ missions }, players) =>
  missions.length > 0 &&
  h(
    "ul",
    { class: "missions", "aria-label": "The missions" },
    missions.map(
      (mission, seat) =>
        mission &&
        h(
          "li",
          {},
          swatch(seat),
          h(
            "span",
            {},
            h("b", {}, `${players[seat].name}: `),
            `${mission.text} `,
            h("span", { class: "soft" }, mission.progress),
          ),
        ),
    ),
  );

const chooseCapital = (/** @type {Game} */ { session, ui }) =>
  session.move({ move: "capital", territory: ui.target });

/** A secret choice cannot be taken back once all are shown, so it takes a second pick.
 *  @type {Stage} */
export const choosingCapital = {
  title: () => "Choose a capital",

  marks: ({ state, ui }) => ({ options: state.places, target: ui.target }),

  pick(game, t) {
    if (!game.state.places.includes(t)) return game.say("Pick a territory of yours.");
    if (t === game.ui.target) return chooseCapital(game);
    game.ui.target = t;
    return game.draw();
  },

  controls(game) {
    const { state, ui, session } = game;
    const secrecy = `It stays secret until all have chosen${state.shared ? ", so the others should look away" : ""}.`;
    return [
      h("p", { class: "soft" }, "Pick a territory of yours. ", state.secret_capitals && secrecy),
      keyButton(
        " ",
        ui.target == null ? "Make it the capital" : `Make ${game.name(ui.target)} the capital`,
        () => chooseCapital(game),
        { class: "strong", id: "capital", disabled: ui.target == null },
      ),
      keyButton("f", "Choose for me", () => session.send("auto", { what: "set-up" })),
    ];
  },
};
