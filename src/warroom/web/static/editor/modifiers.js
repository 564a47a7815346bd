// The modifiers of the selected territory, as chips to tap and as text to type.

import { h, refillFor } from "../dom.js";
import { post } from "../play/api.js";
import { LEFT_OUT } from "./draft.js";
import { showPressed } from "./palette.js";

export class ModifiersField {
  #territory = /** @type {Territory?} */ (null);
  #title = h("summary");
  #chips = h("div", { class: "editor-chips" });
  /** @type {HTMLInputElement} */
  #input = h("input", {
    "aria-label": "Modifiers",
    placeholder: "Or type, as in dice=3",
    autocapitalize: "none",
    autocomplete: "off",
    onchange: () => this.#set(this.#input.value),
  });
  node = h("details", {}, this.#title, h("div", { class: "stack" }, this.#chips, this.#input));

  constructor(/** @type {Editor} */ { draft, attempt }) {
    this.draft = draft;
    this.attempt = attempt;
  }

  /** A board may have a modifier by its full name, where its chip writes a shorter text. */
  get #own() {
    const { modifiers } = this.draft.setting;
    const own = this.#territory === null ? [] : this.draft.modifiersOf(this.#territory);
    return own.map((text) => modifiers.find(({ name }) => name === text)?.text ?? text);
  }

  #set(/** @type {string} */ typed) {
    const { draft } = this;
    const t = this.#territory;
    if (t === null) return;
    this.attempt(async () => {
      const asked = { rules: draft.position.rules, modifiers: typed };
      const { modifiers } = await post("editor/modifiers", asked);
      draft.change({
        modifiers: draft.ownModifiers({ ...draft.position.modifiers, [t]: modifiers }),
      });
    });
  }

  #toggle(/** @type {string} */ text) {
    const others = this.#own.filter((other) => other !== text);
    this.#set((this.#own.includes(text) ? others : [...others, text]).join(","));
  }

  draw(/** @type {Territory?} */ territory) {
    this.#territory = territory;
    const own = this.#own;
    const offered = this.draft.setting.modifiers;
    this.node.hidden = territory === null || this.draft.ownerOf(territory) === LEFT_OUT;
    this.#title.textContent = own.length ? `Modifiers: ${own.join(", ")}` : "Modifiers";
    this.#input.value = own.join(", ");
    const chips = offered.map(({ name, text, effect }) => {
      const onclick = () => this.#toggle(text);
      return h("button", { "data-key": text, title: effect, "aria-pressed": false, onclick }, name);
    });
    refillFor(this.#chips, offered, chips);
    showPressed(this.#chips, own);
  }
}
