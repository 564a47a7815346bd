// The real board's map, rules and modes.

import { fill, h, set } from "../dom.js";
import { mapFilesButton, readMap } from "../play/map-files.js";
import { hasTeams, membersOf, namedTeam, teamName } from "../play/teams.js";
import { emptyPosition } from "./draft.js";

const OWN = "";
const CLASSIC = "classic";

/** Lists the server's maps or rules, and also a game's `own`.
 *  @param {HTMLSelectElement} select @param {string[]} names @param {Position["map"]} chosen @param {Position["map"]} [own] */
function setOptions(select, names, chosen, own = chosen, whose = "the game’s own") {
  const named = typeof chosen === "string";
  const all = named && !names.includes(chosen) ? [...names, chosen] : names;
  fill(
    select,
    all.map((name) => h("option", { value: name }, name)),
    typeof own !== "string" && h("option", { value: OWN }, `${own.name} (${whose})`),
  );
  select.value = named ? chosen : OWN;
}

export class RulesField {
  /** @type {HTMLSelectElement} */
  #map = h("select", { onchange: () => this.#replace(() => this.#startOn(this.#map.value)) });
  /** @type {HTMLSelectElement} */
  #rules = h("select", { onchange: () => this.#chooseBase(this.#rules.value) });
  #modes = h("div", { class: "editor-chips", role: "group", "aria-label": "Modes" });
  #summary = h("div", { class: "soft" });
  node = h(
    "details",
    {},
    h("summary", {}, "Map, rules and modes"),
    h(
      "div",
      { class: "stack" },
      h("label", { class: "editor-field" }, "Map (another starts empty)", this.#map),
      h(
        "div",
        {},
        mapFilesButton("Load a map…", (files) => this.#loadMap(files)),
      ),
      h("label", { class: "editor-field" }, "Rules", this.#rules),
      this.#modes,
      this.#summary,
    ),
  );

  constructor(/** @type {Editor} */ { draft, choices, attempt, say }) {
    this.draft = draft;
    this.choices = choices;
    this.attempt = attempt;
    this.say = say;
    const buttons = choices.modes.map(({ name, label }) =>
      h("button", { title: this.#summaryOf(name), onclick: () => this.#toggleMode(name) }, label),
    );
    fill(this.#modes, buttons);
  }

  #summaryOf(/** @type {string} */ preset) {
    return this.choices.presets.find(({ name }) => name === preset)?.summary;
  }

  #isMode(/** @type {string} */ name) {
    return this.choices.modes.some((mode) => mode.name === name);
  }

  get #names() {
    const { rules } = this.draft.position;
    return typeof rules === "string" ? rules.split(",") : [];
  }

  /** The latest rules that are no preset. They stay on the menu, as they cannot be had by name. */
  get #ownRules() {
    const { past, position } = this.draft;
    return [...past, position].findLast(({ rules }) => typeof rules !== "string")?.rules;
  }

  /** The menus are drawn again afterwards, so that they go back if the change was refused. @param {() => unknown} change */
  async #replace(change) {
    await this.attempt(change);
    this.draw();
  }

  #startOn(/** @type {Position["map"]} */ map) {
    return this.draft.replace(emptyPosition({ ...this.draft.position, map }));
  }

  #loadMap(/** @type {File[]} */ files) {
    return this.attempt(async () => {
      const { map, notes } = await readMap(files, this.choices.most_bytes);
      await this.#startOn(map);
      this.say(notes.join(" "));
    });
  }

  #choose(/** @type {Position["rules"]} */ rules) {
    const { draft } = this;
    const changed = {
      ...draft.position,
      rules,
      modifiers: draft.ownModifiers(),
      usualRules: undefined,
    };
    this.#replace(() => draft.replace(changed, { keepGoals: true }));
  }

  #choosePresets(/** @type {string[]} */ names) {
    this.#choose(names.filter((name) => name !== CLASSIC).join(",") || CLASSIC);
  }

  #chooseBase(/** @type {string} */ base) {
    if (base === OWN) this.#choose(this.#ownRules ?? this.draft.position.rules);
    else this.#choosePresets([base, ...this.#names.filter((name) => this.#isMode(name))]);
  }

  #toggleMode(/** @type {string} */ mode) {
    const others = this.#names.filter((name) => name !== mode);
    this.#choosePresets(this.#names.includes(mode) ? others : [...others, mode]);
  }

  /** The order of play decides the teams. */
  #teams() {
    const { position, setting } = this.draft;
    const [teams, size] = [this.draft.teams(), setting.team_size];
    if (size === 1) return null;
    if (!hasTeams(teams))
      return h(
        "p",
        {},
        `Teams of ${size} need ${2 * size} players, or a larger multiple of ${size}.`,
      );
    const names = position.players.map((_, seat) => this.draft.nameOf(seat));
    return teams.map((team) => namedTeam(team, `${teamName(team)}: ${membersOf(team, names)}`));
  }

  draw() {
    const { choices } = this;
    const { map, rules, turn } = this.draft.position;
    const names = this.#names;
    const named = typeof rules === "string";
    const isBase = (/** @type {string} */ name) => !this.#isMode(name);
    const bases = choices.presets.map(({ name }) => name).filter(isBase);
    setOptions(this.#map, choices.maps, map, map, turn ? undefined : "your own");
    setOptions(
      this.#rules,
      bases,
      named ? names.filter(isBase).join(",") || CLASSIC : rules,
      this.#ownRules,
    );
    this.#modes.hidden = !named;
    choices.modes.forEach(({ name }, at) =>
      set(this.#modes.children[at], { "aria-pressed": names.includes(name) }),
    );
    fill(
      this.#summary,
      names.map((name) => h("p", {}, this.#summaryOf(name))),
      this.#teams(),
    );
  }
}
