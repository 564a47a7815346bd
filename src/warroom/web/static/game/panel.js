// The panel beside the map: the card for the present turn, and the settings.

import { swatch } from "../board/owners.js";
import { h } from "../dom.js";
import { downloadLink } from "../play/api.js";
import { membersOf } from "../play/teams.js";
import { cardNaming, namesFirst } from "../table/cards.js";
import { correctButton, recorderTools } from "../table/keypad.js";
import { aboutFollowedGame } from "../table/keeping.js";
import { keyButton } from "./controls.js";
import { handingOver } from "./fog.js";
import { askForHint, hintControls } from "./hint.js";
import { plannable } from "./planning.js";
import { paceField } from "./watching.js";

function tools(/** @type {Game} */ game) {
  const { state, ui, session } = game;
  if (game.recorder.stage || (state.correctable && state.over)) return recorderTools(game);
  if (state.waiting !== "person" || ui.mode || game.stage === handingOver) return null;
  // In a room the others see each move at once, so there is no undo.
  if (game.table && !game.mayAdvise) return null;
  const undo = () => {
    ui.undone = true;
    game.automatic.delete(state.player);
    session.send("undo");
  };
  return h(
    "div",
    { class: "buttons tools" },
    !game.table && keyButton("z", "Undo", undo, { repeats: true, disabled: !state.can_undo }),
    state.you === null && [
      keyButton("p", "Plan", () => game.enter("plan"), { disabled: !plannable(state) }),
      keyButton("h", "Hint", () => askForHint(game)),
    ],
    state.correctable && correctButton(game),
  );
}

function turnHeader(/** @type {Game} */ game) {
  const { over, winners, player, players, round } = game.state;
  const seats = over ? winners : [player];
  const names = players.map(({ name }) => name);
  const summary = !game.recorder.isCorrecting && game.state.rival?.summary;
  const who = seats.length > 0 && !summary && `${membersOf(seats, names)} · `;
  const when = summary || (round ? `round ${round}` : "set-up");
  return h(
    "header",
    { class: "row" },
    seats.map(swatch),
    h("div", {}, h("p", { class: "soft" }, who, when), h("h2", {}, game.stage.title(game))),
  );
}

function phaseOnShow(/** @type {Game} */ { state, ui, recorder }) {
  if (state.waiting === "bot") return "bots";
  if (state.waiting === "other") return "others";
  return recorder.stage ? "noting" : (ui.mode ?? state.phase);
}

export function turnCard(/** @type {Game} */ game) {
  const { state, ui, stage } = game;
  return h(
    "section",
    { class: "card stack turn", "data-phase": phaseOnShow(game), "data-version": state.version },
    turnHeader(game),
    game.advice.buttons(),
    namesFirst(game) && cardNaming(game),
    !ui.hint && stage.controls(game),
    tools(game),
    ui.hint && hintControls(game, ui.hint),
  );
}

function aboutThisGame(/** @type {GameState} */ { id, rules, fogged, sight }) {
  const caution = " The file holds the seed, and everyone’s cards and secrets.";
  const links = h(
    "div",
    { class: "stack" },
    h("p", { class: "soft" }, rules),
    h("a", { href: `?game=${id}&review` }, "Review the game so far"),
    !sight?.handed_over && h("a", { href: `?edit&from=${id}` }, "Study this position"),
    fogged
      ? h("p", { class: "soft" }, "You can download the game once the fog has lifted.")
      : h("p", {}, downloadLink(id, "Download"), h("span", { class: "soft" }, caution)),
  );
  return h("details", {}, h("summary", {}, "This game"), links);
}

/** @param {Game} game */
function about(game) {
  if (game.table) return null;
  return game.state.you === null ? aboutThisGame(game.state) : aboutFollowedGame(game);
}

export const settings = (/** @type {Game} */ game) =>
  h(
    "section",
    { class: "stack settings", "aria-label": "Settings" },
    !game.table && game.state.players.some(({ bot }) => bot) && paceField(game),
    game.seat !== null && game.table?.alerts,
    game.trading,
    game.mayAdvise && game.live.field,
    about(game),
    h(
      "button",
      { class: "quiet", onclick: () => game.help.showModal() },
      "How to play, and keys",
      h("kbd", { "aria-hidden": "true" }, "?"),
    ),
  );
