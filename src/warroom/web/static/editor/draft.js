// The position being tapped in, with its undo, kept in the browser between visits.

import { messageOf } from "../dom.js";
import { ApiError, post } from "../play/api.js";
import { NO_GOALS } from "../play/goals.js";
import { teamsAt } from "../play/teams.js";
import { colourName, coloursInNames, freeColour } from "./colours.js";
import { isCount, keep, keptText, kindOf, latest, readKept, same, wordsOf } from "./kept.js";

/** @typedef {import("./kept.js").Step} Step */
const MOST_UNDONE = 200;
const FIRST_PLAYERS = [0, 1, 2, 3].map(colourName);
const NOTHING_ASKED = { ...NO_GOALS, keep: [], survive: false };
/** The numbers that are typed for one turn of one mover. */
const NOTHING_TYPED = { place: null, reinforcements: "" };

/** @typedef {Seat | "neutral" | "left-out"} Owner */
export const NEUTRAL = "neutral";
export const LEFT_OUT = "left-out";

/** @type {<From, To>(record: Record<number, From>, change: (value: From) => To) => Record<number, To>} */
export const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
/** The name of a map or of rules. @param {Position["rules"]} given */
export const titleOf = (given) => (typeof given === "string" ? given : given.name);

/** A board without armies. `Draft` fills the empty lists when it knows the map's size.
 *  @type {(position: Pick<Position, "map" | "rules" | "players" | "colours" | "usualRules">) => Position} */
export const emptyPosition = ({ map, rules, usualRules, players, colours }) => ({
  map,
  rules: usualRules ?? rules,
  players,
  colours,
  owners: [],
  armies: [],
  modifiers: {},
  capitals: {},
});

/** The changes that leave only the board of the game that was opened. */
export const BOARD_ALONE = { turn: undefined, origin: undefined, cards: {}, missions: {} };

/** @type {(position: Position, ask: Question) => Step} */
const replaced = (position, ask) => ({
  ...position,
  ask,
  setAside: !position.untouched && position.armies.some(Boolean),
});

/** Positions are never changed in place. `ask` is the question, which the undoing of a plain edit leaves alone. */
export class Draft {
  position = emptyPosition({ map: "classic", rules: "classic", players: FIRST_PLAYERS });
  ask = /** @type {Question} */ ({
    mode: "position",
    player: 0,
    ...NOTHING_TYPED,
    ...NOTHING_ASKED,
  });
  past = /** @type {Step[]} */ ([]);
  future = /** @type {Step[]} */ ([]);
  onChange = () => {};
  /** Hears that something other than an edit has put a position in place of the one `before`. */
  onJump = (/** @type {Position} */ _before) => {};
  onTrouble = (/** @type {string} */ _message) => {};
  #setting = /** @type {EditorSetting?} */ (null);
  #run = /** @type {unknown} */ (null);
  #seen = keptText();

  /** The position's map and modifiers, which are known once `restore` has finished. */
  get setting() {
    return /** @type {EditorSetting} */ (this.#setting);
  }

  /** Opens the stored position. If it cannot be shown, it goes on the undo list and a message is returned. */
  async restore() {
    const saved = readKept(this.#seen);
    let trouble = "";
    if (saved) {
      try {
        this.#show(saved.position, await this.#settingOf(saved.position));
        [this.past, this.future] = [saved.past, saved.future];
        this.#setQuestion({ ...this.ask, ...saved.ask });
        return "";
      } catch (error) {
        if (error instanceof ApiError && error.status === 0) throw error;
        this.past = [...saved.past, replaced(saved.position, saved.ask)];
        trouble = `Your last position cannot be shown. ${messageOf(error)} Undo brings it back once the server has its map.`;
      }
    }
    this.#show(this.position, await this.#settingOf(this.position));
    return trouble;
  }

  /** Takes over what another tab has made of the board. Returns whether that changed the position. */
  async follow() {
    const text = keptText(),
      saved = text !== this.#seen && readKept(text);
    if (!saved || same(saved.position, this.position)) return false;
    const setting = await this.#settingOf(saved.position),
      before = this.position;
    if (text !== keptText() || text === this.#seen) return false;
    this.#show(saved.position, setting);
    [this.past, this.future, this.#seen, this.#run] = [saved.past, saved.future, text, null];
    this.#setQuestion({ ...this.ask, ...saved.ask, mode: this.ask.mode });
    this.onChange();
    this.onJump(before);
    return true;
  }

  async #settingOf(/** @type {Position} */ { map, rules, armies }) {
    const known = this.#setting && same(map, this.position.map) && same(rules, this.position.rules);
    const setting = known ? this.setting : await post("editor/setting", { map, rules });
    if (armies.length && armies.length !== setting.map.territories.length)
      throw new Error(`The map ${setting.map.name} has changed.`);
    return setting;
  }

  /** @param {Position} position @param {EditorSetting} setting */
  #show(position, setting) {
    const { length } = setting.map.territories;
    if (this.#setting && same(position.map, this.position.map)) setting.map = this.setting.map;
    else this.ask = { ...this.ask, ...NOTHING_ASKED };
    this.#setting = setting;
    this.position = position.armies.length
      ? position
      : { ...position, owners: Array(length).fill(null), armies: Array(length).fill(0) };
  }

  /** Sets the question, without any seat that the position lacks. @param {Question} ask */
  #setQuestion(ask) {
    const seated = (/** @type {Seat | null} */ seat) =>
      seat !== null && isCount(seat) && seat < this.position.players.length;
    this.ask = {
      ...ask,
      asked: ask.mode === "position" ? ask.asked : ask.mode,
      player: seated(ask.player) ? ask.player : 0,
      eliminate: ask.eliminate.filter(seated),
    };
  }

  /** A tab that was asleep may write before it has followed another. The other's boards then go on the undo list. */
  #rescue() {
    const text = keptText(),
      saved = text !== this.#seen && readKept(text);
    if (
      !saved ||
      same(saved.position, readKept(this.#seen)?.position) ||
      same(saved.position, this.position)
    )
      return false;
    const unknown = latest([...saved.past, ...saved.future], 0).filter(
      (step) => !this.past.some((own) => same(own, step)),
    );
    this.past = [...this.past, ...unknown, replaced(saved.position, saved.ask)];
    this.#run = null;
    return true;
  }

  #changed() {
    this.#setQuestion(this.ask);
    const rescued = this.#rescue(),
      kept = keep(this);
    this.#seen = keptText();
    this.onChange();
    if (!kept)
      this.onTrouble("This browser will not keep the position. Save it as CSV before you leave.");
    else if (rescued) this.onTrouble("Another tab had a different board. Undo brings it back.");
  }

  #remember(/** @type {Step} */ before) {
    this.past = [...latest(this.past, MOST_UNDONE), before];
    this.future = [];
  }

  /** The page is not told when a turn ends, so any change to the armies ends what was typed for it. @param {Position} before */
  #dropTypedSince(before) {
    const moment = (/** @type {Position} */ { owners, armies, turn }) => [owners, armies, turn];
    if (!same(moment(before), moment(this.position))) this.ask = { ...this.ask, ...NOTHING_TYPED };
  }

  /** Edits the position. Edits in a row with the same `run` are one undo. @param {Partial<Position>} changes @param {unknown} run */
  change(changes, run = null) {
    if (same({ ...this.position, ...changes }, this.position)) return;
    if (run === null || run !== this.#run) this.#remember(this.position);
    this.#run = run;
    const before = this.position;
    this.position = { ...before, ...changes, untouched: undefined };
    this.#dropTypedSince(before);
    this.#changed();
  }

  playAs(/** @type {Seat} */ player) {
    this.changeQuestion({ player, ...NOTHING_TYPED });
  }

  /** The cards leave the hand as their armies join those to place. One undo takes back both, so
   *  that the set never counts twice. @param {TradeOffer} offer */
  trade({ hand, place, next_set }) {
    const cards = { ...this.position.cards, [this.ask.player]: hand };
    this.#changeWithQuestion({ cards, next_set: next_set ?? this.position.next_set }, { place });
  }

  /** @param {Partial<Position>} changes @param {Partial<Question>} asked */
  #changeWithQuestion(changes, asked) {
    this.#remember({ ...this.position, ask: this.ask });
    this.#run = null;
    this.position = { ...this.position, ...changes, untouched: undefined };
    this.changeQuestion(asked);
  }

  /** The player's armies become neutral. @param {Seat} seat */
  removePlayer(seat) {
    this.#reseat([...this.position.players.keys()].toSpliced(seat, 1), NOTHING_TYPED);
  }

  /** Two players change places in the order of play. @param {Seat} one @param {Seat} other */
  swapSeats(one, other) {
    const seats = [...this.position.players.keys()].with(one, other).with(other, one);
    this.#reseat(seats, this.position.turn ? NOTHING_TYPED : {});
  }

  /** Keeps these `seats`, in this order. A game's turn goes by seat, so it is dropped.
   *  @param {Seat[]} seats @param {Partial<Question>} changes */
  #reseat(seats, changes) {
    const { players, owners, capitals } = this.position;
    const moved = (/** @type {Seat | null} */ other) =>
      other !== null && seats.includes(other) ? seats.indexOf(other) : null;
    const colours = this.colours();
    const seated = {
      ...this.withoutGame(seats),
      players: seats.map((seat) => players[seat]),
      colours: seats.map((seat) => colours[seat]),
      owners: owners.map(moved),
      capitals: mapValues(capitals, moved),
      ...this.#reseatedFog(moved),
    };
    this.#changeWithQuestion(seated, {
      ...changes,
      player: moved(this.ask.player) ?? 0,
      eliminate: this.ask.eliminate.flatMap((other) => moved(other) ?? []),
    });
  }

  /** @param {(seat: Seat | null) => Seat | null} moved */
  #reseatedFog(moved) {
    const { fog, out } = this.position;
    const reseated = (/** @type {Fogged | undefined} */ fogged) =>
      fogged?.last_seen
        ? { ...fogged, last_seen: { ...fogged.last_seen, owner: moved(fogged.last_seen.owner) } }
        : fogged;
    return { fog: fog && mapValues(fog, reseated), out: out?.flatMap((seat) => moved(seat) ?? []) };
  }

  /** The fog, without that on some territories. @param {Territory[]} territories */
  fogWithout(territories) {
    const { fog } = this.position;
    const left = Object.entries(fog ?? {}).filter(([t]) => !territories.includes(Number(t)));
    return left.length ? Object.fromEntries(left) : undefined;
  }

  /** Hides the armies of some territories, and their owners too unless those show. @param {Territory[]} territories @param {boolean} ownersShow */
  putFog(territories, ownersShow) {
    const { owners, armies } = this.position;
    const fogged = { owner_shows: ownersShow, last_seen: null };
    this.change({
      owners: owners.map((owner, t) => (territories.includes(t) && !ownersShow ? null : owner)),
      armies: armies.map((count, t) => (territories.includes(t) ? 0 : count)),
      fog: { ...this.position.fog, ...Object.fromEntries(territories.map((t) => [t, fogged])) },
    });
  }

  /** Puts armies on some territories. @param {Territory[]} territories @param {Owner} owner @param {number} count @param {unknown} run */
  put(territories, owner, count, run = null) {
    const owners = [...this.position.owners],
      armies = [...this.position.armies];
    const gone = owner === LEFT_OUT || !count;
    for (const t of territories.filter((land) => !this.weather.blizzards.includes(land)))
      [owners[t], armies[t]] = gone ? [null, 0] : [owner === NEUTRAL ? null : owner, count];
    this.change({ owners, armies, fog: this.fogWithout(territories) }, run);
  }

  /** @param {Territory} t @returns {Owner} */
  ownerOf(t) {
    const { owners, armies, fog } = this.position;
    return armies[t] || fog?.[t]?.owner_shows ? (owners[t] ?? NEUTRAL) : LEFT_OUT;
  }

  nameOf(/** @type {Seat} */ seat) {
    return this.position.players[seat].trim() || `Player ${seat + 1}`;
  }

  /** Each player's colour on the board. Until they are chosen, the names suggest them. */
  colours() {
    return this.position.colours ?? coloursInNames(this.position.players);
  }

  /** Whoever had the colour takes the seat's old one. A player who is called by their colour stays so.
   *  @param {Seat} seat @param {number} colour */
  recolour(seat, colour) {
    const before = this.colours();
    const colours = before.map((own) => (own === colour ? before[seat] : own)).with(seat, colour);
    const players = this.position.players.map((name, other) =>
      name === colourName(before[other]) ? colourName(colours[other]) : name,
    );
    // A mission names its target, so under missions the names stay.
    const named = Object.values(this.position.missions ?? {}).some(Boolean);
    this.change(named ? { colours } : { colours, players });
  }

  /** Begins an empty board with players of these `colours`, in the order of play. @param {number[]} colours */
  seat(colours) {
    const players = colours.map(colourName);
    const unheld = { ...BOARD_ALONE, capitals: {}, next_set: undefined };
    this.#changeWithQuestion({ ...unheld, players, colours }, { player: 0, ...NOTHING_TYPED });
  }

  /** A mission names its target, so its words follow the new name. @param {Seat} seat @param {string} name */
  rename(seat, name) {
    const { players, missions } = this.position;
    const reworded = (/** @type {HeldMission} */ mission) => {
      const text = [".", ";"].reduce(
        (now, end) => now.replace(`Destroy ${players[seat]}${end}`, () => `Destroy ${name}${end}`),
        wordsOf(mission),
      );
      return typeof mission === "string" ? text : { ...mission, text };
    };
    this.change(
      { players: players.with(seat, name), missions: missions && mapValues(missions, reworded) },
      `name ${seat}`,
    );
  }

  addPlayer() {
    const colour = freeColour(this.colours());
    this.change({
      players: [...this.position.players, colourName(colour)],
      colours: [...this.colours(), colour],
    });
  }

  modifiersOf(/** @type {Territory} */ t) {
    const text = this.position.modifiers[t] ?? this.setting.grounds[t];
    return text ? text.split(", ") : [];
  }

  /** The modifiers that differ from what the rules give, which are those that outlast the rules. */
  ownModifiers(modifiers = this.position.modifiers) {
    const { grounds } = this.setting;
    return Object.fromEntries(
      Object.entries(modifiers).filter(([t, text]) => text !== (grounds[Number(t)] ?? "")),
    );
  }

  /** Land whose owner is in fog is held by nobody that is known, and is not left out. */
  heldBy(/** @type {Owner} */ owner) {
    const { armies, fog } = this.position;
    return [...armies.keys()].filter(
      (t) =>
        this.ownerOf(t) === owner &&
        fog?.[t]?.owner_shows !== false &&
        !this.weather.blizzards.includes(t),
    );
  }

  get weather() {
    const { blizzards, portals } = this.position.weather ?? this.setting.map;
    return { blizzards, portals };
  }

  teams() {
    return teamsAt(this.position.players.length, this.setting.team_size);
  }

  /** The other players who are on the board. */
  rivals() {
    const { players, owners, fog = {}, out = [] } = this.position;
    const hidesOwners = Object.values(fog).some((fogged) => !fogged?.owner_shows);
    return [...players.keys()].filter(
      (seat) =>
        seat !== this.ask.player && (owners.includes(seat) || (hidesOwners && !out.includes(seat))),
    );
  }

  /** @param {Seat} seat @returns {Holding} */
  cardsOf(seat) {
    return this.position.cards?.[seat] ?? 0;
  }

  missionOf(/** @type {Seat} */ seat) {
    return wordsOf(this.position.missions?.[seat] ?? "");
  }

  /** The changes that leave the game's turn behind. The cards and missions of these `seats` stay, as
   *  kinds and words, since the game's territories and seats may be gone. @returns {Partial<Position>} */
  withoutGame(seats = [...this.position.players.keys()]) {
    const { turn, next_set } = this.position;
    /** @type {<Value>(of: (seat: Seat) => Value) => Record<Seat, Value>} */
    const bySeat = (of) =>
      Object.fromEntries([...seats.map(of).entries()].filter(([, value]) => value));
    const kinds = (/** @type {Holding} */ held) => (Array.isArray(held) ? held.map(kindOf) : held);
    return {
      ...BOARD_ALONE,
      cards: bySeat((seat) => kinds(this.cardsOf(seat))),
      missions: bySeat((seat) => this.missionOf(seat)),
      next_set: next_set || turn?.set_values?.[this.ask.player]?.toString(),
    };
  }

  changeQuestion(/** @type {Partial<Question>} */ changes) {
    this.ask = { ...this.ask, ...changes };
    this.#changed();
  }

  /** Takes a whole position, perhaps on another map. Returns whether it took the place of a board. @param {LoadedPosition} loaded */
  async replace({ player, place: _, ...loaded }, { keepGoals = false } = {}) {
    const position = { ...loaded, players: loaded.players.length ? loaded.players : FIRST_PLAYERS };
    const setting = await this.#settingOf(position),
      { position: before, ask } = this;
    this.#show(position, setting);
    const differs = !same(before, this.position),
      hadBoard = before.armies.some(Boolean);
    if (differs && (hadBoard || this.past.length))
      this.#remember(keepGoals ? before : replaced(before, ask));
    this.#run = null;
    if (!keepGoals) {
      const known = this.position.players.indexOf(before.players[ask.player]);
      this.ask = {
        ...this.ask,
        ...NOTHING_ASKED,
        player: player ?? Math.max(known, 0),
        ...NOTHING_TYPED,
      };
    }
    this.#changed();
    this.onJump(before);
    return differs && hadBoard;
  }

  /** The person's own choice of rules, which those of an opened game stand in for only while it is on the board. */
  get usualRules() {
    return this.position.usualRules ?? this.position.rules;
  }

  /** Opens a game or a file, and returns what to tell the person. @param {LoadedPosition} loaded @param {string} what */
  async open(loaded, what) {
    const usualRules = same(loaded.rules, this.usualRules) ? undefined : this.usualRules;
    const undoable = await this.replace({ ...loaded, usualRules, untouched: true });
    return `Opened ${what} under the rules ${titleOf(loaded.rules)}.${undoable ? " Undo (↶) brings back the board that you had." : ""}`;
  }

  async #step(/** @type {Step[]} */ from, /** @type {Step[]} */ to) {
    const next = from.at(-1);
    if (!next) return;
    const { ask, setAside: _, ...position } = next,
      setting = await this.#settingOf(position),
      before = this.position;
    if (from.at(-1) !== next) return; // A second click has already made this step.
    from.pop();
    to.push(ask ? replaced(before, this.ask) : before);
    this.#show(position, setting);
    this.#dropTypedSince(before);
    this.ask = { ...this.ask, ...(ask && NOTHING_ASKED), ...ask, mode: this.ask.mode };
    this.#run = null;
    this.#changed();
    this.onJump(before);
  }

  undo() {
    return this.#step(this.past, this.future);
  }

  redo() {
    return this.#step(this.future, this.past);
  }
}
