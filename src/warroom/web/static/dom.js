// Building elements. Text goes in only as text nodes, so it can never become markup.

function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => node.style.setProperty(...pair));
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return node;
}

export const h = (tag, attributes = {}, ...children) =>
  dress(document.createElement(tag), tag === "button" ? { type: "button", ...attributes } : attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const $ = (id) => document.getElementById(id);

/** Refill a node, keeping the keyboard on whatever has the same `data-key` afterwards. */
export function refill(node, ...children) {
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(node, children);
  if (key) node.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function table(header, rows, { caption, ...attributes } = {}) {
  return h("table", attributes,
    caption ? h("caption", {}, caption) : null,
    h("thead", {}, h("tr", {}, header.map((text) => (text ? h("th", { scope: "col" }, text) : h("td"))))),
    h("tbody", {}, rows.map(([first, ...rest]) =>
      h("tr", {}, h("th", { scope: "row" }, first),
        rest.map((cell) => (cell?.tagName === "TD" ? cell : h("td", {}, cell)))))));
}

const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A die's face in the text colour: pips up to six, and a numeral otherwise. */
export function pips(value) {
  const spot = (at) => svg("circle", { cx: 8 + 8 * (at % 3), cy: 8 + 8 * Math.floor(at / 3), r: 2.9 });
  const numeral = svg("text", { x: 16, y: 22, "text-anchor": "middle", "font-size": 17, "font-weight": 700 }, value);
  return svg("svg", { viewBox: "0 0 32 32", fill: "currentColor", role: "img", "aria-label": value },
    value >= 1 && value <= 6 ? PIPS[value].map(spot) : numeral);
}
