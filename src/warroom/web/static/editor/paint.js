// Tapping in a position: the owner to paint with, and the armies and modifiers of one territory.

import { fill, h, refillFor, set, whole } from "../dom.js";
import { post } from "../play/api.js";
import { swatch } from "../board/owners.js";
import { LEFT_OUT, NEUTRAL } from "./draft.js";
import { MARK_NAMES, marker } from "./marks.js";

/** @typedef {import("./draft.js").Owner | "look"} Brush */
const LOOK = "look";
const BRUSH_NAMES = { [NEUTRAL]: "Neutral", [LEFT_OUT]: "Left out", [LOOK]: "Select" };
const TYPING_PAUSE = 1500;
/** @type {Record<string, string>} */
const HINTS = {
  [LOOK]: "Tap to select. The owner stays.",
  [LEFT_OUT]: "Tap to clear. It then takes no part.",
};

/** Marks as pressed the buttons whose `data-key` is in `keys`. @param {Element} node @param {string[]} keys */
function showPressed(node, keys) {
  for (const button of node.querySelectorAll("button[aria-pressed]")) {
    set(button, { "aria-pressed": keys.some((key) => key === button.getAttribute("data-key")) });
  }
}

export function paintPane(/** @type {Editor} */ editor) {
  const { draft, choices, say, attempt, redraw, reveal } = editor,
    marks = marker(editor);
  // While a `mark` is chosen, taps put it on the board in place of the brush's owner.
  let mark = /** @type {import("./marks.js").Mark?} */ (null);
  let brush = /** @type {Brush} */ (0),
    selected = /** @type {Territory?} */ (null),
    mapListed = /** @type {GameMap?} */ (null);
  let typed = /** @type {{ digits: string, run: object, when: number }?} */ (null);
  const palette = h("div", {
    class: "editor-palette",
    role: "group",
    "aria-label": "Owner to paint with",
  });
  const markPalette = h("div", {
    class: "editor-palette",
    role: "group",
    "aria-label": "Mark to put on the map",
  });
  const hint = h("p", { class: "soft" });
  const territoryMenu = h("select", {
    "aria-label": "Territory",
    onchange: () => select(territoryMenu.value === "" ? null : Number(territoryMenu.value), true),
  });
  const count = h("input", {
    class: "editor-count",
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": "Armies",
    onfocus: () => count.select(),
    oninput: typeCount,
    onblur: () => {
      count.removeAttribute("aria-invalid");
      draw();
    },
  });
  /** @param {string} text @param {string} label @param {() => void} action */
  const key = (text, label, action) => h("button", { "aria-label": label, onclick: action }, text);
  const keys = h(
    "fieldset",
    { class: "editor-keys", "aria-label": "Armies on the territory" },
    key("−", "One army fewer", () => add(-1)),
    count,
    key("+", "One army more", () => add(1)),
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => key(String(n), `Set to ${n}`, () => setArmies(n))),
    key("+10", "+10 armies", () => add(10)),
  );
  const armiesField = h("div", { class: "editor-territory" }, territoryMenu, keys);
  const modifiersInput = h("input", {
    "aria-label": "Modifiers",
    placeholder: "Or type, as in dice=3",
    autocapitalize: "none",
    autocomplete: "off",
    onchange: () => setModifiers(modifiersInput.value),
  });
  const chips = h("div", { class: "editor-chips" });
  const modifiersTitle = h("summary");
  const modifiers = h(
    "details",
    {},
    modifiersTitle,
    h("div", { class: "stack" }, chips, modifiersInput),
  );
  const giveRest = h("button", {
    onclick: () => brush !== LOOK && draft.put(draft.heldBy(LEFT_OUT), brush, 1),
  });

  const nameOf = (/** @type {Brush} */ owner) =>
    typeof owner === "number" ? draft.nameOf(owner) : BRUSH_NAMES[owner];
  const brushes = () =>
    /** @type {Brush[]} */ ([...draft.position.players.keys(), NEUTRAL, LEFT_OUT, LOOK]);
  const selectedArmies = () => (selected === null ? 0 : draft.position.armies[selected]);
  const paints = () => !mark && brush !== LOOK && brush !== LEFT_OUT;

  /** @param {Territory | null} t */
  function select(t, far = false) {
    selected = t;
    typed = null;
    if (far && t !== null) reveal(t);
    redraw();
  }

  /** @param {number} armies @param {unknown} run */
  function setArmies(armies, run = null) {
    if (selected === null) return say("Tap a territory first.");
    if (armies > choices.most_armies)
      return say(`That is past the limit of ${whole(choices.most_armies)} armies.`);
    const owner = draft.ownerOf(selected) === LEFT_OUT ? brush : draft.ownerOf(selected);
    if (owner === LOOK || owner === LEFT_OUT)
      return say("Nobody holds that territory. Pick its owner first.");
    draft.put([selected], owner, armies, run);
    return true;
  }

  // The count stops at 1, so that one tap too many does not clear the owner.
  const add = (/** @type {number} */ more) => setArmies(Math.max(selectedArmies() + more, 1));

  function typeCount() {
    const text = count.value.normalize("NFKC").trim();
    const armies = /^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : 0;
    const taken = armies
      ? setArmies(armies, `count ${selected}`)
      : !text || say("Type the armies as a whole number, 1 or more.");
    set(count, { "aria-invalid": taken !== true });
  }

  function typeDigit(/** @type {string} */ digit) {
    const { digits, run } =
      typed && performance.now() - typed.when < TYPING_PAUSE ? typed : { digits: "", run: {} };
    typed = { digits: digits + digit, run, when: performance.now() };
    if (Number(typed.digits)) setArmies(Number(typed.digits), typed.run);
  }

  function setModifiers(/** @type {string} */ text) {
    const t = selected;
    return (
      t !== null &&
      attempt(async () => {
        const { modifiers: own } = await post("editor/modifiers", {
          rules: draft.position.rules,
          modifiers: text,
        });
        draft.change({ modifiers: draft.ownModifiers({ ...draft.position.modifiers, [t]: own }) });
      })
    );
  }

  function toggle(/** @type {string} */ name) {
    const own = selected === null ? [] : draft.modifiersOf(selected);
    return setModifiers(
      (own.includes(name) ? own.filter((other) => other !== name) : [...own, name]).join(","),
    );
  }

  function chooseBrush(/** @type {Brush} */ owner) {
    [brush, mark] = [owner, null];
    redraw();
  }

  function addPlayer() {
    [brush, mark] = [draft.position.players.length, null];
    draft.addPlayer();
  }

  function drawPalette() {
    const room =
      Math.min(choices.most_players, draft.position.armies.length) > draft.position.players.length;
    const colours = draft.colours();
    const brushButton = (/** @type {Brush} */ owner) =>
      h(
        "button",
        { "data-key": owner, "aria-pressed": false, onclick: () => chooseBrush(owner) },
        owner === NEUTRAL ? swatch(null) : typeof owner === "number" && swatch(colours[owner]),
        h("span", {}, nameOf(owner)),
      );
    const brushButtons = brushes().map(brushButton);
    const more =
      room &&
      h(
        "button",
        {
          class: "editor-add",
          "data-key": "add",
          "aria-label": "Add a player",
          onclick: addPlayer,
        },
        "+ Player",
      );
    const markButtons = marks.offered().map((each) =>
      h(
        "button",
        {
          "data-key": each,
          "aria-pressed": false,
          onclick: () => {
            mark = each;
            select(null);
          },
        },
        MARK_NAMES[each],
      ),
    );
    refillFor(
      palette,
      [draft.position.players, room],
      [brushButtons.slice(0, -3), more, brushButtons.slice(-3)],
    );
    refillFor(markPalette, marks.offered(), markButtons);
    markPalette.hidden = !markButtons.length;
    for (const row of [palette, markPalette]) showPressed(row, [mark ?? String(brush)]);
  }

  function draw() {
    const { map } = draft.setting;
    if (mapListed !== map) {
      if (mapListed) selected = null;
      mapListed = map;
      fill(
        territoryMenu,
        h("option", { value: "" }, "Territory…"),
        map.continents.map(({ name, territories }) =>
          h(
            "optgroup",
            { label: name },
            territories.map((t) => h("option", { value: t }, map.territories[t].name)),
          ),
        ),
      );
    }
    if (!brushes().includes(brush)) brush = 0;
    if (mark && !marks.offered().includes(mark)) mark = null;
    drawPalette();
    marks.draw(mark === "capitals");
    armiesField.hidden = mark !== null;
    hint.textContent = mark
      ? marks.hint(mark)
      : (HINTS[brush] ?? "Tap to paint. Tap again to add armies.");
    territoryMenu.value = String(selected ?? "");
    keys.disabled = selected === null;
    if (
      document.activeElement !== count ||
      selected === null ||
      count.dataset.of !== String(selected)
    )
      count.value = String(selectedArmies() || "");
    count.dataset.of = String(selected);
    const own = selected === null ? [] : draft.modifiersOf(selected);
    modifiers.hidden = selected === null || draft.ownerOf(selected) === LEFT_OUT;
    modifiersTitle.textContent = own.length ? `Modifiers: ${own.join(", ")}` : "Modifiers";
    modifiersInput.value = own.join(", ");
    refillFor(
      chips,
      draft.setting.modifiers,
      draft.setting.modifiers.map(({ name, text, effect }) =>
        h(
          "button",
          { "data-key": text, title: effect, "aria-pressed": false, onclick: () => toggle(text) },
          name,
        ),
      ),
    );
    showPressed(chips, own);
    const empty = draft.heldBy(LEFT_OUT).length;
    giveRest.hidden = !paints() || !empty || empty === map.territories.length;
    giveRest.textContent = `Give the ${empty === 1 ? "last one" : `other ${whole(empty)}`} to ${nameOf(brush)}`;
  }

  return {
    node: h(
      "div",
      { class: "card stack editor-paint" },
      palette,
      markPalette,
      hint,
      marks.whose,
      armiesField,
      modifiers,
      giveRest,
    ),
    draw,
    select,
    overlay: () => ({ selected }),
    thaws: () => mark === "blizzards",

    pick(/** @type {Territory} */ t) {
      if (mark) return marks.tap(mark, t);
      const again = t === selected && draft.ownerOf(t) !== LEFT_OUT;
      if (document.activeElement === count) count.blur();
      select(t);
      if (brush !== LOOK && draft.ownerOf(t) !== brush)
        draft.put([t], brush, draft.position.armies[t] || 1);
      else if (again) add(1);
    },

    /** Returns whether the key meant anything. @param {string} pressed */
    press(pressed) {
      const all = brushes();
      const turn = { o: 1, O: all.length - 1 }[pressed];
      if (/^\d$/.test(pressed)) typeDigit(pressed);
      else if ("+=-".includes(pressed)) add(pressed === "-" ? -1 : 1);
      else if (turn) chooseBrush(all[(all.indexOf(brush) + turn) % all.length]);
      else if (["Delete", "Backspace"].includes(pressed) && selected !== null)
        draft.put([selected], LEFT_OUT, 0);
      else if (pressed === "Escape") select(null);
      else return false;
      if (!/^\d$/.test(pressed)) typed = null;
      return true;
    },
  };
}
