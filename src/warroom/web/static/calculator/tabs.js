// The further tabs: one roll, the win table, and one die or two.
import { $, fill, h, pips, refill, table } from "../dom.js";
import { all, change, isOn, query } from "./address.js";
import { ask } from "./ask.js";
import { BATTLE_OPTIONS } from "./campaign.js";
import { markFault, field, showFields, tickBox } from "./fields.js";
import { bar } from "./results.js";

function shaded(/** @type {string} */ text, /** @type {number} */ chance) {
  const style = { "--end": chance > 0.5 ? "#5a9fd4" : "#e08a3c", "--share": `${Math.abs(200 * chance - 100).toFixed(1)}%` };
  return h("td", { style }, text.trim());
}

function grid(/** @type {Grid} */ { title, header, rows, bars, shades }) {
  const longest = Math.max(...bars);
  const cells = rows.map(([first, ...rest], row) => [
    first,
    ...rest.map((text, column) => (shades.length ? shaded(text, shades[row][column]) : text)),
    ...(bars.length ? [bar(bars[row] / longest)] : []),
  ]);
  return h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": title || "Outcomes" },
    table(bars.length ? [...header, ""] : header, cells, { caption: title, class: shades.length ? "heat" : null }));
}

const report = (/** @type {Explanation} */ { headline, blocks, assumed }) => [
  h("h2", {}, headline),
  blocks.map((block) => (typeof block === "string" ? h("p", {}, block) : grid(block))),
  h("p", { class: "soft" }, assumed),
];

/** Builds a tab with its controls on the left, and returns the function that updates it. @template {keyof CalculatorRoutes} Name
 *  @param {Name} route @param {string[]} parameters @param {Child} controls @param {(answer: CalculatorRoutes[Name]) => Child} draw */
function tab(route, parameters, controls, draw) {
  const result = h("section", { class: "card stack", "aria-label": "Answer", "aria-live": route === "table" ? "off" : "polite" });
  const panel = fill($(route), h("section", { class: "card stack", "aria-label": "Question" }, controls), result);
  return () => {
    showFields(panel);
    ask(route, query(...parameters), result, (answer) => {
      const placed = markFault(panel, answer);
      const fair = isOn("blitz") && route !== "table" && h("p", { class: "soft" }, "A blitz has no single rolls: these are fair dice.");
      fill(result, "detail" in answer ? h("p", { class: "error" }, placed ? "Check the marked field." : answer.detail) : [draw(answer), fair]);
    });
  };
}

export const showRoll = tab("roll", ["attack", "defence", "rules", "explain"], [
  field({ name: "attack", label: "Attack dice", role: "attacker", least: 1 }),
  field({ name: "defence", label: "Defence dice", role: "defender", least: 1 }),
  tickBox("explain", "Show the working"),
], report);

export const showTable = tab("table", ["rows", "columns", ...BATTLE_OPTIONS], [
  field({ name: "rows", label: "Most attackers", role: "attacker", least: 2 }),
  field({ name: "columns", label: "Most defenders", role: "defender", least: 1 }),
], report);

const tray = h("div", { class: "stack" });

/** @param {number[]} values @param {number} place @param {number} size */
function faces(values, place, size) {
  const label = size === 1 ? "Their highest die" : `Their ${["highest", "second", "third"][place] ?? "next"} die`;
  /** @param {number} value */
  const tap = (value) => change({ dice: Array.from({ length: size }, (_, at) => (at === place ? String(value) : all("dice")[at] ?? "")) });
  return h("div", { role: "group", "aria-label": label },
    h("p", { class: "soft" }, label),
    h("div", { class: "faces" }, values.map((value) => h("button", {
      "aria-pressed": all("dice")[place] === String(value), "data-key": `${place}-${value}`, onclick: () => tap(value),
    }, pips(value)))));
}

export const showDefend = tab("defend", ["armies", "vs", "dice", "rules", "fighting"], [
  field({ name: "armies", label: "Their armies", role: "attacker", least: 1 }),
  field({ name: "vs", label: "Your defenders", role: "defender", least: 1 }),
  tray,
], (answer) => {
  refill(tray, Array.from({ length: answer.size }, (_, place) => faces(answer.faces, place, answer.size)));
  if (answer.pick === null) return h("p", {}, answer.problem ?? "Tap the attacker's dice to see how many to roll against them.");
  return [
    h("h2", { class: "verdict" }, answer.pick),
    table(["You roll", "You hold", "Armies gained on this roll"], answer.rows),
    h("p", { class: "soft" }, answer.assumed),
  ];
});
