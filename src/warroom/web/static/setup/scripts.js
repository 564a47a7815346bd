// The user's own TurboRisk scripts, in the static site. A server takes them on its command line
// instead.

import { fill, h } from "../dom.js";
import { get, post } from "../play/api.js";
import { base64, fileButton, within } from "../play/files.js";
import { keepScript } from "../site/games.js";

/** `changed` hears of what is on offer now, and of any script just added.
 *  @param {SetupOptions} options @param {(now: SetupOptions, added?: string) => void} changed */
export function scriptFields(options, changed) {
  const [list, note] = [h("div", { class: "row wrap" }), h("p", { class: "error", role: "alert" })];

  /** @param {string} name @param {string | null} text */
  async function keep(name, text) {
    await keepScript(name, text);
    const now = await get("options");
    draw(now);
    changed(now, text === null ? undefined : name);
  }

  const add = fileButton(
    "Add a TurboRisk bot…",
    ".trp",
    async (file) => {
      const { text } = await post("scripts", {
        name: file.name,
        data: await base64(within(file, options.most_bytes)),
      });
      await keep(file.name, text);
    },
    (error) => fill(note, error.message),
  );

  function draw(/** @type {SetupOptions} */ { bots }) {
    fill(note);
    fill(
      list,
      add,
      bots
        .filter(({ own }) => own)
        .map(({ name }) =>
          h(
            "span",
            { class: "goal-chip" },
            h("span", {}, name),
            h(
              "button",
              { class: "quiet", "aria-label": `Remove ${name}`, onclick: () => keep(name, null) },
              "✕",
            ),
          ),
        ),
    );
  }
  draw(options);
  return [list, note];
}
