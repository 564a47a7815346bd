// One game as the server last told it, and the calls that change it.

import { get, post } from "../play/api.js";

const RETRY = 1500;

/** A choice that outlives the page. Storage can be switched off, and then it does not. */
export function setting(name, usual, storage = "localStorage") {
  let value = usual;
  try { value = JSON.parse(window[storage].getItem(`warroom-${name}`)) ?? usual; } catch { /* keep the usual one */ }
  return {
    get value() { return value; },
    set value(now) {
      value = now;
      try { window[storage].setItem(`warroom-${name}`, JSON.stringify(now)); } catch { /* as above */ }
    },
  };
}

export class Session {
  busy = false;
  offline = false;
  trouble = "";

  /** `changed(before)` is told of each new state, and of each change in `trouble`. */
  constructor(id, state, changed) {
    Object.assign(this, { id, state, changed });
  }

  #take(state, trouble = "") {
    const before = this.state;
    Object.assign(this, { state, trouble });
    this.changed(before);
  }

  /** One call at a time, each for the version on the screen, so nothing is applied twice. */
  async send(what, body = {}) {
    if (this.busy || this.offline) return false;
    this.busy = true;
    try {
      const state = await post(`games/${this.id}/${what}`, { version: this.state.version, ...body });
      this.busy = false;
      this.#take(state);
      return true;
    } catch (fault) {
      this.busy = false;
      this.#failed(fault, what === "bots");
      return false;
    }
  }

  move(move) { return this.send("move", { move }); }

  /** A question that changes nothing. Resolves to null if the game has moved on meanwhile. */
  async ask(what, body = {}) {
    const { version } = this.state;
    const answer = await post(`games/${this.id}/${what}`, { version, ...body }).catch((fault) => {
      if (fault.status && fault.status !== 409) return { detail: fault.message };
      this.#failed(fault);
      return null;
    });
    return version === this.state.version ? answer : null;
  }

  #failed(fault, quietly = false) {
    if (fault.data?.state) return this.#take(fault.data.state, quietly ? "" : "The game had moved on elsewhere. This is how it stands.");
    if (!fault.status && !this.offline) {
      this.offline = true;
      setTimeout(() => this.refresh(), RETRY);
    }
    this.#take(this.state, fault.message);
  }

  async refresh() {
    if (this.busy) return;
    const { version } = this.state;
    try {
      const state = await get(`games/${this.id}`);
      const back = this.offline;
      this.offline = false;
      if (back || (!this.busy && version === this.state.version && state.version !== version)) this.#take(state);
    } catch {
      if (this.offline) setTimeout(() => this.refresh(), RETRY);
    }
  }
}
