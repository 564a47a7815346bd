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

/** @param {() => PlayedMap?} getMap The map's JSON, or null while it is unsound.
 *  @param {(bonuses: Record<string, number>) => void} applyBonuses */
export function balancePanel(getMap, applyBonuses) {
  let experiment = /** @type {Experiment?} */ (null);
  let running = /** @type {AbortController?} */ (null);
  let suggested = /** @type {ContinentFindings[]} */ ([]);
  let refreshed = Promise.resolve();
  let [refreshDue, finished] = [0, false];

  const players = h(
    "select",
    { "aria-label": "Players", onchange: showControls },
    PLAYERS.map((count) =>
      h("option", { value: count, selected: count === USUAL_PLAYERS }, `${count} players`),
    ),
  );
  const start = h("button", { onclick: startOrStop });
  const apply = h("button", { class: "strong", onclick: applySuggested }, "Apply these bonuses");
  const bar = h("progress", { "aria-label": "Games played" });
  const count = h("span", { class: "soft" });
  const progress = h("div", { class: "row" }, bar, count);
  const complaint = h("p", { class: "error", role: "alert" });
  const status = h("p", { role: "status" });
  const findings = h("div", { class: "stack" });
  const panel = h(
    "div",
    { class: "balance stack" },
    h("p", { class: "soft" }, "Bots play thousands of games to see what each continent is worth."),
    h("div", { class: "row" }, players, start),
    [progress, complaint, status, findings],
  );

  const isOfThisMap = () => playedPart(experiment?.asked.map ?? null) === playedPart(getMap());
  const canGoOn = () => experiment?.asked.players === Number(players.value) && isOfThisMap();

  function showControls() {
    const more = finished ? "Play more games" : "Go on";
    start.textContent = running ? "Stop" : canGoOn() ? more : "Check the balance";
    start.classList.toggle("strong", !running && !suggested.length);
    players.disabled = running !== null;
    apply.hidden = running !== null || !suggested.length;
    progress.hidden = !experiment;
    const [played, games] = [experiment?.tally.games ?? 0, experiment?.asked.games];
    if (games) Object.assign(bar, { max: games, value: played });
    else bar.removeAttribute("value");
    count.textContent = games ? `${whole(played)} of ${whole(games)} games` : "Starting…";
  }

  /** One at a time, so that older findings never replace newer. @param {Experiment} own */
  function refresh(own) {
    refreshDue = Infinity;
    refreshed = refreshed.then(async () => {
      const found = await own.findings().catch(complain);
      if (own !== experiment || !found) return;
      suggested = found.continents.filter((row) => row.suggested !== row.bonus);
      refill(findings, findingsView(found, apply, findings));
      status.textContent = running ? "" : found.headline;
      refreshDue = performance.now() + REFRESH_MS;
      showControls();
    });
  }

  function complain(/** @type {unknown} */ fault) {
    complaint.textContent = messageOf(fault);
  }

  function forget() {
    [experiment, suggested, finished] = [null, [], false];
    findings.replaceChildren();
  }

  async function startOrStop() {
    if (running) return running.abort();
    const map = getMap();
    if (!map) return complain(UNSOUND);
    if (!canGoOn()) forget();
    experiment ??= new Experiment(map, Number(players.value));
    if (finished && experiment.asked.games) experiment.asked.games *= 2;
    const [own, stop] = [experiment, new AbortController()];
    [running, finished, refreshDue] = [stop, false, 0];
    complaint.textContent = status.textContent = "";
    showControls();
    try {
      await own.play(stop.signal, () => {
        if (!panel.isConnected) stop.abort();
        if (performance.now() > refreshDue) refresh(own);
        showControls();
      });
      finished = true;
    } catch (fault) {
      if (!stop.signal.aborted) complain(fault);
      stop.abort();
    }
    running = null;
    if (own.tally.games) refresh(own);
    else forget();
    showControls();
  }

  function applySuggested() {
    if (isOfThisMap()) {
      applyBonuses(Object.fromEntries(suggested.map((row) => [row.name, row.suggested])));
      const changes = suggested.map((row) => `${row.name} ${row.suggested}`);
      status.textContent = `New bonuses: ${changes.join(", ")}.`;
      forget();
    } else complain(CHANGED);
    showControls();
    start.focus();
  }

  showControls();
  return panel;
}
