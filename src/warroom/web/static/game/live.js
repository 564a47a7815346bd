// The chance to win above the map, which follows the game without holding it up.

import { fill, h } from "../dom.js";
import { get } from "../play/api.js";
import { chanceBar } from "../play/chances.js";
import { preference } from "./preference.js";

const wanted = preference("chances", true);
/** The least time between two questions, so that they do not slow down quick bots. */
const PAUSE_MS = 300;

export function liveChances(/** @type {Game} */ game) {
  const node = h("section", { class: "live", "aria-label": "Who is winning", hidden: true });
  let known = /** @type {LiveChances?} */ (null),
    askedAbout = -1,
    asking = false;

  async function ask() {
    [asking, askedAbout] = [true, game.state.version];
    // If the server does not answer, the session says so. This only has to drop the old figure.
    known = await get(`games/${game.state.id}/chances`).catch(() => null);
    draw();
    setTimeout(() => {
      asking = false;
      draw();
    }, PAUSE_MS);
  }

  /** The strip keeps its place from the first turn on, so the map does not move when a figure
   *  comes. */
  function draw() {
    const { players, turn, over, version } = game.state,
      win = known?.win ?? [];
    node.hidden = !wanted.value || !turn || over;
    if (node.hidden) return;
    if (!asking && askedAbout !== version) ask();
    node.dataset.version = String(known?.version ?? "");
    const living = players.flatMap(({ name, alive }, seat) =>
      alive && win.length ? [{ name, look: seat, win: win[seat] }] : [],
    );
    node.title = known?.caution ?? "";
    fill(
      node,
      h("span", { class: "soft" }, known?.caution ? "Rough chance" : "Chance to win"),
      living.length > 0 && chanceBar(living),
    );
  }

  const box = h("input", {
    type: "checkbox",
    checked: wanted.value,
    onchange: () => {
      wanted.value = box.checked;
      draw();
    },
  });
  return { node, draw, field: h("label", { class: "row apart" }, "Show the chance to win", box) };
}
