// The workshop's first screen: the ways to begin a map, and the maps that this browser keeps.

import { fill, h, messageOf } from "../dom.js";
import { post } from "../play/api.js";
import { fileButton, within } from "../play/files.js";
import { mapFilesButton, readMap } from "../play/map-files.js";
import { laidOn, PICTURES, readPicture } from "./backdrop.js";
import { counted } from "./panel.js";
import { forgetMap, keptMaps } from "./shelf.js";
import { Work } from "./work.js";

const LONG_SIDE = 1000;
const USUAL_TERRITORIES = 30;
const UNFINISHED = /"format":\s*"warroom-unfinished-map"/;

const anySeed = () => Math.floor(Math.random() * 1_000_000);

/** An empty sheet in these proportions. @param {Size} size */
async function blank({ width, height }) {
  const scale = LONG_SIDE / Math.max(width, height);
  const bounds = [0, 0, Math.ceil(width * scale), Math.ceil(height * scale)];
  return new Work(await post("workshop/start", { bounds, seed: anySeed() }));
}

/** @param {File} file */
async function traced(file) {
  const picture = await readPicture(file);
  const work = await blank(picture);
  work.backdrop = laidOn(picture, work.sheet.bounds);
  return work;
}

/** @param {string | object} map A name on offer, or a map's JSON. */
const copyOf = async (map) => new Work(await post("workshop/start", { map }));

/** A map's files, or the one that Save wrote for a map that could not be played yet.
 *  @param {File[]} files @param {number} mostBytes */
async function opened(files, mostBytes) {
  if (UNFINISHED.test(await files[0].slice(0, 200).text())) {
    const sheet = await new Response(within(files[0], mostBytes)).json().catch(() => {
      throw new Error(`${files[0].name} is damaged: its JSON is broken.`);
    });
    return new Work(await post("workshop/show", { sheet }));
  }
  const { map, notes } = await readMap(files, mostBytes);
  return Object.assign(await copyOf(map), { notes });
}

/** @param {string} title @param {string} words @param {...Child} controls */
const way = (title, words, ...controls) =>
  h(
    "section",
    { class: "card stack" },
    h("h3", {}, title),
    h("p", { class: "soft" }, words),
    h("div", { class: "row wrap" }, controls),
  );

/** @param {KeptSummary[]} kept @param {(work: Promise<Work?>) => unknown} open */
function keptCard(kept, open) {
  const list = h("ul");
  const node = h(
    "section",
    { class: "card stack kept", hidden: true },
    h("h3", {}, "Your maps"),
    list,
  );

  function row(/** @type {KeptSummary} */ { id, name, lands, updated }) {
    const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const about = `${counted(lands, "territory", "territories")}, ${when}`;
    const forget = () =>
      confirm(`Delete ${name} from this browser?`) && forgetMap(id).then(keptMaps).then(draw);
    return h(
      "li",
      { class: "row" },
      h("button", { class: "open", onclick: () => open(Work.kept(id)) }, [
        h("b", {}, name),
        h("span", { class: "soft" }, about),
      ]),
      h("button", { class: "quiet", "aria-label": `Delete ${name}`, onclick: forget }, "Delete"),
    );
  }

  function draw(/** @type {KeptSummary[]} */ maps) {
    node.hidden = !maps.length;
    fill(list, maps.map(row));
  }
  draw(kept);
  return node;
}

/** @param {SetupOptions} options @param {(work: Promise<Work>) => Promise<void>} open */
function waysToBegin({ maps, most_bytes }, open) {
  const size = h("input", { id: "size", inputmode: "numeric", value: USUAL_TERRITORIES });
  const generate = () =>
    open(post("maps/generate", { territories: size.value, seed: anySeed() }).then(copyOf));
  const builtIn = h(
    "select",
    { "aria-label": "Map to copy" },
    maps.map((name) => h("option", {}, name)),
  );
  // A phone held upright has about a square to draw in.
  const room = innerWidth < innerHeight ? { width: 1, height: 1.1 } : { width: 3, height: 2 };
  return h(
    "div",
    { class: "ways" },
    way(
      "From nothing",
      "Draw a coast, and cut the land into territories with a few lines.",
      h("button", { class: "strong", onclick: () => open(blank(room)) }, "Start drawing"),
    ),
    way(
      "From a generated map",
      "Get a new world of any size, and change what you like.",
      [h("label", { for: "size" }, "Territories"), size],
      h("button", { onclick: generate }, "Generate"),
    ),
    way(
      "From a picture",
      "Draw over a photo, a sketch or an atlas. The picture stays on this device.",
      fileButton("Trace a picture…", PICTURES, (file) => open(traced(file))),
    ),
    way(
      "From an existing map",
      "Copy a board, or open a map’s files together or as a zip.",
      [builtIn, h("button", { onclick: () => open(copyOf(builtIn.value)) }, "Copy")],
      mapFilesButton("Open a map…", (files) => open(opened(files, most_bytes))),
    ),
  );
}

/** @param {SetupOptions} options @param {(work: Work) => void} begin */
export async function startScreen(options, begin, complaint = "") {
  const refusal = h("p", { class: "error", role: "alert" }, complaint);
  const complain = (/** @type {unknown} */ fault) => {
    fill(refusal, messageOf(fault)).scrollIntoView({ block: "nearest" });
  };

  /** @param {Promise<Work?>} coming */
  async function open(coming) {
    node.inert = true;
    fill(refusal);
    await coming
      .then((work) => (work ? begin(work) : complain("That map has been deleted.")))
      .catch(complain);
    node.inert = false;
  }

  const node = h(
    "div",
    { class: "workshop-start stack" },
    h("h2", {}, "The map workshop"),
    h("p", {}, "Draw a world, learn whether it is fair, and play on it."),
    refusal,
    keptCard(await keptMaps(), open),
    waysToBegin(options, open),
  );
  return node;
}
