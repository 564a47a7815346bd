// The workshop, where maps are made. `?maps` is its first screen, and `?maps=ID` a kept map.

import { fill, messageOf } from "../dom.js";
import { get } from "../play/api.js";
import { offerWayOut } from "../play/screens.js";
import { arrive } from "../sections.js";
import { Bench } from "./bench.js";
import { startScreen } from "./start.js";
import { Work } from "./work.js";

const ENTRY = "?maps";

function showAddress(/** @type {string} */ query) {
  history.replaceState(null, "", query);
  arrive("maps", query);
}

/** @param {Element} root @param {URLSearchParams} address @param {AbortSignal} left */
export async function showWorkshop(root, address, left) {
  arrive("maps", location.search);
  const options = await get("options");

  function begin(/** @type {Work} */ work) {
    const bench = new Bench(work, options, left);
    const showPlace = () => work.revision && !left.aborted && showAddress(`${ENTRY}=${work.id}`);
    const catchUp = () => work.catchUp().catch(bench.complain);
    work.addEventListener("kept", showPlace);
    for (const type of ["focus", "visibilitychange"])
      addEventListener(type, catchUp, { signal: left });
    addEventListener("beforeunload", (event) => work.isAtRisk && event.preventDefault());
    offerWayOut("All maps", ENTRY);
    fill(root, bench.node);
    showPlace();
    if (!work.revision && (work.sheet.lands.length || work.backdrop)) work.keep();
  }

  const id = address.get("maps");
  let complaint = id ? "That map is not kept in this browser." : "";
  try {
    const kept = id && (await Work.kept(id));
    if (kept) return begin(kept);
  } catch (fault) {
    complaint = `The map could not be opened. ${messageOf(fault)}`;
  }
  showAddress(ENTRY);
  document.title = "Warroom: map workshop";
  return fill(root, await startScreen(options, begin, complaint));
}
