// The position being tapped in, with its undo, kept in the browser between visits.

import { post } from "../play/api.js";

const KEY = "warroom-position";
const MOST_UNDONE = 200;
const MOST_SAVED = 20;
/** The board's colours in its own order, as the players at a table would call them. */
const COLOURS = ["Red", "Blue", "Yellow", "Green", "Purple|Violet", "Orange", "Cyan|Teal", "Pink", "Brown", "Black|White"];
const firstName = (look) => COLOURS[look].split("|")[0];
const FIRST_PLAYERS = [0, 1, 2, 3].map(firstName);
const NO_GOALS = { take: [], eliminate: null, keep: [] };

export const NEUTRAL = "neutral";
export const LEFT_OUT = "left-out";

const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

function isPosition({ map, rules, players, owners, armies, modifiers }) {
  return map && rules && modifiers && players.length <= COLOURS.length && players.every((name) => typeof name === "string")
    && armies.length === owners.length && armies.every(isCount) && Object.values(modifiers).every((text) => typeof text === "string")
    && owners.every((owner) => owner === null || (isCount(owner) && owner < players.length));
}

function stored() {
  try {
    const { position, past, ask } = JSON.parse(localStorage.getItem(KEY));
    const sound = [position, ...past].every(isPosition) && [...ask.take, ...ask.keep].every(isCount);
    return sound ? { position, past, ask } : null;
  } catch {
    return null;
  }
}

/** A position with no territories is laid out, empty, on whatever its map turns out to be. */
export const emptied = (position) => ({ ...position, owners: [], armies: [], modifiers: {} });

/** Positions are never changed in place. `ask` is the question, which undo leaves alone. */
export class Draft {
  position = emptied({ map: "classic", rules: "classic", players: FIRST_PLAYERS });
  ask = { mode: "position", player: 0, place: null, reinforcements: "", ...NO_GOALS };
  setting = null;
  past = [];
  future = [];
  onChange = () => {};
  onTrouble = () => {};
  #run = null;

  /** Returns a message if the stored position cannot be shown. It is then one undo away. */
  async restore() {
    const saved = stored();
    let trouble = "";
    if (saved) {
      try {
        await this.#lay(saved.position);
        this.past = saved.past;
        this.#settle({ ...this.ask, ...saved.ask });
        return "";
      } catch (error) {
        if (error.status === 0) throw error;
        this.past = [...saved.past, saved.position];
        trouble = `Your last position cannot be shown. ${error.message} Undo brings it back once the server has its map.`;
      }
    }
    await this.#lay(this.position);
    return trouble;
  }

  async #lay(position) {
    const { map, rules } = position;
    const sameMap = this.setting && same(map, this.position.map);
    const setting = sameMap && same(rules, this.position.rules) ? this.setting : await post("editor/setting", { map, rules });
    const { length } = setting.map.territories;
    if (position.armies.length && position.armies.length !== length) throw new Error(`The map ${setting.map.name} has changed.`);
    if (sameMap) setting.map = this.setting.map;
    else this.ask = { ...this.ask, ...NO_GOALS };
    this.setting = setting;
    this.position = position.armies.length ? position : { ...position, owners: Array(length).fill(null), armies: Array(length).fill(0) };
  }

  /** Keep the question within the position. */
  #settle(ask) {
    const seated = (seat) => isCount(seat) && seat < this.position.players.length;
    this.ask = { ...ask, player: seated(ask.player) ? ask.player : 0, eliminate: seated(ask.eliminate) ? ask.eliminate : null };
  }

  #changed() {
    this.#settle(this.ask);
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

  #remember(before) {
    this.past = [...this.past.slice(-MOST_UNDONE), before];
    this.future = [];
  }

  /** A change on the same map and rules. Changes in a row with the same `run` are one undo. */
  change(changes, run = null) {
    if (Object.entries(changes).every(([key, value]) => same(value, this.position[key]))) return;
    if (run === null || run !== this.#run) this.#remember(this.position);
    this.#run = run;
    this.position = { ...this.position, ...changes };
    this.#changed();
  }

  /** Put armies of a seat, NEUTRAL or LEFT_OUT on some territories. */
  put(territories, owner, count, run = null) {
    const owners = [...this.position.owners], armies = [...this.position.armies];
    const gone = owner === LEFT_OUT || !count;
    for (const t of territories) [owners[t], armies[t]] = gone ? [null, 0] : [owner === NEUTRAL ? null : owner, count];
    this.change({ owners, armies }, run);
  }

  ownerOf(t) {
    return this.position.armies[t] ? this.position.owners[t] ?? NEUTRAL : LEFT_OUT;
  }

  nameOf(seat) {
    return this.position.players[seat].trim() || `Player ${seat + 1}`;
  }

  /** Each player's colour on the board: the one in their name, as in "Ann (green)", or a free one. */
  looks() {
    const { players } = this.position;
    const looks = players.map(() => null);
    const offer = (choose) => players.forEach((name, seat) => {
      const look = choose(name, seat);
      if (looks[seat] === null && look >= 0 && !looks.includes(look)) looks[seat] = look;
    });
    offer((name) => COLOURS.findIndex((words) => new RegExp(`\\b(${words})\\b`, "i").test(name)));
    offer((_, seat) => seat);
    offer(() => COLOURS.findIndex((_, look) => !looks.includes(look)));
    return looks;
  }

  addPlayer() {
    const looks = this.looks();
    this.change({ players: [...this.position.players, firstName(COLOURS.findIndex((_, look) => !looks.includes(look)))] });
  }

  modifiersOf(t) {
    const text = this.position.modifiers[t] ?? this.setting.grounds[t] ?? "none";
    return text === "none" ? [] : text.split(",");
  }

  heldBy(owner) {
    return [...this.position.armies.keys()].filter((t) => this.ownerOf(t) === owner);
  }

  asking(changes) {
    this.ask = { ...this.ask, ...changes };
    this.#changed();
  }

  /** Take a whole position, perhaps on another map. From a game it has a `player` and a `place`. */
  async replace({ player, place, ...position }, { keepGoals = false } = {}) {
    const before = this.position;
    await this.#lay({ ...position, players: position.players.length ? position.players : FIRST_PLAYERS });
    if (!same(before, this.position) && (before.armies.some(Boolean) || this.past.length)) this.#remember(before);
    this.#run = null;
    if (!keepGoals) {
      const known = this.position.players.indexOf(before.players[this.ask.player]);
      this.ask = { ...this.ask, ...NO_GOALS, player: player ?? Math.max(known, 0), place: place == null ? null : String(place) };
    }
    this.#changed();
  }

  async #travel(from, to) {
    const before = this.position, next = from.at(-1);
    if (!next) return;
    await this.#lay(next);
    if (from.at(-1) !== next) return; // a second click got here first
    from.pop();
    to.push(before);
    this.#run = null;
    this.#changed();
  }

  undo() { return this.#travel(this.past, this.future); }

  redo() { return this.#travel(this.future, this.past); }
}
