// Drawing a campaign's odds, and the reports that the other tabs show.
import { $, fill, h, table } from "../dom.js";
import { inEdition } from "./edition.js";

const share = (/** @type {number} */ part) => `${(100 * part).toFixed(2)}%`;

const bar = (/** @type {number} */ part) =>
  h("td", { class: "bar" }, h("i", { style: { width: share(part) } }));

function shaded(/** @type {string} */ text, /** @type {number} */ chance) {
  const style = {
    "--end": chance > 0.5 ? "#5a9fd4" : "#e08a3c",
    "--share": `${Math.abs(200 * chance - 100).toFixed(1)}%`,
  };
  return h("td", { style }, text.trim());
}

function grid(/** @type {Grid} */ { title, header, rows, bars, shades }) {
  const longest = Math.max(...bars);
  const cells = rows.map(([first, ...rest], row) => [
    first,
    ...rest.map((text, column) => (shades.length ? shaded(text, shades[row][column]) : text)),
    ...(bars.length ? [bar(bars[row] / longest)] : []),
  ]);
  return h(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": title || "Outcomes" },
    table(bars.length ? [...header, ""] : header, cells, {
      caption: title,
      class: shades.length ? "heat" : null,
    }),
  );
}

export const report = (/** @type {Explanation} */ { headline, blocks, assumed }) => [
  h("h2", {}, headline),
  assumed && h("p", { class: "soft" }, inEdition(assumed)),
  blocks.map((block) => (typeof block === "string" ? h("p", {}, block) : grid(block))),
];

/** Fills the answer's bar. The `state` tells the styles which of the results still hold.
 *  @param {"odds" | "refused" | "ended"} state @param {Record<string, Child>} parts */
function showBar(state, parts, filled = 0) {
  const blank = {
    "win-title": "Probability",
    win: "–",
    "win-words": null,
    mean: "–",
    sd: "–",
    notes: null,
  };
  Object.entries({ ...blank, ...parts }).forEach(([id, text]) => fill($(id), text || null));
  $("meter").style.width = share(filled);
  $("campaign").dataset.state = state;
}

/** Shows that there is no answer. A field that shows the complaint is named, as it may be out of
 *  sight. @param {Child} complaint @param {string?} marked The label of that field. */
export const showNothing = (complaint, marked) =>
  showBar("refused", {
    "win-words": marked ? `check “${marked}”` : "no answer",
    notes: marked ? null : complaint,
  });
/** @param {string} win @param {string} words */
export const showEnding = (win, words) =>
  showBar("ended", {
    "win-title": "The attack is over",
    win,
    "win-words": words,
    notes: "Type new numbers for the next attack.",
  });

function chart(/** @type {Odds["survivors"]} */ rows) {
  const wins = rows.filter((row) => !row.failed);
  const peak = Math.max(0, ...wins.map((row) => row.size));
  // The bar for failure is cut short and labelled, because it is often tall enough to flatten the
  // rest.
  const top = Math.min(Math.max(...rows.map((row) => row.size)), Math.max(1.5 * peak, 0.005));
  const every = Math.ceil(
    (rows.length * Math.max(2, rows[rows.length - 1].cells[0].split("–")[0].length)) / 22,
  );
  const tallest = wins.findIndex((row) => row.size === peak) + rows.length - wins.length;
  const label = "The chance of each number of armies. The table that follows has the figures.";
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": label },
    rows.map((row, place) =>
      h(
        "div",
        {
          class: row.failed ? "failed" : row.kept ? "" : "short",
          title: `${row.cells[0]}: ${row.cells[1]}`,
        },
        h(
          "i",
          { style: { height: share(Math.min(row.size / top, 1)) } },
          (row.failed && row.size > 0.001) || (place === tallest && place > 3)
            ? h("b", {}, row.cells[1])
            : null,
        ),
        place % every ? null : h("span", {}, row.cells[0].split("–")[0]),
      ),
    ),
  );
}

export function showOdds(/** @type {Odds} */ odds) {
  const { win, mean, sd, simulated } = odds;
  showBar(
    "odds",
    {
      win,
      mean,
      sd,
      notes: odds.notes.join(" "),
      "win-title": simulated ? "Simulated" : "Probability",
      "win-words":
        ["to take it", "to take both"][odds.territories.length - 1] ??
        `to take all ${odds.territories.length}`,
    },
    odds.share,
  );
  const caption = simulated ? "Estimates from the simulation" : undefined;
  fill($("losses"), odds.losses && report(odds.losses)).hidden = !odds.losses;
  fill($("kept"), odds.keep);
  fill($("assumed"), inEdition(odds.assumed));
  fill(
    $("if-won"),
    `The mean, ${mean}, is the average, with a failed attack counted as 0. The SD, ${sd}, is how far a result usually strays from it.`,
    odds.if_won && ` If you win, you have ${odds.if_won} on average.`,
  );
  fill($("chart"), chart(odds.survivors));
  fill(
    $("survivors"),
    table(
      ["Armies", "Probability", "At least this many", ""],
      odds.survivors.map((row) => [...row.cells, bar(row.at_least)]),
      { caption },
    ),
  );
  fill(
    $("route"),
    table(
      ["Defenders", "Reached", "Taken", "Left if you fail"],
      odds.territories.map((stage) => [
        [stage.defenders, stage.modifiers && h("small", {}, ` ${stage.modifiers}`)],
        stage.reached,
        stage.taken,
        stage.left,
      ]),
      { caption },
    ),
  );
}
