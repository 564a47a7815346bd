// Answers that are folded away. Each is worked out only while it is open, to spare a slow phone.
import { fill, h } from "../dom.js";
import { all, query } from "./address.js";
import { ask, forget, generalComplaint } from "./ask.js";
import { field } from "./fields.js";
import { report } from "./results.js";

/** A card, and the function that updates it.
 *  @param {"stop" | "hold"} route @param {string} title @param {() => string} question
 *  @param {Child} [controls] */
function folded(route, title, question, controls) {
  const result = h("div", { class: "stack", "aria-live": "polite" });
  const card = h(
    "details",
    { id: route, class: "card more", ontoggle: () => show() },
    h("summary", {}, title),
    h("div", { class: "stack" }, controls, result),
  );
  function show() {
    if (!card.open) return forget(route);
    ask(route, question(), result, (answer) =>
      fill(
        result,
        "detail" in answer ? h("p", { class: "error" }, generalComplaint(answer)) : report(answer),
      ),
    );
  }
  return { card, show };
}

export const stopping = folded(
  "stop",
  "Roll on or stop?",
  () => query(["armies", "vs", "worth", "rules", "fighting", "leave"]),
  field({ name: "worth", label: "The territory is worth", hint: "in armies", usual: "0" }),
);
stopping.card.open = all("worth").length > 0;

export const holding = folded("hold", "Defenders needed to hold", () =>
  query(["threat", "garrison", "rules", "fighting", "blitz"], { threat: "armies", garrison: "vs" }),
);
