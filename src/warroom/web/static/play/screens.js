// Shows the screen that the address names.

import { $, fill, h } from "../dom.js";

/** The address of the first screen. */
export const HOME = location.pathname;

const root = $("screen");
let leaving = new AbortController();

/** @param {URLSearchParams} address @param {AbortSignal} left */
async function show(address, left) {
  const game = address.get("game");
  if (address.has("edit"))
    return (await import("../editor/editor.js")).showEditor(root, address, left);
  if (game && address.has("review"))
    return (await import("../review/review.js")).showReview(root, encodeURIComponent(game));
  if (game) return (await import("../game/game.js")).showGame(root, encodeURIComponent(game));
  return (await import("../setup/setup.js")).showSetup(root);
}

export function showScreen() {
  leaving.abort();
  leaving = new AbortController();
  return show(new URLSearchParams(location.search), leaving.signal).catch((error) =>
    fill(
      root,
      h(
        "div",
        { class: "card stack lost" },
        h("p", { class: "error", role: "alert" }, error.message),
        h("p", {}, h("a", { href: HOME }, "Back to the games")),
      ),
    ),
  );
}

/** Opens a game without loading a new page. In the static site, a new page would start Python
 *  again and lose a game that is not stored. @param {string} id */
export function openGame(id) {
  history.pushState(null, "", `?game=${id}`);
  addEventListener("popstate", () => location.reload());
  document.title = "Warroom: play";
  fill(root);
  showScreen();
}
