// Correcting a followed game: the board, whose turn it is, the cards and the goals.

import { swatch } from "../board/owners.js";
import { h } from "../dom.js";
import { keypad, toolButton } from "./keypad.js";

const KINDS = ["infantry", "cavalry", "artillery", "wild"];

/** @param {Game} game @param {object} change */
function correct({ recorder }, change) {
  recorder.typed = "";
  recorder.send("correct", change);
}

/** @param {string} label @param {Child} control */
const field = (label, control) => h("label", { class: "row apart" }, label, control);

/** @param {string} label @param {number} value @param {(value: number) => void} set */
function numberField(label, value, set) {
  const input = h("input", { type: "number", min: 0, value, required: true, "data-key": label });
  input.addEventListener("change", () => input.reportValidity() && set(input.valueAsNumber));
  return field(label, input);
}

/** @param {string} label @param {string[]} choices @param {number} chosen
 *  @param {(place: number) => void} set */
function menuField(label, choices, chosen, set) {
  const menu = h(
    "select",
    { "data-key": label, onchange: ({ target }) => set(Number(target.value)) },
    chosen < 0 && h("option", { selected: true, disabled: true }, "Not given"),
    choices.map((text, value) => h("option", { value, selected: value === chosen }, text)),
  );
  return field(label, menu);
}

function ownerTools(/** @type {Game} */ game) {
  return h(
    "div",
    { class: "buttons wrap recording", role: "group", "aria-label": "What a tap means" },
    toolButton(game, "count", "Count only"),
    game.state.players.map(({ name }, seat) =>
      toolButton(game, seat, swatch(seat), { "aria-label": `Give to ${name}`, title: name }),
    ),
    toolButton(game, "neutral", "Neutral"),
  );
}

function turnFields(/** @type {GameWith<"correctable">} */ game) {
  const { players, mover, over, correctable } = game.state;
  /** @param {Player} player @param {Seat} seat */
  const begin = ({ name, alive }, seat) =>
    alive &&
    h(
      "button",
      {
        "aria-label": `Begin the turn of ${name}`,
        "aria-pressed": seat === mover && !over,
        onclick: () => correct(game, { to_move: seat }),
      },
      h("span", { class: "who" }, swatch(seat), h("span", {}, name)),
    );
  const earned = h("input", { type: "checkbox", checked: correctable.card_earned });
  earned.addEventListener("change", () => correct(game, { card_earned: earned.checked }));
  return [
    h("div", { class: "buttons wrap turn-of" }, h("span", {}, "Turn of"), players.map(begin)),
    !over && [
      numberField("Armies to place", players[mover].reserve ?? 0, (n) =>
        correct(game, { to_place: n }),
      ),
      field("A card is earned this turn", earned),
    ],
  ];
}

function cardFields(/** @type {GameWith<"correctable" | "you">} */ game) {
  const { players, hand, you, mover, correctable } = game.state;
  if (!correctable.cards) return null;
  const held = (/** @type {string} */ kind) => hand.filter((card) => card.kind === kind).length;
  return [
    correctable.next_set &&
      numberField("The next set brings", players[mover].set_value, (n) =>
        correct(game, { next_set: n }),
      ),
    players.map(
      ({ name, alive, cards }, seat) =>
        alive &&
        numberField(seat === you ? "Your cards in all" : `Cards of ${name}`, cards, (n) =>
          correct(game, { seat, cards: n }),
        ),
    ),
    players[you].alive &&
      KINDS.map((kind) =>
        numberField(`Your ${kind} cards`, held(kind), (n) => correct(game, { kind, cards: n })),
      ),
  ];
}

function goalFields(/** @type {GameWith<"correctable">} */ game) {
  const { players, capitals, mission, correctable } = game.state;
  const names = game.map.territories.map(({ name }) => name);
  const { missions } = correctable;
  return [
    correctable.capitals &&
      players.map(({ name }, seat) =>
        menuField(
          `Capital of ${name}`,
          names,
          names.findIndex((_, t) => capitals[t] === seat),
          (capital) => correct(game, { seat, capital }),
        ),
      ),
    missions.length > 0 &&
      menuField("Your mission", missions, missions.indexOf(mission?.text ?? ""), (place) =>
        correct(game, { mission: missions[place] }),
      ),
  ];
}

/** @type {Stage<GameWith<"correctable" | "you">>} */
export const correcting = {
  title: () => "Correct",

  marks: ({ recorder }) => ({ selected: recorder.selected }),

  pick(game, t) {
    const { tool } = game.recorder;
    const owner = tool === "neutral" ? null : tool;
    game.recorder.select(t);
    if (tool !== "count" && owner !== game.state.owners[t]) correct(game, { territory: t, owner });
    game.draw();
  },

  controls: (game) => [
    ownerTools(game),
    keypad(game, "Tap a land for its count, or a colour to paint with."),
    h("div", { class: "stack corrections" }, turnFields(game), cardFields(game), goalFields(game)),
  ],
};
