// The set-up form's fields for the map: one that the server has, or a file of the player's.

import { fill, h } from "../dom.js";
import { base64, fileButton, MAP_FILES, mapUpload, within } from "../play/files.js";

export class MapFields {
  /** The loaded files as a request takes them, by their value in the menu.
   *  @type {Map<string, object>} */
  #uploads = new Map();
  #menu = h("select", { id: "map", name: "map", oninput: () => this.#offerCards() });
  #cardsNote = h("span", { class: "soft" });
  #cardsRow = h("div", { class: "row wrap", hidden: true });

  /** @param {SetupOptions} options @param {(error: Error) => void} complain */
  constructor({ maps, most_bytes }, complain) {
    this.mostBytes = most_bytes;
    const loadMap = fileButton("Load a map…", MAP_FILES, (file) => this.#loadMap(file), complain);
    const loadCards = fileButton(
      "Add its cards…",
      ".cards,.txt",
      (file) => this.#loadCards(file),
      complain,
    );
    fill(this.#menu, ...maps.map((name) => h("option", { value: name }, name)));
    fill(this.#cardsRow, loadCards, this.#cardsNote);
    const label = h("label", { for: "map" }, "Map");
    const choice = h(
      "div",
      { class: "choice" },
      label,
      h("div", { class: "row" }, this.#menu, loadMap),
    );
    this.node = h("div", { class: "stack" }, choice, this.#cardsRow);
  }

  value() {
    return this.#uploads.get(this.#menu.value) ?? this.#menu.value;
  }

  kept() {
    const [{ text, dataset }] = this.#menu.selectedOptions;
    return { map: this.value(), text, cards: dataset.cards };
  }

  /** @param {ReturnType<MapFields["kept"]>} kept */
  restore({ map, text, cards }) {
    if (typeof map !== "string") this.#addUpload(map, text, cards);
    else for (const option of this.#menu.options) if (option.value === map) option.selected = true;
  }

  /** Adds a loaded map to the menu, and selects it. The last two are the names of its files.
   *  @param {object} upload @param {string} text @param {string} [cards] */
  #addUpload(upload, text, cards) {
    const value = `upload:${this.#uploads.size}`;
    this.#uploads.set(value, upload);
    this.#menu.append(h("option", { value, "data-cards": cards }, text));
    this.#menu.value = value;
    this.#announceChange();
  }

  /** The form hears of it too, and clears any complaint about the map. */
  #announceChange() {
    this.#menu.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async #loadMap(/** @type {File} */ file) {
    this.#addUpload(await mapUpload(file, this.mostBytes), file.name);
  }

  async #loadCards(/** @type {File} */ file) {
    const [option] = this.#menu.selectedOptions;
    const cards = await base64(within(file, this.mostBytes));
    this.#uploads.set(option.value, { ...this.#uploads.get(option.value), cards });
    option.dataset.cards = file.name;
    this.#announceChange();
  }

  /** Only a Domination map has its cards in a second file. */
  #offerCards() {
    const [{ text, value, dataset }] = this.#menu.selectedOptions;
    this.#cardsRow.hidden = !text.toLowerCase().endsWith(".map") || !this.#uploads.has(value);
    fill(this.#cardsNote, dataset.cards ?? "a Domination map’s deck and missions");
  }
}
