// Picking a map's files, together or as a zip.

import { post } from "./api.js";
import { base64, filesButton } from "./files.js";

const PICTURES = [".bmp", ".gif", ".png", ".jpg", ".jpeg"];
const MAP_FILES = [".map", ".luxb", ".json", ".zip", ".cards", ".xml", ".trm", ".txt", ...PICTURES];

const isPicture = (/** @type {File} */ { name }) =>
  PICTURES.some((ending) => name.toLowerCase().endsWith(ending));

/** The map in some files. Pictures that are too large to send cost only its shapes.
 *  @param {File[]} files @param {number} mostBytes @returns {Promise<ReadMap>} */
export async function readMap(files, mostBytes) {
  const limit = `past the limit of ${mostBytes / 1e6} MB for a map’s files`;
  const inOrder = [...files].sort((a, b) => +isPicture(a) - +isPicture(b) || a.size - b.size);
  const [sent, leftOut] = [/** @type {object[]} */ ([]), /** @type {string[]} */ ([])];
  let bytes = 0;
  for (const file of inOrder) {
    bytes += file.size;
    if (bytes <= mostBytes) sent.push({ name: file.name, data: await base64(file) });
    else if (isPicture(file)) leftOut.push(`${file.name} is left out, as it is ${limit}.`);
    else throw new Error(`${file.name} is ${limit}.`);
  }
  const { map, notes } = await post("maps/read", { files: sent });
  return { map, notes: notes.length ? [...leftOut, ...notes] : [] };
}

/** A button that picks a map's files. @param {string} label
 *  @param {(files: File[]) => Promise<unknown>} take @param {(error: Error) => void} [complain] */
export const mapFilesButton = (label, take, complain) =>
  filesButton(label, { accept: MAP_FILES.join(), multiple: true }, take, complain);

/** The same, for a caller that wants only the map and its notes.
 *  @param {string} label @param {number} mostBytes @param {(read: ReadMap) => unknown} take
 *  @param {(error: Error) => void} complain */
export const mapButton = (label, mostBytes, take, complain) =>
  mapFilesButton(label, async (files) => take(await readMap(files, mostBytes)), complain);
