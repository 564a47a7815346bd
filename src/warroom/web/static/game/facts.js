// The facts: what just happened, the players and the log.

import { UNKNOWN } from "../board/fog.js";
import { swatch } from "../board/owners.js";
import { h } from "../dom.js";
import { hasTeams, teamName } from "../play/teams.js";
import { die } from "./defending.js";
import { fogKey } from "./fog.js";

const LOG_LINES = 30;
const COLUMNS = [
  ["Land", "Territories"],
  ["Army", "Armies"],
  ["Gets", "Armies at the start of a turn"],
  ["Cards", "Cards in hand"],
  ["Set", "Armies for the next set"],
];

/** @param {GameState} state @param {LogLine} line */
export const logLine = (state, { player, text }) =>
  h("li", {}, swatch(player), h("span", {}, h("b", {}, state.players[player].name), ` ${text}.`));

/** The dice, and the losses as a person in the battle sees them.
 *  @param {Game} game @param {NonNullable<GameState["battle"]>} battle */
function lastRoll(
  game,
  { attack, defence, blitz, rolls, lost, killed, took, target, player, defender },
) {
  const { players: seats, shared } = game.state;
  const defended = defender != null && !game.isOurs(player) && game.isOurs(defender);
  const [seat, kills, losses] = defended ? [defender, lost, killed] : [player, killed, lost];
  const who = game.isOurs(seat) && !shared ? "You" : seats[seat].name;
  return h(
    "div",
    { class: "row roll" },
    attack.length > 0 &&
      h(
        "div",
        { class: "row" },
        attack.map(die("attack")),
        h("span", { class: "soft" }, "v"),
        defence.map(die("defence")),
      ),
    h(
      "p",
      {},
      h("b", {}, took ? `${game.name(target)} falls. ` : ""),
      `${who} killed ${kills} and lost ${losses}${blitz ? " in a balanced blitz" : rolls > 1 ? ` in ${rolls} rolls` : ""}.`,
    ),
  );
}

/** What just happened: the dice of a person's battle, and what others did to the people who play.
 *  If there is neither, it is the last line of the log. @param {Game} game */
export function latest(game) {
  const { state } = game;
  const { battle, news } = state;
  const fought =
    battle &&
    [battle.player, battle.defender].some((seat) => seat != null && !state.players[seat].bot);
  // One who is noting a rival's turn needs to see what has been noted.
  const hasNews = (news.lines.length || fought) && !game.recorder.stage;
  const lines = hasNews ? news.lines : state.log.filter(({ text }) => text).slice(-1);
  // A plan, a hint or advice needs the room for its route.
  const advising = game.stage === game.advice.stage;
  const routing = game.ui.hint || game.ui.mode === "plan" || advising;
  return [
    fought && hasNews && lastRoll(game, battle),
    lines.length > 0 &&
      !routing &&
      h(
        "ul",
        { class: "news" },
        lines.map((line) => logLine(state, line)),
      ),
  ];
}

/** A team's name, and the cards that the person may see of its other members.
 *  @param {GameState} state @param {Seat[]} team */
function teamHeading({ players, teammates_hands }, team) {
  const hands = teammates_hands
    .filter(({ seat }) => team.includes(seat))
    .map(({ seat, kinds }) =>
      h("span", { class: "soft" }, ` · ${players[seat].name}: ${kinds.join(", ")}`),
    );
  return h(
    "tr",
    { class: "team" },
    h("th", { scope: "rowgroup", colspan: 6 }, teamName(team), hands),
  );
}

/** A bot's level goes under its name, unless the name says it.
 *  @param {Player} player @param {Seat} seat */
function nameOf({ name, level }, seat) {
  const told = level && !name.startsWith(level) && h("small", { class: "soft" }, level);
  return h("span", { class: "who" }, swatch(seat), h("span", { title: name }, name, told));
}

export function players(/** @type {Game} */ { state }) {
  /** @param {Player} player @param {Seat} seat */
  const row = (player, seat) =>
    h(
      "tr",
      { class: seat === state.mover && !state.over ? "moving" : player.alive ? null : "out" },
      h("th", { scope: "row" }, nameOf(player, seat)),
      player.alive
        ? [
            player.territories,
            player.armies,
            player.income === null ? null : `+${player.income}`,
            player.cards,
            player.set_value,
          ].map((value) => h("td", {}, String(value ?? UNKNOWN)))
        : h("td", { colspan: 5 }, player.forfeited == null ? "out" : "forfeited"),
    );
  return h(
    "section",
    { class: "card players", "aria-label": "Players" },
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("td"),
          COLUMNS.map(([text, title]) => h("th", { scope: "col", title }, text)),
        ),
      ),
      hasTeams(state.teams)
        ? state.teams.map((team) =>
            h(
              "tbody",
              {},
              teamHeading(state, team),
              team.map((seat) => row(state.players[seat], seat)),
            ),
          )
        : h("tbody", {}, state.players.map(row)),
    ),
    fogKey(state),
    state.notices.map((notice) => h("p", { class: "soft" }, notice)),
    state.players.map(
      ({ name, forfeited }) =>
        forfeited && h("p", { class: "error" }, `${name} forfeited: ${forfeited}`),
    ),
  );
}

export function log(/** @type {Game} */ { state }) {
  const lines = state.log
    .filter(({ text }) => text)
    .slice(-LOG_LINES)
    .reverse();
  return (
    lines.length > 0 &&
    h(
      "ol",
      { class: "log", tabindex: 0, "data-key": "log", "aria-label": "What happened, newest first" },
      lines.map((line) => logLine(state, line)),
    )
  );
}
