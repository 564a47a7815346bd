// Drawing a campaign's odds.
import { $, fill, h, table } from "../dom.js";

const share = (/** @type {number} */ part) => `${(100 * part).toFixed(2)}%`;

export const bar = (/** @type {number} */ part) => h("td", { class: "bar" }, h("i", { style: { width: share(part) } }));

/** @param {string} win @param {string} mean @param {string} sd @param {number} part @param {string} notes */
function showBar(win, mean, sd, part, notes) {
  Object.entries({ win, mean, sd, notes }).forEach(([id, text]) => fill($(id), text || null));
  $("meter").style.width = share(part);
}

export function showNothing(/** @type {string} */ word, /** @type {string} */ note) {
  showBar(word, "–", "–", 0, note);
  $("results").classList.add("void");
  fill($("assumed"));
}

function chart(/** @type {Odds["survivors"]} */ rows) {
  const wins = rows.filter((row) => !row.failed);
  const peak = Math.max(0, ...wins.map((row) => row.size));
  // The bar for failure is cut short and labelled, because it is often tall enough to flatten the rest.
  const top = Math.min(Math.max(...rows.map((row) => row.size)), Math.max(1.5 * peak, 0.005));
  const every = Math.ceil((rows.length * Math.max(2, rows[rows.length - 1].cells[0].split("–")[0].length)) / 22);
  const tallest = wins.findIndex((row) => row.size === peak) + rows.length - wins.length;
  const label = "The chance of each number of armies. The table that follows has the figures.";
  return h("div", { class: "chart", role: "img", "aria-label": label }, rows.map((row, place) =>
    h("div", { class: row.failed ? "failed" : row.kept ? "" : "short", title: `${row.cells[0]}: ${row.cells[1]}` },
      h("i", { style: { height: share(Math.min(row.size / top, 1)) } },
        (row.failed && row.size > 0.001) || (place === tallest && place > 3) ? h("b", {}, row.cells[1]) : null),
      place % every ? null : h("span", {}, row.cells[0].split("–")[0]))));
}

export function showOdds(/** @type {Odds} */ odds) {
  showBar(odds.win, odds.mean, odds.sd, odds.share, odds.notes.join(" "));
  $("results").classList.remove("void");
  fill($("kept"), odds.keep);
  fill($("assumed"), odds.assumed);
  fill($("if-won"), "A failed attack counts as 0.", odds.if_won && ` If you win, you have ${odds.if_won} on average.`);
  fill($("chart"), chart(odds.survivors));
  fill($("survivors"), table(["Armies", "Probability", "Cumulative (at least)", ""],
    odds.survivors.map((row) => [...row.cells, bar(row.at_least)])));
  fill($("route"), table(["Defenders", "Reached", "Taken", "Left if you fail"],
    odds.territories.map((stage) => [stage.defenders.replace(":", " ").replace(/,(?=\D)/g, ", "), stage.reached, stage.taken, stage.left])));
}
