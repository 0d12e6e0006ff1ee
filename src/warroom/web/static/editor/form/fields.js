// A field: its label, its control or its own fields, its help, and a place for its problems.

import { control, isSingle, mapButton, problemSlot, worded } from "./controls.js";
import { button, capital, el, fill, newId, plain, withCode } from "../../js/dom.js";
import { isGroup, pathKey } from "../draft.js";
import { entryList } from "./entries.js";
import { namedValues, valueList } from "./values.js";

function help(shape) {
  return shape.help && el("p", { class: "help", id: newId() }, withCode(shape.help));
}

function fits(shape, value) {
  if (value === undefined) return true;
  return ["list", "row"].includes(shape.control) ? Array.isArray(value) : isGroup(value);
}

/** Draws the value at a path. `inherited` is what a stock type gives this field. */
export function field(form, shape, path, inherited) {
  if (isSingle(shape)) return single(form, shape, path, inherited);
  if (!fits(shape, form.draft.get(path))) return rawField(form, shape, path);
  if (shape.control === "group") return subgroup(form, shape, path, inherited);
  const draw =
    { row, named: namedValues }[shape.control] ??
    (shape.entry.control === "group" ? entryList : valueList);
  const body = draw(form, shape, path, inherited);
  return box(shape, path, shape.control, help(shape), body, problemSlot(path));
}

function box(shape, path, kind, ...children) {
  const attributes = { class: `entry-field is-${kind}`, "data-path": pathKey(path) };
  return el("fieldset", attributes, el("legend", {}, shape.label), children);
}

function single(form, shape, path, inherited) {
  const [input, ...beside] = control(form, shape, path, inherited ?? shape.default);
  const [words, slot] = [help(shape), problemSlot(path)];
  input.id = newId();
  input.setAttribute("aria-describedby", [slot.id, words?.id].join(" ").trim());
  if (shape.required) input.setAttribute("aria-required", "true");
  const kind = input.type === "checkbox" ? "tick" : shape.control;
  return el(
    "div",
    { class: `entry-field is-${kind}`, "data-path": pathKey(path) },
    el("label", { for: input.id }, shape.label),
    el("div", { class: "control" }, input, beside),
    slot,
    words,
  );
}

function row(form, shape, path, inherited = shape.default) {
  const part = (each, at) => {
    const parts = control(form, each, [...path, at], inherited?.[at]);
    parts[0].setAttribute("aria-label", `${shape.label} ${at + 1}`);
    return parts;
  };
  const empty = () => form.draft.get(path)?.every((each) => each === "");
  const oninput = () => empty() && form.draft.set(path, undefined, pathKey(path));
  return el("div", { class: "control", oninput }, shape.fields.map(part));
}

/**
 * A group that may be absent is added with a button. A common one that has a required field is
 * always drawn, and exists while something is typed in it.
 */
function subgroup(form, shape, path, inherited) {
  const { draft } = form;
  const always = !shape.optional || (shape.common && shape.fields.some((each) => each.required));
  const node = box(shape, path, "group");
  const legend = node.firstChild;
  const name = shape.label.toLowerCase();
  const become = (value) => () => {
    draft.set(path, value);
    draw();
    node.querySelector("input, select, button")?.focus();
  };
  const isArea = shape.fields.some((each) => each.key === "rectangle");
  const drawArea = isArea && mapButton("Draw", () => form.map.askForArea(path));
  const tools = (...buttons) => el("div", { class: "tools" }, drawArea, buttons);
  function draw() {
    if (always || draft.get(path)) {
      const remove = !always && button(`Remove ${name}`, become(undefined));
      const given = inherited ?? shape.default;
      fill(node, legend, help(shape), group(form, shape, path, { inherited: given }), tools(remove));
    } else {
      const copy = isGroup(inherited) ? structuredClone(inherited) : {};
      const add = button(`${inherited ? "Change" : "Add"} ${name}`, become(copy));
      const given = inherited && el("p", { class: "given" }, worded(inherited));
      fill(node, legend, help(shape), given, tools(add), problemSlot(path));
    }
    form.drawn();
  }
  if (always) {
    const dropIfEmpty = () => {
      if (isGroup(draft.get(path)) && !Object.keys(draft.get(path)).length) {
        draft.set(path, undefined, draft.run);
      }
    };
    for (const kind of ["input", "change"]) node.addEventListener(kind, dropIfEmpty);
  }
  draw();
  return node;
}

function stockValues(shape, value) {
  const typed = shape.fields.find((each) => each.stock);
  const named = ([name]) => plain(name) === plain(value?.[typed.key] ?? typed.default);
  return typed && Object.entries(typed.stock).find(named)?.[1];
}

/** What an opened file had that fits no control, such as an unknown key, stays until removed. */
function rawField(form, shape, path) {
  const node = single(form, { ...shape, control: "raw" }, path);
  const remove = button("Remove", () => form.draft.replace(path, undefined));
  // An entry of a list is removed by the list.
  if (typeof path.at(-1) === "string") node.querySelector(".control").append(remove);
  return node;
}

/**
 * The fields of a group, less those in `except`; what is uncommon and empty is folded away.
 * Groups with the same `foldedAs`, as a list's entries have, are unfolded together.
 */
export function group(form, shape, path, { inherited, except = [], foldedAs = path } = {}) {
  const value = () => form.draft.get(path) ?? {};
  const shown = shape.fields.filter((each) => !each.hidden && !except.includes(each.key));
  const stocked = shape.fields.some((each) => each.stock);
  const given = () => ({ ...(isGroup(inherited) && inherited), ...stockValues(shape, value()) });
  const nodes = new Map();

  function draw(each) {
    const node = field(form, { ...each, stocked }, [...path, each.key], given()[each.key]);
    nodes.get(each)?.replaceWith(node);
    nodes.set(each, node);
    if (each.stock) node.addEventListener("input", () => setTimeout(inheritAgain));
    return node;
  }

  function inheritAgain() {
    shown.filter((each) => !each.stock).forEach(draw);
    form.drawn();
  }

  const upFront = (each) => each.common || each.key in value();
  const rest = shown.filter((each) => !upFront(each));
  const unknown = Object.keys(value()).filter((key) => !shape.fields.some((f) => f.key === key));
  const front = el(
    "div",
    { class: "entry-fields" },
    shown.filter(upFront).map(draw),
    unknown.map((key) => rawField(form, { label: capital(key) }, [...path, key])),
  );
  const folded =
    rest.length > 0 &&
    form.fold(
      pathKey(foldedAs),
      ["More", el("span", {}, rest.map((each) => each.label.toLowerCase()).join(", "))],
      el("div", { class: "entry-fields" }, rest.map(draw)),
    );
  return el("div", { class: "entry-group" }, problemSlot(path), front, folded);
}
