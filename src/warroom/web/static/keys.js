// The keys that this browser holds: the owner's, and for each room a seat's and the host's.

const ROOM_PATH = /^\/api\/(?:rooms|play\/games)\/(r[^/?]*)/;
/** Where storage is switched off, keys last until the page closes. @type {Map<string, string>} */
const unstored = new Map();

/** It is read afresh each time, since another tab may have brought a newer key.
 *  @param {string} name */
function kept(name) {
  try {
    return unstored.get(name) ?? localStorage.getItem(`warroom-key-${name}`);
  } catch {
    return null;
  }
}

/** Whether a header could carry this text. @param {string} text */
export const isKey = (text) => /^[!-~]{1,200}$/.test(text);

/** A null `key` forgets the one that is kept. @param {string} name @param {string?} key */
function keep(name, key) {
  unstored.delete(name);
  try {
    if (key === null) localStorage.removeItem(`warroom-key-${name}`);
    else localStorage.setItem(`warroom-key-${name}`, key);
  } catch {
    if (key !== null) unstored.set(name, key);
  }
}

export const ownerKey = () => kept("owner");
/** A seat's key, or a watcher's. @param {string} roomId */
export const keyFor = (roomId) => kept(`seat-${roomId}`);
/** @param {string} roomId */
export const hostKeyFor = (roomId) => kept(`host-${roomId}`);
/** The id of the room that this browser last got a key to, while it still holds one. */
export function lastRoom() {
  const roomId = kept("last-room");
  return roomId && (keyFor(roomId) ?? hostKeyFor(roomId)) ? roomId : null;
}
/** @param {string?} key */
export const keepOwnerKey = (key) => keep("owner", key);
/** With a null `key`, any key that a link had displaced comes back.
 *  @param {string} roomId @param {string?} key */
export function keepKey(roomId, key) {
  const now = key ?? kept(`displaced-${roomId}`);
  keep(`displaced-${roomId}`, null);
  keep(`seat-${roomId}`, now);
  if (now !== null) keep("last-room", roomId);
}

/** A link may be out of date or made up, and must not cost this device its seat.
 *  @param {string} roomId @param {string} key */
function tryKey(roomId, key) {
  const held = keyFor(roomId);
  if (held === key) return;
  keepKey(roomId, key);
  keep(`displaced-${roomId}`, held);
}
/** @param {string} roomId @param {string?} key */
export function keepHostKey(roomId, key) {
  keep(`host-${roomId}`, key);
  if (key !== null) keep("last-room", roomId);
}

/** The key that a call to this path needs, unless it is one that only a room's host may make.
 *  @param {string} path */
export function keyForPath(path) {
  const roomId = ROOM_PATH.exec(path)?.[1];
  return (roomId && (keyFor(roomId) ?? hostKeyFor(roomId))) || ownerKey();
}

/** A room's guest cannot study its game, since the real board is the owner's. @param {string} id */
export const mayStudy = (id) => !ROOM_PATH.test(`/api/rooms/${id}`) || Boolean(ownerKey());

/** @param {string?} key @returns {Record<string, string>} */
export const authorized = (key) => (key ? { Authorization: `Bearer ${key}` } : {});

/** Moves a key from the address into storage, so that a link copied from the bar does not hold it.
 *  Returns whether there was one. */
function takeFromAddress() {
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const [owner, seat] = [given.get("key"), given.get("seat")];
  const roomId = new URLSearchParams(location.search).get("room");
  if (owner === null && seat === null) return false;
  if (owner && isKey(owner)) keepOwnerKey(owner);
  if (seat && isKey(seat) && roomId) tryKey(roomId, seat);
  history.replaceState(history.state, "", location.pathname + location.search);
  return true;
}

takeFromAddress();
// A link that differs from the open page only after the # loads no new page by itself.
addEventListener("hashchange", () => takeFromAddress() && location.reload());
