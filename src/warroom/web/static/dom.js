// Building elements. Text goes in only as text nodes, so it can never become markup.

const contents = /** @type {WeakMap<Element, string>} */ (new WeakMap());

/** @param {Element} node @param {Record<string, string>} styles */
function setStyles(node, styles) {
  const { style } = /** @type {HTMLElement | SVGElement} */ (node);
  for (const name in styles) style.setProperty(name, styles[name]);
}

/** Sets attributes, `on…` listeners and styles. False or null sets nothing, except in an `aria-`
 *  attribute.
 *  @template {Element} Target
 *  @param {Target} node @param {object} attributes */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") setStyles(node, value);
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return node;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child === false || child == null) return [];
  return [typeof child === "number" ? String(child) : child];
}

/** @type {<Parent extends Element>(node: Parent, ...children: Child[]) => Parent} */
export function fill(node, ...children) {
  node.replaceChildren(...nodesOf(children));
  return node;
}

/** @type {<Tag extends keyof Tags>(tag: Tag, attributes?: Attributes<Tags[Tag]>, ...children: Child[]) => Tags[Tag]} */
export const h = (tag, attributes = {}, ...children) =>
  fill(
    set(
      document.createElement(tag),
      tag === "button" ? { type: "button", ...attributes } : attributes,
    ),
    children,
  );

/** @type {<Tag extends keyof SvgTags>(tag: Tag, attributes?: Attributes, ...children: Child[]) => SvgTags[Tag]} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);

/** An element that the page's HTML is known to have. @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const targetOf = (/** @type {Event} */ event) => /** @type {HTMLElement} */ (event.target);
export const messageOf = (/** @type {unknown} */ error) =>
  error instanceof Error ? error.message : String(error);
export const whole = (/** @type {number} */ number) => number.toLocaleString("en");

/** Refills a node, keeping the focus on whatever has the same `data-key`.
 *  @param {Element} node @param {...Child} children */
export function refill(node, ...children) {
  const key =
    node.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(node, children);
  if (key)
    /** @type {HTMLElement?} */ (node.querySelector(`[data-key="${CSS.escape(key)}"]`))?.focus({
      preventScroll: true,
    });
}

/** Refills only if `content` changed: replacing a control loses a tap on it.
 *  @param {Element} node @param {unknown} content @param {Child} children */
export function refillFor(node, content, children) {
  if (contents.get(node) !== JSON.stringify(content)) refill(node, children);
  contents.set(node, JSON.stringify(content));
}

/** @param {string[]} header @param {Child[][]} rows
 *  @param {Attributes & { caption?: string }} options */
export function table(header, rows, { caption, ...attributes } = {}) {
  return h(
    "table",
    attributes,
    caption ? h("caption", {}, caption) : null,
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        header.map((text) => (text ? h("th", { scope: "col" }, text) : h("td"))),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map(([first, ...rest]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, first),
          rest.map((cell) => (cell instanceof HTMLTableCellElement ? cell : h("td", {}, cell))),
        ),
      ),
    ),
  );
}

const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A die's face in the text colour: pips up to six, and a numeral otherwise.
 *  @param {number} value */
export function pips(value) {
  const spot = (/** @type {number} */ at) =>
    svg("circle", { cx: 8 + 8 * (at % 3), cy: 8 + 8 * Math.floor(at / 3), r: 2.9 });
  const size = Math.min(17, 40 / String(value).length); // three digits must fit on the die too
  const numeral = svg(
    "text",
    { x: 16, y: 16 + 0.35 * size, "text-anchor": "middle", "font-size": size, "font-weight": 700 },
    value,
  );
  return svg(
    "svg",
    { viewBox: "0 0 32 32", fill: "currentColor", role: "img", "aria-label": value },
    value >= 1 && value <= 6 ? PIPS[value].map(spot) : numeral,
  );
}
