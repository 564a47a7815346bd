// Your secret mission, picked from the cards that the rules and the map have.

import { h, refillFor } from "../dom.js";
import { post } from "../play/api.js";

export function missionField(/** @type {Editor} */ { draft, attempt }) {
  let deck = /** @type {{ of?: string, bySeat?: string[][] }} */ ({});
  const menu = h("select", {
    onchange: () =>
      draft.change({ missions: { ...draft.position.missions, [draft.ask.player]: menu.value } }),
  });
  const node = h("label", { class: "editor-field" }, "Your mission", menu);

  async function fetchDeck(/** @type {string} */ of) {
    const asked = { of };
    deck = asked;
    Object.assign(asked, { bySeat: await post("editor/missions", draft.position) });
    draw();
  }

  function draw() {
    const {
      position: { map, rules, players },
      setting,
      ask: { player, mode },
    } = draft;
    node.hidden = !setting.has.missions || mode === "guard";
    if (node.hidden) return;
    const of = JSON.stringify([map, rules, players]),
      own = draft.missionOf(player);
    if (of !== deck.of) attempt(() => fetchDeck(of));
    const all = [...new Set(["", ...(deck.bySeat?.[player] ?? []), own])];
    refillFor(
      menu,
      all,
      all.map((text) => h("option", { value: text }, text || "Not given")),
    );
    if (menu.value !== own) menu.value = own;
  }

  return { node, draw };
}
