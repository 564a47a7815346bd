// The list of saved games.

import { fill, h } from "../dom.js";
import { post, remove } from "../play/api.js";
import { fileButton, within } from "../play/files.js";

/** @param {number} seconds */
const when = (seconds) => new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

function standing(/** @type {SavedGame} */ { over, winner, players, turn }) {
  if (!over) return turn ? `Turn ${turn}` : "In set-up";
  return winner == null ? "Unfinished" : `Won by ${players[winner]}`;
}

export function savedGames(/** @type {SetupOptions} */ { games, most_bytes }) {
  const error = h("p", { class: "error", role: "alert" });
  const complain = (/** @type {Error} */ fault) => fill(error, fault.message);

  function row(/** @type {SavedGame} */ game) {
    const discard = async () => {
      if (!confirm("Delete this game for good?")) return;
      await remove(`games/${game.id}`).then(() => item.remove(), complain);
    };
    const item = h("li", {},
      h("a", { href: `/play?game=${game.id}${game.over ? "&review" : ""}` },
        h("b", {}, standing(game)),
        h("span", {}, game.players.join(", ")),
        h("span", { class: "soft" }, `${game.map} · ${when(game.updated)}`)),
      h("button", { class: "quiet", "aria-label": `Delete the game of ${when(game.updated)}`, onclick: discard }, "✕"));
    return item;
  }

  const open = async (/** @type {File} */ file) => {
    location.href = `/play?game=${(await post("games/open", within(file, most_bytes))).id}`;
  };
  return h("section", { class: "card stack saved" },
    h("h3", {}, "Your games"),
    games.length ? h("ul", {}, games.map(row)) : h("p", { class: "soft" }, "Every move is saved on this computer, so you can stop and come back."),
    h("div", {}, fileButton("Open a saved game…", ".jsonl,.json,.txt", open, complain)),
    error);
}
