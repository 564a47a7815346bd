// Recording real rolls. The drawer grows upwards, and every outcome keeps its place in it,
// so that no button moves between two taps.
import { $, fill, h, refillFor } from "../dom.js";
import { rollButtons } from "../rolls.js";
import { all, change, get, recorded, splitSide } from "./address.js";

const MOST_UNDONE = 200;
let rolls = awaitRolls();
let rows = 2;

/** The rolls that can come next, as a promise that the server's answer resolves. */
function awaitRolls() {
  let resolve = (/** @type {NextRoll[]} */ _rolls) => {};
  const promise = /** @type {Promise<NextRoll[]>} */ (
    new Promise((done) => {
      resolve = done;
    })
  );
  return { promise, resolve };
}

/** @returns {Standing} */
const standing = () => ({ armies: get("armies"), vs: all("vs"), ended: get("ended") || null });
const sides = (/** @type {Standing} */ { armies, vs }) => JSON.stringify([armies, vs]);
/** The roll that led here, unless the numbers were changed by hand since. */
const lastRoll = () => recorded.slice(-1).find(({ after }) => sides(after) === sides(standing()));

/** A tap that comes before the last one's answer waits for it, so that no roll is lost.
 *  @param {number} lost @param {number} killed */
async function record(lost, killed) {
  let awaited;
  let roll;
  do {
    awaited = rolls;
    roll = (await awaited.promise).find((one) => one.lost === lost && one.killed === killed);
  } while (awaited !== rolls);
  if (!roll) return;
  const after = { armies: roll.armies, vs: roll.vs, ended: roll.ended };
  change(after, {
    rolls: [...recorded, { before: standing(), after, news: roll.news }].slice(-MOST_UNDONE),
  });
}

/** Whatever was changed by hand since the last roll is one step, and goes before that roll. */
function undo() {
  const [{ before, after }] = recorded.slice(-1);
  if (lastRoll()) change(before, { rolls: recorded.slice(0, -1) });
  else change(after);
}

$("undo").addEventListener("click", undo);
$("recorder").toggleAttribute("open", Boolean(lastRoll()));

/** Shows the counts in the address, and holds taps back until `showRolls`. */
export function showStanding() {
  rolls.resolve([]);
  rolls = awaitRolls();
  const [next = "0", ...later] = all("vs")
    .map((side) => splitSide(side)[0])
    .filter((number) => /[^0\s]/.test(number));
  fill(
    $("standing-armies"),
    h("span", { class: "attacker" }, "You ", h("b", {}, splitSide(get("armies"))[0] || "0")),
    " ",
    h(
      "span",
      { class: "defender" },
      "They ",
      h("b", {}, next),
      later.length > 0 && h("small", {}, ` and ${later.length} more to take`),
    ),
  );
  $("undo").toggleAttribute("disabled", !recorded.length);
}

/** @param {NextRoll[]} choices @param {string} otherwise What to say if there are none. */
export function showRolls(choices, otherwise) {
  rolls.resolve(choices);
  const most = Math.max(0, ...choices.map(({ lost, killed }) => lost + killed));
  rows = Math.max(rows, most);
  const latest =
    recorded.length > 0 && (lastRoll()?.news ?? "Changed by hand since the last roll.");
  const news =
    [latest, !most && otherwise].filter(Boolean).join(" ") ||
    "The lowest row is for a roll with one die.";
  refillFor($("news"), news, news);
  refillFor($("rolls"), [rows, most], rollButtons(rows, most, record));
}
