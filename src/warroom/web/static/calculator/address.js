// The whole question lives in the address, so that a link shares it and Back works.
import { $ } from "../dom.js";

export const setup = JSON.parse($("setup").textContent);

const DEFAULTS = { armies: "10", vs: "6", attack: "3", defence: "2", rows: "20", columns: "20" };
const SAME_EDIT_MS = 1000;
const listeners = [];
let params;
let lastEdit = {};
let pending;

function load() {
  clearTimeout(pending);
  lastEdit = {};
  params = new URLSearchParams(location.search);
}
load();

export function all(name) {
  const values = [...params.getAll(name), ...(name === "stop_at" ? params.getAll("stop-at") : [])];
  return values.length || !(name in DEFAULTS) ? values : [DEFAULTS[name]];
}
export const get = (name) => all(name)[0] ?? "";
export const isOn = (name) => params.has(name) && !/^(0|false|no|off)$/i.test(get(name));
export const query = (...names) =>
  new URLSearchParams(names.flatMap((name) => all(name).map((value) => [name, value]))).toString();
export const onChange = (listener) => listeners.push(listener);

/** Set parameters; null removes one. A run of edits with one `source` is one step for Back. */
export function change(values, source = null) {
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
  load();
  listeners.forEach((listener) => listener());
});

/** "5:capital,wall" as its number and its modifiers, and back. */
export function splitSide(text) {
  const [number, ...rest] = text.split(":");
  return [number, rest.join(",").split(",").map((name) => name.trim().toLowerCase()).filter(Boolean)];
}
export const joinSide = (number, modifiers) => (modifiers.length ? `${number}:${modifiers}` : `${number}`);
