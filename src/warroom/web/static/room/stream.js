// A room's news as it happens, through sleep, a change of network and a restart of the server.
// EventSource cannot send a key in a header, so the events are read with fetch.

import { hostKeyFor, keyFor } from "../keys.js";

/** The server speaks every 15 seconds. A longer silence means that the line is dead. */
const SILENCE_MS = 35_000;
/** The first event comes at once, so a new connection need not be given as long. */
const CONNECTING_MS = 8000;
/** The waits between tries. The last is repeated. */
const RETRY_MS = [200, 500, 1000, 2000, 3000];
/** Asking again would not change these answers. */
const REFUSALS = [401, 403, 404];

/** @typedef {object} Listener
 *  @property {(news: RoomNews) => unknown} onNews
 *  @property {(isUp: boolean) => unknown} onConnection
 *  @property {(detail: string) => unknown} onRefused */

/** The lines of a response, each once it is whole. @param {ReadableStream<BufferSource>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

class Stream {
  #line = new AbortController();
  /** It waits either for the next try, or for the silence that ends this one. */
  #timer = 0;
  #failures = 0;
  #isUp = /** @type {boolean?} */ (null);

  /** @param {string} id @param {Listener} listener @param {() => void} stop */
  constructor(id, listener, stop) {
    this.id = id;
    this.listener = listener;
    this.stop = stop;
  }

  hangUp() {
    clearTimeout(this.#timer);
    this.#line.abort();
  }

  async connect() {
    this.hangUp();
    this.#line = new AbortController();
    const { signal } = this.#line;
    // However a connection ends, the cure is another one.
    await this.#listen(signal).catch(() => {});
    if (!signal.aborted) this.tryAgain();
  }

  tryAgain() {
    this.hangUp();
    this.#report(false);
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#timer = setTimeout(() => this.connect(), wait);
  }

  async #listen(/** @type {AbortSignal} */ signal) {
    this.#expectWordWithin(CONNECTING_MS);
    const response = await fetch(`/api/rooms/${encodeURIComponent(this.id)}/events?page=1`, {
      headers: { Authorization: `Bearer ${keyFor(this.id) ?? hostKeyFor(this.id)}` },
      cache: "no-store",
      signal,
    });
    if (REFUSALS.includes(response.status)) {
      // A proxy's own error page is not JSON, and so leads to another try.
      const { detail } = await response.json();
      this.stop();
      this.listener.onRefused(detail);
      return;
    }
    if (!response.ok || !response.body) return;
    for await (const line of linesOf(response.body)) {
      if (signal.aborted) return;
      this.#expectWordWithin(SILENCE_MS);
      if (line.startsWith("data:")) this.#deliver(JSON.parse(line.slice("data:".length)));
    }
  }

  /** A fault in the page is reported as one, and not mistaken for a lost connection.
   *  @param {RoomNews} news */
  async #deliver(news) {
    this.#failures = 0;
    this.#report(true);
    await this.listener.onNews(news);
  }

  #expectWordWithin(/** @type {number} */ ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.tryAgain(), ms);
  }

  #report(/** @type {boolean} */ isUp) {
    if (isUp === this.#isUp) return;
    this.#isUp = isUp;
    this.listener.onConnection(isUp);
  }
}

/** Follows a room until the function that is returned is called, or the room refuses the key.
 *  @param {string} roomId @param {Listener} listener */
export function follow(roomId, listener) {
  const following = new AbortController();
  const stop = () => {
    following.abort();
    stream.hangUp();
  };
  const stream = new Stream(roomId, listener, stop);
  // A phone that wakes may hold a connection that looks open and is dead, so it takes a new one.
  const wake = () => document.hidden || stream.connect();
  const { signal } = following;
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && wake(), { signal });
  addEventListener("online", () => stream.connect(), { signal });
  addEventListener("offline", () => stream.tryAgain(), { signal });
  stream.connect();
  return stop;
}
