// The list of saved games.

import { fill, h, whole } from "../dom.js";
import { lossNotice } from "../lasting.js";
import { downloadLink, get, post, remove } from "../play/api.js";
import { openGame } from "../play/screens.js";
import { IS_SITE } from "../site/form.js";
import { fileButton, within } from "../play/files.js";

const FIRST_SHOWN = 3;

/** @param {number} seconds */
const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

function standing(/** @type {SavedGame} */ { over, winner, players, turn }) {
  if (!over) return turn ? `Turn ${whole(turn)}` : "In set-up";
  return winner == null ? "Ended by the round limit" : `Won by ${players[winner]}`;
}

/** @param {SavedGame | DamagedGame} game @param {(game: { id: string }) => void} discard */
function row(game, discard) {
  const saved = when(game.updated);
  /** @param {string} action */
  const named = (action) => ({ "aria-label": `${action} the game of ${saved}` });
  const about =
    "damage" in game
      ? h(
          "div",
          { class: "about" },
          h("b", {}, "Damaged"),
          h("span", { class: "damage" }, game.damage),
          h("span", { class: "soft" }, saved),
        )
      : h(
          "a",
          { class: "about", href: `?game=${game.id}${game.over ? "&review" : ""}` },
          h("b", {}, standing(game)),
          h("span", {}, game.players.join(", ")),
          h("span", { class: "soft" }, `${game.map} · ${saved}`),
        );
  return h(
    "li",
    {},
    about,
    h(
      "div",
      { class: "actions" },
      "damage" in game
        ? null
        : h("a", { class: "button", href: `?edit&from=${game.id}`, ...named("Study") }, "Study"),
      downloadLink(game.id, "Download", { class: "button", ...named("Download") }),
      h("button", { class: "quiet", onclick: () => discard(game), ...named("Delete") }, "Delete"),
    ),
  );
}

export function savedGames(/** @type {SetupOptions} */ options) {
  const [list, heading] = [h("div"), h("h3", { tabindex: -1 }, "Your games")];
  const note = h("p", { class: "error", role: "alert" });
  const complain = (/** @type {Error} */ fault) => fill(note, fault.message);
  let showingAll = false;

  function draw(/** @type {SetupOptions} */ now) {
    const all = [...now.games, ...now.damaged].sort((a, b) => b.updated - a.updated);
    const rest = showingAll ? [] : all.slice(FIRST_SHOWN);
    const damaged = rest.filter((game) => "damage" in game).length;
    const showAll = () => {
      showingAll = true;
      draw(now);
      list.querySelectorAll("li")[FIRST_SHOWN].querySelector("a")?.focus();
    };
    fill(
      list,
      all.length
        ? h(
            "ul",
            {},
            all.slice(0, all.length - rest.length).map((game) => row(game, discard)),
          )
        : h(
            "p",
            { class: "soft" },
            `Every move is saved ${IS_SITE ? "in this browser" : "on this computer"}, so you can stop and come back.`,
          ),
      rest.length > 0 &&
        h(
          "button",
          { class: "more", onclick: showAll },
          `Show ${rest.length} more`,
          damaged > 0 && ` (${damaged} damaged)`,
        ),
    );
  }
  const refresh = () => get("options").then(draw, complain);

  async function discard(/** @type {{ id: string }} */ { id }) {
    if (!confirm("Delete this game for good?")) return;
    await remove(`games/${id}`).then(() => fill(note), complain);
    await refresh();
    heading.focus({ preventScroll: true });
  }

  async function open(/** @type {File} */ file) {
    const { id, warning } = await post("games/open", within(file, options.most_bytes));
    if (!warning) return openGame(id);
    await refresh();
    fill(note, `${warning} `, h("a", { href: `?game=${id}` }, "Open what is left"));
  }

  // Going back shows the page as it was left, when the game just played was not yet in the list.
  addEventListener("pageshow", (event) => event.persisted && refresh());
  const loss = lossNotice(
    "your games",
    "Download those that you want to keep. On an iPhone, games that you play from an icon on the Home Screen stay.",
  );
  if (IS_SITE) loss.show();
  draw(options);
  return h(
    "section",
    { class: "card stack saved" },
    h(
      "div",
      { class: "row apart" },
      heading,
      fileButton("Open a saved game…", ".jsonl,.json,.txt", open, complain),
    ),
    note,
    list,
    loss.node,
  );
}
