// Asking Python, on a server or in a worker. Only the newest question of each kind is answered.
import { $, fill, h, messageOf, set } from "../dom.js";
import { IS_SITE, keepOffline } from "../site/form.js";
import { askPython } from "../site/python.js";
import { showAgain } from "./address.js";

const PATIENCE_MS = 30_000;

/** @param {string} route @param {string} query @param {AbortSignal} _withdrawn
 *  @returns {Promise<object>} */
async function askServer(route, query, _withdrawn) {
  try {
    const response = await fetch(`api/${route}?${query}`, {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return { ...(await response.json()), passing: response.status >= 429 };
  } catch {
    return {
      detail:
        "The server does not answer. Check your connection, and that Warroom is still running.",
      passing: true,
    };
  }
}

let keptOffline = false;

/** @type {typeof askServer} */
async function askWorker(route, query, withdrawn) {
  const answer = await askPython({ question: route, body: query }, withdrawn).then(
    JSON.parse,
    (fault) => ({ detail: messageOf(fault), passing: true }),
  );
  if (!answer.passing && !keptOffline) {
    keptOffline = true;
    keepOffline().then((kept) => kept && fill($("standing"), "Ready to work offline."));
  }
  return answer;
}

const send = IS_SITE ? askWorker : askServer;
const newest = /** @type {Map<string, AbortController>} */ (new Map());

/** A complaint that is about no field. If the trouble may be temporary, it has a button to ask
 *  again.
 *  @param {Complaint} complaint */
export const generalComplaint = ({ detail, passing }) => [
  detail,
  passing && h("button", { class: "retry", onclick: showAgain }, "Try again"),
];
addEventListener("online", showAgain);

export const forget = (/** @type {string} */ route) => newest.get(route)?.abort();

/** Calls `show` with the answer or the complaint.
 *  @template {keyof CalculatorRoutes} Name
 *  @param {Name} route @param {string} query @param {Element} region
 *  @param {(answer: CalculatorRoutes[Name] | Complaint) => void} show */
export async function ask(route, query, region, show) {
  const asking = new AbortController();
  forget(route);
  newest.set(route, asking);
  set(region, { "aria-busy": true });
  const answer = await send(`page/${route}`, query, asking.signal);
  if (asking.signal.aborted) return;
  set(region, { "aria-busy": false });
  show(/** @type {CalculatorRoutes[Name] | Complaint} */ (answer));
}
