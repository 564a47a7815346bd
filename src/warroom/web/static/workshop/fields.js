// The panel's cards for the chosen territory and for the continents.

import { tint } from "../board/continents.js";
import { fill, h, refill, refillFor } from "../dom.js";

const MOST_NAME = 100;

/** A field whose text goes to Python once it is typed. `show` leaves it alone until then.
 *  @param {Bench} bench @param {string} label @param {(typed: string) => Change} changeFor
 *  @param {Attributes} more */
export function textField(bench, label, changeFor, more = {}) {
  let [shown, isTyping] = ["", false];
  const node = h("input", {
    "aria-label": label,
    maxlength: MOST_NAME,
    autocomplete: "off",
    enterkeyhint: "done",
    ...more,
    onfocus: () => node.select(),
    oninput: () => {
      isTyping = true;
    },
    onblur: () => {
      isTyping &&= node.value !== shown;
    },
    onchange: async () => {
      const typed = node.value;
      await bench.edit(changeFor(typed));
      if (node.value === typed) [node.value, isTyping] = [shown, false];
    },
  });

  function show(/** @type {string} */ text) {
    if (text !== shown && !isTyping) node.value = text;
    shown = text;
  }
  return { node, show };
}

/** @param {string} label @param {(string | number)[][]} choices Each is a value and its text.
 *  @param {string | number | null} value @param {(value: string) => unknown} choose */
const menu = (label, choices, value, choose) =>
  h(
    "select",
    { "aria-label": label, "data-key": label, onchange: ({ target }) => choose(target.value) },
    choices.map(([own, text]) => h("option", { value: own, selected: own === value }, text)),
  );

/** @param {SheetLand[]} lands */
const byName = (lands) =>
  lands.map(({ id, name }) => [id, name]).sort((a, b) => `${a[1]}`.localeCompare(`${b[1]}`));

/** @param {Bench} bench @param {SheetLand} land @param {SheetLand} other @param {boolean} touches */
function borderRow(bench, land, other, touches) {
  const [out, back] = [land.borders.includes(other.id), other.borders.includes(land.id)];
  const choices = [
    ["both", touches ? "Border" : "Sea route"],
    ["out", "Only to it"],
    ["back", "Only from it"],
    ["none", touches ? "Wall" : "No route"],
  ];
  const now = out ? (back ? "both" : "out") : back ? "back" : "none";
  const choose = (/** @type {string} */ way) => {
    const [source, target] = way === "back" ? [other.id, land.id] : [land.id, other.id];
    const ways = way === "out" || way === "back" ? "one" : way;
    bench.edit({ kind: "border", source, target, ways });
  };
  const ways = menu(`Border with ${other.name}`, choices, now, choose);
  return h("li", { class: "row apart" }, h("span", {}, other.name), ways);
}

/** @param {Bench} bench @param {SheetLand} land */
function landDetails(bench, land) {
  const { sheet, touching, continents } = bench.work.screen;
  const { id } = land;
  const beside = new Set(touching.filter((pair) => pair.includes(id)).flat());
  const isNeighbour = (/** @type {SheetLand} */ other) =>
    beside.has(other.id) || land.borders.includes(other.id) || other.borders.includes(id);
  const others = sheet.lands.filter((other) => other !== land);
  const homes = [
    ...continents.map(({ id, name }) => [id, `In ${name}`]),
    ["", "In a new continent"],
  ];
  const strangers = [
    ["", "Add a sea route to…"],
    ...byName(others.filter((one) => !isNeighbour(one))),
  ];
  return [
    menu("Continent", homes, land.continent, (home) =>
      bench.edit({ kind: "paint", lands: [id], continent: home ? Number(home) : null }),
    ),
    h(
      "ul",
      {},
      others
        .filter(isNeighbour)
        .map((other) => borderRow(bench, land, other, beside.has(other.id))),
    ),
    menu("Add a sea route", strangers, "", (target) =>
      bench.edit({ kind: "border", source: id, target: Number(target), ways: "both" }),
    ),
  ];
}

/** @param {Bench} bench */
export function landCard(bench) {
  const [finder, naming, details] = [h("div"), h("div"), h("div", { class: "stack" })];
  const heading = h("div", { class: "row apart" }, h("h3", {}, "Territory"), finder);
  const more = h("details", {}, h("summary", {}, "Continent and borders"), details);
  const node = h("section", { class: "card stack land" }, heading, naming, more);
  let named = /** @type {{ id: number, field: ReturnType<typeof textField> }?} */ (null);
  let last = /** @type {unknown[]} */ ([]);

  function find(/** @type {string} */ value) {
    const land = bench.work.sheet.lands.find(({ id }) => String(id) === value);
    if (land) bench.view.reveal(land);
    bench.choose(land?.id ?? null);
  }

  function draw() {
    const { screen, sheet } = bench.work;
    if (last[0] === screen && last[1] === bench.chosen && last[2] === more.open) return;
    last = [screen, bench.chosen, more.open];
    const land = sheet.lands.find(({ id }) => id === bench.chosen);
    node.hidden = !sheet.lands.length;
    naming.hidden = more.hidden = !land;
    const choices = [["", "Find…"], ...byName(sheet.lands)];
    refillFor(
      finder,
      last.slice(1).concat(choices),
      menu("Territory", choices, bench.chosen, find),
    );
    if (!land) return;
    const { id } = land;
    if (named?.id !== id) {
      const rename = (/** @type {string} */ name) => ({ kind: "name", land: id, name });
      named = { id, field: textField(bench, "Name of the territory", rename) };
      fill(naming, named.field.node);
    }
    named.field.show(land.name);
    if (more.open) refill(details, landDetails(bench, land));
  }
  more.addEventListener("toggle", draw);
  return { node, draw };
}

/** @param {Bench} bench @param {number} id */
function continentRow(bench, id) {
  const name = textField(bench, "", (typed) => ({ kind: "name", continent: id, name: typed }));
  const bonus = textField(bench, "", (typed) => ({ kind: "bonuses", bonuses: { [id]: typed } }), {
    class: "bonus",
  });
  const brush = h("button", { class: "chip", style: tint(id), onclick: () => bench.paintWith(id) });
  const node = h("li", { class: "row" }, brush, name.node, bonus.node);

  function show(/** @type {SheetContinent} */ continent) {
    name.show(continent.name);
    bonus.show(String(continent.bonus));
    bonus.node.classList.toggle("usual", !continent.is_set);
    name.node.ariaLabel = `Name of ${continent.name}`;
    bonus.node.ariaLabel = `Bonus of ${continent.name}`;
    brush.ariaLabel = `Paint ${continent.name}, which has ${continent.size}`;
    brush.title = `Territories: ${continent.size}. Doors: ${continent.doors}. Press to paint more.`;
    fill(brush, continent.size);
  }
  return { node, show };
}

/** @param {Bench} bench */
export function continentsCard(bench) {
  const list = h("ul");
  const add = h("button", { onclick: () => bench.paintWith(null) }, "Paint a new one");
  const note = "A bonus in italics follows the continent’s size and doors, until you type one.";
  const node = h(
    "section",
    { class: "card stack continents" },
    h("div", { class: "row apart" }, h("h3", {}, "Continents"), add),
    h(
      "p",
      { class: "row apart soft", "aria-hidden": true },
      ["Size and name", "Bonus"].map((text) => h("span", {}, text)),
    ),
    list,
    h("p", { class: "soft" }, note),
  );
  let rows = /** @type {Map<number, ReturnType<typeof continentRow>>} */ (new Map());

  function draw() {
    const { continents } = bench.work.screen;
    node.hidden = !continents.length;
    rows = new Map(continents.map(({ id }) => [id, rows.get(id) ?? continentRow(bench, id)]));
    refillFor(
      list,
      [...rows.keys()],
      [...rows.values()].map((row) => row.node),
    );
    for (const continent of continents) rows.get(continent.id)?.show(continent);
  }
  return { node, draw };
}
