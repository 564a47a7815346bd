// A person's cards.

import { h } from "../dom.js";
import { emblem } from "../play/emblems.js";
import { cardNaming, namesFirst, unknownCards } from "../table/cards.js";
import { keyButton } from "./controls.js";
import { preference } from "../preference.js";

const autoTrade = preference("auto-trade", false);
// People who share the screen each choose for themselves, and only for this game.
const autoTraders = preference(
  `auto-traders${location.search}`,
  /** @type {Seat[]} */ ([]),
  "sessionStorage",
);

export const tradesAutomatically = (/** @type {GameState} */ { you, shared, player }) =>
  you == null && (shared ? autoTraders.value.includes(player) : autoTrade.value);
export const covered = (/** @type {Game} */ { state, session }) =>
  state.covered || (state.shared && session.show == null);

/** On a shared screen, the server sends a hand and a mission only once they are asked for.
 *  @param {Game} game */
export function flipCover(game) {
  const { state, session } = game;
  session.show = covered(game) ? state.player : null;
  game.forgetAdvice();
  game.draw();
  // The button is below the cards, and the next thing to do is at the top of the panel.
  if (covered(game)) game.turn.parentElement?.scrollTo(0, 0);
  session.send("look");
}

export function tradeField(/** @type {Game} */ game) {
  const { you, shared, player, players } = game.state;
  if (you != null) return null;
  if (shared ? players[player].bot : !players.some((_, seat) => game.isOurs(seat))) return null;
  const choose = (/** @type {{ target: HTMLInputElement }} */ { target: { checked } }) => {
    if (shared)
      autoTraders.value = checked
        ? [...autoTraders.value, player]
        : autoTraders.value.filter((seat) => seat !== player);
    else autoTrade.value = checked;
    game.changed(game.state, true);
  };
  return h(
    "label",
    { class: "row apart" },
    `Trade sets automatically${shared ? ` for ${players[player].name}` : ""}`,
    h("input", { type: "checkbox", checked: tradesAutomatically(game.state), onchange: choose }),
  );
}

/** The set that would be traded: the best until the person picks cards, and then theirs, if it is
 *  one.
 *  @param {Game} game */
function chosenSet({ state, ui: { cards: picked } }) {
  const faces = (/** @type {number[]} */ places) =>
    places
      .map((place) => JSON.stringify(state.hand[place]))
      .sort()
      .join();
  return picked?.length
    ? state.sets.find(({ cards }) => faces(cards) === faces(picked))
    : state.sets[0];
}

/** Whether to trade a set without naming it: the pick has an unknown card, or there is no pick and
 *  no known set. Unknown cards have the places after the known ones. @param {Game} game */
function tradesUnnamed({ state, ui: { cards: picked } }) {
  // Where kinds decide what a set is worth, its cards have to be named.
  if (state.fixed_sets.length || !unknownCards(state)) return false;
  if (!picked?.length) return !state.sets.length;
  return picked.length === 3 && picked.some((place) => place >= state.hand.length);
}

const paysOnce = (/** @type {string} */ per) => per === "turn" || per === "set";

/** What the pictured territories add to a set. @param {Game} game @param {number[]} places */
function bonusTold(game, places) {
  const { hand, pictured_per } = game.state;
  const lucky = places.map((place) => hand[place]).filter((card) => card.bonus);
  if (!lucky.length) return "";
  if (pictured_per === "card") return `, and ${lucky.length * lucky[0].bonus} more`;
  return lucky
    .slice(0, paysOnce(pictured_per) ? 1 : 3)
    .map(({ territory, bonus }) => `, and +${bonus} on ${game.name(Number(territory))}`)
    .join("");
}

function tradeButton(/** @type {Game} */ game) {
  const { players, player } = game.state;
  const set = chosenSet(game);
  const unnamed = tradesUnnamed(game);
  const extra = bonusTold(game, set?.cards ?? []);
  const value = set?.value ?? (unnamed && players[player].set_value);
  const toName = unknownCards(game.state) > 0 && game.state.fixed_sets.length > 0;
  const missing = toName ? "Name your cards to trade" : "Pick a set of three";
  const label = value ? `Trade ${set ? "" : "a set "}for ${value} armies${extra}` : missing;
  const trade = () => game.session.move({ move: "trade", cards: set?.cards ?? [] });
  // Space is the hint's or the plan's while one of those is on the screen.
  const also = game.ui.hint || game.ui.mode ? undefined : " ";
  return keyButton("t", label, trade, {
    class: "strong",
    also,
    disabled: !value,
  });
}

/** The known cards, and then any that are not. While a set may be traded, each can be picked.
 *  @param {Game} game @param {number[]} offered */
function cardsHeld(game, offered) {
  const { state, ui } = game;
  const picked = ui.cards ?? [];
  const toggle = (/** @type {number} */ place) => () => {
    ui.cards = picked.includes(place)
      ? picked.filter((other) => other !== place)
      : [...picked.slice(-2), place];
    game.draw();
  };
  const face = (/** @type {Card} */ { kind, territory, bonus }) => [
    emblem(kind),
    h("span", {}, kind),
    territory != null && h("small", {}, game.name(territory)),
    bonus > 0 && h("b", {}, `+${bonus}`),
  ];
  const back = () => [h("span", { class: "unnamed" }, "?"), h("span", {}, "unknown")];
  const faces = [...state.hand.map(face), ...Array.from({ length: unknownCards(state) }, back)];
  return faces.map((shown, place) =>
    h(
      state.may_trade ? "button" : "div",
      {
        class: `playing-card${offered.includes(place) ? " offered" : ""}`,
        ...(state.may_trade && {
          "data-key": `card-${place}`,
          "aria-pressed": picked.includes(place),
          onclick: toggle(place),
        }),
      },
      shown,
    ),
  );
}

export function hand(/** @type {Game} */ game) {
  const { state, ui } = game;
  const held = state.hand.length + unknownCards(state);
  if (!(state.covered ? state.players[state.player].cards : held)) return null;
  const flip = () => flipCover(game);
  if (covered(game))
    return keyButton("c", `Show the cards of ${state.players[state.player].name}`, flip);
  const trading = state.may_trade;
  const offered = (trading && !ui.cards?.length && state.sets[0]?.cards) || [];
  const bonus = Math.max(...state.hand.map((each) => each.bonus));
  const limit = paysOnce(state.pictured_per) ? `, once a ${state.pictured_per}` : "";
  const paid =
    state.pictured_per === "card"
      ? `brings ${bonus} more to place`
      : `puts ${bonus} more there${limit}`;
  return h(
    "section",
    { class: "card stack", "aria-label": "Your cards" },
    trading && tradeButton(game),
    h("div", { class: "cards" }, cardsHeld(game, offered)),
    // While the owner attacks, the turn's own card asks for the names.
    !state.attacks.length && !namesFirst(game) && cardNaming(game),
    offered.length > 0 &&
      h("p", { class: "soft" }, "The best set is outlined. Or pick three yourself."),
    bonus > 0 &&
      h("p", { class: "soft" }, `+${bonus}: you hold that land, and trading its card ${paid}.`),
    state.fixed_sets.length > 0 &&
      h(
        "dl",
        { class: "set-values", "aria-label": "What sets bring" },
        state.fixed_sets.map(([name, value]) =>
          h("div", {}, h("dt", {}, name), h("dd", {}, value || "no set")),
        ),
      ),
    state.shared && keyButton("c", "Cover the cards", flip),
  );
}
