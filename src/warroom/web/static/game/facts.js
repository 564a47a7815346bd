// The side panel's facts: the last roll, the players and the log.

import { h } from "../dom.js";
import { swatch } from "../board/owners.js";
import { die } from "./fighting.js";

const LOG_LINES = 30;

export function lastRoll(/** @type {Game} */ game) {
  const { battle } = game.state;
  if (!battle?.rolls) return null;
  const { attack, defence, rolls, lost, killed, took, target } = battle;
  return h("section", { class: "card roll", "aria-label": "The last roll" },
    h("div", { class: "row wrap" }, attack.map(die("attack")), h("span", { class: "soft" }, "v"), defence.map(die("defence"))),
    h("p", { class: "soft" },
      h("b", {}, took ? `${game.name(target)} falls. ` : ""),
      `Killed ${killed} and lost ${lost}${rolls > 1 ? ` in ${rolls} rolls` : ""}.`));
}

export function players(/** @type {Game} */ { state }) {
  /** @param {Player} player @param {Seat} seat */
  const row = (player, seat) => h("tr", { class: seat === state.mover && !state.over ? "moving" : player.alive ? null : "out" },
    h("th", { scope: "row" }, h("span", { class: "who" }, swatch(seat), h("span", { title: player.name }, player.name))),
    player.alive
      ? [player.territories, player.armies, `+${player.income}`, player.cards, player.set_value].map((value) => h("td", {}, String(value)))
      : h("td", { colspan: 5 }, player.forfeited == null ? "out" : "forfeited"));
  const columns = [["Land", "Territories"], ["Army", "Armies"], ["Gets", "Armies at the start of a turn"], ["Cards", "Cards in hand"], ["Set", "Armies for the next set"]];
  return h("section", { class: "card players", "aria-label": "Players" },
    h("table", {},
      h("thead", {}, h("tr", {}, h("td"), columns.map(([text, title]) => h("th", { scope: "col", title }, text)))),
      h("tbody", {}, state.players.map(row))),
    state.notices.map((notice) => h("p", { class: "soft" }, notice)),
    state.players.map(({ name, forfeited }) => forfeited && h("p", { class: "error" }, `${name} forfeited: ${forfeited}`)));
}

export function log(/** @type {Game} */ { state }) {
  const lines = state.log.filter(({ text }) => text).slice(-LOG_LINES).reverse();
  return lines.length > 0 && h("ol", { class: "log", tabindex: 0, "data-key": "log", "aria-label": "What happened, newest first" },
    lines.map(({ player, text }) => h("li", {}, swatch(player), h("span", {}, h("b", {}, state.players[player].name), ` ${text}.`))));
}
