// The set-up form's fields for who plays.

import { swatch } from "../board/owners.js";
import { h, refill } from "../dom.js";
import { hasTeams, membersOf, namedTeam, teamName, teamsAt } from "../play/teams.js";
import { preference } from "../preference.js";
import { botOptions, levelButtons } from "./levels.js";

/** @typedef {{ name: string, bot: string | null }} SeatChoice */
const FEWEST_SEATS = 2;
const MOST_SEATS = 10;
const USUAL_OPPONENTS = 3;
/** The name of the level that was last chosen for all the bots. */
export const lastLevel = preference("level", "");

export class SeatFields {
  /** @type {SeatChoice[]} */
  #seats = [{ name: "You", bot: null }];
  #teamSize = 1;
  #isRoom = false;
  /** The seats that were opened for friends when a room was chosen, with the bots that they had.
   *  @type {Map<SeatChoice, string>} */
  #vacated = new Map();
  node = h("div", { class: "stack seats" });

  /** @param {SetupOptions} options @param {(seats: SeatChoice[]) => void} changed */
  constructor(options, changed) {
    this.bots = options.bots;
    this.levels = options.levels;
    const named = (/** @type {string} */ wanted) =>
      this.levels.filter(({ name }) => name === wanted);
    /** The level of any new seat. */
    this.level = named(lastLevel.value)[0] ?? named(options.usual_level)[0];
    this.levelButtons = levelButtons(this.levels, (level) => this.#chooseLevel(level));
    for (let count = 0; count < USUAL_OPPONENTS; count++) this.#addSeat();
    this.longestName = options.longest_name;
    this.changed = changed;
    this.#draw();
  }

  /** The server names the bots, and any person who gave no name, so that no two are alike. */
  value() {
    return this.#seats.map(({ name, bot }) => ({ bot, name: bot ? null : name }));
  }

  /** @param {ReturnType<SeatFields["value"]>} seats */
  restore(seats) {
    this.#seats = seats.map(({ name, bot }) => ({ name: name ?? "", bot }));
    this.offer(this.bots);
  }

  /** Changes the bots on offer. One that was just `added` takes the first built-in bot's seat.
   *  @param {SetupOptions["bots"]} bots @param {string} [added] */
  offer(bots, added) {
    this.bots = bots;
    for (const seat of this.#seats)
      if (seat.bot && !this.#botNamed(seat.bot)) seat.bot = this.level.bot;
    const first = this.#seats.find(
      ({ bot }) => bot && !bots.some(({ name, own }) => own && name === bot),
    );
    if (added && first && !this.#isSeated(added)) first.bot = added;
    this.#draw();
  }

  /** A room is for friends, so a table of one person and bots becomes a table of people. Its bots
   *  come back if the player returns to one screen. @param {boolean} isRoom */
  placeInRoom(isRoom) {
    this.#isRoom = isRoom;
    for (const [seat, bot] of this.#vacated) seat.bot ??= bot;
    this.#vacated.clear();
    if (isRoom && this.#seats.filter(({ bot }) => !bot).length <= 1)
      for (const seat of this.#seats) {
        if (seat.bot) this.#vacated.set(seat, seat.bot);
        seat.bot = null;
      }
    this.#draw();
  }

  /** Shows who is in which team, with so many players in each. */
  divide(/** @type {number} */ teamSize) {
    const size = Number.isInteger(teamSize) && teamSize > 0 ? teamSize : 1;
    if (size === this.#teamSize) return;
    this.#teamSize = size;
    this.#draw();
  }

  #chooseLevel(/** @type {Level} */ level) {
    this.level = level;
    lastLevel.value = level.name;
    for (const seat of this.#seats) if (seat.bot) seat.bot = level.bot;
    this.#draw();
  }

  #addSeat() {
    this.#seats.push({ name: "", bot: this.#isRoom ? null : this.level.bot });
  }

  #teams() {
    const size = this.#teamSize;
    if (size === 1) return null;
    const teams = teamsAt(this.#seats.length, size);
    const names = this.#seats.map((_, place) => `seat ${place + 1}`);
    return h(
      "div",
      { class: "teams", role: "status" },
      hasTeams(teams)
        ? teams.map((team) => namedTeam(team, `${teamName(team)}: ${membersOf(team, names)}`))
        : `Teams of ${size} need ${2 * size} seats, or a larger multiple of ${size}.`,
    );
  }

  #botNamed(/** @type {string} */ name) {
    return (
      this.levels.find(({ bot }) => bot === name) ?? this.bots.find((bot) => bot.name === name)
    );
  }

  #isSeated(/** @type {string} */ name) {
    return this.#seats.some(({ bot }) => bot === name);
  }

  #draw() {
    const add = () => {
      this.#addSeat();
      this.#draw();
    };
    const disabled = this.#seats.length >= MOST_SEATS;
    refill(
      this.node,
      this.#seats.map((seat, place) => this.#row(seat, place)),
      this.#teams(),
      h(
        "div",
        { class: "choice" },
        h(
          "div",
          {},
          h("button", { "data-key": "add", name: "seats", disabled, onclick: add }, "Add a seat"),
        ),
      ),
    );
    this.levelButtons.show(this.#seats.flatMap(({ bot }) => bot ?? []));
    this.changed(this.#seats);
  }

  /** @param {SeatChoice} seat @param {Seat} place */
  #row(seat, place) {
    const remove = () => {
      this.#seats.splice(place, 1);
      this.#draw();
    };
    const disabled = this.#seats.length <= FEWEST_SEATS;
    return h(
      "div",
      { class: "seat" },
      swatch(place),
      this.#playerMenu(seat, place),
      this.#about(seat, place),
      h(
        "button",
        { class: "quiet", "aria-label": `Remove seat ${place + 1}`, disabled, onclick: remove },
        "✕",
      ),
    );
  }

  /** @param {SeatChoice} seat @param {Seat} place */
  #about(seat, place) {
    if (seat.bot) return h("p", { class: "soft" }, this.#botNamed(seat.bot)?.summary);
    if (this.#isRoom) return h("p", { class: "soft" }, "for you or a friend, or else a bot");
    return this.#nameField(seat, place);
  }

  /** @param {SeatChoice} seat @param {Seat} place */
  #playerMenu(seat, place) {
    const choose = (/** @type {{ target: HTMLSelectElement }} */ event) => {
      seat.bot = event.target.value || null;
      this.#draw();
    };
    const bots = this.bots.map(({ name }) => name);
    return h(
      "select",
      { "aria-label": `Seat ${place + 1}`, "data-key": `who-${place}`, onchange: choose },
      h("option", { value: "", selected: !seat.bot }, "Person"),
      botOptions(this.levels, bots, seat.bot),
    );
  }

  /** @param {SeatChoice} seat @param {Seat} place */
  #nameField(seat, place) {
    return h("input", {
      "aria-label": `Name for seat ${place + 1}`,
      name: `seats.${place}`,
      value: seat.name,
      placeholder: `Player ${place + 1}`,
      maxlength: this.longestName,
      autocomplete: "off",
      oninput: (event) => {
        seat.name = event.target.value;
      },
    });
  }
}
