// Tapping capitals, blizzards, portals and fog onto the board, where its rules have them.

import { h, refillFor } from "../dom.js";
import { post } from "../play/api.js";
import { LEFT_OUT } from "./draft.js";

/** @typedef {"capitals" | "blizzards" | "portals" | "fog"} Mark */
export const MARK_NAMES = {
  capitals: "Capital",
  blizzards: "Blizzard",
  portals: "Portal",
  fog: "Fog",
};
const [HOLDER, NOBODY] = ["holder", "nobody"];

/** @type {(capitals: Capitals, gone: (t: Territory, seat: Seat | null) => boolean) => Capitals} */
const capitalsWithout = (capitals, gone) =>
  Object.fromEntries(Object.entries(capitals).filter(([t, seat]) => !gone(Number(t), seat)));
/** @type {(portals: Territory[][], t: Territory) => Territory[][]} */
const portalsWithout = (portals, t) =>
  portals.map((ends) => ends.filter((end) => end !== t)).filter((ends) => ends.length);

/** The marks that the rules have, and any weather or fog that is on the board already. @param {Editor["draft"]} draft */
export const offeredMarks = (draft) =>
  /** @type {Mark[]} */ (Object.keys(MARK_NAMES)).filter(
    (mark) =>
      draft.setting.has[mark] ||
      (mark === "fog" ? draft.position.fog : mark !== "capitals" && draft.weather[mark].length > 0),
  );

export class Marker {
  whose = h("select", { "aria-label": "Whose capital" });
  #taps = Promise.resolve();

  constructor(/** @type {Editor} */ editor) {
    this.editor = editor;
    this.draft = editor.draft;
  }

  #tapCapital(/** @type {Territory} */ t) {
    const { capitals, owners } = this.draft.position;
    const chosen = this.whose.value;
    if (this.draft.ownerOf(t) === LEFT_OUT)
      return this.editor.say("Give that territory an owner first.");
    const seat = chosen === HOLDER ? owners[t] : chosen === NOBODY ? null : Number(chosen);
    const drop = t in capitals && (chosen === HOLDER || capitals[t] === seat);
    const others = capitalsWithout(
      capitals,
      (place, owner) => place === t || (!drop && seat !== null && owner === seat),
    );
    this.draft.change({ capitals: drop ? others : { ...others, [t]: seat } });
  }

  /** The server refuses weather that cannot be, such as blizzards that cut the map in two. @param {Partial<Position>} changes */
  async #changeWeather(changes) {
    const { position } = this.draft;
    await post("editor/check", { ...position, ...changes });
    if (this.draft.position === position) this.draft.change(changes);
  }

  /** A game's deck and turn depend on its blizzards, so the board leaves the game. @param {Territory} t */
  #tapBlizzard(t) {
    const { owners, armies, capitals } = this.draft.position;
    const { blizzards, portals } = this.draft.weather;
    const frozen = blizzards.includes(t)
      ? blizzards.filter((other) => other !== t)
      : [...blizzards, t];
    return this.#changeWeather({
      ...this.draft.withoutGame(),
      weather: { blizzards: frozen, portals: portalsWithout(portals, t) },
      owners: owners.with(t, null),
      armies: armies.with(t, 0),
      fog: this.draft.fogWithout([t]),
      capitals: capitalsWithout(capitals, (place) => place === t),
    });
  }

  #tapPortal(/** @type {Territory} */ t) {
    const { blizzards, portals } = this.draft.weather;
    const pairs = this.draft.setting.has.portal_pairs || portals.length > 1;
    const open = portals.findIndex((ends) => !pairs || ends.length < 2);
    const added = open < 0 ? [...portals, [t]] : portals.with(open, [...portals[open], t]);
    const changed = portals.flat().includes(t) ? portalsWithout(portals, t) : added;
    return this.#changeWeather({ weather: { blizzards, portals: changed } });
  }

  /** Land that has an owner keeps it, and only its armies are hidden. @param {Territory} t */
  #tapFog(t) {
    const { draft } = this;
    const owner = draft.ownerOf(t);
    if (draft.position.fog?.[t]) return draft.put([t], owner, 1);
    if (owner === LEFT_OUT && !draft.setting.has.fogged_owners)
      return this.editor.say("Owners show under these rules. Give that territory one first.");
    return draft.putFog([t], owner !== LEFT_OUT);
  }

  /** Quick taps wait their turn, as each needs the board that the one before leaves. @param {Mark} mark @param {Territory} t */
  tap(mark, t) {
    const taps = {
      capitals: () => this.#tapCapital(t),
      blizzards: () => this.#tapBlizzard(t),
      portals: () => this.#tapPortal(t),
      fog: () => this.#tapFog(t),
    };
    this.#taps = this.#taps.then(() => this.editor.attempt(taps[mark]));
  }

  hint(/** @type {Mark} */ mark) {
    if (mark === "portals" && this.draft.weather.portals.some((ends) => ends.length < 2))
      return "Now tap where that portal leads.";
    if (mark === "fog") return "Tap to put fog there, or to lift it. An owner who is given stays.";
    return `Tap to put a ${MARK_NAMES[mark].toLowerCase()} there, or to take it away.`;
  }

  draw(/** @type {boolean} */ shown) {
    const { draft } = this;
    const options = [
      [HOLDER, "The capital of its holder"],
      ...draft.position.players.map((_, seat) => [seat, `The capital of ${draft.nameOf(seat)}`]),
      [NOBODY, "The capital of a player who is out"],
    ];
    refillFor(
      this.whose,
      options,
      options.map(([value, text]) => h("option", { value }, text)),
    );
    this.whose.hidden = !shown;
  }
}
