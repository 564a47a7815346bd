// What is wrong with the set-up form, shown by the field at fault.

import { fill, h, set } from "../dom.js";

/** A refusal that names no field of the `form` goes in `elsewhere`.
 *  @param {HTMLFormElement} form @param {Element} elsewhere */
export function createRefusal(form, elsewhere) {
  const note = h("p", { class: "error", role: "alert", id: "refusal" });
  let marked = /** @type {HTMLElement?} */ (null);

  function clear() {
    note.remove();
    for (const name of ["aria-invalid", "aria-describedby"]) marked?.removeAttribute(name);
  }

  /** @param {string} message @param {string?} [field] The `name` of the field. */
  function show(message, field) {
    clear();
    marked = form.querySelector(`[name="${CSS.escape(field ?? "")}"]`);
    (marked?.closest(".choice, .seat") ?? elsewhere).append(fill(note, message));
    if (marked) {
      marked.closest("details")?.setAttribute("open", "");
      set(marked, { "aria-invalid": true, "aria-describedby": note.id }).focus({
        preventScroll: true,
      });
    }
    note.scrollIntoView({ block: "center" });
  }

  form.addEventListener("input", (event) => event.target === marked && clear());
  return { show, clear };
}
