// The set-up form's fields for the map: one that the server has, one from the workshop, or the
// player's own files.

import { fill, h, messageOf } from "../dom.js";
import { ApiError, post } from "../play/api.js";
import { mapFilesButton, readMap } from "../play/map-files.js";
import { keptMap } from "../workshop/shelf.js";

/** A loaded map: what a request takes, and the `files` that it came from, if they are still at hand.
 *  @typedef {{ map: object, notes: string[], files?: File[] }} Upload */

const FROM_WORKSHOP = "workshop:";

/** A map of the workshop as it is now, in the form that a request takes. @param {string} id */
async function workshopMap(id) {
  try {
    const [kept] = await keptMap(id);
    if (!kept) throw new Error("It has been deleted.");
    const { text } = await post("workshop/finish", { sheet: kept.sheet });
    return { name: kept.sheet.name, text };
  } catch (fault) {
    throw new ApiError(`This map cannot be played. ${messageOf(fault)}`, 400, { field: "map" });
  }
}

export class MapFields {
  /** By their value in the menu. @type {Map<string, Upload>} */
  #uploads = new Map();
  #menu = h("select", { id: "map", name: "map", oninput: () => this.#showNotes() });
  #notes = h("p", { class: "soft", role: "status", hidden: true });
  #fileNames = h("span", { class: "soft" });
  #filesRow = h("div", { class: "row wrap", hidden: true });
  /** A game must wait for this, or it would start on the map that was chosen before. */
  #reading = Promise.resolve();

  /** @param {SetupOptions} options @param {KeptSummary[]} drawn The workshop's maps.
   *  @param {(error: Error) => void} complain */
  constructor({ maps, most_bytes }, drawn, complain) {
    this.mostBytes = most_bytes;
    const button = (
      /** @type {string} */ label,
      /** @type {(files: File[]) => Promise<void>} */ read,
    ) => mapFilesButton(label, (files) => this.#whileReading(read(files)), complain);
    fill(this.#menu, ...maps.map((name) => h("option", { value: name }, name)));
    const own = drawn.map(({ id, name, lands }) =>
      h("option", { value: FROM_WORKSHOP + id }, `${name} (${lands})`),
    );
    if (own.length) this.#menu.append(h("optgroup", { label: "From the workshop" }, own));
    const addFiles = button("Add its cards or picture…", (files) => this.#addFiles(files));
    fill(this.#filesRow, addFiles, this.#fileNames);
    const loadMap = button("Load a map…", (files) => this.#loadMap(files));
    const label = h("label", { for: "map" }, "Map");
    const choice = h(
      "div",
      { class: "choice" },
      label,
      h("div", { class: "row" }, this.#menu, loadMap),
    );
    this.node = h("div", { class: "stack" }, choice, this.#notes, this.#filesRow);
  }

  async value() {
    await this.#reading;
    const { value } = this.#menu;
    const isDrawn = value.startsWith(FROM_WORKSHOP);
    return isDrawn ? workshopMap(value.slice(FROM_WORKSHOP.length)) : this.kept().map;
  }

  kept() {
    const [{ text, value }] = this.#menu.selectedOptions;
    const upload = this.#uploads.get(value);
    return { map: upload?.map ?? value, text, notes: upload?.notes };
  }

  /** @param {ReturnType<MapFields["kept"]>} kept */
  restore({ map, text, notes = [] }) {
    if (typeof map !== "string") this.#addUpload({ map, notes }, text);
    else for (const option of this.#menu.options) if (option.value === map) option.selected = true;
  }

  /** Adds a loaded map to the menu, and selects it. @param {Upload} upload @param {string} text */
  #addUpload(upload, text) {
    const value = `upload:${this.#uploads.size}`;
    this.#uploads.set(value, upload);
    this.#menu.append(h("option", { value }, text));
    this.#menu.value = value;
    this.#announceChange();
  }

  /** The form hears of it too, and clears any complaint about the map. */
  #announceChange() {
    this.#menu.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async #whileReading(/** @type {Promise<void>} */ reading) {
    this.#reading = reading;
    fill(this.#notes, "Reading the map…").hidden = false;
    await reading.finally(() => {
      this.#reading = Promise.resolve();
      this.#showNotes();
    });
  }

  async #read(/** @type {File[]} */ files) {
    const { map, notes } = await readMap(files, this.mostBytes);
    return { map: { name: map.name, text: JSON.stringify(map) }, notes, files };
  }

  async #loadMap(/** @type {File[]} */ files) {
    const upload = await this.#read(files);
    this.#addUpload(upload, upload.map.name);
  }

  async #addFiles(/** @type {File[]} */ files) {
    const { value } = this.#menu;
    const isReplaced = (/** @type {File} */ old) => files.some(({ name }) => name === old.name);
    const earlier = this.#uploads.get(value)?.files?.filter((old) => !isReplaced(old)) ?? [];
    this.#uploads.set(value, await this.#read([...earlier, ...files]));
    this.#announceChange();
  }

  /** Only a `.map` file has its cards or its picture in other files. */
  #showNotes() {
    const { notes = [], files = [] } = this.#uploads.get(this.#menu.value) ?? {};
    const names = files.map(({ name }) => name);
    fill(this.#notes, notes.join(" ")).hidden = !notes.length;
    fill(this.#fileNames, names.join(", "));
    this.#filesRow.hidden = !names.some((name) => name.toLowerCase().endsWith(".map"));
  }
}
