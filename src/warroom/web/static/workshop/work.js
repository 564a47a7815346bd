// One map in the making: its changes in order, undoing them, and keeping it in the browser.

import { post } from "../play/api.js";
import { keepMap, keptMap, newId } from "./shelf.js";

const MOST_STEPS = 200;
const MOST_KEPT_STEPS = 30;

/** Lets a sheet share its unchanged lands with the one before, so that a step costs little room.
 *  @param {Sheet} sheet @param {Sheet} before */
function shareLands(sheet, before) {
  const old = new Map(before.lands.map((land) => [land.id, land]));
  sheet.lands = sheet.lands.map((land) => {
    const same = old.get(land.id);
    return same && JSON.stringify(same) === JSON.stringify(land) ? same : land;
  });
}

/** It sends `change` when the map changes, `kept` after each try to store it, and `forked` when
 *  another tab's change has made this a separate map. */
export class Work extends EventTarget {
  id = newId();
  past = /** @type {Sheet[]} */ ([]);
  future = /** @type {Sheet[]} */ ([]);
  backdrop = /** @type {Backdrop?} */ (null);
  /** What was assumed in reading the map's files. @type {string[]} */
  notes = [];
  revision = 0;
  /** Whether the browser refused to store the latest change. */
  isUnkept = false;
  /** The sheet that was last saved to a file. @type {Sheet?} */
  downloaded = null;
  #keptBackdrop = /** @type {Backdrop?} */ (null);
  #latest = /** @type {Promise<unknown>} */ (Promise.resolve());
  #waiting = 0;

  /** @param {WorkshopScreen} screen */
  constructor(screen) {
    super();
    this.screen = screen;
  }

  /** The map that is kept under this id, if any. @param {string} id */
  static async kept(id) {
    const [map, backdrop] = await keptMap(id);
    if (!map) return null;
    const work = new Work(await post("workshop/show", { sheet: map.sheet }));
    work.id = id;
    work.#take(map, backdrop);
    return work;
  }

  /** @param {KeptMap} map @param {Backdrop} [backdrop] */
  #take({ revision, sheet, past, future }, backdrop) {
    Object.assign(this, { revision, past, future });
    this.screen.sheet = sheet;
    this.backdrop = this.#keptBackdrop = backdrop ?? null;
  }

  get sheet() {
    return this.screen.sheet;
  }

  /** Whether closing the page now would lose something. */
  get isAtRisk() {
    return this.#waiting > 0 || (this.isUnkept && this.downloaded !== this.sheet);
  }

  /** Runs a task after all that were asked for before it.
   *  @type {<Value>(task: () => Promise<Value>) => Promise<Value>} */
  inTurn = (task) => {
    const finished = this.#latest.then(task);
    this.#latest = finished.catch(() => {});
    return finished;
  };

  /** The change is shown at once, and stored before the next begins.
   *  @param {() => Promise<boolean>} change Resolves to whether it changed anything. */
  #changeAndKeep(change) {
    this.#waiting += 1;
    return this.inTurn(async () => {
      if (!(await change())) return;
      this.dispatchEvent(new Event("change"));
      await this.#keep();
    }).finally(() => {
      this.#waiting -= 1;
    });
  }

  /** `changeNow` is asked only in its turn, since an earlier change may make what it names.
   *  @param {() => Change} changeNow @param {(answer: Edited) => void} hear */
  edit(changeNow, hear) {
    return this.#changeAndKeep(async () => {
      const { sheet } = this;
      const answer = await post("workshop/edit", { sheet, change: changeNow() });
      const isChange = "sheet" in answer && JSON.stringify(answer.sheet) !== JSON.stringify(sheet);
      if (isChange) {
        shareLands(answer.sheet, sheet);
        this.past = [...this.past, sheet].slice(-MOST_STEPS);
        this.future = [];
        this.screen = answer;
      }
      hear(answer);
      return isChange;
    });
  }

  /** @param {"past" | "future"} from @param {"past" | "future"} to */
  #step(from, to) {
    return this.#changeAndKeep(async () => {
      const sheet = this[from].at(-1);
      if (!sheet) return false;
      const screen = await post("workshop/show", { sheet });
      this[from].pop();
      this[to].push(this.sheet);
      this.screen = { ...screen, sheet };
      return true;
    });
  }

  undo = () => this.#step("past", "future");
  redo = () => this.#step("future", "past");
  keep = () => this.#changeAndKeep(async () => true);

  /** @param {Backdrop?} backdrop */
  trace(backdrop) {
    this.backdrop = backdrop;
    return this.keep();
  }

  async #keep() {
    const { sheet, backdrop } = this;
    const revision = this.revision + 1;
    const keepWith = (/** @type {number} */ steps) => {
      const [past, future] = [this.past, this.future].map((all) =>
        steps ? all.slice(-steps) : [],
      );
      const isNew = backdrop !== this.#keptBackdrop;
      return keepMap(this.id, { revision, sheet, past, future }, backdrop, isNew);
    };
    // Where room is short, the map matters more than the steps to undo.
    const id = await keepWith(MOST_KEPT_STEPS)
      .catch(() => keepWith(0))
      .catch(() => null);
    this.isUnkept = id === null;
    if (id !== null) {
      if (id !== this.id) this.dispatchEvent(new Event("forked"));
      [this.id, this.revision, this.#keptBackdrop] = [id, revision, backdrop];
    }
    this.dispatchEvent(new Event("kept"));
  }

  /** Takes what another tab has done to this map, unless that would lose something here. */
  catchUp() {
    return this.inTurn(async () => {
      const [map, backdrop] = await keptMap(this.id).catch(() => []);
      if (!map || this.isUnkept || map.revision <= this.revision) return;
      this.screen = await post("workshop/show", { sheet: map.sheet });
      this.#take(map, backdrop);
      this.dispatchEvent(new Event("change"));
    });
  }

  /** The text of the map's file, or null while the map cannot be played. */
  text() {
    return this.inTurn(async () => {
      if (!this.screen.played) return null;
      return (await post("workshop/finish", { sheet: this.sheet })).text;
    });
  }
}
