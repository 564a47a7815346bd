// Asking Python, on a server or in a worker. Only the newest question of each kind is answered.
import { h, set } from "../dom.js";
import { setup, showAgain } from "./address.js";

const PATIENCE_MS = 30_000;

/** @param {string} route @param {string} query @returns {Promise<object>} */
async function askServer(route, query) {
  try {
    const response = await fetch(`api/${route}?${query}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return { ...await response.json(), passing: response.status >= 429 };
  } catch {
    return { detail: "The server does not answer. Check your connection, and that Warroom is still running.", passing: true };
  }
}

/** The worker takes one question at a time, so a newer one replaces any that is still waiting. @returns {typeof askServer} */
function workerAsker() {
  const worker = new Worker("worker.js", { type: "module" });
  /** @typedef {{ route: string, query: string, resolve: (answer: object) => void }} Asked */
  const waiting = /** @type {Map<string, Asked>} */ (new Map());
  let running = /** @type {Asked?} */ (null), broken = /** @type {Complaint?} */ (null);
  const next = (answer = {}) => {
    running?.resolve(answer);
    [running = null] = waiting.values();
    if (!running) return;
    waiting.delete(running.route);
    if (broken) next(broken);
    else worker.postMessage({ route: running.route, query: running.query });
  };
  worker.onmessage = ({ data }) => next(data);
  worker.onerror = () => {
    broken = { detail: "The calculator did not load. Go online and reload." };
    next(broken);
  };
  return (route, query) => new Promise((resolve) => {
    waiting.set(route, { route, query, resolve });
    if (!running) next();
  });
}

const send = setup.offline ? workerAsker() : askServer;
const newest = /** @type {Map<string, object>} */ (new Map());

/** A complaint that no field took, with a way to ask again if it may pass. @param {Complaint} complaint */
export const unplaced = ({ detail, passing }) => [detail, passing && h("button", { class: "retry", onclick: showAgain }, "Try again")];
addEventListener("online", showAgain);

export const forget = (/** @type {string} */ route) => newest.delete(route);

/** Calls `show` with the answer or the complaint. @template {keyof CalculatorRoutes} Name
 *  @param {Name} route @param {string} query @param {Element} region @param {(answer: CalculatorRoutes[Name] | Complaint) => void} show */
export async function ask(route, query, region, show) {
  const ticket = {};
  newest.set(route, ticket);
  set(region, { "aria-busy": true });
  const answer = await send(`page/${route}`, query);
  if (newest.get(route) !== ticket) return;
  set(region, { "aria-busy": false });
  show(/** @type {CalculatorRoutes[Name] | Complaint} */ (answer));
}
