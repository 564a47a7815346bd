// Warroom's Python, in a worker that takes one question at a time. It keeps nothing, so it can
// always be replaced.

/** @typedef {{ question: object, resolve: (answer: string) => void, reject: (fault: unknown) => void, signal?: AbortSignal, tries: number }} Asked */

/** How long a withdrawn question may run on before its worker is replaced. Most questions end
 *  sooner than a new worker could start. */
const GRACE_MS = 700;
/** Only the next look ahead waits for a withdrawn one, so that is nearly always left to end. */
const ASIDE_GRACE_MS = 5000;
const MOST_TRIES = 2;
const NOT_LOADED = "Warroom did not load. Go online and reload the page.";
const TOO_MUCH =
  "That was too much for this browser: it is too large, or too deeply nested. Nothing is lost.";

/** Which page the worker loads Python for. It is undefined when a server answers instead. */
const name = document.getElementById("python")?.dataset.page;

class Python {
  #waiting = /** @type {Asked[]} */ ([]);
  #worker = /** @type {Worker?} */ (null);
  #running = /** @type {Asked?} */ (null);
  #ready = false;

  /** `graceMs` is how long a withdrawn question may run on before its worker is replaced. */
  constructor(/** @type {number} */ graceMs) {
    this.graceMs = graceMs;
  }

  restart() {
    this.#worker?.terminate();
    const own = new Worker(new URL("../../worker.js", import.meta.url), { type: "module", name });
    [this.#worker, this.#running, this.#ready] = [own, null, false];
    own.onerror = () => this.#died(own);
    own.onmessage = ({ data }) => {
      if (own !== this.#worker) return;
      if ("fault" in data) return this.#died(own);
      // No event tells that a worker has been shut down, but its lock then comes free.
      if (data.lock) navigator.locks.request(data.lock, () => this.#died(own));
      this.#running?.resolve(data.answer);
      [this.#running, this.#ready] = [null, true];
      this.#next();
    };
  }

  #died(/** @type {Worker} */ own) {
    if (own !== this.#worker) return;
    if (!this.#ready) {
      own.terminate();
      this.#worker = null;
      for (const { reject } of this.#waiting.splice(0)) reject(new Error(NOT_LOADED));
      return;
    }
    if (this.#running && this.#running.tries < MOST_TRIES) this.#waiting.unshift(this.#running);
    else this.#running?.reject(new Error(TOO_MUCH));
    this.restart();
  }

  #next() {
    while (this.#ready && !this.#running && this.#waiting.length) {
      const [asked] = this.#waiting.splice(0, 1);
      if (asked.signal?.aborted) continue;
      this.#running = asked;
      asked.tries += 1;
      this.#worker?.postMessage(asked.question);
    }
  }

  /** The answer, as JSON text. The `signal` withdraws the question.
   *  @type {(question: object, signal?: AbortSignal) => Promise<string>} */
  ask = (question, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const asked = { question, resolve, reject, signal, tries: 0 };
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        setTimeout(() => this.#running === asked && this.restart(), this.graceMs);
      });
      this.#waiting.push(asked);
      if (this.#worker) this.#next();
      else this.restart();
    });
}

const main = new Python(GRACE_MS);
export const askPython = main.ask;
/** For thinking that no move may wait for. Its worker starts with the first such question. */
export const askPythonAside = new Python(ASIDE_GRACE_MS).ask;

if (name) main.restart();
