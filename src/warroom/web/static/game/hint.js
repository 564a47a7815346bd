// The hint: the next step of the best turn, and why that turn is best.

import { h } from "../dom.js";
import { keyButton } from "./controls.js";

/** A hint takes the place of the controls, so no key can act on an earlier choice.
 *  @param {Game} game @param {Hint} hint */
export const hintControls = (game, { text, move, why }) =>
  h(
    "div",
    { class: "hint stack" },
    h("p", {}, text),
    h(
      "div",
      { class: "buttons" },
      keyButton("d", "Do it", () => game.session.move(move), { class: "strong", also: " " }),
      keyButton("Escape", "Back", () => game.enter(null)),
    ),
    why &&
      h(
        "div",
        { class: "hint-why" },
        why.threat !== "" && h("p", {}, h("b", {}, "If you do nothing: "), why.threat),
        why.reasons.length > 0 && h("p", {}, h("b", {}, "This turn: "), why.reasons.join(" ")),
        why.note !== "" && h("p", { class: "soft" }, why.note),
      ),
  );

/** A later step keeps the turn's reasons. Its threat and its chance are out of date by then.
 *  @param {Hint} hint @param {Hint} [earlier] @returns {Hint} */
const withReasons = (hint, earlier) =>
  hint.course && !hint.why && earlier?.why
    ? { ...hint, why: { threat: "", reasons: earlier.why.reasons, note: "" } }
    : hint;

export async function askForHint(/** @type {Game} */ game) {
  const { ui, session } = game,
    { version } = game.state;
  if (ui.lastHint?.version !== version) {
    if (session.isAsking("hint")) return;
    game.say("Thinking…");
    const earlier = ui.lastHint?.hint,
      answer = await session.ask("hint", { course: earlier?.course });
    if (!answer) return;
    if ("detail" in answer) return game.say(answer.detail);
    ui.lastHint = { version, hint: withReasons(answer, earlier) };
  }
  Object.assign(ui, { hint: ui.lastHint.hint, target: null, note: "" });
  game.draw();
}
