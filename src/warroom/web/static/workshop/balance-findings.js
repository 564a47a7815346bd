// What the games have shown of a map's balance.

import { h, table } from "../dom.js";

/** The interval of the fair bonus as a band, and the present bonus as a tick.
 *  @param {ContinentFindings} row @param {number} most The bonus at the right-hand end. */
function band({ fair, bonus }, most) {
  if (!fair) return null;
  const at = (/** @type {number} */ armies) => `${(100 * Math.max(armies, 0)) / most}%`;
  const style = { "--low": at(fair.low), "--high": at(fair.high), "--now": at(bonus) };
  return h("span", { class: "band", style });
}

/** @param {ContinentFindings} row @param {number} most @param {Set<string?>} opened */
function continentView(row, most, opened) {
  const change = row.suggested === row.bonus ? row.bonus : `${row.bonus} → ${row.suggested}`;
  return h(
    "details",
    { "data-name": row.name, open: opened.has(row.name) },
    h(
      "summary",
      { "data-key": `continent ${row.name}`, "data-verdict": row.verdict },
      h("span", { class: "name" }, row.name),
      h("span", { class: "judged" }, row.verdict),
      h("span", { class: "change" }, change),
      band(row, most),
    ),
    h(
      "dl",
      {},
      [["Fair bonus", row.fair?.text ?? "-"], ...row.details].map(([heading, text]) => [
        h("dt", {}, heading),
        h("dd", {}, text),
      ]),
    ),
  );
}

/** @param {BalanceFindings} found @param {Node} apply The button that takes the suggestions.
 *  @param {Element} before The findings that these replace, whose open parts stay open. */
export function findingsView(found, apply, before) {
  const open = [...before.querySelectorAll("details[open]")];
  const opened = new Set(open.map((part) => part.getAttribute("data-name")));
  const most = 1 + Math.max(...found.continents.flatMap((row) => [row.bonus, row.fair?.high ?? 0]));
  const soft = (/** @type {string} */ text) => h("p", { class: "soft" }, text);
  return [
    h(
      "div",
      { class: "bonuses" },
      found.continents.map((row) => continentView(row, most, opened)),
    ),
    soft("The band is where the fair bonus lies, and the tick is the present one."),
    apply,
    found.remarks.map(soft),
    table(
      ["Order of play", "Wins"],
      found.seats.map((share, seat) => [`Player ${seat + 1}`, share]),
    ),
    h("p", {}, found.length),
    h(
      "details",
      { open: opened.has(null) },
      h("summary", { "data-key": "method" }, "What fair means"),
      h("div", { class: "stack" }, found.method.map(soft)),
    ),
  ];
}
