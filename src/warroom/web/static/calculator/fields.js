// Number fields with steppers, modifier chips, and a place for a complaint.
import { h, refill } from "../dom.js";
import { all, change, joinSide, splitSide } from "./address.js";
import { edition } from "./edition.js";

let made = 0;

/**
 * A field for the parameter `name`, or for its entry at `place`. With a `role` it has chips.
 * The element's `show()` reads the address again.
 */
export function field({ name, place = 0, label, hint, role, least = 0, usual = "", step = 1, tools }) {
  const id = `field-${made++}`;
  const read = () => splitSide(all(name)[place] ?? "");
  const write = (number, modifiers, source) => {
    const values = all(name);
    values[place] = joinSide(number, modifiers);
    change({ [name]: role || number !== "" ? values : null, ...(role && { ended: null }) }, source);
  };
  const type = (number) => write(number, read()[1], id);
  const stepper = (sign, word, by) => h("button", {
    "aria-label": `${word}: ${label}`,
    onclick: () => nudge(by),
  }, sign);
  const nudge = (by) => {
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
      if (by) nudge(by), event.preventDefault();
    },
  });
  const chips = h("div", { class: "chips", role: "group", "aria-label": `Modifiers: ${label}` });
  const node = h("div", { class: `field ${role ?? ""}`, "data-field": name === "vs" ? `vs.${place}` : name },
    h("div", {}, h("label", { for: id }, label, hint ? h("small", {}, hint) : null), tools),
    h("div", { class: "stepper" }, stepper("−", "Fewer", -1), input, stepper("+", "More", 1)),
    role ? chips : null,
    h("p", { class: "error", id: `${id}-error`, role: "alert" }));

  node.show = () => {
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
  };
  return node;
}

export const showFields = (panel) => panel.querySelectorAll(".field").forEach((node) => node.show());

/** Complaints are the command's own, and name its flags. */
const withoutFlags = (text) => text
  .replace(/ \(--[a-z-]+\)/, "")
  .replace("add --fighting", "see More options")
  .replace(/--([a-z]+)-?([a-z]*)/g, (_, first, second) => `“${`${first} ${second}`.trim()}”`);

/** Put an answer's complaint beside the field at fault. Returns whether one took it. */
export function blame(panel, { detail, field: fault }) {
  let placed = false;
  for (const node of panel.querySelectorAll(".field")) {
    const guilty = Boolean(detail) && node.dataset.field === fault;
    const message = node.querySelector(".error");
    const text = guilty ? withoutFlags(detail) : "";
    if (message.textContent !== text) message.textContent = text;
    node.querySelector("input").setAttribute("aria-invalid", guilty);
    if (guilty) node.closest("details")?.setAttribute("open", "");
    placed ||= guilty;
  }
  return placed;
}
