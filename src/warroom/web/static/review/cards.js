// The review's cards: how the game ended, and what each player has after the turn on show.

import { fill, h, set, table, whole } from "../dom.js";
import { downloadLink } from "../play/api.js";
import { HOME, isRoom } from "../play/screens.js";
import { percent } from "../play/chances.js";
import { membersOf, namedTeam, teamOf } from "../play/teams.js";
import { named } from "../board/owners.js";
import { missionList } from "../game/goal.js";

const turns = (/** @type {number} */ count) => `${whole(count)} turn${count === 1 ? "" : "s"}`;

/** @param {string} id @param {Review} review @param {GameMap} map */
export function outcome(id, review, map) {
  const { winners, over, turn, players } = review;
  const names = players.map(({ name }) => name);
  const afresh = review.real_dice ? "?edit&new" : HOME;
  // A room's next game is its rematch, and the set-up form is not open to its guests.
  const isDone = over && !isRoom(id);
  const [title, when] =
    winners.length > 0
      ? [namedTeam(winners, `${membersOf(winners, names)} won`), `After ${turns(turn)}`]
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
      !isRoom(id) &&
        h("a", { class: `button${isDone ? " strong" : ""}`, href: afresh }, "New game"),
      h(
        "a",
        { class: `button${isDone ? "" : " strong"}`, href: `?game=${id}` },
        "Back to the game",
      ),
    ),
    !review.fogged &&
      h(
        "p",
        { class: "soft" },
        downloadLink(id, "Download the game"),
        review.real_dice
          ? ". The file holds your cards and any mission."
          : `. The file holds the seed and all cards${over ? "" : ", so it can show any missions and the dice to come"}.`,
      ),
  );
}

/** The chart's key: what each player has after the turn on show. @param {Review} review @param {import("./chart.js").Chart} chart */
export function standings(review, chart) {
  const cells = review.players.map(() => [h("td"), h("td"), h("td")]);
  const node = table(
    ["Player", "Armies", "Land", "Wins"],
    review.players.map(({ name }, seat) => [named(seat, name), ...cells[seat]]),
    { caption: " " },
  );
  const highlight = (/** @type {Seat?} */ seat) => () =>
    chart.highlight(seat == null ? null : teamOf(review.teams, seat)[0]);
  [...node.tBodies[0].rows].forEach((row, seat) =>
    set(row, { onpointerenter: highlight(seat), onpointerleave: highlight(null) }),
  );

  /** @param {number} turn @param {Holdings} holdings @param {number[]} [win] */
  function show(turn, { owners, armies, fog = {} }, win) {
    const when = turn > review.first ? `After turn ${whole(turn)}` : "At the start";
    node.createCaption().textContent = Object.values(fog).some(Boolean)
      ? `${when}, outside the fog`
      : when;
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
