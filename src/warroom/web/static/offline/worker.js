// Runs Warroom's own Python, off the page's thread.
import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

async function load() {
  const indexURL = new URL("pyodide/", import.meta.url).href;
  const [pyodide, code] = await Promise.all([
    loadPyodide({ indexURL, createPyodideModule }),
    fetch("warroom.zip").then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(code, "zip");
  return pyodide.runPython("from warroom.web.respond import respond\nlambda *ask: respond(*ask)[1]");
}

const loaded = load();

self.onmessage = async ({ data: { route, query } }) => {
  try {
    self.postMessage(JSON.parse((await loaded)(route, query)));
  } catch (error) {
    console.error(error);
    self.postMessage({ detail: "The calculator could not run. Go online and reload the page." });
  }
};
