// A person's cards.

import { h } from "../dom.js";
import { emblem } from "../play/emblems.js";
import { keyButton } from "./controls.js";
import { preference } from "../preference.js";

const autoTrade = preference("auto-trade", false);
// People who share the screen each choose for themselves, and only for this game.
const autoTraders = preference(
  `auto-traders${location.search}`,
  /** @type {Seat[]} */ ([]),
  "sessionStorage",
);

export const tradesAutomatically = (/** @type {GameState} */ { shared, player }) =>
  shared ? autoTraders.value.includes(player) : autoTrade.value;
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
  const { shared, player, players } = game.state;
  if (shared ? players[player].bot : players.every(({ bot }) => bot)) return null;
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

function tradeButton(/** @type {Game} */ game) {
  const set = chosenSet(game);
  const { territory, bonus } =
    set?.cards.map((place) => game.state.hand[place]).find((card) => card.bonus) ?? {};
  const eachCard = set?.cards.reduce((sum, place) => sum + game.state.hand[place].bonus, 0);
  const extra =
    territory == null
      ? ""
      : game.state.pictured_per === "card"
        ? `, and ${eachCard} more`
        : `, and +${bonus} on ${game.name(territory)}`;
  const label = set ? `Trade for ${set.value} armies${extra}` : "Pick a set of three";
  // Space is the hint's or the plan's while one of those is on the screen.
  const also = game.ui.hint || game.ui.mode ? undefined : " ";
  return keyButton("t", label, () => game.session.move({ move: "trade", cards: set?.cards }), {
    class: "strong",
    also,
    disabled: !set,
  });
}

export function hand(/** @type {Game} */ game) {
  const { state, ui } = game;
  if (!(state.covered ? state.players[state.player].cards : state.hand.length)) return null;
  const flip = () => flipCover(game);
  if (covered(game))
    return keyButton("c", `Show the cards of ${state.players[state.player].name}`, flip);
  const trading = state.may_trade;
  const picked = ui.cards ?? [];
  const offered = trading && !picked.length ? state.sets[0].cards : [];
  const toggle = (/** @type {number} */ place) => () => {
    ui.cards = picked.includes(place)
      ? picked.filter((other) => other !== place)
      : [...picked.slice(-2), place];
    game.draw();
  };
  /** @param {Card} card @param {number} place */
  const card = ({ kind, territory, bonus }, place) =>
    h(
      trading ? "button" : "div",
      {
        class: `playing-card${offered.includes(place) ? " offered" : ""}`,
        ...(trading && {
          "data-key": `card-${place}`,
          "aria-pressed": picked.includes(place),
          onclick: toggle(place),
        }),
      },
      emblem(kind),
      h("span", {}, kind),
      territory != null && h("small", {}, game.name(territory)),
      bonus > 0 && h("b", {}, `+${bonus}`),
    );
  const bonus = Math.max(...state.hand.map((each) => each.bonus));
  const paid =
    state.pictured_per === "card"
      ? `brings ${bonus} more to place`
      : `puts ${bonus} more there, once a ${state.pictured_per}`;
  return h(
    "section",
    { class: "card stack", "aria-label": "Your cards" },
    trading && tradeButton(game),
    h("div", { class: "cards" }, state.hand.map(card)),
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
