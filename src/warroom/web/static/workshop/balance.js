// The workshop's panel that plays games on the map, and says whether its bonuses are fair.

import { h, messageOf, refill, whole } from "../dom.js";
import { post } from "../play/api.js";
import { IS_SITE } from "../site/form.js";
import { findingsView } from "./balance-findings.js";

/** Requests in flight at once. A server has two workers for them, and the static site one. */
const LANES = IS_SITE ? 1 : 2;
const REFRESH_MS = 3000;
const PLAYERS = [2, 3, 4, 5, 6, 7, 8, 9, 10];
const USUAL_PLAYERS = 4;
const SEEDS = 1_000_000;
const UNSOUND = "Mend the map first: it cannot be played yet.";
const CHANGED = "The map has changed since these games. Check it again.";

/** Moving or redrawing a territory changes no game. @param {PlayedMap?} map */
const playedPart = (map) =>
  JSON.stringify(map && [map.continents, map.territories.map((t) => [t.continent, t.borders])]);

/** The games played so far on one state of the map. */
class Experiment {
  tally = /** @type {Tally} */ ({ games: 0 });
  #next = Array.from({ length: LANES }, (_, lane) => lane);

  /** @param {PlayedMap} map @param {number} players */
  constructor(map, players) {
    const seed = Math.floor(Math.random() * SEEDS);
    this.asked = { map: structuredClone(map), players, seed, games: /** @type {number?} */ (null) };
  }

  /** Plays the remaining games, and calls `onGames` after each few.
   *  @param {AbortSignal} signal @param {() => void} onGames */
  async play(signal, onGames) {
    const playLane = async (/** @type {number} */ lane) => {
      for (let done = false; !done; onGames()) {
        const tables = { first: this.#next[lane], step: LANES };
        const played = await post("maps/balance/games", { ...this.asked, ...tables }, signal);
        signal.throwIfAborted();
        for (const [key, count] of Object.entries(played.tally))
          this.tally[key] = (this.tally[key] ?? 0) + count;
        [this.#next[lane], this.asked.games, done] = [played.next, played.games, played.done];
      }
    };
    await Promise.all([...this.#next.keys()].map(playLane));
  }

  findings = () => post("maps/balance/findings", { ...this.asked, tally: this.tally });
}

class BalancePanel {
  #experiment = /** @type {Experiment?} */ (null);
  #running = /** @type {AbortController?} */ (null);
  #suggested = /** @type {ContinentFindings[]} */ ([]);
  #refreshed = Promise.resolve();
  #refreshDue = 0;
  #finished = false;

  #players = h(
    "select",
    { "aria-label": "Players", onchange: () => this.#showControls() },
    PLAYERS.map((count) =>
      h("option", { value: count, selected: count === USUAL_PLAYERS }, `${count} players`),
    ),
  );
  #start = h("button", { onclick: () => (this.#running ? this.#running.abort() : this.#play()) });
  #apply = h("button", { class: "strong", onclick: () => this.#take() }, "Apply these bonuses");
  #bar = h("progress", { "aria-label": "Games played" });
  #count = h("span", { class: "soft" });
  #progress = h("div", { class: "row" }, this.#bar, this.#count);
  #complaint = h("p", { class: "error", role: "alert" });
  #status = h("p", { role: "status" });
  #findings = h("div", { class: "stack findings" });
  element = h(
    "div",
    { class: "balance stack" },
    h("p", { class: "soft" }, "Bots play thousands of games to see what each continent is worth."),
    h("div", { class: "row" }, this.#players, this.#start),
    [this.#progress, this.#complaint, this.#status, this.#findings],
  );

  /** @param {() => PlayedMap?} getMap @param {(bonuses: Record<string, number>) => void} applyBonuses */
  constructor(getMap, applyBonuses) {
    this.getMap = getMap;
    this.applyBonuses = applyBonuses;
    this.element.addEventListener("mapchange", () => this.#heedChange());
    this.#showControls();
  }

  #isStale = () =>
    !!this.#experiment && playedPart(this.#experiment.asked.map) !== playedPart(this.getMap());
  #canGoOn = () =>
    this.#experiment?.asked.players === Number(this.#players.value) && !this.#isStale();

  /** The findings stay, since an undo may make them true again. */
  #heedChange() {
    if (this.#isStale()) this.#running?.abort();
    this.#complaint.textContent = this.#isStale() ? CHANGED : "";
    this.#showControls();
  }

  #showControls() {
    const more = this.#finished ? "Play more games" : "Go on";
    const label = this.#running ? "Stop" : this.#canGoOn() ? more : "Check the balance";
    if (this.#start.textContent !== label) this.#start.textContent = label;
    this.#players.disabled = this.#running !== null;
    this.#apply.hidden = this.#running !== null || !this.#suggested.length || this.#isStale();
    this.#start.classList.toggle("strong", !this.#running && this.#apply.hidden);
    this.#progress.hidden = !this.#experiment;
    const [played, games] = [this.#experiment?.tally.games ?? 0, this.#experiment?.asked.games];
    if (games) Object.assign(this.#bar, { max: games, value: played });
    else this.#bar.removeAttribute("value");
    this.#count.textContent = games ? `${whole(played)} of ${whole(games)} games` : "Starting…";
  }

  /** One at a time, so that older findings never replace newer. @param {Experiment} own */
  #refresh(own) {
    this.#refreshDue = Infinity;
    this.#refreshed = this.#refreshed.then(async () => {
      const found = await own.findings().catch((fault) => this.#complain(fault));
      if (own !== this.#experiment || !found) return;
      this.#suggested = found.continents.filter((row) => row.suggested !== row.bonus);
      refill(this.#findings, findingsView(found, this.#apply, this.#findings));
      this.#status.textContent = this.#running ? "" : found.headline;
      this.#refreshDue = performance.now() + REFRESH_MS;
      this.#showControls();
    });
  }

  #complain(/** @type {unknown} */ fault) {
    this.#complaint.textContent = messageOf(fault);
  }

  #forget() {
    [this.#experiment, this.#suggested, this.#finished] = [null, [], false];
    this.#findings.replaceChildren();
  }

  async #play() {
    const map = this.getMap();
    if (!map) return this.#complain(UNSOUND);
    if (!this.#canGoOn()) this.#forget();
    this.#experiment ??= new Experiment(map, Number(this.#players.value));
    const [own, stop] = [this.#experiment, new AbortController()];
    if (this.#finished && own.asked.games) own.asked.games *= 2;
    [this.#running, this.#finished, this.#refreshDue] = [stop, false, 0];
    this.#complaint.textContent = this.#status.textContent = "";
    this.#showControls();
    try {
      await own.play(stop.signal, () => {
        if (!this.element.isConnected) stop.abort();
        if (performance.now() > this.#refreshDue) this.#refresh(own);
        this.#showControls();
      });
      this.#finished = true;
    } catch (fault) {
      if (!stop.signal.aborted) this.#complain(fault);
      stop.abort();
    }
    this.#running = null;
    if (own.tally.games) this.#refresh(own);
    else this.#forget();
    this.#showControls();
  }

  #take() {
    const changes = this.#suggested.map((row) => /** @type {const} */ ([row.name, row.suggested]));
    this.#forget();
    this.applyBonuses(Object.fromEntries(changes));
    this.#status.textContent = `New bonuses: ${changes.map((pair) => pair.join(" ")).join(", ")}.`;
    this.#showControls();
    this.#start.focus();
  }
}

/** A `mapchange` event on the element tells it that its findings may be out of date.
 *  @param {() => PlayedMap?} getMap The map's JSON, or null while it is unsound.
 *  @param {(bonuses: Record<string, number>) => void} applyBonuses */
export const balancePanel = (getMap, applyBonuses) =>
  new BalancePanel(getMap, applyBonuses).element;
