// The chips that turn a side's modifiers on and off, such as "capital". Some have a count after
// "=".
import { h } from "../dom.js";

/** A modifier without its count, if it is one that the edition counts.
 *  @param {Edition} edition @param {string} modifier */
function kindOf({ counted = {} }, modifier) {
  const [name] = modifier.split("=");
  return Object.hasOwn(counted, name) ? name : modifier;
}

/** Names any modifiers that are left over from another edition.
 *  @param {Edition} edition @param {Role} role @param {string[]} modifiers */
export function foreignModifiersNote(edition, role, modifiers) {
  const foreign = modifiers.filter((each) => !Object.hasOwn(edition[role], kindOf(edition, each)));
  if (!edition.key || !foreign.length) return null;
  return `Still counted, though not from ${edition.label}: ${foreign.join(", ")}. Tap to remove.`;
}

/** @param {Element} chip @param {string} kind @param {number} count
 *  @param {(count: number) => void} setCount */
function withSteppers(chip, kind, count, setCount) {
  /** @param {string} sign @param {string} word @param {number} to */
  const stepper = (sign, word, to) =>
    h(
      "button",
      {
        "aria-label": `${word}: ${kind}`,
        "data-key": `${kind}${sign}`,
        onclick: () => setCount(to),
      },
      sign,
    );
  return h(
    "span",
    { class: "counted" },
    stepper("−", "Lower", count - 1),
    chip,
    stepper("+", "Raise", count + 1),
  );
}

/** A chip for each modifier that is offered or in use. `choose` gets the side's new modifiers.
 *  @param {Edition} edition @param {Role} role @param {string[]} modifiers
 *  @param {(modifiers: string[]) => void} choose */
export function modifierChips(edition, role, modifiers, choose) {
  const { counted = {}, [role]: offered } = edition;
  const kinds = new Set([
    ...Object.keys(offered),
    ...modifiers.map((each) => kindOf(edition, each)),
  ]);
  return [...kinds].map((kind) => {
    const inUse = modifiers.find((each) => kindOf(edition, each) === kind);
    const others = modifiers.filter((each) => kindOf(edition, each) !== kind);
    const hasCount = Object.hasOwn(counted, kind);
    const title = Object.hasOwn(offered, kind) ? offered[kind] : null;
    const turnedOn = hasCount ? `${kind}=${counted[kind]}` : kind;
    const onclick = () => choose(inUse ? others : [...others, turnedOn]);
    const chip = h(
      "button",
      { "aria-pressed": Boolean(inUse), "data-key": kind, title, onclick },
      inUse ?? kind,
    );
    if (!inUse || !hasCount) return chip;
    const count = Number(inUse.split("=")[1] ?? counted[kind]) || 0;
    return withSteppers(chip, kind, count, (to) =>
      choose(to > 0 ? [...others, `${kind}=${to}`] : others),
    );
  });
}
