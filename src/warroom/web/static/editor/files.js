// Opening a file on the real board, and saving the board as CSV.

import { messageOf } from "../dom.js";
import { post } from "../play/api.js";
import { base64, download } from "../play/files.js";
import { titleOf } from "./draft.js";
import { sizeOf } from "./kept.js";

/** What the board has and a CSV file has no place for. @param {Position} position */
function leftOutOfCsv({ cards = {}, next_set, missions = {}, turn }) {
  const anyCards = Object.values(cards).some(sizeOf);
  return [
    anyCards && "the cards",
    next_set?.trim() && "the value of the next set",
    Object.values(missions).some(Boolean) && "the missions",
    turn && "the game’s turn",
  ]
    .filter((part) => typeof part === "string" && part !== "")
    .map(String);
}

export async function saveCsv(/** @type {Editor} */ { draft: { position }, say }) {
  const { csv } = await post("editor/write", position);
  // A byte order mark tells a spreadsheet that accented names are in UTF-8.
  download("position.csv", (/\P{ASCII}/u.test(csv) ? "\ufeff" : "") + csv, "text/csv");
  const dropped = new Intl.ListFormat("en-GB").format(leftOutOfCsv(position));
  if (dropped) say(`The CSV file leaves out ${dropped}. To keep everything, use Share.`);
}

/** A CSV file is read under the person's own rules, unless those of the game on the board fit it better.
 *  @param {Editor} editor @param {File} file */
async function read({ draft, choices }, file) {
  if (file.size > choices.most_bytes)
    throw new Error(`The file is past the limit of ${choices.most_bytes / 1e6} MB.`);
  const { map, rules, usualRules } = draft.position;
  const data = await base64(file);
  const under = (/** @type {Position["rules"]} */ rules) =>
    post("editor/read", { map, rules, data });
  const usual = usualRules && (await under(usualRules).catch(() => undefined));
  if (!usual) return under(rules);
  if (!usual.caveats) return usual;
  const other = await under(rules).catch(() => usual);
  return (other.caveats?.length ?? 0) < usual.caveats.length ? other : usual;
}

/** @param {Editor} editor @param {File} file */
export async function openFile(editor, file) {
  const { draft, say } = editor;
  try {
    const { caveats = [], ...position } = await read(editor, file);
    const opened = await draft.open(position, file.name);
    say([opened, ...caveats].join(" "), { fine: !caveats.length });
  } catch (error) {
    const { map } = draft.position;
    const where = map === "classic" ? "" : ` (on the map ${titleOf(map)})`;
    say(`${file.name}${where}: ${messageOf(error)}`);
  }
}
