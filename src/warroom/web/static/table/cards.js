// Naming real cards: the one that a turn earns, and any in the hand that are not known.

import { h } from "../dom.js";
import { keyButton } from "../game/controls.js";
import { emblem, KINDS } from "../play/emblems.js";

/** The move that waits for its card. @type {Move} */
let ending = { move: "end-turn" };
/** The territory on the card that is about to be named, or "". */
let pictured = "";

/** How many of the owner's cards are known only to exist. */
export const unknownCards = (/** @type {GameState} */ { you, players, hand }) =>
  you == null ? 0 : players[you].cards - hand.length;

/** Makes a move. If it ends a real turn that earned a card, the card is asked for first.
 *  @param {Game} game @param {Move} move */
export function playOrAskCard(game, move) {
  const { real_turn, fortify_left } = game.state;
  const ends = move.move === "end-turn" || (move.move === "fortify" && fortify_left === 1);
  if (!ends || !real_turn?.draws) return game.session.move(move);
  ending = move;
  pictured = "";
  game.turn.parentElement?.scrollTo(0, 0);
  return game.enter("draw");
}

/** Puts this card in place of an unknown one. @param {Game} game @param {HeldCard} card */
function nameCard(game, card) {
  const { you, hand } = game.state;
  const known = hand.map(({ kind, territory }) => ({
    kind,
    territory: territory == null ? null : game.name(territory),
  }));
  // The list names cards, and the count after it keeps the rest of the hand, unknown.
  const count = hand.length + unknownCards(game.state);
  const cards = [[...known, card], count].map((held) => [you, held]);
  return game.session.move({ move: "correct", cards });
}

/** @param {Game} game */
function pictureField(game) {
  const names = game.map.territories.map(({ name }) => name).sort();
  return h(
    "select",
    {
      "aria-label": "The territory that it pictures",
      "data-key": "pictured",
      onchange: ({ target }) => {
        pictured = target.value;
      },
    },
    h("option", { value: "" }, "Its territory first (optional)"),
    names.map((name) => h("option", { value: name, selected: name === pictured }, name)),
  );
}

/** @param {Game} game @param {string} id @param {(card: HeldCard) => unknown} name */
function kindButtons(game, id, name) {
  const button = (/** @type {Card["kind"]} */ kind) => {
    const choose = () => {
      const territory = (kind !== "wild" && pictured) || null;
      pictured = "";
      name({ kind, territory });
    };
    const marks = { "data-key": `${id}-${kind}`, "data-commits": true, "data-repeats": true };
    return h("button", { class: "playing-card", ...marks, onclick: choose }, emblem(kind), kind);
  };
  return [
    h("div", { class: "kinds" }, KINDS.map(button)),
    game.state.real_turn?.pictures && pictureField(game),
  ];
}

/** A forced trade waits on the names, so they are then asked for first. @param {Game} game */
export const namesFirst = ({ state, advice, recorder }) =>
  state.must_trade && !advice.stage && !recorder.stage;

/** Names one unknown card a tap, such as those taken from a beaten player. @param {Game} game */
export function cardNaming(game) {
  const count = unknownCards(game.state);
  // While the drawn card is asked for, a second row of kinds would be taken for the first.
  if (!count || game.state.over || game.ui.mode === "draw") return null;
  const which = count > 1 ? `${count} of your cards are` : "One of your cards is";
  return [
    h("p", { class: "soft" }, `${which} not named. Tap ${count > 1 ? "each" : "its"} kind.`),
    kindButtons(game, "name", (card) => nameCard(game, card)),
  ];
}

/** @type {Stage} */
export const drawing = {
  title: () => "Which card did you draw?",

  pick(game, t) {
    if (!game.state.real_turn?.pictures) return;
    pictured = game.name(t);
    game.draw();
  },

  controls: (game) => [
    kindButtons(game, "drew", (drew) => game.session.move({ ...ending, drew })),
    h(
      "div",
      { class: "buttons" },
      keyButton("Escape", "Back", () => game.enter(null)),
      keyButton("k", "Skip", () => game.session.move(ending), { "data-commits": true }),
    ),
  ],
};
