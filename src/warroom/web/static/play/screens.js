// Shows the screen that the address names.

import { useColours } from "../board/owners.js";
import { $, fill, h, set } from "../dom.js";
import { arrive, forgetGame } from "../sections.js";
import { IS_SITE } from "../site/form.js";
import { get } from "./api.js";
import { lockedCard } from "./locked.js";

/** The address of the first screen. */
export const HOME = location.pathname;
const ENTRY = "?edit";

const root = $("screen");
let leaving = new AbortController();
/** The id of a game or of a room. */
let gameOnShow = /** @type {string?} */ (null);

export const ROOMS_NEED_A_SERVER =
  "Rooms need a server, which this site does not have. Install Warroom on a computer, and run “warroom play --host 0.0.0.0” there.";

// `openGame` loads no new page, so neither do Back and Forward over that step.
addEventListener("popstate", () => {
  const address = new URLSearchParams(location.search);
  if ((address.get("room") ?? address.get("game")) !== gameOnShow) location.reload();
});

/** Offers a link out of the screen, at the end of the bar. @param {string} text */
export function offerWayOut(text, query = "") {
  fill(set($("way-out"), { href: HOME + query }), text).hidden = !text;
}

export const isRoom = (/** @type {string} */ id) => !IS_SITE && id.startsWith("r");

/** @param {string} id @param {AbortSignal} left */
async function showRoom(id, left) {
  gameOnShow = id;
  offerWayOut("");
  if (IS_SITE) throw new Error(ROOMS_NEED_A_SERVER);
  return (await import("../room/room.js")).showRoom(root, id, left);
}

/** A rematch takes the place of the game under review, and its clock does not wait for a reader.
 *  @param {string} id @param {boolean} isOver @param {AbortSignal} left */
async function leaveAtRematch(id, isOver, left) {
  const { follow } = await import("../room/stream.js");
  let reviewed = 0;
  const stop = follow(id, {
    onNews({ room }) {
      reviewed ||= room.game;
      if (room.game !== reviewed || (isOver && room.stage !== "over"))
        location.replace(`?room=${encodeURIComponent(id)}`);
    },
    onConnection() {},
    onRefused() {},
  });
  left.addEventListener("abort", stop);
}

/** @param {string} id @param {URLSearchParams} address @param {AbortSignal} left */
async function showSavedGame(id, address, left) {
  const path = encodeURIComponent(id);
  const [state, screen] = await Promise.all([
    get(`games/${path}`),
    address.has("review") ? import("../review/review.js") : import("../game/game.js"),
  ]);
  useColours(state.colours);
  const followed = state.you !== null;
  arrive(followed ? "board" : "play", location.search);
  if (followed) offerWayOut("New board", `${ENTRY}&new`);
  if (isRoom(id)) {
    offerWayOut("The room", `?room=${path}`);
    await leaveAtRematch(id, state.over, left);
  }
  if ("showReview" in screen) return screen.showReview(root, path);
  return screen.showGame(root, path, state);
}

/** A remembered game that has been deleted gives way to its section's first screen, and a review
 *  that a room no longer gives, to the room.
 *  @param {string} id @param {import("./api.js").ApiError} fault @returns {Promise<unknown>} */
function leaveLostGame(id, fault) {
  const hasRoomMovedOn = isRoom(id) && [401, 403, 404, 409].includes(fault.status);
  const forgotten = fault.status === 404 ? forgetGame(id) : undefined;
  const start = hasRoomMovedOn ? `?room=${encodeURIComponent(id)}` : forgotten;
  if (start === undefined) throw fault;
  history.replaceState(null, "", HOME + start);
  return showScreen();
}

/** @param {URLSearchParams} address @param {AbortSignal} left */
async function show(address, left) {
  const room = address.get("room");
  if (room) return showRoom(room, left);
  const game = address.has("shared")
    ? await (await import("../table/sharing.js")).openSharedGame()
    : address.get("game");
  if (game && isRoom(game) && !address.has("review") && !address.has("edit")) {
    history.replaceState(null, "", `?room=${encodeURIComponent(game)}`);
    return showRoom(game, left);
  }
  gameOnShow = game;
  offerWayOut(game || address.has("edit") ? "All games" : "");
  if (address.has("edit")) {
    arrive("board", ENTRY);
    return (await import("../editor/editor.js")).showEditor(root, address, left);
  }
  if (address.has("maps"))
    return (await import("../workshop/workshop.js")).showWorkshop(root, address, left);
  if (game) return showSavedGame(game, address, left).catch((fault) => leaveLostGame(game, fault));
  arrive("play", "");
  return (await import("../setup/setup.js")).showSetup(root);
}

/** @param {import("./api.js").ApiError} fault */
function showFault(fault) {
  if (fault.needsOwnerKey) {
    offerWayOut("");
    return fill(root, lockedCard(showScreen));
  }
  return fill(
    root,
    h(
      "div",
      { class: "card stack lost" },
      h("p", { class: "error", role: "alert" }, fault.message),
      h("p", {}, h("a", { href: HOME }, "Back to the games")),
    ),
  );
}

export function showScreen() {
  leaving.abort();
  leaving = new AbortController();
  return show(new URLSearchParams(location.search), leaving.signal).catch(showFault);
}

/** Goes to a screen without loading a new page. In the static site, a new page would start Python
 *  again and lose a game that is not stored. @param {string} query */
function goTo(query) {
  history.pushState(null, "", query);
  document.title = "Warroom: play";
  fill(root);
  showScreen();
}

export const openGame = (/** @type {string} */ id) => goTo(`?game=${id}`);
export const openRoom = (/** @type {string} */ id) => goTo(`?room=${id}`);
