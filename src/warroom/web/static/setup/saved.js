// The list of saved games.

import { colourSwatch } from "../board/owners.js";
import { fill, h, whole } from "../dom.js";
import { lossNotice } from "../lasting.js";
import { downloadLink, get, post, remove } from "../play/api.js";
import { fileButton, within } from "../play/files.js";
import { openGame } from "../play/screens.js";
import { membersOf, midSentence } from "../play/teams.js";
import { forgetGame } from "../sections.js";
import { IS_SITE } from "../site/form.js";

const FIRST_SHOWN = 3;

/** @param {number} seconds */
const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

function standing(/** @type {SavedGame} */ { over, winner, winners, players, turn }) {
  if (!over) return turn ? `Turn ${whole(turn)}` : "In set-up";
  return winner == null
    ? "Ended by the round limit"
    : `Won by ${membersOf(winners ?? [winner], players.map(midSentence))}`;
}

const playerList = (/** @type {SavedGame} */ { players, colours }) =>
  players.map((name, seat) => [seat > 0 && ", ", colours && colourSwatch(colours[seat]), name]);

const rulesOf = (/** @type {string} */ name) => `Rules: ${name.split(/,\s*/).join(", ")}`;

/** @param {SavedGame | DamagedGame} game @param {() => void} discard */
function row(game, discard) {
  const saved = when(game.updated);
  const fogged = "fogged" in game && game.fogged;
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
          game.followed && h("span", { class: "followed" }, "At a real table"),
          h("span", {}, playerList(game)),
          game.rules !== undefined && h("span", { class: "rules" }, rulesOf(game.rules)),
          h("span", { class: "soft" }, `${game.map} map · ${saved}`),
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
      !fogged && downloadLink(game.id, "Download", { class: "button", ...named("Download") }),
      h("button", { class: "quiet", onclick: discard, ...named("Delete") }, "Delete"),
    ),
  );
}

export class SavedGames {
  #heading = h("h3", { tabindex: -1 }, "Your games");
  #note = h("p", { class: "error", role: "alert" });
  #list = h("div");
  #showingAll = false;
  #complain = (/** @type {Error} */ fault) => fill(this.#note, fault.message);

  /** @param {SetupOptions} options */
  constructor(options) {
    const open = (/** @type {File} */ file) => this.#open(file, options.most_bytes);
    const opener = fileButton("Open a saved game…", ".jsonl,.json,.txt", open, this.#complain);
    const notice = lossNotice(
      "your games",
      "Download those that you want to keep. On an iPhone, games that you play from an icon on the Home Screen stay.",
    );
    const header = h("div", { class: "row apart" }, this.#heading, opener);
    this.node = h(
      "section",
      { class: "card stack saved" },
      header,
      this.#note,
      this.#list,
      notice.node,
    );
    // Going back shows the page as it was left, when the game just played was not yet in the list.
    addEventListener("pageshow", (event) => event.persisted && this.#refresh());
    if (IS_SITE) notice.show();
    this.#draw(options);
  }

  #draw(/** @type {SetupOptions} */ options) {
    const all = [...options.games, ...options.damaged].sort((a, b) => b.updated - a.updated);
    const shown = this.#showingAll ? all : all.slice(0, FIRST_SHOWN);
    const rest = all.slice(shown.length);
    const damaged = rest.filter((game) => "damage" in game).length;
    const rows = shown.map((game) => row(game, () => this.#discard(game)));
    const place = IS_SITE ? "in this browser" : "on this computer";
    const showAll = () => {
      this.#showingAll = true;
      this.#draw(options);
      this.#list.querySelectorAll("li")[FIRST_SHOWN].querySelector("a")?.focus();
    };
    fill(
      this.#list,
      rows.length
        ? h("ul", {}, rows)
        : h("p", { class: "soft" }, `Every move is saved ${place}, so you can stop and come back.`),
      rest.length > 0 &&
        h(
          "button",
          { class: "more", onclick: showAll },
          `Show ${rest.length} more`,
          damaged > 0 && ` (${damaged} damaged)`,
        ),
    );
  }

  #refresh() {
    return get("options").then((options) => this.#draw(options), this.#complain);
  }

  async #discard(/** @type {SavedGame | DamagedGame} */ game) {
    const about = "damage" in game ? "Damaged" : `${standing(game)}: ${game.players.join(", ")}`;
    if (!confirm(`Delete the game of ${when(game.updated)} for good?\n${about}`)) return;
    await remove(`games/${game.id}`).then(() => {
      forgetGame(game.id);
      fill(this.#note);
    }, this.#complain);
    await this.#refresh();
    this.#heading.focus({ preventScroll: true });
  }

  /** @param {File} file @param {number} mostBytes */
  async #open(file, mostBytes) {
    const { id, warning } = await post("games/open", within(file, mostBytes));
    if (!warning) return openGame(id);
    await this.#refresh();
    fill(this.#note, `${warning} `, h("a", { href: `?game=${id}` }, "Open what is left"));
  }
}
