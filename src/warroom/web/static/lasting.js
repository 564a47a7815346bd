// Asking the browser not to delete what the pages keep. Safari does so after seven days without a
// visit.

import { h } from "./dom.js";

let asked = /** @type {Promise<boolean> | undefined} */ (undefined);

/** Resolves to whether the browser agrees. Over plain HTTP from another machine there is no way
 *  to ask. */
export function askToLast() {
  asked ??= navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false);
  return asked;
}

/** A notice to `show` once something is kept. It is hidden if the browser agrees to keep it.
 *  @param {string} what @param {string} remedy */
export function lossNotice(what, remedy) {
  const text = `This browser may delete ${what}, as Safari does after a week without a visit. ${remedy}`;
  const node = h("p", { class: "soft may-be-deleted", hidden: true }, text);
  let shown = false;

  async function show() {
    if (shown) return;
    shown = true;
    // Firefox asks the player, who may never answer.
    node.hidden = (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
    node.hidden = await askToLast();
  }
  return { node, show };
}
