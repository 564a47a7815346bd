// The edition menu, and the modifiers that the chosen edition offers.
import { $, fill, h } from "../dom.js";
import { all, change, get, isOn, setup, splitSide } from "./address.js";

const menu = /** @type {HTMLSelectElement} */ ($("edition"));
const SIDES = ["armies", "vs", "attack", "defence", "rows", "columns", "threat", "garrison"];

/** The one named in the address, or else the one that best explains its rules and modifiers.
 *  @returns {Edition} */
export function edition() {
  const rules = all("rules")
    .join(",")
    .trim()
    .toLowerCase()
    .replace(/^classic$/, "");
  const fitting = setup.editions.filter(
    (one) => one.rules === rules && one.blitz === isOn("blitz"),
  );
  const used = SIDES.flatMap(all).flatMap((side) => splitSide(side)[1]);
  return (
    fitting.find((one) => one.key === get("edition")) ??
    fitting.find((one) => used.some((name) => Object.hasOwn(one.defender, name.split("=")[0]))) ??
    fitting[0] ?? { key: "", label: "Rules from the link", attacker: {}, defender: {} }
  );
}

/** Some editions are the classic dice and their own modifiers, so an answer knows them only as
 *  "classic rules". This gives what was `assumed` the name that the menu shows.
 *  @param {string} assumed */
export function inEdition(assumed) {
  const { key, label, blitz } = edition();
  return key && key !== "classic" && !blitz
    ? assumed.replace("; classic rules", `; ${label} rules`)
    : assumed;
}

export function showEdition() {
  const current = edition();
  const choices = current.key ? setup.editions : [current, ...setup.editions];
  if (menu.length !== choices.length) {
    fill(
      menu,
      choices.map((one) => h("option", { value: one.key }, one.label)),
    );
  }
  menu.value = current.key;
}

// Modifiers outlast a change of edition: their fields say that they still count.
menu.addEventListener("change", () => {
  const chosen = setup.editions.find((one) => one.key === menu.value) ?? edition();
  change({ edition: chosen.key, rules: chosen.rules || null, blitz: chosen.blitz ? "1" : null });
});
