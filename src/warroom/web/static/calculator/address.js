// The whole question lives in the address, so that a link shares it and Back works.
import { $ } from "../dom.js";

export const setup = /** @type {{ offline: boolean, editions: Edition[] }} */ (JSON.parse($("setup").textContent));

/** @type {Record<string, string>} */
const DEFAULTS = { armies: "10", vs: "6", attack: "3", defence: "2", rows: "20", columns: "20" };
const SAME_EDIT_MS = 1000;
const listeners = /** @type {(() => void)[]} */ ([]);
let params = new URLSearchParams(location.search);
let lastEdit = { source: "", time: 0 };
let pending = 0;

export function all(/** @type {string} */ name) {
  const values = [...params.getAll(name), ...(name === "stop_at" ? params.getAll("stop-at") : [])];
  return values.length || !(name in DEFAULTS) ? values : [DEFAULTS[name]];
}
export const get = (/** @type {string} */ name) => all(name)[0] ?? "";
export const isOn = (/** @type {string} */ name) => params.has(name) && !/^(0|false|no|off)$/i.test(get(name));
export const query = (/** @type {string[]} */ ...names) =>
  new URLSearchParams(names.flatMap((name) => all(name).map((value) => [name, value]))).toString();
export const onChange = (/** @type {() => void} */ listener) => listeners.push(listener);

/** Sets parameters; null removes one. Quick edits with one `source` are one step for Back.
 *  @param {Record<string, string | string[] | null>} values */
export function change(values, source = "") {
  for (const [name, value] of Object.entries({ armies: get("armies"), vs: all("vs"), ...values })) {
    params.delete(name);
    params.delete(name.replace("_", "-"));
    for (const item of [value ?? []].flat()) params.append(name, item);
  }
  const address = `?${params.toString().replaceAll("%3A", ":").replaceAll("%2C", ",")}`;
  const sameEdit = source && source === lastEdit.source && Date.now() - lastEdit.time < SAME_EDIT_MS;
  const record = () => history[sameEdit ? "replaceState" : "pushState"](null, "", address);
  clearTimeout(pending);
  try {
    record();
  } catch {
    pending = setTimeout(record, 10_000); // Safari limits how often an address may change
  }
  lastEdit = { source, time: Date.now() };
  listeners.forEach((listener) => listener());
}

addEventListener("popstate", () => {
  clearTimeout(pending);
  lastEdit = { source: "", time: 0 };
  params = new URLSearchParams(location.search);
  listeners.forEach((listener) => listener());
});

/** "5:capital,wall" as its number and its modifiers, and back. @param {string} text @returns {[string, string[]]} */
export function splitSide(text) {
  const [number, ...rest] = text.split(":");
  return [number, rest.join(",").split(",").map((name) => name.trim().toLowerCase()).filter(Boolean)];
}
/** @param {string | number} number @param {string[]} modifiers */
export const joinSide = (number, modifiers) => (modifiers.length ? `${number}:${modifiers}` : `${number}`);
