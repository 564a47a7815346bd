// The page's calls to the server, or in the static site to the worker.

import { h, messageOf } from "../dom.js";
import { authorized, keyForPath } from "../keys.js";
import { IS_SITE } from "../site/form.js";
import { downloadGame } from "../site/games.js";
import { askSite } from "../site/transport.js";
import { download } from "./files.js";

/** A refusal by the server, or with `status` 0 no answer at all. A stale move's refusal has the
 *  game's `state`, and a form's has the `field` at fault. One that the owner's key would mend
 *  has `needs`. */
export class ApiError extends Error {
  /** @param {string} message @param {number} status
   *  @param {{ state?: GameState, field?: string, needs?: string }} about */
  constructor(message, status, { state, field, needs } = {}) {
    super(message);
    this.status = status;
    this.state = state;
    this.field = field;
    this.needsOwnerKey = needs === "key";
  }
}

/** @returns {never} */
function unanswered() {
  throw new ApiError(
    "The server does not answer. Start it again with “warroom play”: every move is saved.",
    0,
  );
}

/** @param {string} method @param {string} path @param {string?} key
 *  @param {string | Blob} body @param {AbortSignal} [signal] */
const send = (method, path, key, body, signal) =>
  fetch(path, {
    method,
    signal,
    headers: {
      ...authorized(key),
      ...(method === "GET"
        ? {}
        : {
            "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json",
          }),
    },
    body: method === "POST" ? body : null,
  }).catch(unanswered);

/** @type {typeof askSite} */
const askServer = (method, path, body, _isFile, signal) =>
  send(method, `/api/play/${path}`, keyForPath(`/api/play/${path}`), body, signal);

/** @type {typeof askSite} */
const askWorker = (...call) =>
  askSite(...call).catch((fault) => {
    throw new ApiError(messageOf(fault), 500);
  });

/** @param {Response} response */
async function refusalIn(response) {
  const data = await response.json().catch(() => ({}));
  const detail = data.detail ?? `The server failed (${response.status}).`;
  return new ApiError(detail, response.status, data);
}

/** @typedef {<Path extends string>(path: Path, body?: object, signal?: AbortSignal) => Promise<AnswerTo<Path>>} Call */
/** @type {(method: string) => Call} */
const caller =
  (method) =>
  async (path, body = method === "POST" ? {} : undefined, signal = undefined) => {
    const isFile = body instanceof Blob;
    const bytes = isFile ? body : body ? JSON.stringify(body) : "";
    const response = await (IS_SITE ? askWorker : askServer)(method, path, bytes, isFile, signal);
    if (!response.ok) throw await refusalIn(response);
    return response.json().catch(unanswered); // the network has cut it short
  };

export const [get, post, remove] = ["GET", "POST", "DELETE"].map(caller);

/** A call that only a server can answer, where the caller knows which key it needs.
 *  @param {string} method @param {string} path @param {string?} key */
export async function callWithKey(method, path, key, body = {}) {
  const response = await send(method, path, key, JSON.stringify(body));
  if (!response.ok) throw await refusalIn(response);
  return response.json().catch(unanswered);
}

/** A plain link could carry the key only in its address. @param {string} id */
async function downloadFromServer(id) {
  const response = await askServer("GET", `games/${id}/download`, "", false, undefined);
  if (!response.ok) throw await refusalIn(response);
  download(`warroom-${id}.jsonl`, await response.blob().catch(unanswered), "application/jsonl");
}

/** @param {string} id @param {string} text @param {Attributes} attributes */
export const downloadLink = (id, text, attributes = {}) =>
  h(
    "a",
    {
      ...attributes,
      href: "#",
      onclick: (event) => {
        event.preventDefault();
        (IS_SITE ? downloadGame : downloadFromServer)(id).catch((fault) => alert(messageOf(fault)));
      },
    },
    text,
  );
