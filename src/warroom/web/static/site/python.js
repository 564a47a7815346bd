// Warroom's Python, in a worker that takes one question at a time. It keeps nothing, so it can
// always be replaced.

/** @typedef {{ question: object, resolve: (answer: string) => void, reject: (fault: unknown) => void, signal?: AbortSignal, tries: number }} Asked */

/** How long a withdrawn question may run on before its worker is replaced. Most questions end
 *  sooner than a new worker could start. */
const GRACE_MS = 700;
const MOST_TRIES = 2;
const NOT_LOADED = "Warroom did not load. Go online and reload the page.";
const TOO_MUCH =
  "That was too much for this browser: it is too large, or too deeply nested. Nothing is lost.";

/** Which page the worker loads Python for. It is undefined when a server answers instead. */
const name = document.getElementById("python")?.dataset.page;
const waiting = /** @type {Asked[]} */ ([]);
let worker = /** @type {Worker?} */ (null),
  running = /** @type {Asked?} */ (null),
  ready = false;

function restart() {
  worker?.terminate();
  const own = new Worker(new URL("../../worker.js", import.meta.url), { type: "module", name });
  [worker, running, ready] = [own, null, false];
  own.onerror = () => died(own);
  own.onmessage = ({ data }) => {
    if (own !== worker) return;
    if ("fault" in data) return died(own);
    // No event tells that a worker has been shut down, but its lock then comes free.
    if (data.lock) navigator.locks.request(data.lock, () => died(own));
    running?.resolve(data.answer);
    [running, ready] = [null, true];
    next();
  };
}

function died(/** @type {Worker} */ own) {
  if (own !== worker) return;
  if (!ready) {
    worker.terminate();
    worker = null;
    for (const { reject } of waiting.splice(0)) reject(new Error(NOT_LOADED));
    return;
  }
  if (running && running.tries < MOST_TRIES) waiting.unshift(running);
  else running?.reject(new Error(TOO_MUCH));
  restart();
}

function next() {
  while (ready && !running && waiting.length) {
    const [asked] = waiting.splice(0, 1);
    if (asked.signal?.aborted) continue;
    running = asked;
    asked.tries += 1;
    worker?.postMessage(asked.question);
  }
}

/** The answer, as JSON text. The `signal` withdraws the question.
 *  @param {object} question @param {AbortSignal} [signal] @returns {Promise<string>} */
export const askPython = (question, signal) =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const asked = { question, resolve, reject, signal, tries: 0 };
    signal?.addEventListener("abort", () => {
      reject(signal.reason);
      setTimeout(() => running === asked && restart(), GRACE_MS);
    });
    waiting.push(asked);
    if (worker) next();
    else restart();
  });

if (name) restart();
