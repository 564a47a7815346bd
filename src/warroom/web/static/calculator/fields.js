// Number fields with steppers, modifier chips, and a place for a complaint.
import { $, fill, h, refill, refillFor, set } from "../dom.js";
import { all, change, get, isOn, joinSide, splitSide } from "./address.js";
import { edition } from "./edition.js";

let made = 0;
/** For each field, the function that reads the address again. @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();

const complaintPlace = (/** @type {string} */ id) =>
  h("p", { class: "error", id: `${id}-error`, role: "alert" });

/** A field for the parameter `name`, or for its entry at `place`. With a `role` it has chips.
 *  It shows the complaints that name `blamedAs`.
 *  @param {{ name: string, place?: number, blamedAs?: string, label: string, hint?: Child, role?: Role,
 *    least?: number, usual?: string, blank?: string, step?: number, tools?: Child }} options */
export function field({
  name,
  place = 0,
  blamedAs = name,
  label,
  hint,
  role,
  least = 0,
  usual = "",
  blank = "off",
  step = 1,
  tools,
}) {
  const id = `field-${made++}`;
  /** @returns {[string, string[]]} */
  const read = () => (role ? splitSide(all(name)[place] ?? "") : [get(name), []]);
  /** @param {string} number @param {string[]} modifiers */
  const written = (number, modifiers) => {
    const values = all(name);
    values[place] = joinSide(number, modifiers);
    return { [name]: role || number !== "" ? values : null };
  };
  const type = (/** @type {string} */ number) => change(written(number, read()[1]), { source: id });
  /** @param {string} sign @param {string} word @param {number} by */
  const stepper = (sign, word, by) =>
    h(
      "button",
      {
        "aria-label": `${word}: ${label}`,
        onclick: () => nudge(by),
      },
      sign,
    );
  const nudge = (/** @type {number} */ by) => {
    const now = Number((read()[0] || usual).replace(/[\s,]/g, "")) || 0;
    type(String(Math.max(least, Math.round(now) + by * step)));
  };
  const input = h("input", {
    id,
    name,
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: usual || (role ? "0" : blank),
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
  const foreign = h("p", { class: "soft foreign" });
  const node = h(
    "div",
    { class: `field ${role ?? ""}`, "data-field": blamedAs, "data-label": label },
    h("label", { for: id }, label, hint ? h("small", {}, hint) : null),
    h("div", { class: "stepper" }, stepper("−", "Fewer", -1), input, stepper("+", "More", 1)),
    complaintPlace(id),
    role && [h("div", { class: "extras" }, chips, tools), foreign],
  );

  refreshers.set(node, () => {
    const [number, modifiers] = read();
    if (input.value !== number) input.value = number;
    input.style.fontSize = number.length > 4 ? `${Math.max(0.75, 6 / number.length)}rem` : "";
    if (!role) return;
    const { key, label: editionName, counted = {}, [role]: offered } = edition();
    const kind = (/** @type {string} */ chip) =>
      Object.hasOwn(counted, chip.split("=")[0]) ? chip.split("=")[0] : chip;
    const others = modifiers.filter((chip) => !Object.hasOwn(offered, kind(chip)));
    fill(
      foreign,
      key && others.length
        ? `Still counted, though not from ${editionName}: ${others.join(", ")}. Tap to remove.`
        : null,
    );
    refill(
      chips,
      [...new Set([...Object.keys(offered), ...modifiers.map(kind)])].map((chip) => {
        const on = modifiers.find((other) => kind(other) === chip);
        const rest = modifiers.filter((other) => kind(other) !== chip);
        const setTo =
          (/** @type {string[]} */ ...own) =>
          () =>
            change({ ...written(number, [...rest, ...own]), edition: key || null });
        const title = Object.hasOwn(offered, chip) ? offered[chip] : null;
        const counts = Object.hasOwn(counted, chip);
        const onclick = on ? setTo() : setTo(counts ? `${chip}=${counted[chip]}` : chip);
        const button = h(
          "button",
          { "aria-pressed": Boolean(on), "data-key": chip, title, onclick },
          on ?? chip,
        );
        if (!(on && counts)) return button;
        const count = Number(on.split("=")[1] ?? counted[chip]) || 0;
        /** @param {string} sign @param {string} word @param {number} to */
        const counter = (sign, word, to) =>
          h(
            "button",
            {
              "aria-label": `${word}: ${chip}`,
              "data-key": `${chip}${sign}`,
              onclick: to > 0 ? setTo(`${chip}=${to}`) : setTo(),
            },
            sign,
          );
        return h(
          "span",
          { class: "counted" },
          counter("−", "Lower", count - 1),
          button,
          counter("+", "Raise", count + 1),
        );
      }),
    );
  });
  return node;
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

/** The options of a battle, and any `more`, folded away unless the address has one. @param {...HTMLElement} more */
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

/** A button that leads to another field, which offers a way out of a complaint. @param {HTMLElement?} node */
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

/** Puts a complaint beside the field at fault. Returns whether a field took it. @param {Element} panel @param {object} answer */
export function markFault(panel, answer = {}) {
  const { detail = "", field: fault, see_also = [] } = /** @type {Partial<Complaint>} */ (answer);
  const ways = see_also.map((name) => wayOut(panel.querySelector(`[data-field="${name}"]`)));
  let placed = false;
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
    placed ||= atFault;
  }
  return placed;
}
