// The controls that a house rule's form and an event's share.

import { button, capital, el, fill, newId, plain } from "../../js/dom.js";
import { isGroup, pathKey } from "../draft.js";
import { problemSlot } from "../form/controls.js";

/** A file with a fault comes as it was typed, and may have "a, b" for a list. */
export function asList(value) {
  if (typeof value === "string") return value.split(",").map((each) => each.trim()).filter(Boolean);
  return [value ?? []].flat();
}

export const signed = (amount) => (Number(amount) > 0 ? `+${Number(amount)}` : String(amount));
const wholeOrTyped = (text) => (/^[+-]?\d{1,9}$/.test(text) ? Number(text) : text);
export const fieldOf = (shape, key) => shape.fields.find((each) => each.key === key);

/** Tells the list's row that its entry has changed, where no input event will. */
export const announce = (node) => node.dispatchEvent(new Event("change", { bubbles: true }));

/**
 * A drop-down list. `groups()` gives options by heading, each a word or a [value, label] pair, and
 * is asked again on "refresh". A value that is not among them is kept, and shown first.
 */
export function picker(label, groups, value, put, unset = "") {
  const box = el("select", { "aria-label": label, class: "picker", onrefresh: draw, onchange: () => put((value = box.value)) });
  function draw() {
    const pairs = (words) => words.map((each) => (Array.isArray(each) ? each : [each, each]));
    const all = Object.entries(groups()).map(([heading, words]) => [heading, pairs(words)]);
    const known = all.flatMap(([, options]) => options).find(([each]) => plain(each) === plain(value ?? ""));
    const option = ([each, text]) => el("option", { value: each }, text);
    const group = ([heading, options]) => (heading ? options.length > 0 && el("optgroup", { label: heading }, options.map(option)) : options.map(option));
    fill(box, unset && option(["", unset]), value && !known && option([value, value]), all.map(group));
    box.value = known?.[0] ?? value ?? "";
  }
  box.reset = () => ((value = ""), draw());
  draw();
  return box;
}

/** A drop-down list that adds what is picked, and goes back to its prompt. */
export function adding(label, prompt, groups, add) {
  const box = picker(label, groups, "", (picked) => (box.reset(), picked && add(picked)), prompt);
  box.classList.add("adder");
  return box;
}

/** A box for any word, which suggests the `words()` that there are when it is entered. */
export function wordBox(label, words, value, put) {
  const list = el("datalist", { id: newId() });
  const onfocus = () => fill(list, words().map((each) => el("option", { value: each })));
  const input = el("input", { type: "text", value, list: list.id, autocomplete: "off", "aria-label": label, onfocus, oninput: () => put(input.value) });
  return [input, list];
}

export function numberBox(label, value, put) {
  const input = el("input", { type: "number", step: "any", value: Number(value), "aria-label": label, oninput: () => put(wholeOrTyped(input.value)) });
  if (Number.isNaN(Number(value))) Object.assign(input, { type: "text", value });
  return input;
}

export function remover(name, remove) {
  return button("×", remove, { class: "small quiet remover", "aria-label": `Remove ${name}` });
}

/** A titled part of an entry's form, with a place for the problems of its path. */
export function part(title, path, ...children) {
  const attributes = { class: "entry-field is-group", "data-path": pathKey(path) };
  return el("fieldset", attributes, el("legend", {}, title), children, problemSlot(path));
}

/** Keeps a node drawn from the value at a path. Gives the node, and a way to change the value. */
export function redrawn(form, path, className, children) {
  const node = el("div", { class: className });
  function change(value) {
    const hadFocus = node.contains(document.activeElement);
    form.draft.set(path, Object.keys(value).length ? value : undefined);
    draw();
    announce(node);
    if (hadFocus) node.parentNode.querySelector(".adder")?.focus();
  }
  function draw() {
    fill(node, children());
    form.drawn();
  }
  draw();
  return { node, change, draw };
}

/** Names, each with a button to remove it. `adder(add)` draws the control that adds one. */
export function nameChips(form, path, adder) {
  const now = () => asList(form.draft.get(path));
  const chip = (name, at) => el("span", { class: "chip" }, String(name), remover(name, () => list.change(now().toSpliced(at, 1))));
  const list = redrawn(form, path, "items", () => now().map(chip));
  const add = (name) => now().some((each) => plain(each) === plain(name)) || list.change([...now(), name]);
  return el("div", { class: "chips" }, list.node, el("div", { class: "control" }, adder(add)));
}

export const groupAt = (draft, path) => (isGroup(draft.get(path)) ? draft.get(path) : {});

/** "+2 attack, damage ×1.5" */
export function effectWords({ add, multiply }) {
  const pairs = (values) => Object.entries(isGroup(values) ? values : {});
  const added = pairs(add).map(([name, amount]) => `${signed(amount)} ${name}`);
  return [...added, ...pairs(multiply).map(([name, by]) => `${name} ×${by}`)].join(", ");
}

export const titled = (word) => [word, capital(word)];
