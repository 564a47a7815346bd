// The whole question lives in the address, so that a link shares it and Back works.
import { $ } from "../dom.js";
import { preference } from "../preference.js";
import { arrive } from "../sections.js";

export const setup = /** @type {{ editions: Edition[] }} */ (JSON.parse($("setup").textContent));

export const BATTLE_OPTIONS = ["rules", "fighting", "leave", "stop_at", "blitz"];
/** @type {Record<string, string>} */
const DEFAULTS = {
  armies: "10",
  vs: "6",
  attack: "3",
  defence: "2",
  rows: "20",
  columns: "20",
  threat: "10",
  garrison: "6",
};
const LISTS = ["vs", "rules", "dice"],
  FLAGS = ["fighting", "blitz", "explain"];
const SAME_EDIT_MS = 1000;
const listeners = /** @type {(() => void)[]} */ ([]);
let params = readAddress();
let lastEdit = { source: "", time: 0 };
let pending = 0;

/** The rolls recorded so far. They are kept with the address in the history, so they outlast a
 *  reload.
 *  @type {Recorded[]} */
export let recorded = history.state ?? [];

/** A link from another section brings back the address alone, so the rolls are kept beside it. */
const lastRolls = preference("rolls", { query: "", rolls: recorded }, "sessionStorage");
if (!history.state && location.search && lastRolls.value.query === location.search) {
  recorded = lastRolls.value.rolls;
  history.replaceState(recorded, "");
}
remember(location.search);

function remember(/** @type {string} */ query) {
  arrive("odds", query);
  lastRolls.value = { query, rolls: recorded };
}

/** A link to "One die or two?" may give its battle as `armies` and `vs`, as the API takes it. */
function readAddress() {
  const read = new URLSearchParams(location.search);
  if (read.get("tab") === "defend" && !read.has("threat") && !read.has("garrison")) {
    read.set("threat", read.get("armies") ?? DEFAULTS.threat);
    read.set(
      "garrison",
      read.getAll("vs").find((side) => !/^[0\s]*(:|$)/.test(side)) ?? DEFAULTS.garrison,
    );
  }
  return read;
}

export function all(/** @type {string} */ name) {
  const values = [...params.getAll(name), ...(name === "stop_at" ? params.getAll("stop-at") : [])];
  return values.length || !(name in DEFAULTS) ? values : [DEFAULTS[name]];
}
export const get = (/** @type {string} */ name) => all(name)[0] ?? "";
export const isOn = (/** @type {string} */ name) =>
  params.has(name) && !/^(0|false|no|off)$/i.test(get(name));
const asked = (/** @type {string} */ name) =>
  FLAGS.includes(name)
    ? [String(isOn(name))]
    : all(name).slice(0, LISTS.includes(name) ? undefined : 1);
/** A query with these parameters. `sentAs` gives the route's name for any that it calls otherwise.
 *  @param {string[]} names @param {Record<string, string>} sentAs */
export const query = (names, sentAs = {}) =>
  new URLSearchParams(
    names.flatMap((name) => asked(name).map((value) => [sentAs[name] ?? name, value])),
  ).toString();
export const onChange = (/** @type {() => void} */ listener) => listeners.push(listener);
export const showAgain = () => listeners.forEach((listener) => listener());

/** Sets parameters; null removes one. Quick edits with one `source` are one step for Back.
 *  @param {Record<string, string | string[] | null>} values */
export function change(values, { source = "", rolls = recorded } = {}) {
  const spelledOut = ["armies", "vs", ...(values.tab === "defend" ? ["threat", "garrison"] : [])];
  if (["armies", "vs", ...BATTLE_OPTIONS].some((name) => name in values)) params.delete("ended");
  for (const [name, value] of Object.entries({
    ...Object.fromEntries(spelledOut.map((name) => [name, all(name)])),
    ...values,
  })) {
    params.delete(name);
    params.delete(name.replace("_", "-"));
    for (const item of [value ?? []].flat()) params.append(name, item);
  }
  recorded = rolls;
  const address = `?${params.toString().replaceAll("%3A", ":").replaceAll("%2C", ",")}`;
  const sameEdit =
    source && source === lastEdit.source && Date.now() - lastEdit.time < SAME_EDIT_MS;
  const record = () => history[sameEdit ? "replaceState" : "pushState"](rolls, "", address);
  clearTimeout(pending);
  try {
    record();
  } catch {
    pending = setTimeout(record, 10_000); // Safari limits how often an address may change
  }
  lastEdit = { source, time: Date.now() };
  remember(new URL(address, location.href).search);
  showAgain();
}

addEventListener("popstate", () => {
  clearTimeout(pending);
  lastEdit = { source: "", time: 0 };
  params = readAddress();
  recorded = history.state ?? [];
  remember(location.search);
  showAgain();
});

/** "5:capital,wall" as its number and its modifiers, and back.
 *  @param {string} text @returns {[string, string[]]} */
export function splitSide(text) {
  const [number, ...rest] = text.split(":");
  return [
    number,
    rest
      .join(",")
      .split(",")
      .map((name) => name.trim().toLowerCase())
      .filter(Boolean),
  ];
}
/** @param {string | number} number @param {string[]} modifiers */
export const joinSide = (number, modifiers) =>
  modifiers.length ? `${number}:${modifiers}` : `${number}`;
