// The screen for a room: its door, then its lobby, and then the game page.

import { useColours } from "../board/owners.js";
import { fill, h, refillFor } from "../dom.js";
import { keepHostKey, keepKey, keyFor } from "../keys.js";
import { ApiError } from "../play/api.js";
import { HOME, showScreen } from "../play/screens.js";
import { preference } from "../preference.js";
import { arrive, forgetGame } from "../sections.js";
import { askRoom, forgetRoom, hostIfOwner, isHostOf } from "./calls.js";
import { Chat } from "./chat.js";
import { DoorForm } from "./door.js";
import { Lobby, waitingFor } from "./lobby.js";
import { RoomPanel } from "./panel.js";
import { openSeats, seatList } from "./seats.js";
import { settingList, trustNote } from "./settings.js";
import { follow } from "./stream.js";
import { showRoomGame } from "./table.js";

const KEY_IS_DEAD =
  "This device no longer has a place in the room. The host may have handed its seat over.";
const NO_INVITE =
  "To come into this room, scan its code or open its whole link. Ask the host for it.";

/** The door has no key for a stream, so it asks. All who are at it share the invite's rate. */
const KNOCK_EVERY_MS = 10_000;

/** The link's invite is kept, so that a watcher can later take a seat that comes free.
 *  @param {string} id */
const inviteTo = (id) => preference(`invite-${id}`, "");

/** Why the screen is being shown afresh. It is told once. */
let reason = "";

function takeReason() {
  const told = reason;
  reason = "";
  return told;
}

/** A stay in a room with one key. With another key, the screen starts again. */
export class Visit {
  /** The form for one who is in the room without a seat, while there is one to take. */
  seatOffer = h("div", { class: "seat-offer", hidden: true });
  /** @type {DoorForm?} */
  #door = null;
  /** @type {Lobby?} */
  #lobby = null;
  /** @type {RoomPanel?} */
  #panel = null;
  /** @type {ReturnType<typeof showRoomGame>?} */
  #table = null;
  #maySit = false;
  /** @type {Room?} */
  #room = null;

  /** @param {Element} root @param {string} id @param {AbortSignal} gone */
  constructor(root, id, gone) {
    this.root = root;
    this.id = id;
    this.chat = new Chat(id);
    fill(root, h("p", { class: "lost soft", role: "status" }, "Finding the room…"));
    const stop = follow(id, {
      onNews: (news) => this.#hear(news),
      onConnection: (isUp) => (this.#table ?? this.#lobby)?.connection(isUp),
      onRefused: () => this.#lose(),
    });
    gone.addEventListener("abort", () => {
      stop();
      this.chat.close();
      this.#table?.close();
    });
  }

  left = () => {
    keepKey(this.id, null);
    reason = "You have left the room.";
    showScreen();
  };

  /** A host whose seat has gone is still the host. The door then finds out if the room is there. */
  #lose() {
    if (keyFor(this.id)) keepKey(this.id, null);
    else keepHostKey(this.id, null);
    reason = KEY_IS_DEAD;
    showScreen();
  }

  #hear(/** @type {RoomNews} */ news) {
    const { room } = news;
    const isFirst = this.#room === null;
    this.#room = room;
    useColours(room.seats.map(({ colour }) => colour));
    if (isFirst) this.#settleIn(room);
    this.#offerSeat();
    this.chat.update(room);
    if (room.stage === "lobby") this.#showLobby(room);
    else this.#showGame(news);
  }

  async #settleIn(/** @type {Room} */ room) {
    takeReason();
    if (room.invite) inviteTo(this.id).value = room.invite;
    const invite = room.invite ?? inviteTo(this.id).value;
    if (room.you !== null || !invite) return;
    this.#door = new DoorForm(this.id, invite, { isInside: true });
    fill(this.seatOffer, this.#door.node);
    // Only the door can say what a watcher's invite is good for. Without its word, they watch.
    const knock = () => askRoom(this.id, "door", { invite }).catch(() => ({ may_sit: false }));
    this.#maySit = room.is_host || (await knock()).may_sit;
    this.#offerSeat();
    this.#panel?.update(this.#room ?? room);
  }

  #offerSeat() {
    if (!this.#room) return;
    this.seatOffer.hidden = !this.#maySit || openSeats(this.#room).length === 0;
    this.#door?.update(this.#room, true);
  }

  #showLobby(/** @type {Room} */ room) {
    const isNew = !this.#lobby;
    this.#table?.close();
    [this.#table, this.#panel] = [null, null];
    this.#lobby ??= new Lobby(this.id, this);
    this.#lobby.update(room);
    document.title = `${waitingFor(room)} · Warroom`;
    if (!isNew) return;
    fill(this.root, this.#lobby.node).scrollTo(0, 0);
    this.#lobby.focus();
  }

  #showGame(/** @type {RoomNews} */ news) {
    if (this.#lobby) document.title = "Warroom: play";
    this.#lobby = null;
    this.#panel ??= new RoomPanel(this.id, this);
    this.#panel.update(news.room);
    this.#table ??= showRoomGame(this.root, this.id, this.#panel.element);
    this.#table.update(news);
  }
}

/** @param {Element} root @param {string} words */
function turnAway(root, words) {
  const wayOut = h("p", {}, h("a", { href: HOME }, "Back to the games"));
  fill(root, h("div", { class: "card stack lost" }, h("p", { role: "alert" }, words), wayOut));
}

/** @param {Element} root @param {string} id @param {string} invite @param {AbortSignal} gone */
async function showDoor(root, id, invite, gone) {
  const [told, about] = [takeReason(), h("section", { class: "card stack" })];
  const knock = async () => {
    const { room, may_sit } = await askRoom(id, "door", { invite });
    form.update(room, may_sit);
    refillFor(about, room, [
      h("h2", {}, room.stage === "lobby" ? waitingFor(room) : "At the table"),
      seatList(room),
      settingList(room),
      trustNote(),
    ]);
  };
  // What is wrong is said when the guest tries to come in, so a failed look adds nothing.
  const lookAgain = () => document.hidden || knock().catch(() => {});
  const form = new DoorForm(id, invite, { isInside: false, refused: lookAgain });
  await knock();
  if (gone.aborted) return;
  const looking = setInterval(lookAgain, KNOCK_EVERY_MS);
  gone.addEventListener("abort", () => clearInterval(looking));
  document.addEventListener("visibilitychange", lookAgain, { signal: gone });
  inviteTo(id).value = invite;
  const notice = told && h("p", { class: "unreachable", role: "status" }, told);
  fill(root, h("div", { class: "doorstep stack" }, notice || null, form.node, about));
}

/** @param {Element} root @param {string} id @param {AbortSignal} gone */
export async function showRoom(root, id, gone) {
  const given = new URLSearchParams(location.hash.slice(1)).get("invite");
  // A link that differs from the open page only after the # loads no new page by itself.
  addEventListener("hashchange", () => location.reload(), { signal: gone });
  document.title = "Warroom: play";
  arrive("play", `?room=${encodeURIComponent(id)}`);
  await hostIfOwner(id);
  if (keyFor(id) || isHostOf(id)) {
    if (given) inviteTo(id).value = given;
    return new Visit(root, id, gone);
  }
  const invite = given || inviteTo(id).value;
  try {
    if (invite) return await showDoor(root, id, invite, gone);
    turnAway(root, `${takeReason()} ${NO_INVITE}`);
  } catch (fault) {
    if (!(fault instanceof ApiError) || ![401, 404].includes(fault.status)) throw fault;
    if (fault.status === 404) forgetRoom(id);
    turnAway(root, fault.status === 404 ? "This room has been closed." : fault.message);
  }
  return forgetGame(id);
}
