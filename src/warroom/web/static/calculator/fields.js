// Number fields with steppers, modifier chips, and a place for a complaint.
import { h, refill, set } from "../dom.js";
import { all, change, isOn, joinSide, splitSide } from "./address.js";
import { edition } from "./edition.js";

let made = 0;
/** For each field, the function that reads the address again. @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();

/** A field for the parameter `name`, or for its entry at `place`. With a `role` it has chips.
 *  @param {{ name: string, place?: number, label: string, hint?: Child, role?: Role,
 *    least?: number, usual?: string, step?: number, tools?: Child }} options */
export function field({ name, place = 0, label, hint, role, least = 0, usual = "", step = 1, tools }) {
  const id = `field-${made++}`;
  const read = () => splitSide(all(name)[place] ?? "");
  /** @param {string} number @param {string[]} modifiers @param {string} [source] */
  const write = (number, modifiers, source) => {
    const values = all(name);
    values[place] = joinSide(number, modifiers);
    change({ [name]: role || number !== "" ? values : null, ...(role && { ended: null }) }, source);
  };
  const type = (/** @type {string} */ number) => write(number, read()[1], id);
  /** @param {string} sign @param {string} word @param {number} by */
  const stepper = (sign, word, by) => h("button", {
    "aria-label": `${word}: ${label}`,
    onclick: () => nudge(by),
  }, sign);
  const nudge = (/** @type {number} */ by) => {
    const now = Number((read()[0] || usual).replace(/[\s,]/g, "")) || 0;
    type(String(Math.max(least, Math.round(now) + by * step)));
  };
  const input = h("input", {
    id, name, inputmode: "numeric", autocomplete: "off", placeholder: usual || (role ? "0" : "off"),
    "aria-describedby": `${id}-error`,
    oninput: () => type(input.value),
    onfocus: () => input.select(),
    onkeydown: (event) => {
      const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      nudge(by);
    },
  });
  const chips = h("div", { class: "chips", role: "group", "aria-label": `Modifiers: ${label}` });
  const node = h("div", { class: `field ${role ?? ""}`, "data-field": name === "vs" ? `vs.${place}` : name },
    h("div", {}, h("label", { for: id }, label, hint ? h("small", {}, hint) : null), tools),
    h("div", { class: "stepper" }, stepper("−", "Fewer", -1), input, stepper("+", "More", 1)),
    role ? chips : null,
    h("p", { class: "error", id: `${id}-error`, role: "alert" }));

  refreshers.set(node, () => {
    const [number, modifiers] = read();
    if (input.value !== number) input.value = number;
    input.style.fontSize = number.length > 5 ? "0.95rem" : "";
    if (!role) return;
    const offered = edition()[role];
    refill(chips, [...new Set([...Object.keys(offered), ...modifiers])].map((chip) => {
      const on = modifiers.includes(chip);
      const toggled = on ? modifiers.filter((other) => other !== chip) : [...modifiers, chip];
      const title = Object.hasOwn(offered, chip) ? offered[chip] : null;
      return h("button", { "aria-pressed": on, "data-key": chip, title, onclick: () => write(number, toggled) }, chip);
    }));
  });
  return node;
}

/** A tick box for the parameter `name`. @param {string} name @param {string} label */
export function tickBox(name, label) {
  const box = h("input", { type: "checkbox", onchange: () => change({ [name]: box.checked ? "1" : null }) });
  refreshers.set(box, () => { box.checked = isOn(name); });
  return h("label", { class: "row" }, box, label);
}

export const showFields = (/** @type {Element} */ panel) => panel.querySelectorAll(".field, [type=checkbox]").forEach((node) => refreshers.get(node)?.());

/** Puts a complaint beside the field at fault. Returns whether a field took it. @param {Element} panel @param {object} answer */
export function markFault(panel, answer = {}) {
  const { detail = "", field: fault } = /** @type {Partial<Complaint>} */ (answer);
  let placed = false;
  for (const node of panel.querySelectorAll(".field")) {
    const atFault = Boolean(detail) && node.getAttribute("data-field") === fault;
    const message = node.getElementsByClassName("error")[0];
    const text = atFault ? detail : "";
    if (message.textContent !== text) message.textContent = text;
    set(node.getElementsByTagName("input")[0], { "aria-invalid": atFault });
    if (atFault) node.closest("details")?.setAttribute("open", "");
    placed ||= atFault;
  }
  return placed;
}
