// The game page's calls, answered by the worker with what the browser keeps.

import { keepGame, keptFor } from "./games.js";
import { decoded } from "./pictures.js";
import { askPython, askPythonAside } from "./python.js";

/** Looking ahead for the bar and trying a map's balance change nothing, and have a worker of their
 *  own. @param {string} path */
const isAside = (path) => path.endsWith("/chances/settled") || path.startsWith("maps/balance/");

let latest = /** @type {Promise<unknown>} */ (Promise.resolve());

/** @param {string} method @param {string} path @param {Blob | string} body
 *  @param {boolean} isFile @param {AbortSignal} [signal]
 *  @param {object} [pictures] Those that Python has asked for. @returns {Promise<Response>} */
async function answer(method, path, body, isFile, signal, pictures = {}) {
  const id = decodeURIComponent(/^games\/([^/]*)/.exec(path)?.[1] ?? "");
  const kept = await keptFor(id);
  const question = JSON.stringify({
    method,
    path: `play/${path}`,
    is_file: isFile,
    pictures,
    ...kept,
  });
  const timed = Object.keys(kept.scripts).length > 0 && path.startsWith("games/");
  const reply = JSON.parse(
    await (isAside(path) ? askPythonAside : askPython)(
      { question, body: new Uint8Array(await new Response(body).arrayBuffer()), timed },
      signal,
    ),
  );
  if (reply.wanted.length) {
    const more = await decoded(reply.wanted);
    return answer(method, path, body, isFile, signal, { ...pictures, ...more });
  }
  const before = reply.changed?.id === id ? kept.record : null; // one game can make another
  // If another tab has moved meanwhile, ask again, so that Python refuses this move as stale.
  if (reply.changed && !(await keepGame(reply.changed, before)))
    return answer(method, path, body, isFile, signal);
  return new Response(reply.body, { status: reply.status });
}

/** One at a time, so that each call starts from what the last one kept. @type {typeof answer} */
export const askSite = (...call) => {
  if (isAside(call[1])) return answer(...call);
  const answered = latest.then(() => answer(...call));
  latest = answered.catch(() => {});
  return answered;
};
