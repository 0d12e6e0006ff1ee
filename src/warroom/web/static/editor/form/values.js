// Short lists of plain values, such as equipment, and of named values, such as modifiers.

import { control, isSingle, mapButton, problemSlot, suggestionList, typedValue, worded } from "./controls.js";
import { button, capital, el, fill, plain } from "../../js/dom.js";
import { pathKey } from "../draft.js";

/** A box whose text is added to the list on Enter, on leaving it, or on picking a suggestion. */
function adder(shape, add) {
  const list = suggestionList(shape);
  function commit() {
    const typed = input.value.trim();
    input.value = "";
    if (typed) add(typed);
  }
  const input = el("input", {
    type: "text",
    class: "adder",
    list: list?.id,
    autocomplete: "off",
    placeholder: list ? "Pick or type to add…" : "Type to add…",
    "aria-label": `Add to ${shape.label.toLowerCase()}`,
    onchange: commit,
    oninput: (event) => event.inputType === "insertReplacementText" && commit(),
  });
  return [input, list];
}

function remover(name, remove) {
  return button("×", remove, { class: "small quiet remover", "aria-label": `Remove ${name}` });
}

/** Draws the items with `item`, and gives a way to change the value and draw them again. */
function items(form, path, inherited, item) {
  const given = inherited && Object.keys(inherited).length > 0;
  const node = el("div", { class: "items" });
  const now = () => structuredClone(form.draft.get(path) ?? inherited);
  function draw() {
    const typed = form.draft.get(path);
    const hint = given && [
      el("span", { class: "given" }, worded(inherited)),
      button("Change", () => change(now())),
    ];
    fill(node, typed ? Object.keys(typed).map(item) : hint);
    form.drawn();
  }
  function change(value) {
    const hadFocus = node.contains(document.activeElement);
    form.draft.set(path, Object.keys(value).length || given ? value : undefined);
    draw();
    if (hadFocus) node.parentNode.querySelector(".adder, :scope > .control button")?.focus();
  }
  return { node, now, draw, change };
}

export function valueList(form, shape, path, inherited = shape.default) {
  const { entry } = shape;
  const list = items(form, path, inherited, (_, at) => {
    const place = [...path, at];
    const label = `${shape.label} ${at + 1}`;
    const remove = remover(label, () => list.change(list.now().toSpliced(at, 1)));
    if (!isSingle(entry)) {
      return el("div", { class: "item whole" }, form.field({ ...entry, label }, place), remove);
    }
    const [input, ...beside] = control(form, { ...entry, required: true }, place);
    input.setAttribute("aria-label", label);
    input.setAttribute("size", Math.max(input.value.length, 3));
    input.title = worded(shape.suggestions?.[input.value]);
    const parts = el("div", { class: "control" }, input, beside, remove);
    return el("div", { class: "item", "data-path": pathKey(place) }, parts, problemSlot(place));
  });
  const append = (...values) => list.change([...(list.now() ?? []), ...values]);
  const words = (typed) => (entry.control === "spot" ? [typed] : typed.split(/ *[,;] */));
  const add = (typed) => append(...words(typed).filter(Boolean).map((w) => typedValue(entry, w)));
  const pick = () => form.map.askForSpots([[...path, form.draft.get(path)?.length ?? 0]]);
  const tools = isSingle(entry)
    ? [adder(shape, add), entry.control === "spot" && mapButton("Place", pick)]
    : button("Add", () => append([]));
  list.draw();
  return el("div", { class: "chips" }, list.node, el("div", { class: "control" }, tools));
}

/** Skills as they are written in a line, "sword Great, bow +7"; else one name with no value yet. */
function namesAndValues(entry, typed) {
  const isValue = (word) => /^([+-]\d+|\d+%)$/.test(word) || entry.choices.some((each) => plain(each) === plain(word));
  if (entry.control !== "text" || !entry.choices?.length) return [[typed]];
  return typed.split(/ *[,;] */).filter(Boolean).map((part) => {
    const [, name, value] = part.match(/^(.+?)[: ]+(\S+)$/) ?? [];
    return name && isValue(value) ? [name, value] : [part];
  });
}

export function namedValues(form, shape, path, inherited = shape.default) {
  const { entry } = shape;
  const list = items(form, path, inherited, (name) => {
    const rest = () => Object.entries(list.now()).filter(([key]) => key !== name);
    const remove = remover(name, () => list.change(Object.fromEntries(rest())));
    const place = [...path, name];
    const shaped = { ...entry, label: capital(name), help: "", required: true, optional: false };
    const node = form.field(shaped, place);
    if (isSingle(entry)) {
      // A name whose value is rubbed out stays, so that the missing value is pointed out.
      const keep = () => form.draft.get(place) ?? form.draft.set(place, "", pathKey(place));
      node.addEventListener("input", keep);
    }
    return el("div", { class: `item ${isSingle(entry) ? "pair" : "whole"}` }, node, remove);
  });
  function add([typed, stated]) {
    const values = list.now() ?? {};
    const known = [...Object.keys(values), ...Object.keys(shape.suggestions ?? {})];
    const name = known.find((each) => plain(each) === plain(typed)) ?? typed;
    const blank = { group: {}, named: {}, list: [], row: [], number: 1 }[entry.control] ?? "";
    const usual = new Map(Object.entries({ ...shape.suggestions, ...values })).get(name);
    list.change({ ...values, [name]: stated ?? usual ?? blank });
  }
  list.draw();
  return [list.node, el("div", { class: "control" }, adder(shape, (typed) => namesAndValues(entry, typed).forEach(add)))];
}
