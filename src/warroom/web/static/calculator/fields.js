// Number fields with steppers, tick boxes, and a place for a complaint.
import { $, fill, h, refill, refillFor, set } from "../dom.js";
import { all, change, get, isOn, joinSide, splitSide } from "./address.js";
import { edition } from "./edition.js";
import { foreignModifiersNote, modifierChips } from "./modifiers.js";

let fieldsMade = 0;
/** For each field, the function that reads the address again.
 *  @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();

const complaintPlace = (/** @type {string} */ id) =>
  h("p", { class: "error", id: `${id}-error`, role: "alert" });

/** @typedef {object} FieldOptions
 *  @property {string} name The parameter in the address.
 *  @property {number} [place] Which entry, if the parameter is a list.
 *  @property {string} [blamedAs] What the server's complaints call the field, if not `name`.
 *  @property {string} label
 *  @property {Child} [hint]
 *  @property {Role} [role] A field for one side of a battle has chips for its modifiers.
 *  @property {number} [least] The lowest number that the steppers go to.
 *  @property {string} [usual] The value that an empty field stands for.
 *  @property {string} [blank] What an empty field shows, if it has no usual value.
 *  @property {number} [step]
 *  @property {Child} [tools] */

class NumberField {
  #id = `field-${fieldsMade++}`;
  #foreignNote = h("p", { class: "soft foreign" });

  /** @param {FieldOptions} options */
  constructor(options) {
    const { name, blamedAs = name, label, hint, role, tools } = options;
    this.options = options;
    this.input = this.#numberInput();
    this.chips = h("div", { class: "chips", role: "group", "aria-label": `Modifiers: ${label}` });
    /** @param {string} sign @param {string} word @param {number} steps */
    const stepper = (sign, word, steps) =>
      h("button", { "aria-label": `${word}: ${label}`, onclick: () => this.#nudge(steps) }, sign);
    this.node = h(
      "div",
      { class: `field ${role ?? ""}`, "data-field": blamedAs, "data-label": label },
      h("label", { for: this.#id }, label, hint ? h("small", {}, hint) : null),
      h(
        "div",
        { class: "stepper" },
        stepper("−", "Fewer", -1),
        this.input,
        stepper("+", "More", 1),
      ),
      complaintPlace(this.#id),
      role && [h("div", { class: "extras" }, this.chips, tools), this.#foreignNote],
    );
  }

  /** @returns {HTMLInputElement} */
  #numberInput() {
    const { name, role, usual, blank = "off" } = this.options;
    return h("input", {
      id: this.#id,
      name,
      inputmode: "numeric",
      autocomplete: "off",
      placeholder: usual || (role ? "0" : blank),
      "aria-describedby": `${this.#id}-error`,
      oninput: () => this.#setNumber(this.input.value),
      onfocus: () => this.input.select(),
      onkeydown: (event) => {
        const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (!steps) return;
        event.preventDefault();
        this.#nudge(steps);
      },
    });
  }

  /** The number and the modifiers in the address. @returns {[string, string[]]} */
  #read() {
    const { name, place = 0, role } = this.options;
    return role ? splitSide(all(name)[place] ?? "") : [get(name), []];
  }

  /** The change to the address that gives the field these values.
   *  @param {string} number @param {string[]} modifiers */
  #parameter(number, modifiers) {
    const { name, place = 0, role } = this.options;
    const values = all(name);
    values[place] = joinSide(number, modifiers);
    return { [name]: role || number !== "" ? values : null };
  }

  #setNumber(/** @type {string} */ number) {
    change(this.#parameter(number, this.#read()[1]), { source: this.#id });
  }

  #nudge(/** @type {number} */ steps) {
    const { usual = "", least = 0, step = 1 } = this.options;
    const now = Number((this.#read()[0] || usual).replace(/[\s,]/g, "")) || 0;
    this.#setNumber(String(Math.max(least, Math.round(now) + steps * step)));
  }

  refresh() {
    const { input, options } = this;
    const [number, modifiers] = this.#read();
    if (input.value !== number) input.value = number;
    input.style.fontSize = number.length > 4 ? `${Math.max(0.75, 6 / number.length)}rem` : "";
    if (!options.role) return;
    const chosen = edition();
    const choose = (/** @type {string[]} */ now) =>
      change({ ...this.#parameter(number, now), edition: chosen.key || null });
    fill(this.#foreignNote, foreignModifiersNote(chosen, options.role, modifiers));
    refill(this.chips, modifierChips(chosen, options.role, modifiers, choose));
  }
}

export function field(/** @type {FieldOptions} */ options) {
  const made = new NumberField(options);
  refreshers.set(made.node, () => made.refresh());
  return made.node;
}

/** A tick box for the parameter `name`. @param {string} name @param {string} label */
export function tickBox(name, label) {
  const box = h("input", {
    type: "checkbox",
    onchange: () => change({ [name]: box.checked ? "1" : null }),
  });
  refreshers.set(box, () => {
    box.checked = isOn(name);
  });
  return h("label", { class: "row tick", "data-field": name, "data-label": label }, box, label);
}

export const fightingBox = () => tickBox("fighting", "Count only the armies that attack");
export const leaveField = () =>
  field({
    name: "leave",
    label: "Armies to leave",
    hint: "on each territory",
    usual: "1",
    least: 1,
  });

/** The options of a battle, and any `more`, folded away unless the address has one.
 *  @param {...HTMLElement} more */
export function moreOptions(...more) {
  const options = [
    fightingBox(),
    leaveField(),
    field({ name: "stop_at", label: "Stop at", hint: "this many on the board" }),
    ...more,
  ];
  const open = options.some(({ dataset }) => all(dataset.field ?? "").length);
  return h(
    "details",
    { class: "card more", open },
    h("summary", {}, "More options"),
    h("div", { class: "stack" }, options),
  );
}

export const showFields = (/** @type {Element} */ panel) =>
  panel.querySelectorAll(".field, [type=checkbox]").forEach((node) => refreshers.get(node)?.());

/** A button that leads to another field, which offers a way out of a complaint.
 *  @param {HTMLElement?} node */
const wayOut = (node) =>
  node &&
  h(
    "button",
    {
      onclick: () => {
        node.closest("details")?.setAttribute("open", "");
        node.querySelector("input")?.focus();
      },
    },
    `See “${node.dataset.label}”`,
  );

/** Puts a complaint beside the field at fault. Returns that field's label, or null if there is none.
 *  @param {Element} panel @param {object} answer */
export function markFault(panel, answer = {}) {
  const { detail = "", field: fault, see_also = [] } = /** @type {Partial<Complaint>} */ (answer);
  const ways = see_also.map((name) => wayOut(panel.querySelector(`[data-field="${name}"]`)));
  let marked = null;
  for (const node of [$("rules"), ...panel.querySelectorAll(".field")]) {
    const atFault = Boolean(detail) && node.getAttribute("data-field") === fault;
    refillFor(
      node.getElementsByClassName("error")[0],
      atFault && detail,
      atFault && [detail, ways],
    );
    set(node.querySelectorAll("input, select")[0], { "aria-invalid": atFault });
    if (atFault) node.closest("details")?.setAttribute("open", "");
    // The message stands under its field, where a phone's fixed bars could hide it.
    if (atFault && node.contains(document.activeElement)) node.scrollIntoView({ block: "nearest" });
    if (atFault) marked = node.getAttribute("data-label") ?? "Edition";
  }
  return marked;
}
