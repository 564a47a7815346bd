// Asking Python, on a server or in a worker. Only the newest question of each kind is answered.
import { setup } from "./address.js";

async function askServer(route, query) {
  try {
    const response = await fetch(`api/${route}?${query}`);
    return await response.json();
  } catch {
    return { detail: "The server does not answer. Is warroom serve still running?" };
  }
}

/** The worker takes one question at a time, so a newer one replaces any that is still waiting. */
function workerAsker() {
  const worker = new Worker("worker.js", { type: "module" });
  const waiting = new Map();
  let running = null;
  let broken = null;
  const next = (answer) => {
    running?.resolve(answer);
    [running = null] = waiting.values();
    if (!running) return;
    waiting.delete(running.route);
    if (broken) next(broken);
    else worker.postMessage({ route: running.route, query: running.query });
  };
  worker.onmessage = ({ data }) => next(data);
  worker.onerror = () => next((broken = { detail: "The calculator did not load. Go online and reload." }));
  return (route, query) => new Promise((resolve) => {
    waiting.set(route, { route, query, resolve });
    if (!running) next();
  });
}

const send = setup.offline ? workerAsker() : askServer;
const newest = new Map();

export const forget = (route) => newest.delete(route);

/** Calls `show` with the answer, which has `detail` if it is a complaint. */
export async function ask(route, query, region, show) {
  const ticket = {};
  newest.set(route, ticket);
  region.setAttribute("aria-busy", true);
  const answer = await send(`page/${route}`, query);
  if (newest.get(route) !== ticket) return;
  region.setAttribute("aria-busy", false);
  show(answer);
}
