// The edition menu, and the modifiers that the chosen edition offers.
import { $, fill, h } from "../dom.js";
import { all, change, get, isOn, joinSide, setup, splitSide } from "./address.js";

const menu = /** @type {HTMLSelectElement} */ ($("edition"));
/** @type {Record<string, Role>} */
const SIDES = { armies: "attacker", attack: "attacker", rows: "attacker", vs: "defender", defence: "defender", columns: "defender" };

/** The one named in the address, or else the one that best explains its rules and modifiers. @returns {Edition} */
export function edition() {
  const rules = all("rules").join(",").trim().toLowerCase().replace(/^classic$/, "");
  const fitting = setup.editions.filter((one) => one.rules === rules && one.blitz === isOn("blitz"));
  const used = Object.keys(SIDES).flatMap(all).flatMap((side) => splitSide(side)[1]);
  return fitting.find((one) => one.key === get("edition"))
    ?? fitting.find((one) => used.some((name) => Object.hasOwn(one.defender, name)))
    ?? fitting[0]
    ?? { key: "", label: "Rules from the link", attacker: {}, defender: {} };
}

export function showEdition() {
  const current = edition();
  const choices = current.key ? setup.editions : [current, ...setup.editions];
  if (menu.length !== choices.length) {
    fill(menu, choices.map((one) => h("option", { value: one.key }, one.label)));
  }
  menu.value = current.key;
}

menu.addEventListener("change", () => {
  const chosen = setup.editions.find((one) => one.key === menu.value) ?? edition();
  /** @type {Record<string, string | string[] | null>} */
  const values = { edition: chosen.key, rules: chosen.rules || null, blitz: chosen.blitz ? "1" : null };
  for (const [name, role] of Object.entries(SIDES)) {
    if (!all(name).some((side) => side.includes(":"))) continue;
    values[name] = all(name).map(splitSide).map(([number, modifiers]) =>
      joinSide(number, modifiers.filter((modifier) => Object.hasOwn(chosen[role], modifier))));
  }
  change(values);
});
