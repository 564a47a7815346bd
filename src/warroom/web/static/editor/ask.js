// Asking for a plan or a guard on the position, and showing the answer.

import { fill, h, refill, table } from "../dom.js";
import { post } from "../play/api.js";
import { swatch } from "../board/board.js";
import { LEFT_OUT } from "./draft.js";

const PAUSE = 250;
const PROMPTS = {
  plan: "Tap the territories to take this turn, or choose a continent or a player.",
  guard: "Tap the territories to keep until your next turn, or choose a continent.",
};

function shown(answer, looks, harder) {
  const { chance, goal, advice, steps, rivals = [], notes, assumed } = answer;
  return [
    h("p", { class: "editor-chance" }, h("b", {}, chance), ` ${goal}`),
    h("div", { class: "editor-meter", "aria-hidden": "true" }, h("i", { style: { width: `${100 * answer.value}%` } })),
    advice && h("p", { class: "editor-advice" }, advice),
    rivals.length > 0 && table(["Rival", "Places", "Breaks in"], rivals.map(({ seat, name, place, chance }) =>
      [h("span", { class: "editor-rival" }, swatch(looks[seat]), h("span", {}, name)), place.toLocaleString("en"), chance])),
    rivals.length > 0 && steps.length > 0 && h("h2", {}, `The best attack for ${rivals[0].name}`),
    steps.length > 0 && h("ol", {}, steps.map((step) => h("li", {}, step))),
    notes.map((note) => h("p", { class: "soft" }, note)),
    harder && h("button", { "data-key": "harder", onclick: harder }, "Search harder"),
    h("p", { class: "soft" }, `Assumes ${assumed}`),
  ].filter(Boolean);
}

export function asker({ draft, choices, say, redraw, reveal }) {
  // One question is out at a time. `wanted` is the latest, and `result` answers it or is null.
  let wanted = null, result = null, busy = false, timer = null, incomes = null, listed = false;
  const who = h("select", { onchange: () => draft.asking({ player: Number(who.value), place: null }) });
  const place = h("input", { inputmode: "numeric", autocomplete: "off", id: "editor-place", onfocus: () => place.select(), oninput: () => draft.asking({ place: place.value }) });
  const theirs = h("input", { inputmode: "numeric", autocomplete: "off", placeholder: "their income", oninput: () => draft.asking({ reinforcements: theirs.value }) });
  const theirsField = h("label", { class: "row apart soft editor-theirs" }, "Each rival places", theirs);
  const continent = h("select", { "aria-label": "Continent", onchange: () => addContinent(Number(continent.value)) });
  const victim = h("select", { "aria-label": "Player to eliminate", onchange: chooseVictim });
  const clear = h("button", { onclick: clearGoals }, "Clear");
  const answer = h("section", { class: "card stack editor-answer", "aria-label": "Answer", "aria-live": "polite" });

  const guarding = () => draft.ask.mode === "guard";
  const list = () => (guarding() ? "keep" : "take");
  const fits = (t) => t < draft.position.armies.length && draft.ownerOf(t) !== LEFT_OUT && (draft.ownerOf(t) === draft.ask.player) === guarding();
  const goals = () => draft.ask[list()].filter(fits);
  const nameOf = (seat) => draft.nameOf(seat);
  const prey = () => [...draft.position.players.keys()].filter((seat) => seat !== draft.ask.player && draft.position.owners.includes(seat));
  const eliminate = () => (!guarding() && prey().includes(draft.ask.eliminate) ? draft.ask.eliminate : null);
  const income = () => (incomes?.of === draft.position ? incomes.values?.[draft.ask.player] : undefined);
  const step = (by) => draft.asking({ place: String(Math.max((parseInt(place.value.replace(/[, ]/g, ""), 10) || 0) + by, 0)) });

  function clearGoals() {
    draft.asking(guarding() ? { keep: [] } : { take: [], eliminate: null });
  }

  function chooseVictim() {
    listed = true;
    draft.asking({ eliminate: victim.value === "" ? null : Number(victim.value) });
  }

  function addContinent(number) {
    listed = true;
    const { name, territories } = draft.setting.map.continents[number];
    const absent = territories.find((t) => draft.ownerOf(t) === LEFT_OUT);
    continent.value = "";
    if (absent !== undefined && !guarding()) return sayAbsent(absent);
    if (!territories.some(fits)) return say(`${nameOf(draft.ask.player)} holds ${guarding() ? "nothing in" : "all of"} ${name}.`);
    draft.asking({ [list()]: [...new Set([...goals(), ...territories.filter(fits)])] });
  }

  const sayAbsent = (t) => say(`${draft.setting.map.territories[t].name} is left out. Give it an owner under Position.`);

  function question() {
    const { player, reinforcements } = draft.ask;
    if (!goals().length && eliminate() === null) return null;
    const armies = draft.ask.place ?? income();
    const more = guarding() ? { reinforcements: String(reinforcements).trim() || null } : { eliminate: eliminate() };
    return { path: `editor/${draft.ask.mode}`, body: { position: draft.position, player, territories: goals(), place: armies === "" ? 0 : armies, ...more } };
  }

  async function send() {
    const asked = wanted;
    if (busy || !asked || result) return;
    busy = true;
    const outcome = await post(asked.path, { ...asked.body, effort: asked.effort }).then((found) => ({ found }), (error) => ({ error }));
    busy = false;
    if (asked !== wanted) return send();
    result = outcome;
    redraw();
    // On a phone the goal of a continent or a player may be off the screen.
    if (listed && outcome.found) reveal(outcome.found.arrows[0]?.target ?? goals()[0]);
    listed = false;
  }

  function again(effort) {
    wanted = { ...wanted, effort };
    result = null;
    redraw();
    send();
  }

  /** A player's reinforcements start as their income, which is the server's to work out. */
  async function findIncomes() {
    const asked = (incomes = { of: draft.position });
    Object.assign(asked, await post("editor/incomes", asked.of).then((values) => ({ values }), (error) => ({ error })));
    redraw();
  }

  function refresh() {
    if (incomes?.of !== draft.position) findIncomes();
    const next = question();
    const ready = next && next.body.place !== undefined;
    const key = ready && JSON.stringify(next);
    if (ready && key === wanted?.key) return;
    wanted = ready ? { ...next, key, effort: 1 } : null;
    result = null;
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE);
  }

  let drawn;
  function drawAnswer() {
    const error = result?.error ?? (!wanted && incomes.error);
    const prompt = !draft.position.owners.includes(draft.ask.player) ? `${nameOf(draft.ask.player)} holds nothing yet. Tap in the board under Position first.` : PROMPTS[draft.ask.mode];
    const now = error || result || (question() ? "working" : prompt);
    if (now === drawn) return;
    drawn = now;
    answer.setAttribute("aria-busy", now === "working");
    if (error) {
      const passing = error.status === 0 || error.status === 429;
      refill(answer, h("p", { class: "error" }, error.message),
        passing && h("button", { onclick: () => (wanted ? again(wanted.effort) : findIncomes()) }, "Try again"));
    } else if (result) {
      refill(answer, shown(result.found, draft.looks(), !result.found.optimal && wanted.effort === 1 && (() => again(choices.most_effort))));
    } else fill(answer, h("p", {}, now === "working" ? "Working it out…" : prompt));
  }

  function offer(select, options, value) {
    const key = JSON.stringify(options);
    // Refilling a list closes it under the finger, and an answer may arrive at any time.
    if (select.offered !== key) fill(select, options.map(([value, text]) => h("option", { value }, text)));
    select.offered = key;
    if (select.value !== String(value)) select.value = value;
  }

  function draw() {
    refresh();
    offer(who, draft.position.players.map((_, seat) => [seat, nameOf(seat)]), draft.ask.player);
    offer(continent, [["", "Continent"], ...draft.setting.map.continents.map(({ name }, number) => [number, name])], "");
    offer(victim, [["", "Eliminate"], ...prey().map((seat) => [seat, nameOf(seat)])], eliminate() ?? "");
    const armies = String(draft.ask.place ?? income() ?? "");
    if (place.value !== armies) place.value = armies;
    if (theirs.value !== draft.ask.reinforcements) theirs.value = draft.ask.reinforcements;
    victim.hidden = guarding();
    theirsField.hidden = !guarding();
    clear.disabled = !question();
    drawAnswer();
  }

  const controls = h("div", { class: "card stack editor-question" },
    h("div", { class: "editor-pair" },
      h("label", { class: "editor-field" }, "Playing as", who),
      h("div", { class: "editor-field" }, h("label", { for: place.id }, "Armies to place"), h("div", { class: "editor-stepper" },
        h("button", { "aria-label": "Place one fewer", onclick: () => step(-1) }, "−"), place,
        h("button", { "aria-label": "Place one more", onclick: () => step(1) }, "+")))),
    h("div", { class: "row editor-goals" }, continent, victim, clear),
    theirsField);

  return {
    node: h("div", { class: "stack" }, controls, answer),
    draw,

    overlay() {
      const { arrows = [], placed = {} } = result?.found ?? {};
      return {
        marked: [...new Set([...goals(), ...(eliminate() === null ? [] : draft.heldBy(eliminate()))])],
        labels: Object.fromEntries(Object.entries(placed).map(([t, count]) => [t, `+${count.toLocaleString("en")}`])),
        arrows,
      };
    },

    pick(t) {
      const { name } = draft.setting.map.territories[t], me = nameOf(draft.ask.player);
      if (draft.ownerOf(t) === LEFT_OUT) return sayAbsent(t);
      if (!fits(t)) return say(guarding() ? `${name} is not held by ${me}. Tap one of your own.` : `${name} is already held by ${me}. Tap one to take.`);
      draft.asking({ [list()]: goals().includes(t) ? goals().filter((other) => other !== t) : [...goals(), t] });
    },

    press(pressed) {
      if (pressed === "Escape") clearGoals();
      else if ("+=-".includes(pressed)) step(pressed === "-" ? -1 : 1);
      else return false;
      return true;
    },
  };
}
