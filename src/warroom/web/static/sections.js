// The bar that leads from one section to another. Each link leads to where you last were there.

import { $ } from "./dom.js";
import "./keys.js";
import { preference } from "./preference.js";

/** @typedef {"odds" | "board" | "play" | "maps"} Section */

/** The query of the address that was last open in a section. It is read afresh each time, since
 *  another page may have changed it. @param {string} section */
const placeIn = (section) => preference(`place-${section}`, "");

const links = [...$("sections").querySelectorAll("a")].flatMap((link) =>
  link.dataset.section ? [{ link, section: link.dataset.section, start: link.search }] : [],
);
/** @type {{ section: Section, query: string }?} */
let here = null;

function draw() {
  for (const { link, section, start } of links) {
    const isHere = section === here?.section;
    link.search = (isHere ? here?.query : placeIn(section).value) || start;
    link.ariaCurrent = isHere ? "page" : null;
  }
}

/** Marks the section that is on the screen, and remembers the place in it.
 *  @param {Section} section @param {string} query */
export function arrive(section, query) {
  here = { section, query };
  placeIn(section).value = query;
  draw();
}

/** Forgets a game or a room that is gone. Returns the first screen's query of the section that remembered
 *  it, if any did. @param {string} id */
export function forgetGame(id) {
  const found = links.find(({ section }) => {
    const place = new URLSearchParams(placeIn(section).value);
    return (place.get("game") ?? place.get("room")) === id;
  });
  if (found) placeIn(found.section).value = "";
  draw();
  return found?.start;
}

// Back may show a page just as it was left, without running its scripts again.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && here) arrive(here.section, here.query);
});
addEventListener("storage", draw);
draw();
