// Fire or hold: advice on the roll just seen, while a side of the next battle has a missile.
import { $, fill, h, pips, refill } from "../dom.js";
import { query } from "./address.js";
import { ask, forget, generalComplaint } from "./ask.js";
import { report } from "./results.js";

const card = $("missile");
const tray = h("div", { class: "stack" });
const verdict = h("div", { class: "stack", "aria-live": "polite" });
card.append(tray, verdict);
/** The attack's highest dice and then the defence's. A change of battle clears them.
 *  @type {string[]} */
let tapped = [];
let battle = "";

/** @param {number[]} values @param {number} side @param {number} place @param {number} size */
function faces(values, side, place, size) {
  const label = `${side ? "Defence" : "Attack"}: ${["highest", "second", "third"][place]} die`;
  const slot = side * size + place;
  const tap = (/** @type {number} */ value) => {
    tapped = Array.from({ length: 2 * size }, (_, at) =>
      at === slot ? String(value) : (tapped[at] ?? ""),
    );
    advise(true);
  };
  return h(
    "div",
    { role: "group", "aria-label": label },
    h("p", { class: "soft" }, label),
    h(
      "div",
      { class: "faces", style: { "--side": side ? "var(--defend)" : "var(--attack)" } },
      values.map((value) =>
        h(
          "button",
          {
            "aria-pressed": tapped[slot] === String(value),
            "data-key": `${slot}-${value}`,
            onclick: () => tap(value),
          },
          pips(value),
        ),
      ),
    ),
  );
}

/** After a tap, the verdict is scrolled into view, since a phone's bottom bars could hide it. */
function advise(afterTap = false) {
  ask("missile", [battle, ...tapped.map((die) => `dice=${die}`)].join("&"), card, (answer) => {
    if ("detail" in answer)
      return fill(verdict, h("p", { class: "soft" }, generalComplaint(answer)));
    const { size } = answer;
    refill(
      tray,
      answer.faces.flatMap((values, side) =>
        Array.from({ length: size }, (_, place) => faces(values, side, place, size)),
      ),
    );
    fill(
      verdict,
      answer.advice
        ? report(answer.advice)
        : h(
            "p",
            {},
            "Tap the dice, with any bonus added. After a shot, take that missile off above.",
          ),
    );
    if (afterTap && answer.advice) verdict.scrollIntoView({ block: "nearest" });
  });
}

/** @param {boolean} wanted */
export function showMissiles(wanted) {
  card.hidden = !wanted;
  if (!wanted) return forget("missile");
  const now = query(["armies", "vs", "rules", "fighting", "leave", "stop_at"]);
  if (now !== battle) tapped = [];
  battle = now;
  advise();
}
