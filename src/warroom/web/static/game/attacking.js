// Choosing an attack, and rolling it.

import { UNKNOWN } from "../board/fog.js";
import { fill, h } from "../dom.js";
import { resultEntry } from "../table/battle.js";
import { cardNaming, playOrAskCard } from "../table/cards.js";
import { keyButton, amountSlider } from "./controls.js";

const SLIDER_REST_MS = 60;

/** @param {GameState} state @param {Territory | null} source */
const attacksFrom = (state, source) => state.attacks.filter((attack) => attack.source === source);
const chosenAttack = (/** @type {Game} */ { state, ui }) =>
  attacksFrom(state, ui.source).find((attack) => attack.target === ui.target);

/** The armies that the slider commits to a blitz: all that can go, until it is moved.
 *  @param {Game} game @param {Way} way */
const committed = ({ state, ui }, { source }) =>
  Math.min(ui.count ?? Infinity, state.armies[source] - 1);

/** @param {Game} game @param {object} [how] */
function attack(game, how) {
  const {
    state,
    session,
    ui: { source, target },
  } = game;
  const way = chosenAttack(game);
  const blitz =
    state.slider && way ? { stop_at: state.armies[way.source] - committed(game, way) } : {};
  return session.move({ move: "attack", source, target, ...(how ?? blitz) });
}

/** The chance of the attack. If the rules have a slider, `update` asks for the chance with the
 *  armies that it commits. @param {Game} game @param {Attack} way */
function chanceOf(game, way) {
  const { state, ui, session } = game;
  const node = h("p", {});
  const show = (/** @type {Partial<BlitzOdds>} */ { win = 0, chance = "…", by_hand }) =>
    fill(
      node,
      h("b", {}, preciseChance({ win, chance })),
      h(
        "span",
        { class: "soft" },
        win === null ? "in fog" : by_hand ? `${by_hand} if rolled` : "to take it",
      ),
    );
  async function update() {
    const asked = { source: way.source, target: way.target, armies: committed(game, way) };
    const question = JSON.stringify([state.version, asked]);
    if (ui.blitz?.question === question && ui.blitz.odds) return show(ui.blitz.odds);
    show(asked.armies === state.armies[way.source] - 1 ? way : {});
    const mine = { question };
    ui.blitz = mine;
    // A dragged slider passes many values, and only the one where it rests is worth asking about.
    await new Promise((done) => setTimeout(done, SLIDER_REST_MS));
    // The blitz may have been made meanwhile, and the server would then refuse the question.
    const stands = ui.blitz === mine && !session.busy && session.state.version === state.version;
    const odds = stands && (await session.ask("blitz", asked));
    if (ui.blitz !== mine || !odds || "detail" in odds) return null;
    ui.blitz.odds = odds;
    return show(odds);
  }
  if (state.slider && !state.real_turn) update();
  else show(way);
  return { node, update };
}

/** The slider is there even with nothing to choose, so that no button moves.
 *  @param {Game} game @param {Attack | undefined} way @param {() => void} moved */
function blitzSlider(game, way, moved) {
  const most = way ? game.state.armies[way.source] - 1 : 0;
  if (!way || most < 2)
    return h(
      "div",
      { class: "row amount" },
      h("input", {
        type: "range",
        disabled: true,
        value: 100,
        "aria-label": "Armies in the blitz",
      }),
    );
  return amountSlider("Armies in the blitz", committed(game, way), 1, most, (count) => {
    game.ui.count = count;
    moved();
  });
}

/** The buttons that roll until few armies are left. @param {Game} game @param {Attack} [way] */
function stopControls(game, way) {
  const { state, ui } = game;
  const most = way ? state.armies[way.source] - way.most_lost : 0;
  const keep = Math.max(2, way ? Math.min(ui.keep, most) : ui.keep);
  const step = (/** @type {number} */ by) => () => {
    ui.keep = keep + by;
    game.draw();
  };
  // One roll can cost several armies, so the attack stops before any roll that could leave too few.
  const roll = () => way && attack(game, { stop_at: keep + way.most_lost - 1 });
  return h(
    "div",
    { class: "row until" },
    keyButton("u", `Stop with ${keep} or more`, roll, {
      disabled: most < 2,
      "data-commits": true,
    }),
    keyButton("-", "−", step(-1), {
      repeats: true,
      disabled: most < 2 || keep <= 2,
      "aria-label": "Stop later",
      class: "step",
    }),
    keyButton("+", "+", step(1), {
      repeats: true,
      also: "=",
      disabled: keep >= most,
      "aria-label": "Stop sooner",
      class: "step",
    }),
  );
}

/** The chance with a decimal, which the map's tag has no room for.
 *  @param {{ win: number | null, chance: string }} odds */
const preciseChance = ({ win, chance }) =>
  /^\d+%$/.test(chance) && win && win < 1 ? `${(100 * win).toFixed(1)}%` : chance;

/** The likeliest first, and those into fog last. @param {Attack} a @param {Attack} b */
const byChance = (a, b) => (b.win ?? -1) - (a.win ?? -1);

/** Selects the next possible attack, largest stack first. @param {Game} game */
function selectNextAttack(game) {
  const { state, ui } = game;
  const all = [...state.attacks].sort(
    (a, b) =>
      state.armies[b.source] - state.armies[a.source] || a.source - b.source || byChance(a, b),
  );
  const at = all.findIndex(({ source, target }) => source === ui.source && target === ui.target);
  const next =
    at >= 0
      ? all[(at + 1) % all.length]
      : (all.find(({ source }) => source === ui.source) ?? all[0]);
  Object.assign(ui, { source: next.source, target: next.target, count: null, hint: null });
  game.picked = null;
  game.draw();
}

function whatToPick(/** @type {Game} */ { state, ui }) {
  if (!state.attacks.length) return "You have no attack left.";
  if (ui.source == null) return "Pick a territory of yours to see its chances.";
  if (attacksFrom(state, ui.source).some(({ win }) => win === null))
    return "Pick a target. Fog hides your chance to take it.";
  return "Pick a target. Each shows your chance to take it.";
}

/** @param {Game} game @param {Attack} [way] */
function blitzLabel(game, way) {
  if (!game.state.slider) return "To the end";
  return way ? `Blitz with ${committed(game, way)}` : "Blitz";
}

/** @param {Game} game @param {Attack} way @param {Child} chance */
function oddsRow(game, { source, target }, chance) {
  const side = (/** @type {Territory} */ t) =>
    `${game.name(t)} ${game.state.fog?.[t] ? UNKNOWN : game.state.armies[t]}`;
  const sides = h("p", {}, h("span", {}, side(source)), h("span", {}, `→ ${side(target)}`));
  return h("div", { class: "row apart odds" }, sides, chance);
}

/** The buttons that throw the dice. @param {Game} game @param {Attack | undefined} way
 *  @param {() => void} [updateChance] */
function diceControls(game, way, updateChance) {
  const label = h("span", {}, blitzLabel(game, way));
  const sliderMoved = () => {
    fill(label, blitzLabel(game, way));
    updateChance?.();
  };
  const blitz = keyButton(" ", label, () => attack(game), {
    class: way && "strong",
    id: "blitz",
    title: "Or pick the target again",
    disabled: !way,
  });
  const rollOnce = keyButton("r", "Roll once", () => attack(game, { once: true }), {
    repeats: true,
    disabled: !way,
    "data-commits": true,
  });
  return [
    h("div", { class: "buttons" }, blitz, rollOnce),
    game.state.slider ? blitzSlider(game, way, sliderMoved) : stopControls(game, way),
  ];
}

/** At a real table, an attack's result takes all the room. @param {Game} game
 *  @param {Attack | undefined} way @param {Child} ending */
const realControls = (game, way, ending) =>
  way ? resultEntry(game, way) : [ending, game.state.attacks.length > 0 && cardNaming(game)];

/** @type {Stage} */
export const attacking = {
  title: () => "Attack",

  marks(game) {
    const { state, ui } = game;
    const targets = attacksFrom(state, ui.source);
    return {
      selected: ui.source,
      target: ui.target,
      options:
        ui.source == null
          ? [...new Set(state.attacks.map(({ source }) => source))]
          : targets.map(({ target }) => target),
      labels: Object.fromEntries([
        ...state.taken.map((t) => [t, "taken"]),
        ...targets.map(({ target, chance }) => [target, chance]),
      ]),
      arrows:
        ui.source == null || ui.target == null
          ? []
          : [{ source: ui.source, target: ui.target, kind: "attack" }],
    };
  },

  pick(game, t) {
    const { state, ui } = game;
    if (t === ui.target) return state.real_turn ? game.say("Say how it went.") : attack(game);
    if (state.owners[t] === state.player) {
      if (state.taken.includes(t))
        return game.say(`${game.name(t)} was taken in this turn, so cannot attack yet.`);
      if (!attacksFrom(state, t).length)
        return game.say(
          `${game.name(t)} ${state.armies[t] > 1 ? "has nothing that it may attack" : "has no army to spare"}.`,
        );
      Object.assign(ui, {
        source: t === ui.source && ui.target == null ? null : t,
        target: null,
        count: null,
      });
      return game.draw();
    }
    const ways = state.attacks
      .filter(({ target }) => target === t)
      .sort((a, b) => byChance(a, b) || state.armies[b.source] - state.armies[a.source]);
    const way = ways.find(({ source }) => source === ui.source) ?? ways[0];
    if (!way) return game.say(`None of your armies can attack ${game.name(t)}.`);
    Object.assign(ui, { source: way.source, target: t, count: null });
    return game.draw();
  },

  /** Every row is always there, so that "End turn" never slides under a finger that was rolling. */
  controls(game) {
    const { state } = game;
    const way = chosenAttack(game);
    const stuck = !state.attacks.length;
    const chance = way && chanceOf(game, way);
    const fortify = keyButton("f", "Fortify", () => game.enter("fortify"), {
      disabled: !Object.keys(state.fortify).length,
    });
    const endTurn = keyButton("e", "End turn", () => playOrAskCard(game, { move: "end-turn" }), {
      class: stuck ? "strong" : null,
      "data-commits": true,
    });
    const ending = h("div", { class: "buttons" }, fortify, endTurn);
    return [
      way
        ? oddsRow(game, way, chance?.node)
        : h("p", { class: "soft row prompt" }, whatToPick(game)),
      state.real_turn
        ? realControls(game, way, ending)
        : [diceControls(game, way, chance?.update), ending],
      !stuck &&
        keyButton("n", "Next attack", () => selectNextAttack(game), {
          repeats: true,
          class: "keyboard",
        }),
    ];
  },
};
