// The cards at the table: your own by kind, the others' by number, and what the next set brings.

import { h, refillFor, whole } from "../dom.js";
import { swatch } from "../board/owners.js";
import { emblem, KINDS } from "../play/emblems.js";
import { kindOf, sizeOf } from "./kept.js";

export class CardsField {
  #title = h("summary");
  #hand = h("div", { class: "editor-chosen", role: "group", "aria-label": "Your hand" });
  #rivals = h("div", { class: "stack" });
  /** @type {HTMLInputElement} */
  #nextSet = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    onfocus: () => this.#nextSet.select(),
    oninput: () => this.draft.change({ next_set: this.#nextSet.value }, "next set"),
  });
  #nextSetField = h(
    "label",
    { class: "row apart editor-theirs" },
    "The next set brings",
    this.#nextSet,
  );
  #adders = h(
    "div",
    { class: "editor-kinds" },
    KINDS.map((kind) =>
      h(
        "button",
        { "aria-label": `Add ${kind}`, onclick: () => this.#add(kind) },
        emblem(kind),
        kind,
      ),
    ),
  );
  node = h(
    "details",
    { class: "editor-cards" },
    this.#title,
    h("div", { class: "stack" }, this.#adders, this.#hand, this.#rivals, this.#nextSetField),
  );

  constructor(/** @type {Editor} */ { draft }) {
    this.draft = draft;
  }

  /** @param {Seat} seat @param {Holding} holding */
  #give(seat, holding) {
    this.draft.change({ cards: { ...this.draft.position.cards, [seat]: holding } });
  }

  #add(/** @type {Card["kind"]} */ kind) {
    const me = this.draft.ask.player;
    const own = this.draft.cardsOf(me);
    this.#give(me, [...(Array.isArray(own) ? own : []), kind]);
  }

  #handChips(/** @type {Seat} */ me) {
    const own = this.draft.cardsOf(me);
    if (!sizeOf(own)) return h("p", { class: "soft" }, "Tap each card that you hold.");
    if (!Array.isArray(own))
      return h("p", { class: "soft" }, `You hold ${whole(own)} of unknown kinds. Tap each one.`);
    return own.map(kindOf).map((kind, at) => {
      const onclick = () => this.#give(me, own.toSpliced(at, 1));
      return h(
        "button",
        { class: "goal-chip", "aria-label": `Put back ${kind}`, onclick },
        `${kind} ✕`,
      );
    });
  }

  #rivalRow(/** @type {Seat} */ seat) {
    const { draft } = this;
    const name = draft.nameOf(seat);
    const count = sizeOf(draft.cardsOf(seat));
    /** @param {string} sign @param {string} word @param {number} by */
    const key = (sign, word, by) =>
      h(
        "button",
        {
          "data-key": `${word} ${seat}`,
          "aria-label": `One card ${word} for ${name}`,
          disabled: count + by < 0,
          onclick: () => this.#give(seat, count + by),
        },
        sign,
      );
    return h(
      "div",
      { class: "editor-pair" },
      h("span", { class: "editor-rival" }, swatch(seat), h("span", {}, name)),
      h(
        "div",
        { class: "editor-stepper" },
        key("−", "fewer", -1),
        h("output", { "aria-label": `Cards of ${name}` }, count),
        key("+", "more", 1),
      ),
    );
  }

  #summary(/** @type {string} */ nextSet) {
    const { draft } = this;
    const me = draft.ask.player;
    const held = [me, ...draft.rivals()].flatMap((seat) => {
      const count = sizeOf(draft.cardsOf(seat));
      return count ? `${seat === me ? "you" : draft.nameOf(seat)} ${whole(count)}` : [];
    });
    if (!held.length) return "Cards: none";
    return `Cards: ${held.join(", ")}${draft.setting.has.next_set ? `; next set ${nextSet}` : ""}`;
  }

  draw() {
    const { draft } = this;
    const { position, setting, ask } = draft;
    const others = draft.rivals();
    const usual = String(position.turn?.set_values?.[ask.player] ?? setting.first_set);
    const typed = position.next_set ?? "";
    this.node.hidden = !setting.has.cards;
    this.#title.textContent = this.#summary(typed.trim() || usual);
    refillFor(this.#hand, [ask.player, draft.cardsOf(ask.player)], this.#handChips(ask.player));
    refillFor(
      this.#rivals,
      [position.players, draft.colours(), others.map((seat) => [seat, draft.cardsOf(seat)])],
      others.map((seat) => this.#rivalRow(seat)),
    );
    this.#nextSetField.hidden = !setting.has.next_set;
    this.#nextSet.placeholder = usual;
    if (this.#nextSet.value !== typed) this.#nextSet.value = typed;
  }
}
