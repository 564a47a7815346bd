// What can be done with a followed game as a whole: sharing it, playing on, and reviewing it.

import { h, messageOf } from "../dom.js";
import { downloadLink, post } from "../play/api.js";
import { openGame } from "../play/screens.js";
import { shareControl } from "./sharing.js";

function playOnControl(/** @type {Game} */ game) {
  const trouble = h("p", { class: "error", role: "alert" });
  const button = h("button", { onclick: playOn }, "Play on against bots");

  async function playOn() {
    button.disabled = true;
    try {
      openGame((await post(`games/${game.state.id}/play-on`)).id);
    } catch (error) {
      trouble.textContent = messageOf(error);
    }
    button.disabled = false;
  }

  const told = "That starts another game from here, dealing what is not known. This one stays.";
  return [button, h("p", { class: "soft" }, told), trouble];
}

export function aboutFollowedGame(/** @type {Game} */ game) {
  const { id, rules } = game.state;
  return h(
    "details",
    { class: "keeping" },
    h("summary", {}, "Share, review or play on"),
    h(
      "div",
      { class: "stack" },
      h("p", { class: "soft" }, rules),
      shareControl(game),
      playOnControl(game),
      h("a", { href: `?game=${id}&review` }, "Review the game so far"),
      h("a", { href: `?edit&from=${id}` }, "Study this position"),
      h("p", {}, downloadLink(id, "Download"), h("span", { class: "soft" }, " It has your cards.")),
    ),
  );
}
