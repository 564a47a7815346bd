// Tapping capitals, blizzards and portals onto the board, where its rules have them.

import { h, refillFor } from "../dom.js";
import { post } from "../play/api.js";
import { LEFT_OUT } from "./draft.js";

/** @typedef {"capitals" | "blizzards" | "portals"} Mark */
export const MARK_NAMES = { capitals: "Capital", blizzards: "Blizzard", portals: "Portal" };
const [HOLDER, NOBODY] = ["holder", "nobody"];

/** @type {(capitals: Capitals, gone: (t: Territory, seat: Seat | null) => boolean) => Capitals} */
const capitalsWithout = (capitals, gone) =>
  Object.fromEntries(Object.entries(capitals).filter(([t, seat]) => !gone(Number(t), seat)));
/** @type {(portals: Territory[][], t: Territory) => Territory[][]} */
const portalsWithout = (portals, t) =>
  portals.map((ends) => ends.filter((end) => end !== t)).filter((ends) => ends.length);

export function marker(/** @type {Editor} */ { draft, say, attempt }) {
  const whose = h("select", { "aria-label": "Whose capital" });

  function tapCapital(/** @type {Territory} */ t) {
    const { capitals, owners } = draft.position;
    if (draft.ownerOf(t) === LEFT_OUT) return say("Give that territory an owner first.");
    const seat =
      whose.value === HOLDER ? owners[t] : whose.value === NOBODY ? null : Number(whose.value);
    const drop = t in capitals && (whose.value === HOLDER || capitals[t] === seat);
    const others = capitalsWithout(
      capitals,
      (place, owner) => place === t || (!drop && seat !== null && owner === seat),
    );
    draft.change({ capitals: drop ? others : { ...others, [t]: seat } });
  }

  /** The server refuses weather that cannot be, such as blizzards that cut the map in two. @param {Partial<Position>} changes */
  async function changeWeather(changes) {
    const { position } = draft;
    await post("editor/check", { ...position, ...changes });
    if (draft.position === position) draft.change(changes);
  }

  /** A game's deck and turn depend on its blizzards, so the board leaves the game. @param {Territory} t */
  function tapBlizzard(t) {
    const {
      position: { owners, armies, capitals },
      weather: { blizzards, portals },
    } = draft;
    const frozen = blizzards.includes(t)
      ? blizzards.filter((other) => other !== t)
      : [...blizzards, t];
    return changeWeather({
      ...draft.withoutGame(),
      weather: { blizzards: frozen, portals: portalsWithout(portals, t) },
      owners: owners.with(t, null),
      armies: armies.with(t, 0),
      capitals: capitalsWithout(capitals, (place) => place === t),
    });
  }

  function tapPortal(/** @type {Territory} */ t) {
    const { blizzards, portals } = draft.weather,
      pairs = draft.setting.has.portal_pairs || portals.length > 1;
    const open = portals.findIndex((ends) => !pairs || ends.length < 2);
    const added = open < 0 ? [...portals, [t]] : portals.with(open, [...portals[open], t]);
    return changeWeather({
      weather: {
        blizzards,
        portals: portals.flat().includes(t) ? portalsWithout(portals, t) : added,
      },
    });
  }

  let taps = Promise.resolve();
  return {
    whose,

    /** The marks that the rules have, and any weather that is on the board already. @returns {Mark[]} */
    offered: () =>
      /** @type {Mark[]} */ (Object.keys(MARK_NAMES)).filter(
        (mark) =>
          draft.setting.has[mark] || (mark !== "capitals" && draft.weather[mark].length > 0),
      ),

    /** Quick taps wait their turn, as each needs the board that the one before leaves. @param {Mark} mark @param {Territory} t */
    tap(mark, t) {
      taps = taps.then(() =>
        attempt(() =>
          ({ capitals: tapCapital, blizzards: tapBlizzard, portals: tapPortal })[mark](t),
        ),
      );
    },

    hint(/** @type {Mark} */ mark) {
      if (mark === "portals" && draft.weather.portals.some((ends) => ends.length < 2))
        return "Now tap where that portal leads.";
      return `Tap to put a ${MARK_NAMES[mark].toLowerCase()} there, or to take it away.`;
    },

    draw(/** @type {boolean} */ shown) {
      const seats = [...draft.position.players.keys()].map((seat) => [
        seat,
        `The capital of ${draft.nameOf(seat)}`,
      ]);
      const options = [
        [HOLDER, "The capital of its holder"],
        ...seats,
        [NOBODY, "The capital of a player who is out"],
      ];
      refillFor(
        whose,
        options,
        options.map(([value, text]) => h("option", { value }, text)),
      );
      whose.hidden = !shown;
    },
  };
}
