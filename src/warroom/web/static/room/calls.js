// The pages' calls about rooms, each with the key that it needs.

import { hostKeyFor, keepHostKey, keepKey, keyFor, ownerKey } from "../keys.js";
import { callWithKey, get } from "../play/api.js";
import { forgetGame } from "../sections.js";

const pathOf = (/** @type {string} */ id) => `/api/rooms/${encodeURIComponent(id)}`;

export const isHostOf = (/** @type {string} */ id) => hostKeyFor(id) !== null;

/** Asks as whoever this browser is in the room. @param {string} id @param {string} action */
export const askRoom = (id, action, body = {}) =>
  callWithKey("POST", `${pathOf(id)}/${action}`, keyFor(id) ?? hostKeyFor(id), body);

/** @param {string} id @param {string} action */
export const askAsHost = (id, action, body = {}) =>
  callWithKey("POST", `${pathOf(id)}/${action}`, hostKeyFor(id), body);

/** @returns {Promise<{ rooms: Room[], damaged: { id: string, damage: string }[] }>} */
export const listRooms = () => callWithKey("GET", "/api/rooms", ownerKey());

/** Resolves to the new room's id. @param {object} wishes */
export async function createRoom(wishes) {
  const { id, key } = await callWithKey("POST", "/api/rooms", ownerKey(), wishes);
  keepHostKey(id, key);
  return /** @type {string} */ (id);
}

/** The owner's key makes one the host of every room, on any device. @param {string} id */
export async function hostIfOwner(id) {
  const key = ownerKey();
  if (isHostOf(id) || !key) return;
  // A key that the server no longer takes only means that one comes as a guest.
  const answer = await callWithKey("GET", pathOf(id), key).catch(() => null);
  if (answer?.room.is_host) keepHostKey(id, key);
}

export function forgetRoom(/** @type {string} */ id) {
  keepKey(id, null);
  keepHostKey(id, null);
  forgetGame(id);
}

export const CLOSING = "Close this room for good? Its games and chat are deleted for everyone.";

/** @param {string} id @param {string?} key */
export async function closeRoom(id, key) {
  await callWithKey("DELETE", pathOf(id), key);
  forgetRoom(id);
}

/** @type {Promise<SetupOptions?> | undefined} */
let asked;

/** What the server offers, or null for someone who is not its owner. @param {string} id */
export async function serverOptions(id) {
  if (!isHostOf(id)) return null;
  asked ??= get("options").catch(() => {
    asked = undefined;
    return null;
  });
  return asked;
}
