// Brings part of a page up to date in place, so that focus, scrolling and what is typed survive.

/** The user or a script sets these, and the server's copy knows nothing of them. */
const CLIENT_ATTRIBUTES = new Set(["open", "aria-invalid", "aria-busy"]);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** Makes `old` hold what `fresh` holds. Gives the elements that are new to the page. */
export function morph(old, fresh, added = []) {
  const spare = new Map();
  for (const child of old.childNodes) {
    if (!child.matches?.("[data-client-side]")) spare.set(key(child), [...(spare.get(key(child)) ?? []), child]);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const twin = spare.get(key(child))?.shift();
    if (twin) update(twin, child, added);
    else if (child instanceof Element) added.push(child);
    return twin ?? child;
  });
  for (const gone of [...spare.values()].flat()) gone.remove();
  let place = old.firstChild;
  for (const child of wanted) {
    while (place?.matches?.("[data-client-side]")) place = place.nextSibling;
    if (child === place) place = place.nextSibling;
    else old.insertBefore(child, place);
  }
  return added;
}

function key(node) {
  const data = node.dataset ?? {};
  return `${node.nodeName} ${data.key ?? data.field ?? node.id ?? ""}`;
}

function update(old, fresh, added) {
  if (!(old instanceof Element)) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (!old.isEqualNode(fresh) && !old.hasAttribute("data-keep")) {
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (CLIENT_ATTRIBUTES.has(name) || value === old.getAttribute(name)) continue;
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
    }
    morph(old, fresh, added);
  }
}
