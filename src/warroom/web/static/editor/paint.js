// Tapping in a position: the owner in hand, and the armies and modifiers of one territory.

import { fill, h, refill } from "../dom.js";
import { post } from "../play/api.js";
import { swatch } from "../board/board.js";
import { LEFT_OUT, NEUTRAL } from "./draft.js";

const LOOK = "look";
const TYPING_PAUSE = 1500;
const HINTS = {
  [LOOK]: "Tap to select. The owner stays.",
  [LEFT_OUT]: "Tap to clear. It then takes no part.",
};

/** Buttons stay while their `content` does: one replaced under a finger would lose the tap. */
function buttonsIn(node, content, make, pressed) {
  const key = JSON.stringify(content);
  if (node.content !== key) refill(node, make());
  node.content = key;
  for (const button of node.querySelectorAll("[aria-pressed]")) button.setAttribute("aria-pressed", pressed(button.dataset.key));
}

export function painter({ draft, choices, say, attempt, redraw, reveal }) {
  let brush = 0, selected = null, typed = null, listed = null;
  const palette = h("div", { class: "editor-palette", role: "group", "aria-label": "Owner to paint with" });
  const hint = h("p", { class: "soft" });
  const which = h("select", { "aria-label": "Territory", onchange: () => select(which.value === "" ? null : Number(which.value), true) });
  const count = h("input", {
    class: "editor-count", inputmode: "numeric", autocomplete: "off", "aria-label": "Armies",
    onfocus: () => count.select(), oninput: typeCount, onblur: () => { count.removeAttribute("aria-invalid"); draw(); },
  });
  const key = (text, label, action) => h("button", { "aria-label": label, onclick: action }, text);
  const keys = h("fieldset", { class: "editor-keys", "aria-label": "Armies on the territory" },
    key("−", "One army fewer", () => add(-1)), count, key("+", "One army more", () => add(1)),
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => key(String(n), `Set to ${n}`, () => setArmies(n))),
    key("+10", "+10 armies", () => add(10)));
  const written = h("input", {
    "aria-label": "Modifiers", placeholder: "Or type, as in dice=3", autocapitalize: "none", autocomplete: "off",
    onchange: () => setModifiers(written.value),
  });
  const chips = h("div", { class: "editor-chips" });
  const modifiersTitle = h("summary");
  const modifiers = h("details", {}, modifiersTitle, h("div", { class: "stack" }, chips, written));
  const rest = h("button", { onclick: () => draft.put(draft.heldBy(LEFT_OUT), brush, 1) });

  const nameOf = (owner) => ({ [NEUTRAL]: "Neutral", [LEFT_OUT]: "Left out", [LOOK]: "Select" })[owner] ?? draft.nameOf(owner);
  const brushes = () => [...draft.position.players.keys(), NEUTRAL, LEFT_OUT, LOOK];
  const paints = () => brush !== LOOK && brush !== LEFT_OUT;

  function select(t, far = false) {
    selected = t;
    typed = null;
    if (far && t !== null) reveal(t);
    redraw();
  }

  function setArmies(armies, run = null) {
    if (selected === null) return say("Tap a territory first.");
    if (armies > choices.most_armies) return say(`That is past the limit of ${choices.most_armies.toLocaleString("en")} armies.`);
    const held = draft.ownerOf(selected) !== LEFT_OUT;
    if (!held && !paints()) return say("Nobody holds that territory. Pick its owner first.");
    draft.put([selected], held ? draft.ownerOf(selected) : brush, armies, run);
    return true;
  }

  // The last army stays, so that one tap too many does not lose the owner.
  const add = (more) => setArmies(Math.max((draft.position.armies[selected] ?? 0) + more, 1));

  function typeCount() {
    const text = count.value.normalize("NFKC").trim();
    const armies = /^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : 0;
    const taken = armies ? setArmies(armies, `count ${selected}`) : !text || say("Type the armies as a whole number, 1 or more.");
    count.setAttribute("aria-invalid", taken !== true);
  }

  function typeDigit(digit) {
    const goesOn = typed && performance.now() - typed.when < TYPING_PAUSE;
    typed = { digits: (goesOn ? typed.digits : "") + digit, run: goesOn ? typed.run : {}, when: performance.now() };
    if (Number(typed.digits)) setArmies(Number(typed.digits), typed.run);
  }

  function setModifiers(text) {
    const t = selected;
    return attempt(async () => {
      const { modifiers: own } = await post("editor/modifiers", { rules: draft.position.rules, modifiers: text.trim() || "none" });
      const { [t]: _, ...others } = draft.position.modifiers;
      draft.change({ modifiers: own === null || own === (draft.setting.grounds[t] ?? "none") ? others : { ...others, [t]: own } });
    });
  }

  function toggle(name) {
    const own = draft.modifiersOf(selected);
    return setModifiers((own.includes(name) ? own.filter((other) => other !== name) : [...own, name]).join(","));
  }

  function take(owner) {
    brush = owner;
    redraw();
  }

  function addPlayer() {
    brush = draft.position.players.length;
    draft.addPlayer();
  }

  function drawPalette() {
    const room = Math.min(choices.most_players, draft.position.armies.length) > draft.position.players.length;
    const looks = draft.looks();
    const pot = (owner) => h("button", { "data-key": owner, "aria-pressed": false, onclick: () => take(owner) },
      owner === NEUTRAL ? swatch(null) : typeof owner === "number" && swatch(looks[owner]), h("span", {}, nameOf(owner)));
    const pots = brushes().map(pot);
    const more = room && h("button", { class: "editor-add", "data-key": "add", "aria-label": "Add a player", onclick: addPlayer }, "+ Player");
    buttonsIn(palette, [draft.position.players, room], () => pots.toSpliced(-3, 0, more), (key) => key === String(brush));
  }

  function draw() {
    const { map } = draft.setting;
    if (listed !== map) {
      if (listed) selected = null;
      listed = map;
      fill(which, h("option", { value: "" }, "Territory…"), map.continents.map(({ name, territories }) =>
        h("optgroup", { label: name }, territories.map((t) => h("option", { value: t }, map.territories[t].name)))));
    }
    if (!brushes().includes(brush)) brush = 0;
    drawPalette();
    hint.textContent = HINTS[brush] ?? "Tap to paint. Tap again to add armies.";
    which.value = selected ?? "";
    keys.disabled = selected === null;
    if (document.activeElement !== count || selected === null || count.dataset.of !== String(selected)) count.value = draft.position.armies[selected] || "";
    count.dataset.of = selected;
    const own = selected === null ? [] : draft.modifiersOf(selected);
    modifiers.hidden = selected === null || draft.ownerOf(selected) === LEFT_OUT;
    modifiersTitle.textContent = own.length ? `Modifiers: ${own.join(", ")}` : "Modifiers";
    written.value = own.join(", ");
    const chip = ({ name, effect }) => h("button", { "data-key": name, title: effect, "aria-pressed": false, onclick: () => toggle(name) }, name);
    buttonsIn(chips, draft.setting.modifiers, () => draft.setting.modifiers.map(chip), (name) => own.includes(name));
    const empty = draft.heldBy(LEFT_OUT).length;
    rest.hidden = !paints() || !empty || empty === map.territories.length;
    rest.textContent = `Give the ${empty === 1 ? "last one" : `other ${empty.toLocaleString("en")}`} to ${nameOf(brush)}`;
  }

  return {
    node: h("div", { class: "card stack editor-paint" }, palette, hint, h("div", { class: "editor-territory" }, which, keys), modifiers, rest),
    draw,
    select,
    overlay: () => ({ selected }),

    pick(t) {
      const again = t === selected && draft.ownerOf(t) !== LEFT_OUT;
      if (document.activeElement === count) count.blur();
      select(t);
      if (brush !== LOOK && draft.ownerOf(t) !== brush) draft.put([t], brush, draft.position.armies[t] || 1);
      else if (again) add(1);
    },

    /** Returns whether the key meant anything. */
    press(pressed) {
      const all = brushes();
      const turn = { o: 1, O: all.length - 1 }[pressed];
      if (/^\d$/.test(pressed)) typeDigit(pressed);
      else if ("+=-".includes(pressed)) add(pressed === "-" ? -1 : 1);
      else if (turn) take(all[(all.indexOf(brush) + turn) % all.length]);
      else if (["Delete", "Backspace"].includes(pressed) && selected !== null) draft.put([selected], LEFT_OUT, 0);
      else if (pressed === "Escape") select(null);
      else return false;
      if (!/^\d$/.test(pressed)) typed = null;
      return true;
    },
  };
}
