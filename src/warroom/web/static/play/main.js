// Shows the screen that the address names.

import { $, fill, h } from "../dom.js";

const root = $("screen");
const address = new URLSearchParams(location.search);
const game = address.get("game");

async function show() {
  if (address.has("edit")) return (await import("../editor/editor.js")).showEditor(root, address);
  if (game && address.has("review")) return (await import("../review/review.js")).showReview(root, encodeURIComponent(game));
  if (game) return (await import("../game/game.js")).showGame(root, encodeURIComponent(game));
  return (await import("../setup/setup.js")).showSetup(root);
}

show().catch((error) => fill(root, h("div", { class: "card stack lost" },
  h("p", { class: "error", role: "alert" }, error.message),
  h("p", {}, h("a", { href: "/play" }, "Back to the games")))));
