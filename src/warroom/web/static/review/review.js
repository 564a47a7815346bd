// Looking back on a game: who won, a replay, the chart, the mistakes and everyone's luck.

import { fill, h, messageOf, set, svg, table, targetOf, whole } from "../dom.js";
import { downloadLink, get } from "../play/api.js";
import { HOME } from "../play/screens.js";
import { percent } from "../play/chances.js";
import { placedLabels } from "../play/goals.js";
import { createBoard } from "../board/board.js";
import { named, swatch } from "../board/owners.js";
import { missionList } from "../game/goal.js";
import { createChart } from "./chart.js";
import { luckCard } from "./luck.js";
import { turnLoader } from "./turns.js";
import { points, stepList, Verdicts } from "./verdicts.js";

const SPEEDS = [1, 3, 10, 30, 100];
const SHORTEST_WAIT = 60;
const MOST_FLAGS = 8;
const MEASURES = /** @type {const} */ ([
  ["win", "Chance to win"],
  ["armies", "Armies"],
  ["territories", "Territories"],
]);
const ICONS = {
  Play: "M7 4l13 8-13 8z",
  Pause: "M6 4h4v16H6zm8 0h4v16h-4z",
  "Turn before": "M5 5h2v14H5zm14 0v14L8 12z",
  "Next turn": "M17 5h2v14h-2zM5 5v14l11-7z",
};

const turns = (/** @type {number} */ count) => `${whole(count)} turn${count === 1 ? "" : "s"}`;

function withIcon(/** @type {HTMLButtonElement} */ button, /** @type {keyof ICONS} */ name) {
  set(button, { "aria-label": name, title: name });
  return fill(
    button,
    svg(
      "svg",
      { viewBox: "0 0 24 24", width: 20, height: 20, fill: "currentColor", "aria-hidden": "true" },
      svg("path", { d: ICONS[name] }),
    ),
  );
}

/** @param {string} id @param {Review} review @param {GameMap} map */
function outcome(id, review, map) {
  const { winner, over, turn, players } = review;
  const [title, when] =
    winner != null
      ? [named(winner, `${players[winner].name} won`), `After ${turns(turn)}`]
      : over
        ? ["Nobody won", `The round limit ended the game after ${turns(turn)}`]
        : ["The game so far", turn ? `In turn ${whole(turn)}` : "Still in set-up"];
  return h(
    "section",
    { class: "card stack review-outcome" },
    h(
      "div",
      {},
      h("h2", {}, title),
      h("p", { class: "soft" }, `${when}; ${review.rules}; the ${map.name} map.`),
    ),
    review.ending && [h("p", {}, review.ending.why), missionList(review.ending, players)],
    h(
      "div",
      { class: "review-links" },
      h("a", { class: `button${over ? " strong" : ""}`, href: HOME }, "New game"),
      h("a", { class: `button${over ? "" : " strong"}`, href: `?game=${id}` }, "Back to the game"),
    ),
    h(
      "p",
      { class: "soft" },
      downloadLink(id, "Download the game"),
      `. The file holds the seed and all cards${over ? "" : ", so it can show any missions and the dice to come"}.`,
    ),
  );
}

/** The chart's key: what each player has after the turn on show. @param {Review} review @param {ReturnType<typeof createChart>} chart */
function standings(review, chart) {
  const cells = review.players.map(() => [h("td"), h("td"), h("td")]);
  const node = table(
    ["Player", "Armies", "Land", "Wins"],
    review.players.map(({ name }, seat) => [named(seat, name), ...cells[seat]]),
    { caption: " " },
  );
  const highlight = (/** @type {Seat?} */ seat) => () => chart.highlight(seat);
  [...node.tBodies[0].rows].forEach((row, seat) =>
    set(row, { onpointerenter: highlight(seat), onpointerleave: highlight(null) }),
  );

  /** @param {number} turn @param {Holdings} holdings @param {number[]} [win] */
  function show(turn, { owners, armies }, win) {
    node.createCaption().textContent =
      turn > review.first ? `After turn ${whole(turn)}` : "At the start";
    review.players.forEach(({ left }, seat) => {
      const held = armies.filter((_, t) => owners[t] === seat);
      const out = left != null && left.turn <= turn;
      set(cells[seat][0], { colspan: out ? 3 : 1, class: out ? "soft" : "" });
      cells[seat][1].hidden = cells[seat][2].hidden = out;
      fill(
        cells[seat][0],
        out
          ? `${left.by == null ? "forfeited" : "out"} in ${left.turn ? `turn ${whole(left.turn)}` : "set-up"}`
          : whole(held.reduce((a, b) => a + b, 0)),
      );
      fill(cells[seat][1], whole(held.length));
      fill(cells[seat][2], win ? percent(win[seat]) : "–");
    });
  }
  return { node: h("section", { class: "card review-standings" }, node), show };
}

/** The slider and its buttons. `show` says if it succeeded.
 *  @param {number} first @param {number} last @param {(turn: number, playing: boolean) => Promise<boolean>} show */
function replayControls(first, last, show) {
  const slider = h("input", {
    type: "range",
    min: first,
    max: last,
    value: last,
    disabled: last === first,
    "aria-label": "Turn",
    oninput: () => go(slider.valueAsNumber),
  });
  const usual = SPEEDS.find((speed) => (last - first) / speed <= 60) ?? SPEEDS.at(-1);
  const speed = h(
    "select",
    { "aria-label": "Turns a second", title: "Turns a second" },
    SPEEDS.map((n) => h("option", { value: n, selected: n === usual }, `${n}×`)),
  );
  const toggle = withIcon(
    h("button", {
      class: "strong",
      disabled: last === first,
      onclick: () => (playing ? pause() : play()),
    }),
    "Play",
  );
  /** @param {keyof ICONS} name @param {number} by */
  const stepper = (name, by) =>
    withIcon(
      h("button", {
        class: "review-step",
        disabled: last === first,
        onclick: () => go(slider.valueAsNumber + by),
      }),
      name,
    );
  let playing = /** @type {object?} */ (null);

  function seek(/** @type {number} */ turn) {
    slider.value = String(turn);
    slider.setAttribute(
      "aria-valuetext",
      slider.valueAsNumber > first ? `Turn ${slider.value} of ${last}` : "The start",
    );
    return show(slider.valueAsNumber, playing != null);
  }

  function pause() {
    playing = null;
    withIcon(toggle, "Play");
  }

  function go(/** @type {number} */ turn) {
    pause();
    return seek(turn);
  }

  async function play() {
    const run = {};
    playing = run;
    withIcon(toggle, "Pause");
    let turn = slider.valueAsNumber < last ? slider.valueAsNumber + 1 : first;
    while ((await seek(turn)) && slider.valueAsNumber < last) {
      const wait = Math.max(1000 / Number(speed.value), SHORTEST_WAIT);
      await new Promise((done) => setTimeout(done, wait));
      if (playing !== run) return;
      turn += Math.round((wait * Number(speed.value)) / 1000);
    }
    if (playing === run) pause();
  }

  document.addEventListener("keydown", (event) => {
    if (
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.target === speed
    )
      return;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === " " && !targetOf(event).closest("button, summary")) toggle.click();
    else if (by && event.target !== slider) go(slider.valueAsNumber + by);
    else return;
    event.preventDefault();
  });
  return {
    node: h(
      "div",
      { class: "row review-transport" },
      toggle,
      stepper("Turn before", -1),
      slider,
      stepper("Next turn", 1),
      speed,
    ),
    go,
  };
}

export async function showReview(/** @type {Element} */ root, /** @type {string} */ id) {
  fill(root, h("p", { class: "soft lost", role: "status" }, "Going over the game…"));
  const [review, map] = await Promise.all([get(`games/${id}/review`), get(`games/${id}/map`)]);
  document.title = "Warroom: review";
  const names = review.players.map((player) => player.name);
  const after = turnLoader(id, review);
  const field = h("div", { class: "field" });
  const line = h("div", { class: "review-line", tabindex: 0, role: "status" });
  const worth = h("p", { class: "soft review-worth" });
  const study = h(
    "a",
    { class: "button", title: "Open the board on show as a real board" },
    "Study this position",
  );
  const controls = replayControls(review.first, review.last, show);
  const verdicts = new Verdicts(id, review, {
    onChange: () => {
      plot();
      tellWorth();
    },
    onChoose: showMistake,
  });
  const tabs = MEASURES.map(([, title], n) =>
    h(
      "button",
      {
        onclick: () => {
          measured = n;
          plot();
        },
      },
      title,
    ),
  );
  const chart = createChart({
    caption: tabs,
    names,
    turns: review.charted,
    onScrub: (turn) => board && controls.go(turn),
  });
  const key = standings(review, chart);
  let wanted = -1,
    measured = 0,
    board = /** @type {Board?} */ (null),
    onShow = /** @type {(Holdings & { turn: number })?} */ (null);

  function plot() {
    const [measure, title] = MEASURES[measured],
      { wins, mistakes } = verdicts;
    tabs.forEach((tab, n) => set(tab, { "aria-pressed": n === measured }));
    if (measure !== "win")
      return chart.plot({ title, series: review.players.map((player) => player[measure]) });
    const flags = mistakes.slice(0, MOST_FLAGS).map((mistake) => ({
      turn: mistake.turn - 1,
      seat: mistake.player,
      choose: () => showMistake(mistake),
    }));
    return chart.plot({
      title,
      unit: "%",
      flags,
      series: wins[0]?.map((_, seat) => wins.map((win) => 100 * win[seat])) ?? [],
    });
  }

  /** What is known so far of the turn on show, or of the mistake. */
  function tellWorth() {
    if (!onShow) return;
    const { turn } = onShow,
      judged = verdicts.turns.find((each) => each.turn === (verdicts.chosen?.turn ?? turn));
    key.show(turn, onShow, verdicts.wins[review.charted.indexOf(turn)]);
    const choice = judged?.mistake ? points(-judged.mistake.cost) : "no mistake";
    fill(worth, judged?.luck != null && `Dice: ${points(judged.luck)} points. Choice: ${choice}.`);
  }

  /** The board as it stood at the decision, with the better turn drawn on it. @param {Mistake} mistake */
  async function showMistake(mistake) {
    const { turn, player, moves, owners, armies, modifiers, capitals, arrows, placed, summary } =
      mistake;
    if (!(await controls.go(turn - 1)) || wanted !== turn - 1) return;
    verdicts.choose(mistake);
    study.href = `?edit&from=${id}&moves=${moves}`;
    board?.draw({
      owners,
      armies,
      arrows,
      names,
      modifiers,
      labels: placedLabels(placed),
      capitals,
    });
    fill(
      line,
      h("b", {}, `Turn ${whole(turn)} `),
      swatch(player),
      ` Better for ${names[player]}: ${summary}`,
      stepList(mistake),
    );
    tellWorth();
    field.scrollIntoView({ block: "nearest" });
  }

  async function show(/** @type {number} */ turn, /** @type {boolean} */ playing) {
    wanted = turn;
    chart.moveTo(turn);
    verdicts.choose(null);
    try {
      const shown = await after(turn);
      if (wanted !== turn) return true;
      const { owners, armies, arrows, modifiers, capitals, player, text, moves } = shown;
      study.href = `?edit&from=${id}&moves=${moves}`;
      board?.draw({ owners, armies, arrows, names, modifiers, capitals });
      onShow = { turn, owners, armies };
      tellWorth();
      line.setAttribute("aria-live", playing ? "off" : "polite");
      if (player !== null)
        fill(
          line,
          h("b", {}, `Turn ${whole(turn)} `),
          swatch(player),
          ` ${names[player]}: ${text || "did nothing"}.`,
        );
      else if (review.first)
        fill(line, h("b", {}, "The start "), "The position that this game began from.");
      else
        fill(
          line,
          h("b", {}, "Set-up "),
          review.turn ? "The board before the first turn." : "It is not over yet.",
          text && ` A player ${text}.`,
        );
      return true;
    } catch (error) {
      line.setAttribute("aria-live", "polite");
      fill(line, h("span", { class: "error" }, messageOf(error)));
      return false;
    }
  }

  fill(
    root,
    h(
      "div",
      { class: "review" },
      outcome(id, review, map),
      h(
        "section",
        { class: "review-replay", "aria-label": "Replay" },
        field,
        h(
          "div",
          { class: "review-below" },
          controls.node,
          h("div", { class: "review-turn" }, line, study, worth),
          chart.node,
        ),
      ),
      h(
        "div",
        { class: "review-players", tabindex: 0, role: "region", "aria-label": "Players" },
        verdicts.node,
        key.node,
        luckCard(review),
      ),
    ),
  );
  plot();
  board = await createBoard(field, map);
  board.fit(); // A replay moves all over the map, so even a phone shows the whole of it.
  await controls.go(review.last);
  verdicts.run();
}
