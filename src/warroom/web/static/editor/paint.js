// The pane for tapping in a position, and for the armies of the selected territory.

import { fill, h, set, whole } from "../dom.js";
import { LEFT_OUT } from "./draft.js";
import { Marker } from "./marks.js";
import { ModifiersField } from "./modifiers.js";
import { LOOK, Palette } from "./palette.js";

/** Digits that are pressed within so many milliseconds make one number. */
const TYPING_PAUSE = 3000;
/** @type {Record<string, string>} */
const HINTS = {
  [LOOK]: "Tap to select. The owner stays.",
  [LEFT_OUT]: "Tap to clear. It then takes no part.",
};

/** @param {string} text @param {string} label @param {() => void} action */
const key = (text, label, action) => h("button", { "aria-label": label, onclick: action }, text);

const territoryOptions = (/** @type {GameMap} */ map) =>
  map.continents.map(({ name, territories }) =>
    h(
      "optgroup",
      { label: name },
      territories.map((t) => h("option", { value: t }, map.territories[t].name)),
    ),
  );

export class PaintPane {
  #selected = /** @type {Territory?} */ (null);
  #mapListed = /** @type {GameMap?} */ (null);
  #typed = /** @type {{ armies: number, run: object, when: number }?} */ (null);
  #hint = h("p", { class: "soft" });
  /** @type {HTMLSelectElement} */
  #menu = h("select", { "aria-label": "Territory", onchange: () => this.#chooseFromMenu() });
  /** @type {HTMLInputElement} */
  #count = h("input", {
    class: "editor-count",
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": "Armies",
    onfocus: () => this.#count.select(),
    oninput: () => this.#typeCount(),
    onblur: () => {
      this.#count.removeAttribute("aria-invalid");
      this.draw();
    },
  });
  #keys = h(
    "fieldset",
    { class: "editor-keys", "aria-label": "Armies on the territory" },
    key("−", "One army fewer", () => this.#add(-1)),
    this.#count,
    key("+", "One army more", () => this.#add(1)),
    key("+10", "+10 armies", () => this.#add(10)),
    [..."1234567890"].map((digit) => key(digit, `Type ${digit}`, () => this.#typeDigit(digit))),
  );
  #give = h("button", { onclick: () => this.#paintSelected() });
  #armiesField = h("div", { class: "editor-territory" }, this.#menu, this.#keys);
  #giveRest = h("button", { onclick: () => this.#paintTheRest() });

  constructor(/** @type {Editor} */ editor) {
    this.editor = editor;
    this.draft = editor.draft;
    this.palette = new Palette(editor, () => this.select(null));
    this.marker = new Marker(editor);
    this.modifiers = new ModifiersField(editor);
    this.node = h(
      "div",
      { class: "card stack editor-paint" },
      this.palette.owners,
      this.palette.marks,
      this.#hint,
      this.#give,
      this.marker.whose,
      this.#armiesField,
      this.modifiers.node,
      this.#giveRest,
    );
  }

  get #selectedArmies() {
    return this.#selected === null ? 0 : this.draft.position.armies[this.#selected];
  }

  /** Whether a tap on a frozen territory would take its blizzard away. */
  get thaws() {
    return this.palette.mark === "blizzards";
  }

  select(/** @type {Territory?} */ t) {
    this.#selected = t;
    this.#typed = null;
    this.editor.redraw();
  }

  #chooseFromMenu() {
    const t = this.#menu.value === "" ? null : Number(this.#menu.value);
    if (t !== null) this.editor.reveal(t);
    this.select(t);
  }

  #paintSelected() {
    const { brush } = this.palette;
    this.#typed = null;
    if (brush !== LOOK && this.#selected !== null)
      this.draft.put([this.#selected], brush, this.#selectedArmies || 1);
  }

  #paintTheRest() {
    const { brush } = this.palette;
    if (this.palette.mark === "fog") this.draft.putFog(this.draft.heldBy(LEFT_OUT), false);
    else if (brush !== LOOK) this.draft.put(this.draft.heldBy(LEFT_OUT), brush, 1);
  }

  /** Returns true if it could. @param {number} armies @param {unknown} run */
  #setArmies(armies, run = null) {
    const { draft, choices, say } = this.editor;
    const t = this.#selected;
    if (t === null) return say("Tap a territory first.");
    if (armies > choices.most_armies)
      return say(`That is past the limit of ${whole(choices.most_armies)} armies.`);
    const owner = draft.ownerOf(t) === LEFT_OUT ? this.palette.brush : draft.ownerOf(t);
    if (owner === LOOK || owner === LEFT_OUT)
      return say("Nobody holds that territory. Pick its owner first.");
    draft.put([t], owner, armies, run);
    return true;
  }

  /** The count stops at 1, so that one tap too many does not clear the owner. @param {number} more */
  #add(more) {
    this.#typed = null;
    this.#setArmies(Math.max(this.#selectedArmies + more, 1));
  }

  #typeCount() {
    const text = this.#count.value.normalize("NFKC").trim();
    const armies = /^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : 0;
    const taken = armies
      ? this.#setArmies(armies, `count ${this.#selected}`)
      : !text || this.editor.say("Type the armies as a whole number, 1 or more.");
    set(this.#count, { "aria-invalid": taken !== true });
  }

  #typeDigit(/** @type {string} */ digit) {
    const before = this.#typed;
    const goesOn =
      before?.armies === this.#selectedArmies && performance.now() - before.when < TYPING_PAUSE;
    const { armies: start, run } = goesOn ? before : { armies: 0, run: {} };
    const armies = 10 * start + Number(digit);
    if (armies && this.#setArmies(armies, run))
      this.#typed = { armies, run, when: performance.now() };
  }

  #drawTerritory() {
    const { map } = this.draft.setting;
    if (this.#mapListed !== map) {
      if (this.#mapListed) this.#selected = null;
      this.#mapListed = map;
      fill(this.#menu, h("option", { value: "" }, "Territory…"), territoryOptions(map));
    }
    const selected = this.#selected;
    const count = this.#count;
    this.#menu.value = String(selected ?? "");
    this.#keys.disabled = selected === null;
    const typing = document.activeElement === count && count.dataset.of === String(selected);
    if (!typing || selected === null) count.value = String(this.#selectedArmies || "");
    count.dataset.of = String(selected);
    this.modifiers.draw(selected);
  }

  draw() {
    const { draft, palette } = this;
    palette.draw();
    const { brush, mark } = palette;
    this.marker.draw(mark === "capitals");
    this.#armiesField.hidden = mark !== null;
    this.#hint.textContent = mark
      ? this.marker.hint(mark)
      : (HINTS[brush] ?? "Tap empty land to paint, again to add.");
    this.#drawTerritory();
    const holder = this.#selected === null ? LEFT_OUT : draft.ownerOf(this.#selected);
    this.#give.hidden = !palette.paints || holder === LEFT_OUT || holder === brush;
    this.#give.textContent = `Give to ${palette.nameOf(brush)}`;
    const empty = draft.heldBy(LEFT_OUT).length;
    this.#hint.hidden = !this.#give.hidden || (palette.paints && !empty);
    const rest = empty === 1 ? "last one" : `other ${whole(empty)}`;
    const fogs = mark === "fog" && draft.setting.has.fogged_owners;
    this.#giveRest.hidden =
      !(palette.paints || fogs) || !empty || empty === draft.position.armies.length;
    this.#giveRest.textContent = fogs
      ? `Put the ${rest} in fog`
      : `Give the ${rest} to ${palette.nameOf(brush)}`;
  }

  /** @returns {Marks} */
  overlay() {
    return { selected: this.#selected };
  }

  pick(/** @type {Territory} */ t) {
    const { draft } = this;
    const { brush, mark } = this.palette;
    if (mark) return this.marker.tap(mark, t);
    const again = t === this.#selected && draft.ownerOf(t) !== LEFT_OUT;
    if (document.activeElement === this.#count) this.#count.blur();
    this.select(t);
    // A tap on held land may be meant to correct its count, so it gives the land to nobody else.
    if (brush === LEFT_OUT || draft.ownerOf(t) === LEFT_OUT) this.#paintSelected();
    else if (again) this.#add(1);
  }

  /** Returns whether the key meant anything. @param {string} pressed */
  press(pressed) {
    const isDigit = /^\d$/.test(pressed);
    if (isDigit) this.#typeDigit(pressed);
    else if ("+=-".includes(pressed)) this.#add(pressed === "-" ? -1 : 1);
    else if (["o", "O"].includes(pressed)) this.palette.step(pressed === "o" ? 1 : -1);
    else if (["Delete", "Backspace"].includes(pressed) && this.#selected !== null)
      this.draft.put([this.#selected], LEFT_OUT, 0);
    else if (pressed === "Escape") this.select(null);
    else return false;
    if (!isDigit) this.#typed = null;
    return true;
  }
}
