// The panel beside the sheet: playing and saving, the checks, and the cards.

import { clamp } from "../board/geometry.js";
import { fill, h, refillFor, whole } from "../dom.js";
import { lossNotice } from "../lasting.js";
import { post } from "../play/api.js";
import { download, fileButton } from "../play/files.js";
import { openGame } from "../play/screens.js";
import { lastLevel } from "../setup/seats.js";
import { laidOn, PICTURES, readPicture } from "./backdrop.js";
import { balancePanel } from "./balance.js";
import { continentsCard, landCard, textField } from "./fields.js";

const MOST_OPPONENTS = 3;
/** A small map gets fewer opponents, so that each player starts with about this many territories. */
const LANDS_EACH = 4;
const UNKEPT =
  "This browser’s storage is full or switched off, so the map is only in this tab. Save it to a file.";
const FORKED =
  "Another tab changed this map too. Nothing is lost: what you see here is now a separate map, under All maps.";

/** @param {number} count @param {string} one @param {string} many */
export const counted = (count, one, many) => `${whole(count)} ${count === 1 ? one : many}`;

export class Panel {
  #verdict = h("p", { class: "verdict" });
  #problems = h("ul", { class: "problems" });
  #warning = h("p", { class: "error", role: "alert" });
  #play = h("button", { class: "strong", onclick: () => this.#playOnce() }, "Play");
  #loss = lossNotice("your maps", "Save those that you want to keep.");
  #lastScreen = /** @type {WorkshopScreen?} */ (null);

  /** @param {Bench} bench @param {SetupOptions} options */
  constructor(bench, options) {
    const { work } = bench;
    this.bench = bench;
    this.options = options;
    this.name = textField(bench, "Name of the map", (name) => ({ kind: "name", name }));
    this.land = landCard(bench);
    this.continents = continentsCard(bench);
    this.balance = balancePanel(
      () => work.screen.played,
      (bonuses) => bench.edit(() => this.#bonusesChange(bonuses)),
    );
    this.untrace = h("button", { onclick: () => work.trace(null) }, "Remove the picture");
    const trace = async (/** @type {File} */ file) =>
      work.trace(laidOn(await readPicture(file), work.sheet.bounds));
    const save = h("button", { onclick: () => this.#save().catch(bench.complain) }, "Save");
    this.node = h(
      "div",
      { class: "side" },
      h(
        "section",
        { class: "card stack" },
        h("div", { class: "row" }, this.name.node, save, this.#play),
        [this.#warning, this.#verdict, this.#problems],
        work.notes.map((note) => h("p", { class: "soft" }, note)),
      ),
      this.land.node,
      this.continents.node,
      h("section", { class: "card stack" }, h("h3", {}, "Is it fair?"), this.balance),
      h(
        "div",
        { class: "row wrap" },
        h("button", { onclick: () => bench.edit({ kind: "sea" }) }, "More water"),
        fileButton("Trace a picture…", PICTURES, trace, bench.complain),
        this.untrace,
      ),
      this.#loss.node,
    );
    work.addEventListener("forked", () => this.#warn(FORKED));
    work.addEventListener("kept", () => this.#tellWhetherKept());
  }

  /** A second tap must not start a second game. */
  async #playOnce() {
    this.#play.disabled = true;
    await this.#start().catch(this.bench.complain);
    this.#play.disabled = false;
  }

  #tellWhetherKept() {
    const { isUnkept } = this.bench.work;
    if (!isUnkept) this.#loss.show();
    if (isUnkept === (this.#warning.textContent === UNKEPT)) return;
    this.#warn(isUnkept ? UNKEPT : "");
  }

  #warn(/** @type {string} */ text) {
    fill(this.#warning, text).scrollIntoView({ block: "nearest" });
  }

  /** @param {Record<string, number>} byName */
  #bonusesChange(byName) {
    const named = this.bench.work.screen.continents.filter(({ name }) =>
      Object.hasOwn(byName, name),
    );
    const bonuses = Object.fromEntries(named.map(({ id, name }) => [id, byName[name]]));
    return { kind: "bonuses", bonuses };
  }

  /** A map that cannot be played yet is saved as it stands, for the workshop alone to open. */
  async #save() {
    const { work } = this.bench;
    const text = await work.text();
    const { sheet } = work;
    const name = `${sheet.name}${text ? "" : " (unfinished)"}.json`;
    download(name, text ?? JSON.stringify(sheet), "application/json");
    work.downloaded = sheet;
    const until = text ? "" : " Only the workshop opens it, until the map can be played.";
    this.bench.showStatus(`Saved ${name}.${until}`);
  }

  async #start() {
    const { bench, options } = this;
    const text = await bench.work.text();
    if (!text) {
      const [fault] = bench.work.screen.problems;
      bench.pointOut(fault.lands);
      throw new Error(fault.text);
    }
    if (bench.work.isUnkept && bench.work.isAtRisk) await this.#save();
    const { name, lands } = bench.work.sheet;
    const [{ bot }] = [lastLevel.value, options.usual_level].flatMap((wanted) =>
      options.levels.filter((level) => level.name === wanted),
    );
    const opponents = clamp(Math.floor(lands.length / LANDS_EACH) - 1, 1, MOST_OPPONENTS);
    const seats = [{ name: "You" }, ...Array(opponents).fill({ bot })];
    const { id } = await post("games", { seats, map: { name, text } });
    openGame(id);
  }

  /** @param {SheetProblem} problem */
  #problemRow({ text, lands, stops_play }) {
    const show = () => this.bench.pointOut(lands);
    const button = lands.length > 0 && h("button", { "data-key": text, onclick: show }, "Show");
    return h(
      "li",
      { class: `row apart ${stops_play ? "fault" : ""}` },
      h("span", {}, text),
      button,
    );
  }

  #drawChecks(/** @type {WorkshopScreen} */ { sheet, continents, problems, played }) {
    const isSound = played !== null;
    const lands = counted(sheet.lands.length, "territory", "territories");
    const sizes = `${lands}, ${counted(continents.length, "continent", "continents")}.`;
    fill(this.#verdict, h("b", {}, isSound ? "Ready to play. " : "Not playable yet. "), sizes);
    this.#verdict.classList.toggle("sound", isSound);
    const connect = () => this.bench.edit({ kind: "connect" });
    refillFor(this.#problems, problems, [
      problems.some(({ can_connect }) => can_connect) &&
        h(
          "li",
          { class: "stack" },
          h("button", { onclick: connect }, "Add the shortest sea routes"),
        ),
      problems.map((problem) => this.#problemRow(problem)),
    ]);
    this.#problems.hidden = !problems.length;
  }

  draw() {
    const { screen, backdrop } = this.bench.work;
    this.untrace.hidden = !backdrop;
    this.land.draw();
    if (screen === this.#lastScreen) return;
    this.#lastScreen = screen;
    this.name.show(screen.sheet.name);
    this.continents.draw();
    this.#drawChecks(screen);
    this.balance.dispatchEvent(new Event("mapchange"));
  }

  showLand() {
    if (this.bench.chosen !== null) this.land.node.scrollIntoView({ block: "nearest" });
  }
}
