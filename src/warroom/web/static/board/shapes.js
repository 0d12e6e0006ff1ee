// Making elements, with any text in them kept as text.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const shape = (name, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

export const element = (name, attributes = {}, ...children) =>
  filled(document.createElement(name), attributes, children);

/** An element from markup that the server drew. */
export function drawn(markup) {
  const holder = document.createElement("template");
  holder.innerHTML = markup;
  return document.adoptNode(holder.content.firstElementChild);
}
