// The position being tapped in, with its undo, kept in the browser between visits.

import { messageOf } from "../dom.js";
import { ApiError, post } from "../play/api.js";

const KEY = "warroom-position";
const MOST_UNDONE = 200;
const MOST_SAVED = 20;
/** The board's colours in its own order, as the players at a table would call them. */
const COLOURS = ["Red", "Blue", "Yellow", "Green", "Purple|Violet", "Orange", "Cyan|Teal", "Pink", "Brown", "Black|White"];
const colourName = (/** @type {number} */ colour) => COLOURS[colour].split("|")[0];
const FIRST_PLAYERS = [0, 1, 2, 3].map(colourName);
const NO_GOALS = { take: [], eliminate: null, keep: [] };

/** @typedef {Seat | "neutral" | "left-out"} Owner */
export const NEUTRAL = "neutral";
export const LEFT_OUT = "left-out";

const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) => a === b || JSON.stringify(a) === JSON.stringify(b);
const isCount = (/** @type {unknown} */ value) => Number.isSafeInteger(value) && Number(value) >= 0;

function isPosition(/** @type {Position} */ { map, rules, players, owners, armies, modifiers }) {
  return map && rules && modifiers && players.length <= COLOURS.length && players.every((name) => typeof name === "string")
    && armies.length === owners.length && armies.every(isCount) && Object.values(modifiers).every((text) => typeof text === "string")
    && owners.every((owner) => owner === null || (isCount(owner) && owner < players.length));
}

/** @returns {{ position: Position, past: Position[], ask: Question } | null} */
function stored() {
  try {
    const { position, past, ask } = JSON.parse(localStorage.getItem(KEY) ?? "");
    const sound = [position, ...past].every(isPosition) && [...ask.take, ...ask.keep].every(isCount);
    return sound ? { position, past, ask } : null;
  } catch {
    return null;
  }
}

/** The position without its armies. `Draft` fills the empty lists when it knows the map's size.
 *  @type {(position: Pick<Position, "map" | "rules" | "players">) => Position} */
export const emptyPosition = (position) => ({ ...position, owners: [], armies: [], modifiers: {} });

/** Positions are never changed in place. `ask` is the question, which undo leaves alone. */
export class Draft {
  position = emptyPosition({ map: "classic", rules: "classic", players: FIRST_PLAYERS });
  ask = /** @type {Question} */ ({ mode: "position", player: 0, place: null, reinforcements: "", ...NO_GOALS });
  past = /** @type {Position[]} */ ([]);
  future = /** @type {Position[]} */ ([]);
  onChange = () => {};
  onTrouble = (/** @type {string} */ _message) => {};
  #setting = /** @type {EditorSetting?} */ (null);
  #run = /** @type {unknown} */ (null);

  /** The position's map and modifiers, which are known once `restore` has finished. */
  get setting() { return /** @type {EditorSetting} */ (this.#setting); }

  /** Opens the stored position. If it cannot be shown, it goes on the undo list and a message is returned. */
  async restore() {
    const saved = stored();
    let trouble = "";
    if (saved) {
      try {
        await this.#load(saved.position);
        this.past = saved.past;
        this.#setQuestion({ ...this.ask, ...saved.ask });
        return "";
      } catch (error) {
        if (error instanceof ApiError && error.status === 0) throw error;
        this.past = [...saved.past, saved.position];
        trouble = `Your last position cannot be shown. ${messageOf(error)} Undo brings it back once the server has its map.`;
      }
    }
    await this.#load(this.position);
    return trouble;
  }

  async #load(/** @type {Position} */ position) {
    const { map, rules } = position;
    const sameMap = this.#setting && same(map, this.position.map);
    const setting = sameMap && same(rules, this.position.rules) ? this.setting : await post("editor/setting", { map, rules });
    const { length } = setting.map.territories;
    if (position.armies.length && position.armies.length !== length) throw new Error(`The map ${setting.map.name} has changed.`);
    if (sameMap) setting.map = this.setting.map;
    else this.ask = { ...this.ask, ...NO_GOALS };
    this.#setting = setting;
    this.position = position.armies.length ? position : { ...position, owners: Array(length).fill(null), armies: Array(length).fill(0) };
  }

  /** Sets the question, without any seat that the position lacks. @param {Question} ask */
  #setQuestion(ask) {
    const seated = (/** @type {Seat | null} */ seat) => seat !== null && isCount(seat) && seat < this.position.players.length;
    this.ask = { ...ask, player: seated(ask.player) ? ask.player : 0, eliminate: seated(ask.eliminate) ? ask.eliminate : null };
  }

  #changed() {
    this.#setQuestion(this.ask);
    /** @param {Position[]} past */
    const save = (past) => localStorage.setItem(KEY, JSON.stringify({ position: this.position, past, ask: this.ask }));
    this.onChange();
    try {
      try {
        save(this.past.slice(-MOST_SAVED));
      } catch {
        save([]);
      }
    } catch {
      this.onTrouble("This browser will not keep the position. Save it as CSV before you leave.");
    }
  }

  #remember(/** @type {Position} */ before) {
    this.past = [...this.past.slice(-MOST_UNDONE), before];
    this.future = [];
  }

  /** Edits the position. Edits in a row with the same `run` are one undo. @param {Partial<Position>} changes @param {unknown} run */
  change(changes, run = null) {
    if (same({ ...this.position, ...changes }, this.position)) return;
    if (run === null || run !== this.#run) this.#remember(this.position);
    this.#run = run;
    this.position = { ...this.position, ...changes };
    this.#changed();
  }

  /** Puts armies on some territories. @param {Territory[]} territories @param {Owner} owner @param {number} count @param {unknown} run */
  put(territories, owner, count, run = null) {
    const owners = [...this.position.owners], armies = [...this.position.armies];
    const gone = owner === LEFT_OUT || !count;
    for (const t of territories) [owners[t], armies[t]] = gone ? [null, 0] : [owner === NEUTRAL ? null : owner, count];
    this.change({ owners, armies }, run);
  }

  /** @param {Territory} t @returns {Owner} */
  ownerOf(t) {
    return this.position.armies[t] ? this.position.owners[t] ?? NEUTRAL : LEFT_OUT;
  }

  nameOf(/** @type {Seat} */ seat) {
    return this.position.players[seat].trim() || `Player ${seat + 1}`;
  }

  /** Each player's colour on the board: the one in their name, as in "Ann (green)", or a free one. */
  colours() {
    const { players } = this.position;
    const colours = players.map(() => -1);
    const assign = (/** @type {(name: string, seat: Seat) => number} */ choose) => players.forEach((name, seat) => {
      const colour = choose(name, seat);
      if (colours[seat] < 0 && colour >= 0 && !colours.includes(colour)) colours[seat] = colour;
    });
    assign((name) => COLOURS.findIndex((words) => new RegExp(`\\b(${words})\\b`, "i").test(name)));
    assign((_, seat) => seat);
    assign(() => COLOURS.findIndex((_, colour) => !colours.includes(colour)));
    return colours;
  }

  addPlayer() {
    const colours = this.colours();
    this.change({ players: [...this.position.players, colourName(COLOURS.findIndex((_, colour) => !colours.includes(colour)))] });
  }

  modifiersOf(/** @type {Territory} */ t) {
    const text = this.position.modifiers[t] ?? this.setting.grounds[t] ?? "none";
    return text === "none" ? [] : text.split(",");
  }

  heldBy(/** @type {Owner} */ owner) {
    return [...this.position.armies.keys()].filter((t) => this.ownerOf(t) === owner);
  }

  changeQuestion(/** @type {Partial<Question>} */ changes) {
    this.ask = { ...this.ask, ...changes };
    this.#changed();
  }

  /** Takes a whole position, perhaps on another map. @param {LoadedPosition} position */
  async replace({ player, place, ...position }, { keepGoals = false } = {}) {
    const before = this.position;
    await this.#load({ ...position, players: position.players.length ? position.players : FIRST_PLAYERS });
    if (!same(before, this.position) && (before.armies.some(Boolean) || this.past.length)) this.#remember(before);
    this.#run = null;
    if (!keepGoals) {
      const known = this.position.players.indexOf(before.players[this.ask.player]);
      this.ask = { ...this.ask, ...NO_GOALS, player: player ?? Math.max(known, 0), place: place == null ? null : String(place) };
    }
    this.#changed();
  }

  async #step(/** @type {Position[]} */ from, /** @type {Position[]} */ to) {
    const before = this.position, next = from.at(-1);
    if (!next) return;
    await this.#load(next);
    if (from.at(-1) !== next) return; // A second click has already made this step.
    from.pop();
    to.push(before);
    this.#run = null;
    this.#changed();
  }

  undo() { return this.#step(this.past, this.future); }

  redo() { return this.#step(this.future, this.past); }
}
