// The maps that this browser keeps. Each has its own place, so starting one never replaces another.

import { database, done } from "../site/database.js";

const transact = database("warroom-workshop", ["maps", "summaries", "backdrops"]);

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("");

/** The latest first, or none if the browser's storage is off. @returns {Promise<KeptSummary[]>} */
export const keptMaps = () =>
  transact("readonly", ({ summaries }) => done(summaries.getAll())).then(
    (maps) => maps.sort((a, b) => b.updated - a.updated),
    () => [],
  );

/** @param {string} id @returns {Promise<[KeptMap | undefined, Backdrop | undefined]>} */
export const keptMap = (id) =>
  transact("readonly", ({ maps, backdrops }) =>
    Promise.all([done(maps.get(id)), done(backdrops.get(id))]),
  );

/** Keeps the next revision of a map, and resolves to its id. If another tab has kept that revision
 *  already, this one gets a new id, so that neither is lost.
 *  @param {string} id @param {KeptMap} map @param {Backdrop?} backdrop @param {boolean} isNewBackdrop */
export const keepMap = (id, map, backdrop, isNewBackdrop) =>
  transact("readwrite", async ({ maps, summaries, backdrops }) => {
    const before = await done(summaries.get(id));
    const isOwn = before?.revision === map.revision - 1;
    const place = isOwn || !before ? id : newId();
    const { revision, sheet } = map;
    const summary = { name: sheet.name, lands: sheet.lands.length, updated: Date.now() };
    maps.put(map, place);
    summaries.put({ id: place, revision, ...summary }, place);
    if (!backdrop) backdrops.delete(place);
    else if (isNewBackdrop || !isOwn) backdrops.put(backdrop, place);
    return place;
  });

export const forgetMap = (/** @type {string} */ id) =>
  transact("readwrite", async (tables) => {
    for (const table of Object.values(tables)) table.delete(id);
  });
