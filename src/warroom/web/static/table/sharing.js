// A followed game and its question as a link. The link holds the whole game, so any Warroom opens it.

import { h, messageOf, whole } from "../dom.js";
import { get, post } from "../play/api.js";
import { offerLink, packedWithMap, unpacked } from "../play/links.js";
import { questionOf, rememberQuestion } from "./question.js";

const MARK = "#game=";
const VERSION = 1;

async function linkTo(/** @type {Game} */ game) {
  const { id } = game.state;
  const { record } = await get(`games/${id}/record`);
  const moves = record.indexOf("\n");
  const header = JSON.parse(record.slice(0, moves));
  const { text, lacksOutlines } = await packedWithMap(header.map, (map) => ({
    version: VERSION,
    id,
    // The server knows a game that it has already by its very text.
    record: map === header.map ? record : JSON.stringify({ ...header, map }) + record.slice(moves),
    question: questionOf(game),
  }));
  if (!text) throw new Error("This game is too long for a link. Download it, and send the file.");
  return { link: new URL(`?shared${MARK}${text}`, location.href).href, lacksOutlines };
}

export function shareControl(/** @type {Game} */ game) {
  const field = h("input", { readonly: true, hidden: true, "aria-label": "Link to this game" });
  const told = h("p", { role: "status" });

  async function share() {
    try {
      const holds = `It holds the game as of turn ${whole(game.state.turn)}, with your question, and shows your cards and any mission.`;
      told.textContent = await offerLink(field, await linkTo(game), holds);
      told.className = "soft";
    } catch (error) {
      field.hidden = true;
      told.textContent = messageOf(error);
      told.className = "error";
    }
  }

  return [h("button", { onclick: share }, "Share a link"), field, told];
}

async function linkedGame() {
  try {
    const { version, id, record, question } = await unpacked(location.hash.slice(MARK.length));
    if (version === VERSION && /^[0-9a-f]{12}$/.test(id) && typeof record === "string")
      return { id: String(id), record, question };
  } catch {
    /* it gets the same message as any other that holds no game */
  }
  throw new Error(
    "This link is damaged or cut short, so its game cannot be opened. Ask for it again.",
  );
}

/** Saves the game in the page's address, unless it is here already, and resolves to its id.
 *  The link leaves the address, so that a reload shows the saved game. */
export async function openSharedGame() {
  // A second link differs from the first only after the #, so the browser would not load it.
  const reload = () => location.reload();
  addEventListener("hashchange", reload);
  const { id: sharedAs, record, question } = await linkedGame();
  const { id } = await post(`games/${sharedAs}/shared`, { record });
  removeEventListener("hashchange", reload);
  if (question) rememberQuestion(id, question);
  history.replaceState(null, "", `?game=${id}`);
  return id;
}
