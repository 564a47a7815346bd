// The campaign tab: its form, and recording real rolls.
import { $, fill, h, refill, whole } from "../dom.js";
import { all, change, get, isOn, joinSide, query, setup, splitSide } from "./address.js";
import { ask, forget } from "./ask.js";
import { markFault, field, showFields, tickBox } from "./fields.js";
import { showNothing, showOdds } from "./results.js";

export const BATTLE_OPTIONS = ["rules", "fighting", "leave", "stop_at", "blitz"];
/** @type {Record<string, [string, string]>} */
const ENDINGS = {
  won: ["Taken", "You took every territory."],
  lost: ["Stopped", "No armies are left to attack with."],
};
const panel = $("campaign");
const undone = /** @type {{ before: ReturnType<typeof position>, after: string }[]} */ ([]);
let rolls = awaitRolls();

/** The rolls that can come next, as a promise that the server's answer resolves. */
function awaitRolls() {
  let resolve = (/** @type {NextRoll[]} */ _rolls) => {};
  const promise = /** @type {Promise<NextRoll[]>} */ (new Promise((done) => { resolve = done; }));
  return { promise, resolve };
}

fill($("attacker"), field({ name: "armies", label: "Your armies", hint: " ", role: "attacker", least: 1 }));
fill($("keep-field"), field({ name: "keep", label: "I need to keep", usual: "1", least: 1 }));
fill($("options"),
  tickBox("fighting", "Count only the armies that attack"),
  field({ name: "leave", label: "Armies to leave", hint: "on each territory", usual: "1", least: 1 }),
  field({ name: "stop_at", label: "Stop at", hint: "this many on the board" }),
  field({ name: "simulate", label: "Simulations", hint: "play it instead", step: 1000 }));
$("more").toggleAttribute("open", ["fighting", "leave", "stop_at", "simulate"].some((name) => all(name).length));

function territory(/** @type {number} */ place, /** @type {number} */ count) {
  const label = `Territory ${place + 1}`;
  /** @param {string} sign @param {string} words @param {number} [to] */
  const tool = (sign, words, to) => h("button", {
    class: "quiet",
    "aria-label": `${label}: ${words}`,
    disabled: to === -1 || to === count,
    onclick: () => {
      const route = all("vs");
      const moved = route.splice(place, 1);
      if (to !== undefined) route.splice(to, 0, ...moved);
      change({ vs: route, ended: null });
      const buttons = $("territories").children[Math.min(to ?? place, route.length - 1)].querySelectorAll("button");
      [...buttons].find(({ disabled }) => !disabled)?.focus();
    },
  }, sign);
  const tools = count > 1 && h("div", { class: "tools" },
    tool("↑", "attack earlier", place - 1), tool("↓", "attack later", place + 1), tool("✕", "remove"));
  return field({ name: "vs", place, label, hint: count === 1 && "its defenders", role: "defender", tools });
}

$("add").addEventListener("click", () => {
  change({ vs: [...all("vs"), "1"], ended: null });
  $("territories").lastElementChild?.querySelector("input")?.focus();
});

const position = () => ({ armies: get("armies"), vs: all("vs"), ended: get("ended") || null });
const canUndo = () => undone.at(-1)?.after === JSON.stringify(position());

/** A tap that comes before the last one's answer waits for it, so that no roll is lost. @param {number} lost @param {number} killed */
async function record(lost, killed) {
  let awaited;
  let roll;
  do {
    awaited = rolls;
    roll = (await awaited.promise).find((one) => one.lost === lost && one.killed === killed);
  } while (awaited !== rolls);
  if (!roll) return;
  const after = { armies: roll.armies, vs: roll.vs, ended: roll.ended };
  undone.push({ before: position(), after: JSON.stringify(after) });
  change(after);
}

$("undo").addEventListener("click", () => change(undone.pop()?.before ?? {}));

function showRolls(/** @type {NextRoll[]} */ choices, /** @type {string} */ otherwise) {
  rolls.resolve(choices);
  refill($("rolls"), choices.length
    ? choices.map(({ lost, killed }) => h("button", { "data-key": `${lost}-${killed}`, onclick: () => record(lost, killed) },
      h("span", { class: "attacker" }, `You −${lost}`), " ", h("span", { class: "defender" }, `They −${killed}`)))
    : h("p", { class: "soft" }, otherwise));
}

function showNeeds(/** @type {CalculatorRoutes["needs"] | Complaint} */ answer) {
  const use = (/** @type {number} */ armies) => change({ armies: joinSide(armies, splitSide(get("armies"))[1]) });
  refill($("needs"), "detail" in answer
    ? h("p", { class: "soft" }, answer.detail)
    : [...answer.levels.map(({ chance, armies }) => h("button", { "data-key": chance, title: "Try this many", onclick: () => use(armies) },
      h("b", {}, whole(armies)), ` for ${chance}`)), answer.note && h("p", { class: "soft" }, answer.note)]);
}

export function showCampaign() {
  const count = all("vs").length;
  if ($("territories").children.length !== count) {
    fill($("territories"), all("vs").map((_, place) => territory(place, count)));
  }
  showFields(panel);
  $("attacker").getElementsByTagName("small")[0].textContent = isOn("fighting") ? "those that attack" : "as on the board";
  $("undo").toggleAttribute("disabled", !canUndo());
  rolls.resolve([]);
  rolls = awaitRolls();
  forget("needs");

  if (Object.hasOwn(ENDINGS, get("ended"))) {
    forget("campaign");
    panel.setAttribute("aria-busy", "false");
    markFault(panel);
    showNothing(...ENDINGS[get("ended")]);
    return showRolls([], "Type new numbers for the next attack.");
  }
  if (setup.offline && $("win").textContent === "…") $("notes").textContent = "Loading. You can type already.";
  const question = ["armies", "vs", "keep", ...BATTLE_OPTIONS];
  ask("campaign", query(...question, "simulate", "seed"), panel, (answer) => {
    const placed = markFault(panel, answer);
    if ("detail" in answer) {
      showNothing("–", placed ? "Check the marked field." : answer.detail);
      return showRolls([], "No roll to record.");
    }
    showOdds(answer);
    showRolls(answer.rolls, "These rules have no single roll here.");
    ask("needs", query(...question), $("needs"), showNeeds);
  });
}
