// The way from the entry sheet into a followed game, and back to one that is under way.

import { fill, h, whole } from "../dom.js";
import { swatch } from "../board/owners.js";
import { get, post } from "../play/api.js";
import { openGame } from "../play/screens.js";
import { LEFT_OUT } from "./draft.js";
import { sizeOf } from "./kept.js";

/** What the game takes for granted, beyond the two answers. @param {Editor["draft"]} draft */
function assumptions(draft) {
  const seats = [...draft.position.players.keys()];
  const empty = draft.heldBy(LEFT_OUT).length;
  const anyCards = seats.some((seat) => sizeOf(draft.cardsOf(seat)));
  return [
    `Order of play: ${seats.map((seat) => draft.nameOf(seat)).join(", ")}.`,
    empty && `The land left out (${whole(empty)}) gets 1 neutral army each.`,
    draft.setting.has.cards &&
      !anyCards &&
      "Nobody holds cards yet; you can correct that in the game.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Asks who you are and whose turn it is, and then opens the game. */
export function followCard(/** @type {Editor} */ { draft, redraw, attempt }) {
  const node = h("div", { class: "card stack editor-follow", hidden: true });
  /** The board that the questions are about. They lapse when it changes. */
  let asked = /** @type {Position?} */ (null);

  function close() {
    asked = null;
    redraw();
  }

  /** @param {string} question @param {(seat: Seat) => void} answer */
  function ask(question, answer) {
    const { players, owners } = draft.position;
    const seats = [...players.keys()].filter((seat) => owners.includes(seat));
    const key = (/** @type {Seat} */ seat) =>
      h("button", { onclick: () => answer(seat) }, swatch(seat), h("span", {}, draft.nameOf(seat)));
    const title = h("b", { tabindex: -1 }, question);
    fill(
      node,
      h("div", { class: "row" }, title, h("button", { class: "quiet", onclick: close }, "Cancel")),
      h("div", { class: "editor-palette", role: "group", "aria-label": question }, seats.map(key)),
      h("p", { class: "soft" }, assumptions(draft)),
    );
    redraw();
    title.focus();
  }

  /** @param {Seat} you @param {Seat} player */
  async function follow(you, player) {
    const body = { position: draft.position, you, player, colours: draft.colours() };
    node.inert = true;
    await attempt(async () => openGame((await post("editor/follow", body)).id));
    node.inert = false;
  }

  function begin() {
    asked = draft.position;
    ask("Which player are you?", (you) =>
      ask(`You are ${draft.nameOf(you)}. Whose turn is it?`, (mover) => follow(you, mover)),
    );
  }

  return { node, begin, isOpen: () => asked === draft.position };
}

/** The buttons at the head of the entry sheet. The strong one is the next thing to do.
 *  @param {Editor} editor @param {{ enter(): void, follow(): void }} actions */
export function mainButtons({ draft }, { enter, follow }) {
  const enterButton = h("button", { onclick: enter });
  const followButton = h("button", { onclick: follow }, "Follow this game");
  const node = h("div", { class: "editor-main" }, enterButton, followButton);

  function draw() {
    const empty = draft.heldBy(LEFT_OUT).length;
    const holders = new Set(draft.position.owners.filter((owner) => owner !== null));
    const begun = draft.position.armies.some(Boolean);
    enterButton.textContent = begun ? `Enter the other ${whole(empty)}` : "Enter a whole board";
    enterButton.hidden = !empty;
    enterButton.classList.toggle("strong", !begun);
    followButton.hidden = holders.size < 2 || draft.setting.has.fog; // no real table has fog
    followButton.classList.toggle("strong", !empty);
    // A few territories are a one-off question, for which the number keys matter more.
    node.classList.toggle("aside", begun && 2 * empty > draft.position.armies.length);
  }

  return { node, draw };
}

/** A button that shows itself if a followed game is under way, and opens the latest. */
export function backButton(/** @type {Editor} */ { attempt }) {
  const node = h("div", { class: "editor-back" });
  attempt(async () => {
    const { games } = await get("options");
    const game = games
      .filter((saved) => "players" in saved)
      .find(({ followed, over }) => followed && !over);
    if (!game) return;
    const text = `Back to your game: ${game.players.join(", ")}`;
    fill(node, h("button", { onclick: () => openGame(game.id) }, text));
  });
  return node;
}
