// A person's cards.

import { h, svg } from "../dom.js";
import { keyButton } from "./controls.js";

const EMBLEMS = {
  infantry: "M12 3a3 3 0 1 1 0 6 3 3 0 0 1 0-6zM8 10h8l-1 6h-1v5h-4v-5H9z",
  cavalry: "M7 21c0-4 4-6 5-9l-5 2-2-3 6-6 1-3 2 3c5 2 6 8 5 16z",
  artillery: "M4 12 20 5l2 4-9 5a5 5 0 1 1-8-1zM8.500 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  wild: "m12 2 3 7 7 .5-5.500 5L18 22l-6-4-6 4 1.500-7.500L2 9.500 9 9z",
};

export function hand(/** @type {Game} */ game) {
  const { state, ui, session } = game;
  if (!state.hand.length) return null;
  const shared = state.players.filter((player) => !player.bot && player.alive).length > 1;
  if (shared && !ui.cardsShown && !state.must_trade) {
    const show = () => { ui.cardsShown = true; game.draw(); };
    return keyButton("c", `Show the cards of ${state.players[state.player].name}${state.may_trade ? " (a set)" : ""}`, show);
  }
  const trading = state.may_trade && state.waiting === "person";
  const picked = trading ? ui.cards ?? state.sets[0].cards : [];
  const faces = (/** @type {number[]} */ places) => places.map((place) => JSON.stringify(state.hand[place])).sort().join();
  const set = state.sets.find(({ cards }) => faces(cards) === faces(picked));
  const toggle = (/** @type {number} */ place) => () => {
    ui.cards = picked.includes(place) ? picked.filter((other) => other !== place) : [...picked.slice(-2), place];
    game.draw();
  };
  /** @param {Card} card @param {number} place */
  const card = ({ kind, territory }, place) => h(trading ? "button" : "div",
    { class: "playing-card", ...(trading && { "data-key": `card-${place}`, "aria-pressed": picked.includes(place), onclick: toggle(place) }) },
    svg("svg", { viewBox: "0 0 24 24", fill: "currentColor", "fill-rule": "evenodd", "aria-hidden": "true" }, svg("path", { d: EMBLEMS[kind] })),
    h("span", {}, kind),
    territory != null && h("small", {}, game.name(territory), state.owners[territory] === state.player && " ✓"));
  return h("section", { class: "card stack", "aria-label": "Your cards" },
    h("div", { class: "cards" }, state.hand.map(card)),
    trading && keyButton("t", set ? `Trade for ${set.value} armies` : "Pick a set of three",
      () => session.move({ move: "trade", cards: picked }), { class: "strong", disabled: !set }));
}
