// The cards at the table: your own by kind, the others' by number, and what the next set brings.

import { h, refillFor, whole } from "../dom.js";
import { swatch } from "../board/owners.js";
import { emblem, KINDS } from "../play/emblems.js";
import { kindOf } from "./kept.js";

const sizeOf = (/** @type {Holding} */ holding) =>
  Array.isArray(holding) ? holding.length : holding;

export function cardsField(/** @type {Editor} */ { draft }) {
  const title = h("summary");
  const hand = h("div", { class: "editor-chosen", role: "group", "aria-label": "Your hand" });
  const rivals = h("div", { class: "stack" });
  const nextSet = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    onfocus: () => nextSet.select(),
    oninput: () => draft.change({ next_set: nextSet.value }, "next set"),
  });
  const nextSetField = h(
    "label",
    { class: "row apart editor-theirs" },
    "The next set brings",
    nextSet,
  );

  /** @param {Seat} seat @param {Holding} holding */
  const give = (seat, holding) =>
    draft.change({ cards: { ...draft.position.cards, [seat]: holding } });

  function myKinds() {
    const own = draft.cardsOf(draft.ask.player);
    return Array.isArray(own) ? own : [];
  }

  function handChips(/** @type {Holding} */ own) {
    const me = draft.ask.player;
    if (!sizeOf(own)) return h("p", { class: "soft" }, "Tap each card that you hold.");
    if (!Array.isArray(own))
      return h("p", { class: "soft" }, `You hold ${whole(own)} of unknown kinds. Tap each one.`);
    return own.map(kindOf).map((kind, at) =>
      h(
        "button",
        {
          class: "goal-chip",
          "aria-label": `Put back ${kind}`,
          onclick: () => give(me, own.toSpliced(at, 1)),
        },
        `${kind} ✕`,
      ),
    );
  }

  function rivalRow(/** @type {Seat} */ seat) {
    const name = draft.nameOf(seat),
      count = sizeOf(draft.cardsOf(seat));
    /** @param {string} sign @param {string} word @param {number} by */
    const key = (sign, word, by) =>
      h(
        "button",
        {
          "data-key": `${word} ${seat}`,
          "aria-label": `One card ${word} for ${name}`,
          disabled: count + by < 0,
          onclick: () => give(seat, count + by),
        },
        sign,
      );
    return h(
      "div",
      { class: "editor-pair" },
      h("span", { class: "editor-rival" }, swatch(draft.colours()[seat]), h("span", {}, name)),
      h(
        "div",
        { class: "editor-stepper" },
        key("−", "fewer", -1),
        h("output", { "aria-label": `Cards of ${name}` }, count),
        key("+", "more", 1),
      ),
    );
  }

  function draw() {
    const {
        position,
        setting,
        ask: { player },
      } = draft,
      others = draft.rivals();
    node.hidden = !setting.has.cards;
    const held = [player, ...others]
      .filter((seat) => sizeOf(draft.cardsOf(seat)))
      .map(
        (seat) =>
          `${seat === player ? "you" : draft.nameOf(seat)} ${whole(sizeOf(draft.cardsOf(seat)))}`,
      );
    const usual = String(position.turn?.set_values?.[player] ?? setting.first_set),
      value = position.next_set?.trim() || usual;
    title.textContent = held.length
      ? `Cards: ${held.join(", ")}${setting.has.next_set ? `; next set ${value}` : ""}`
      : "Cards: none";
    refillFor(hand, [player, draft.cardsOf(player)], handChips(draft.cardsOf(player)));
    refillFor(
      rivals,
      [position.players, others.map((seat) => [seat, draft.cardsOf(seat)])],
      others.map(rivalRow),
    );
    nextSetField.hidden = !setting.has.next_set;
    nextSet.placeholder = usual;
    if (nextSet.value !== (position.next_set ?? "")) nextSet.value = position.next_set ?? "";
  }

  const adders = h(
    "div",
    { class: "editor-kinds" },
    KINDS.map((kind) =>
      h(
        "button",
        {
          "aria-label": `Add ${kind}`,
          onclick: () => give(draft.ask.player, [...myKinds(), kind]),
        },
        emblem(kind),
        kind,
      ),
    ),
  );
  const node = h(
    "details",
    { class: "editor-cards" },
    title,
    h("div", { class: "stack" }, adders, hand, rivals, nextSetField),
  );
  return { node, draw };
}
