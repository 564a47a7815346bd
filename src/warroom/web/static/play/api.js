// The page's calls to the server.

/** A refusal by the server, or with `status` 0 no answer at all. A stale move's refusal has the game's `state`,
 *  and a form's has the `field` at fault. */
export class ApiError extends Error {
  /** @param {string} message @param {number} status @param {{ state?: GameState, field?: string }} about */
  constructor(message, status, { state, field } = {}) {
    super(message);
    this.status = status;
    this.state = state;
    this.field = field;
  }
}

/** @typedef {<Path extends string>(path: Path, body?: object, signal?: AbortSignal) => Promise<AnswerTo<Path>>} Call */
/** @type {(method: string) => Call} */
const caller = (method) => async (path, body = method === "POST" ? {} : undefined, signal = undefined) => {
  const isFile = body instanceof Blob;
  const response = await fetch(`/api/play/${path}`, {
    method,
    signal,
    headers: method === "GET" ? {} : { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : body && JSON.stringify(body),
  }).catch(() => {
    throw new ApiError("The server does not answer. Start it again with “warroom play”: every move is saved.", 0);
  });
  const data = await response.json().catch(() => ({}));
  if (!response.ok) throw new ApiError(data.detail ?? `The server failed (${response.status}).`, response.status, data);
  return data;
};

export const [get, post, remove] = ["GET", "POST", "DELETE"].map(caller);
