// Building elements. Text goes in as text, never as markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** Replaces a node's children; lists are flattened, and what is empty or false is left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", class: "small", onclick, ...attributes }, label);
}

/** A radio button that is drawn as its label alone. */
export function radio(group, label, checked, onchange, title) {
  const input = el("input", { type: "radio", name: group, class: "visually-hidden", checked, onchange });
  return el("label", { title }, input, label);
}

export const byId = (id) => document.getElementById(id);

/** Some browsers give a box to what a closed <details> holds. */
export function visible(element) {
  return element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)");
}

/** Sets an ARIA state, such as "busy", to true, or takes it off. */
export function setAria(element, state, holds) {
  if (holds) element.setAttribute(`aria-${state}`, "true");
  else element.removeAttribute(`aria-${state}`);
}

let ids = 0;
export const newId = () => `control-${++ids}`;

/** Text in which `this` is code. */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? el("code", {}, part) : part));
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function singular(label) {
  return label.replace(/ies$/, "y").replace(/(ch|sh|x)es$/, "$1").replace(/s$/, "");
}

export function capital(word) {
  return String(word).replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
}

/** A keyword as the server compares it: without letter case, spaces, hyphens or underscores. */
export function plain(word) {
  return String(word).trim().toLowerCase().replace(/[\s_-]+/g, "_");
}
