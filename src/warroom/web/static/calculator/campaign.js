// The campaign tab and its form.
import { $, fill, h, refill, whole } from "../dom.js";
import { IS_SITE } from "../site/form.js";
import { all, BATTLE_OPTIONS, change, get, isOn, joinSide, query, splitSide } from "./address.js";
import { ask, forget, generalComplaint } from "./ask.js";
import { markFault, field, moreOptions, showFields } from "./fields.js";
import { stopping } from "./further.js";
import { showMissiles } from "./missiles.js";
import { showRolls, showStanding } from "./recorder.js";
import { showEnding, showNothing, showOdds } from "./results.js";

/** @type {Record<string, [string, string]>} */
const ENDINGS = {
  won: ["Taken", "You took every territory."],
  lost: ["Stopped", "No armies are left to attack with."],
  halted: ["Stopped", "Your stop, or the rules, allow no further roll."],
};
const panel = $("campaign");

fill(
  $("attacker"),
  field({ name: "armies", label: "Your armies", hint: " ", role: "attacker", least: 1 }),
);
fill($("keep-field"), field({ name: "keep", label: "I need to keep", usual: "1", least: 1 }));
$("question").append(
  moreOptions(
    field({ name: "rolls", label: "Most rolls", hint: "counted from now" }),
    field({ name: "simulate", label: "Simulations", hint: "play it instead", step: 1000 }),
    field({ name: "seed", label: "Seed", hint: "repeats a simulation", blank: "any" }),
  ),
);
$("missile").after(stopping.card);

function territory(/** @type {number} */ place, /** @type {number} */ count) {
  const label = `Territory ${place + 1}`;
  /** @param {string} sign @param {string} words @param {number} [to] */
  const tool = (sign, words, to) =>
    h(
      "button",
      {
        class: "quiet",
        "aria-label": `${label}: ${words}`,
        disabled: to === -1 || to === count,
        onclick: () => {
          const route = all("vs");
          const moved = route.splice(place, 1);
          if (to !== undefined) route.splice(to, 0, ...moved);
          change({ vs: route });
          const buttons =
            $("territories").children[Math.min(to ?? place, route.length - 1)].querySelectorAll(
              "button",
            );
          [...buttons]
            .find(
              ({ disabled, className }) =>
                !disabled && (className === "quiet" || route.length === 1),
            )
            ?.focus();
        },
      },
      sign,
    );
  const tools =
    count > 1 &&
    h(
      "div",
      { class: "tools" },
      tool("↑", "attack earlier", place - 1),
      tool("↓", "attack later", place + 1),
      tool("✕", "remove"),
    );
  return field({
    name: "vs",
    place,
    blamedAs: `vs.${place}`,
    label,
    hint: count === 1 && "its defenders",
    role: "defender",
    tools,
  });
}

$("add").addEventListener("click", () => {
  change({ vs: [...all("vs"), "1"] });
  $("territories").lastElementChild?.querySelector("input")?.focus();
});

function showNeeds(/** @type {CalculatorRoutes["needs"] | Complaint} */ answer) {
  const use = (/** @type {number} */ armies) =>
    change({ armies: joinSide(armies, splitSide(get("armies"))[1]) });
  refill(
    $("needs"),
    "detail" in answer
      ? h("p", { class: "soft" }, generalComplaint(answer))
      : [
          ...answer.levels.map(({ chance, armies }) =>
            h(
              "button",
              { "data-key": chance, title: "Try this many", onclick: () => use(armies) },
              h("b", {}, whole(armies)),
              ` for ${chance}`,
            ),
          ),
          answer.note && h("p", { class: "soft" }, answer.note),
        ],
  );
}

export function showCampaign() {
  const count = all("vs").length;
  if ($("territories").children.length !== count) {
    fill(
      $("territories"),
      all("vs").map((_, place) => territory(place, count)),
    );
  }
  showFields(panel);
  $("attacker").getElementsByTagName("small")[0].textContent = isOn("fighting")
    ? "those that attack"
    : "as on the board";
  showStanding();
  forget("needs");

  if (Object.hasOwn(ENDINGS, get("ended"))) {
    forget("campaign");
    showMissiles(false);
    panel.setAttribute("aria-busy", "false");
    markFault(panel);
    showEnding(...ENDINGS[get("ended")]);
    return showRolls([], ENDINGS[get("ended")][1]);
  }
  stopping.show();
  if (IS_SITE && $("win").textContent === "…")
    $("notes").textContent = "Loading. You can type already.";
  const question = ["armies", "vs", "keep", "rolls", ...BATTLE_OPTIONS];
  ask("campaign", query([...question, "simulate", "seed"]), panel, (answer) => {
    const marked = markFault(panel, answer);
    showMissiles("missiles" in answer && answer.missiles);
    if ("detail" in answer) {
      showNothing(generalComplaint(answer), marked);
      return showRolls([], "No roll to record.");
    }
    showOdds(answer);
    showRolls(answer.rolls, ENDINGS.halted[1]);
    ask("needs", query(question), $("needs"), showNeeds);
  });
}
