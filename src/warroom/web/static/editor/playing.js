// Starting a game from the position on the board.

import { h, refillFor } from "../dom.js";
import { post } from "../play/api.js";
import { openGame } from "../play/screens.js";

const USUAL_BOT = "marshal";

export function playCard(/** @type {Editor} */ { draft, choices, attempt }) {
  const mover = h("select", {
    onchange: () => draft.changeQuestion({ player: Number(mover.value), place: null }),
  });
  const others = h(
    "select",
    {},
    choices.bots.map((name) => h("option", { value: name, selected: name === USUAL_BOT }, name)),
    h("option", { value: "" }, "people here"),
  );
  const told = h("p", { class: "soft" });
  const go = h("button", { class: "strong", onclick: start }, "Start the game");

  async function start() {
    const {
      position,
      ask: { player, place },
    } = draft;
    go.disabled = true;
    await attempt(async () => {
      const { id } = await post("editor/play", {
        position,
        player,
        place: place?.trim() || null,
        others: others.value || null,
      });
      openGame(id);
    });
    go.disabled = false;
  }

  function draw() {
    const {
      position: { players },
      ask: { player, place },
    } = draft;
    refillFor(
      mover,
      players,
      players.map((_, seat) => h("option", { value: seat }, draft.nameOf(seat))),
    );
    mover.value = String(player);
    told.textContent = [
      place?.trim() && `You have ${place} to place.`,
      "Cards and your mission are as under Plan, and what is unknown is dealt at random. A territory left out gets 1 neutral army.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  const node = h(
    "details",
    { class: "card editor-play" },
    h("summary", {}, "Play from here"),
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "editor-pair" },
        h("label", { class: "editor-field" }, "You move, as", mover),
        h("label", { class: "editor-field" }, "The others are", others),
      ),
      told,
      go,
    ),
  );
  return { node, draw };
}
