// Entering a whole board. The page calls out each empty territory in turn, and one tap gives both
// its owner and its armies, so the map needs no panning and no aiming.

import { h, refillFor, whole } from "../dom.js";
import { colourSwatch, ownerClass, swatch } from "../board/owners.js";
import { COLOURS, colourName } from "./colours.js";
import { LEFT_OUT, NEUTRAL } from "./draft.js";

/** @typedef {Seat | "neutral"} Holder */
const SMALL_COUNTS = [2, 3, 4, 5, 6, 7];
const FIRST_LARGE = 8;
const LARGE_COUNTS = Array.from({ length: 32 }, (_, at) => FIRST_LARGE + at);

export class RoundPane {
  active = false;
  /** The colours that have been tapped, while the players are still being chosen. */
  #seating = /** @type {number[]?} */ (null);
  /** Where the round began, or was last sent by a tap on the map. */
  #from = 0;
  /** Held land that was tapped, to be entered again. */
  #again = /** @type {Territory?} */ (null);
  /** The owner whose large stack is waiting for its count. */
  #large = /** @type {Holder?} */ (null);
  #lastHolder = /** @type {Holder?} */ (null);
  #revealed = /** @type {Territory?} */ (null);
  #mapShown = /** @type {GameMap?} */ (null);
  #title = h("b", { role: "status" });
  #left = h("span", { class: "soft" });
  #keys = h("div", { class: "stack" });
  #rest = h("button", { onclick: () => this.#giveRest() });
  node = h(
    "div",
    { class: "card stack editor-round" },
    h(
      "div",
      { class: "row" },
      this.#title,
      this.#left,
      h("button", { class: "quiet", onclick: () => this.#stop() }, "Stop"),
    ),
    this.#keys,
    this.#rest,
  );

  constructor(/** @type {Editor} */ editor) {
    this.editor = editor;
    this.draft = editor.draft;
  }

  endIfComplete() {
    if (this.#mapShown !== this.draft.setting.map || this.#current === null) this.active = false;
  }

  begin() {
    this.active = true;
    this.#seating = this.draft.position.armies.some(Boolean) ? null : [];
    this.#from = 0;
    this.#mapShown = this.draft.setting.map;
    this.#again = this.#large = this.#lastHolder = this.#revealed = null;
    this.editor.redraw();
  }

  #stop() {
    this.active = false;
    this.editor.redraw();
  }

  get #order() {
    return this.draft.setting.map.continents.flatMap(({ territories }) => territories);
  }

  /** It is read from the board, so that Undo steps the round back too. */
  get #current() {
    const [order, empty] = [this.#order, new Set(this.draft.heldBy(LEFT_OUT))];
    const onward = [...order.slice(this.#from), ...order.slice(0, this.#from)];
    return this.#again ?? onward.find((t) => empty.has(t)) ?? null;
  }

  get #continent() {
    const { continents, territories } = this.draft.setting.map;
    return continents[territories[this.#current ?? 0].continent];
  }

  get #restOfContinent() {
    return this.draft.heldBy(LEFT_OUT).filter((t) => this.#continent.territories.includes(t));
  }

  #nameOf(/** @type {Holder} */ holder) {
    return holder === NEUTRAL ? "Neutral" : this.draft.nameOf(holder);
  }

  /** @param {Holder} holder @param {number} armies */
  #enter(holder, armies) {
    const t = this.#current;
    this.#lastHolder = holder;
    this.#again = this.#large = null;
    if (t !== null) this.draft.put([t], holder, armies);
    this.editor.redraw(); // The same entry again changes nothing on the board, but moves on.
  }

  #giveRest() {
    if (this.#lastHolder !== null) this.draft.put(this.#restOfContinent, this.#lastHolder, 1);
  }

  #askLarge(/** @type {Holder?} */ holder) {
    this.#large = holder;
    this.editor.redraw();
  }

  /** @param {Holder} holder @param {number} armies @param {Child} face */
  #countKey(holder, armies, face = armies) {
    const label = `${this.#nameOf(holder)} ${armies}`;
    const onclick = () => this.#enter(holder, armies);
    return h("button", { "aria-label": label, "data-key": `${holder} ${armies}`, onclick }, face);
  }

  #holderRow = (/** @type {Holder} */ holder) => {
    const [seat, name] = [holder === NEUTRAL ? null : holder, this.#nameOf(holder)];
    const more = { "aria-label": `${name} ${FIRST_LARGE}+`, onclick: () => this.#askLarge(holder) };
    return h(
      "div",
      { class: `editor-counts ${ownerClass(seat)}` },
      this.#countKey(holder, 1, [swatch(seat), h("span", {}, name), " 1"]),
      SMALL_COUNTS.map((armies) => this.#countKey(holder, armies)),
      h("button", more, `${FIRST_LARGE}+`),
    );
  };

  #largeKeys(/** @type {Holder} */ holder) {
    const most = this.editor.choices.most_armies;
    const field = h("input", {
      type: "number",
      min: 1,
      max: most,
      required: true,
      placeholder: "More",
      "aria-label": `Armies of ${this.#nameOf(holder)}`,
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#enter(holder, field.valueAsNumber);
    };
    return [
      h(
        "div",
        { class: `editor-counts large ${ownerClass(holder === NEUTRAL ? null : holder)}` },
        LARGE_COUNTS.map((armies) => this.#countKey(holder, armies)),
      ),
      h(
        "form",
        { class: "row", onsubmit },
        h("button", { onclick: () => this.#askLarge(null) }, "Back"),
        field,
        h("button", { type: "submit" }, "Enter"),
      ),
    ];
  }

  #seatingKeys(/** @type {number[]} */ chosen) {
    const seat = (/** @type {number[]?} */ colours) => {
      this.#seating = colours;
      this.editor.redraw();
    };
    const key = (/** @type {number} */ colour) => {
      const at = chosen.indexOf(colour);
      const onclick = () => seat(at < 0 ? [...chosen, colour] : chosen.toSpliced(at, 1));
      const name = `${at < 0 ? "" : `${at + 1}. `}${colourName(colour)}`;
      const state = { "data-key": colour, "aria-pressed": at >= 0, onclick };
      return h("button", state, colourSwatch(colour), name);
    };
    const next = () => {
      if (chosen.length) this.draft.seat(chosen);
      seat(null);
    };
    const known = this.draft.position.players.map((_, other) => this.draft.nameOf(other));
    const onward = h(
      "button",
      { class: "strong", disabled: chosen.length === 1, onclick: next },
      chosen.length ? "Next" : `Keep ${known.join(", ")}`,
    );
    return [
      h("p", { class: "soft" }, "Tap each player’s colour, in the order of play."),
      h("div", { class: "editor-palette editor-colours" }, COLOURS.map(key), onward),
    ];
  }

  #drawSeating(/** @type {number[]} */ chosen) {
    this.#title.textContent = "Who is playing?";
    this.#left.textContent = "";
    this.#rest.hidden = true;
    refillFor(this.#keys, [chosen, this.draft.position.players], this.#seatingKeys(chosen));
  }

  draw() {
    if (this.#seating) return this.#drawSeating(this.#seating);
    const { draft } = this;
    const { players } = draft.position;
    const t = this.#current ?? 0;
    /** Only a game of two has a neutral army. @type {Holder[]} */
    const holders = players.length < 3 ? [...players.keys(), NEUTRAL] : [...players.keys()];
    const seated = (/** @type {Holder?} */ holder) => holders.find((own) => own === holder) ?? null;
    [this.#large, this.#lastHolder] = [seated(this.#large), seated(this.#lastHolder)];
    const [large, last] = [this.#large, this.#lastHolder];
    this.#title.textContent = draft.setting.map.territories[t].name;
    this.#left.textContent = `${whole(draft.heldBy(LEFT_OUT).length)} to go`;
    const keys = large === null ? holders.map(this.#holderRow) : this.#largeKeys(large);
    refillFor(this.#keys, [players, draft.colours(), large], keys);
    this.#rest.hidden = last === null || large !== null || this.#again !== null;
    if (last !== null)
      this.#rest.textContent = `Rest of ${this.#continent.name}: ${this.#nameOf(last)}, 1 each`;
    if (t !== this.#revealed) this.editor.reveal(t);
    this.#revealed = t;
  }

  /** @returns {Marks} */
  overlay() {
    return { selected: this.#seating ? null : this.#current };
  }

  /** Held land is entered again, and the round then goes on where it was. */
  pick(/** @type {Territory} */ t) {
    if (this.#seating) return this.editor.say("Choose the players first.");
    this.#again = this.draft.ownerOf(t) === LEFT_OUT ? null : t;
    if (this.#again === null) this.#from = this.#order.indexOf(t);
    this.#askLarge(null);
  }

  /** Returns whether the key meant anything. @param {string} pressed */
  press(pressed) {
    if (pressed === "Escape") this.#stop();
    return pressed === "Escape";
  }
}
