// The page's calls to the server, or in the static site to the worker.

import { h, messageOf } from "../dom.js";
import { IS_SITE } from "../site/form.js";
import { downloadGame } from "../site/games.js";
import { askSite } from "../site/transport.js";

/** A refusal by the server, or with `status` 0 no answer at all. A stale move's refusal has the
 *  game's `state`, and a form's has the `field` at fault. */
export class ApiError extends Error {
  /** @param {string} message @param {number} status
   *  @param {{ state?: GameState, field?: string }} about */
  constructor(message, status, { state, field } = {}) {
    super(message);
    this.status = status;
    this.state = state;
    this.field = field;
  }
}

/** @type {typeof askSite} */
const askServer = (method, path, body, isFile, signal) =>
  fetch(`/api/play/${path}`, {
    method,
    signal,
    headers:
      method === "GET"
        ? {}
        : { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: method === "POST" ? body : null,
  }).catch(() => {
    throw new ApiError(
      "The server does not answer. Start it again with “warroom play”: every move is saved.",
      0,
    );
  });

/** @type {typeof askSite} */
const askWorker = (...call) =>
  askSite(...call).catch((fault) => {
    throw new ApiError(messageOf(fault), 500);
  });

/** @typedef {<Path extends string>(path: Path, body?: object, signal?: AbortSignal) => Promise<AnswerTo<Path>>} Call */
/** @type {(method: string) => Call} */
const caller =
  (method) =>
  async (path, body = method === "POST" ? {} : undefined, signal = undefined) => {
    const isFile = body instanceof Blob;
    const bytes = isFile ? body : body ? JSON.stringify(body) : "";
    const response = await (IS_SITE ? askWorker : askServer)(method, path, bytes, isFile, signal);
    const data = await response.json().catch(() => ({}));
    if (!response.ok)
      throw new ApiError(
        data.detail ?? `The server failed (${response.status}).`,
        response.status,
        data,
      );
    return data;
  };

export const [get, post, remove] = ["GET", "POST", "DELETE"].map(caller);

/** @param {string} id @param {string} text @param {Attributes} attributes */
export const downloadLink = (id, text, attributes = {}) =>
  h(
    "a",
    IS_SITE
      ? {
          ...attributes,
          href: "#",
          onclick: (event) => {
            event.preventDefault();
            downloadGame(id);
          },
        }
      : { ...attributes, href: `/api/play/games/${id}/download`, download: true },
    text,
  );
