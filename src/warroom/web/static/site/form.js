// Whether this is the static site, and keeping that site for use offline.

import { askToLast } from "../lasting.js";

/** Only the static site has a manifest. */
export const IS_SITE = document.querySelector("link[rel=manifest]") !== null;

/** Call it after the first answer, which must not wait for these downloads. Resolves to whether
 *  the site now works offline. */
export async function keepOffline() {
  try {
    await navigator.serviceWorker.register(new URL("../../service-worker.js", import.meta.url));
    await navigator.serviceWorker.ready;
    askToLast();
    return true;
  } catch {
    return false; // Browsers allow it only over HTTPS or from localhost, and only while their storage is on.
  }
}
