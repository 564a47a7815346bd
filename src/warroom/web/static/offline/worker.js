// Runs Warroom's own Python, off the page's thread. It is named for its page.
import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

const FOR_GAME = self.name === "play";
const START = FOR_GAME
  ? `from pathlib import Path
from warroom.web.browser import BrowserStore, answer
store = BrowserStore(Path("/games"))
lambda question, body: answer(store, question, body.to_bytes())`
  : `from warroom.web.respond import respond
lambda route, query: respond(route, query)[1]`;
const ARCHIVES = FOR_GAME ? ["warroom.zip", "game.zip"] : ["warroom.zip"];
/** The service worker's cache for this version, which it clears when there is a newer one. */
const CACHE = `warroom ${new URL("./", import.meta.url)} {{version}}`;
const SNAPSHOT = `snapshot-${FOR_GAME ? "game" : "calculator"}`;
const OPTIONS = { indexURL: new URL("pyodide/", import.meta.url).href, createPyodideModule };
const [SIGALRM, ALARM_MS] = [14, 250];

/** Python looks at this as it runs, which lets it stop a script that hangs. */
const alarm = {
  due: 0,
  get 0() {
    if (Date.now() < this.due) return 0;
    this.due = Date.now() + ALARM_MS;
    return SIGALRM;
  },
  set 0(_) {},
};

async function fetched(/** @type {string} */ name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** A lock that is held for as long as this worker lives, where the browser has locks.
 *  @returns {Promise<string?>} */
const lifelongLock = () =>
  new Promise((resolve) => {
    const name = `warroom worker ${Math.random()}`;
    (async () => navigator.locks.request(name, () => new Promise(() => resolve(name))))().catch(
      () => resolve(null),
    );
  });

/** Python as an earlier visit left it. It fails if the browser has kept no snapshot. */
async function restored() {
  const kept = await caches.match(SNAPSHOT, { cacheName: CACHE });
  if (!kept) throw new Error("There is no snapshot.");
  // Pyodide starts with less memory than a large snapshot needs, and does not make room for it.
  const withRoom = async (/** @type {{ INITIAL_MEMORY: number }} */ settings) => {
    const size = settings.INITIAL_MEMORY,
      module = await createPyodideModule(settings);
    if (module.HEAP8.length < size) module._malloc(size);
    return module;
  };
  return loadPyodide({
    ...OPTIONS,
    createPyodideModule: withRoom,
    _loadSnapshot: kept.arrayBuffer(),
  });
}

async function prepared() {
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide({ ...OPTIONS, _makeSnapshot: true }),
    ...ARCHIVES.map(fetched),
  ]);
  ARCHIVES.forEach((name, at) => pyodide.FS.writeFile(`/${name}`, archives[at]));
  pyodide.runPython(`import sys
sys.path.append("/warroom.zip")
import warroom_boot
sys.path.remove("/warroom.zip")
warroom_boot.prepare(*${JSON.stringify(ARCHIVES.map((name) => `/${name}`))})`);
  const snapshot = new Response(pyodide.makeMemorySnapshot());
  // A store that is full or off costs only time.
  await (async () => (await caches.open(CACHE)).put(SNAPSHOT, snapshot))().catch(() => {});
  return pyodide;
}

async function load() {
  const pyodide = await restored().catch(prepared);
  pyodide.runPython("warroom_boot.resume()");
  const answer = pyodide.runPython(START);
  self.onmessage = ({ data: { question, body, timed } }) => {
    try {
      pyodide.setInterruptBuffer(timed ? alarm : undefined);
      self.postMessage({ answer: answer(question, body) });
    } catch (fault) {
      fail(fault);
    }
  };
  self.postMessage({ lock: await lifelongLock() });
}

/** Python may be broken for good, so the page replaces the worker. @param {unknown} fault */
function fail(fault) {
  console.error(fault);
  self.postMessage({ fault: String(fault) });
}

load().catch(fail);
