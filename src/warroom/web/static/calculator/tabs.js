// The further tabs: one roll, the win table, roll or blitz, and one die or two.
import { $, fill, h, pips, refill, table } from "../dom.js";
import { all, BATTLE_OPTIONS, change, get, isOn, query } from "./address.js";
import { ask, forget, generalComplaint } from "./ask.js";
import { inEdition } from "./edition.js";
import {
  markFault,
  field,
  fightingBox,
  leaveField,
  moreOptions,
  showFields,
  tickBox,
} from "./fields.js";
import { holding } from "./further.js";
import { report } from "./results.js";

/** Builds a tab with its controls on the left, and returns the function that updates it.
 *  @template {keyof CalculatorRoutes} Name
 *  @param {Name} route @param {() => string} question @param {Child} controls
 *  @param {(answer: CalculatorRoutes[Name]) => Child} draw
 *  @param {() => string | undefined} [instead] What to say when there is nothing to ask. */
function tab(route, question, controls, draw, instead) {
  const result = h("section", {
    class: "card stack",
    "aria-label": "Answer",
    "aria-live": route === "table" ? "off" : "polite",
  });
  const panel = fill(
    $(route),
    h("section", { class: "card stack", "aria-label": "Question" }, controls),
    result,
  );
  return () => {
    showFields(panel);
    const words = instead?.();
    if (words) {
      forget(route);
      markFault(panel);
      result.setAttribute("aria-busy", "false");
      fill(result, h("p", {}, words));
      return;
    }
    ask(route, question(), result, (answer) => {
      const placed = markFault(panel, answer);
      const fair =
        isOn("blitz") &&
        (route === "roll" || route === "defend") &&
        h("p", { class: "soft" }, "A blitz has no single rolls: these are fair dice.");
      fill(
        result,
        "detail" in answer
          ? h(
              "p",
              { class: "error" },
              placed ? "Check the marked field." : generalComplaint(answer),
            )
          : [draw(answer), fair],
      );
    });
  };
}

export const showRoll = tab(
  "roll",
  () => query(["attack", "defence", "rules", "explain"]),
  [
    field({ name: "attack", label: "Attack dice", role: "attacker", least: 1 }),
    field({ name: "defence", label: "Defence dice", role: "defender", least: 1 }),
    tickBox("explain", "Show the working"),
  ],
  report,
);

export const showTable = tab(
  "table",
  () => query(["rows", "columns", ...BATTLE_OPTIONS]),
  [
    field({ name: "rows", label: "Most attackers", role: "attacker", least: 2 }),
    field({ name: "columns", label: "Most defenders", role: "defender", least: 1 }),
    moreOptions(),
  ],
  report,
);

const ENDINGS = new Map([
  ["won", "You took every territory. Type new numbers for the next attack."],
  ["lost", "No armies are left to attack with. Type new numbers for the next attack."],
]);

export const showBlitz = tab(
  "blitz",
  () => query(["armies", "vs", "rules", "fighting", "leave"]),
  [
    field({ name: "armies", label: "Attacking stack", role: "attacker", least: 1 }),
    field({ name: "vs", blamedAs: "vs.0", label: "Their defenders", role: "defender", least: 1 }),
    leaveField(),
    fightingBox(),
  ],
  report,
  () => ENDINGS.get(get("ended")),
);

const tray = h("div", { class: "stack" });
let justTapped = false;

/** @param {number[]} values @param {number} place @param {number} size */
function faces(values, place, size) {
  const label =
    size === 1
      ? "Their highest die"
      : `Their ${["highest", "second", "third"][place] ?? "next"} die`;
  /** @param {number} value */
  const tap = (value) => {
    justTapped = true;
    change({
      dice: Array.from({ length: size }, (_, at) =>
        at === place ? String(value) : (all("dice")[at] ?? ""),
      ),
    });
  };
  return h(
    "div",
    { role: "group", "aria-label": label },
    h("p", { class: "soft" }, label),
    h(
      "div",
      { class: "faces" },
      values.map((value) =>
        h(
          "button",
          {
            "aria-pressed": all("dice")[place] === String(value),
            "data-key": `${place}-${value}`,
            onclick: () => tap(value),
          },
          pips(value),
        ),
      ),
    ),
  );
}

const defence = () =>
  query(["threat", "garrison", "dice", "rules", "fighting"], { threat: "armies", garrison: "vs" });

const showPick = tab(
  "defend",
  defence,
  [
    field({
      name: "threat",
      blamedAs: "armies",
      label: "Their armies",
      role: "attacker",
      least: 1,
    }),
    field({
      name: "garrison",
      blamedAs: "vs.0",
      label: "Your defenders",
      role: "defender",
      least: 1,
    }),
    fightingBox(),
    tray,
  ],
  (answer) => {
    refill(
      tray,
      Array.from({ length: answer.size }, (_, place) => faces(answer.faces, place, answer.size)),
    );
    if (answer.pick === null)
      return h(
        "p",
        {},
        answer.problem ?? "Tap the attacker's dice to see how many to roll against them.",
      );
    const verdict = h("h2", { class: "verdict" }, answer.pick);
    if (justTapped) requestAnimationFrame(() => verdict.scrollIntoView({ block: "nearest" })); // A phone has it below the fold.
    justTapped = false;
    return [
      verdict,
      table(["You roll", "You hold", "Armies gained on this roll"], answer.rows),
      h("p", { class: "soft" }, inEdition(answer.assumed)),
    ];
  },
);
$("defend").append(holding.card);

export function showDefend() {
  showPick();
  holding.show();
}
