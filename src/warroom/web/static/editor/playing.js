// Starting a game from the position on the board.

import { h, refillFor } from "../dom.js";
import { post } from "../play/api.js";
import { openGame } from "../play/screens.js";
import { botOptions } from "../setup/levels.js";

const USUAL_BOT = "marshal";
const DEALING =
  "Cards and your mission are as under Plan, and what is unknown is dealt at random. A territory left out gets 1 neutral army.";

/** @param {Editor["draft"]} draft @param {string?} others A bot's name, or null for people. */
async function startGame(draft, others) {
  const { position, ask } = draft;
  const { id } = await post("editor/play", {
    position,
    player: ask.player,
    place: ask.place?.trim() || null,
    colours: draft.colours(),
    others,
  });
  openGame(id);
}

const othersMenu = (/** @type {Editor["choices"]} */ { levels, bots }) =>
  h("select", {}, botOptions(levels, bots, USUAL_BOT), h("option", { value: "" }, "people here"));

export function playCard(/** @type {Editor} */ { draft, choices, attempt }) {
  const mover = h("select", {
    onchange: () => draft.playAs(Number(mover.value)),
  });
  const others = othersMenu(choices);
  const told = h("p", { class: "soft" });
  const go = h("button", { class: "strong", onclick: start }, "Start the game");

  async function start() {
    go.disabled = true;
    await attempt(() => startGame(draft, others.value || null));
    go.disabled = false;
  }

  function draw() {
    const { players } = draft.position;
    const { player, place } = draft.ask;
    const options = players.map((_, seat) => h("option", { value: seat }, draft.nameOf(seat)));
    refillFor(mover, players, options);
    mover.value = String(player);
    told.textContent = place?.trim() ? `You have ${place} to place. ${DEALING}` : DEALING;
  }

  const menus = h(
    "div",
    { class: "editor-pair" },
    h("label", { class: "editor-field" }, "You move, as", mover),
    h("label", { class: "editor-field" }, "The others are", others),
  );
  const node = h(
    "details",
    { class: "card editor-play" },
    h("summary", {}, "Play from here"),
    h("div", { class: "stack" }, menus, told, go),
  );
  return { node, draw };
}
