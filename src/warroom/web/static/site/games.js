// The games and scripts that the static site keeps. What the browser refuses to store stays in the
// tab, with a warning.

import { fill, h } from "../dom.js";
import { askToLast } from "../lasting.js";
import { download } from "../play/files.js";
import { done, transact } from "./database.js";

/** A null `record` is that of a deleted game. @typedef {{ id: string, record: string | null, summary: SavedGame }} Change */

/** The games that could not be stored, by id. `stored` is the last record that the store accepted.
 *  @type {Map<string, Change & { stored: string | null }>} */
const unsaved = new Map();
/** The last game that this tab read or wrote, to go on from if the store can no longer be read. */
let last = { id: "", record: /** @type {string?} */ (null) };
const unsavedScripts = /** @type {Record<string, string>} */ ({});
const warning = h("div", { class: "unsaved row apart wrap", role: "alert" });

/** What the worker may need for a request: the list of games, the scripts, and one game's record.
 *  @param {string} id */
export async function keptFor(id) {
  const [games, names, texts, record] = await transact(
    "readonly",
    ({ summaries, scripts, records }) =>
      Promise.all(
        [summaries.getAll(), scripts.getAllKeys(), scripts.getAll(), records.get(id)].map(done),
      ),
  ).catch(() => [[], [], [], id === last.id ? last.record : null]);
  if (record) last = { id, record };
  return {
    games: [
      ...games.filter((/** @type {SavedGame} */ game) => !unsaved.has(game.id)),
      ...[...unsaved.values()].map(({ summary }) => summary),
    ],
    scripts: {
      ...Object.fromEntries(
        names.map((/** @type {string} */ name, /** @type {number} */ at) => [name, texts[at]]),
      ),
      ...unsavedScripts,
    },
    record: unsaved.get(id)?.record ?? record ?? null,
  };
}

export async function downloadGame(/** @type {string} */ id) {
  const { record } = await keptFor(id);
  if (record === null) return alert("This game has been deleted, so there is nothing to download.");
  download(`warroom-${id}.jsonl`, record, "application/jsonl");
}

/** @param {unknown} [fault] */
function warn(fault) {
  const full = fault instanceof DOMException && fault.name === "QuotaExceededError";
  const text = `${full ? "This browser’s storage is full" : "This browser will not store the game"}, so your latest moves are only in this tab. Download the game before you leave.`;
  if (!unsaved.size) return warning.remove();
  if (warning.isConnected && warning.childElementCount === unsaved.size + 1) return;
  document.body.append(
    fill(
      warning,
      h("p", {}, text),
      [...unsaved.keys()].map((id) =>
        h("button", { class: "strong", onclick: () => downloadGame(id) }, "Download the game"),
      ),
    ),
  );
}
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
// Safari on a phone shows no question for that event, so the page's own links ask.
addEventListener("click", (event) => {
  const leaves =
    event.target instanceof Element &&
    event.target.closest("a[href]:not([href='#']):not([download])");
  if (!unsaved.size || !leaves) return;
  if (
    confirm(
      "The latest moves are not stored, and will be lost unless you have downloaded the game. Leave anyway?",
    )
  )
    unsaved.clear();
  else event.preventDefault();
});

/** Keeps a change to the record `before`. Resolves to false, with nothing changed, if another tab
 *  got there first.
 *  @param {Change} change @param {string | null} before */
export async function keepGame(change, before) {
  const { id, record, summary } = change,
    stored = unsaved.has(id) ? (unsaved.get(id)?.stored ?? null) : before;
  try {
    const kept = await transact("readwrite", async ({ records, summaries }) => {
      if (record !== null && ((await done(records.get(id))) ?? null) !== stored) return false;
      await Promise.all(
        record === null
          ? [records, summaries].map((table) => done(table.delete(id)))
          : [records.put(record, id), summaries.put(summary, id)].map(done),
      );
      return true;
    });
    if (!kept && !unsaved.has(id)) return false;
    if (!kept) throw new Error("Another tab has played on from an earlier move.");
    askToLast();
    last = { id, record };
    unsaved.delete(id);
    warn();
  } catch (fault) {
    if (record === null) unsaved.delete(id);
    else unsaved.set(id, { ...change, stored });
    warn(fault);
  }
  return true;
}

/** A null `text` removes the script. If the store refuses one, the user still has its file.
 *  @param {string} name @param {string | null} text */
export async function keepScript(name, text) {
  askToLast();
  delete unsavedScripts[name];
  await transact("readwrite", async ({ scripts }) => {
    await (text === null ? done(scripts.delete(name)) : done(scripts.put(text, name)));
  }).catch(() => {
    if (text !== null) unsavedScripts[name] = text;
  });
}
