// The controls for a single value. Each keeps what was typed, whether or not it is valid.

import { button, capital, el, fill, newId, plain } from "../../js/dom.js";
import { pathKey } from "../draft.js";

/** A value in a few words, for a placeholder or the summary of a list's entry. */
export function worded(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return value.toLocaleString("en", { maximumFractionDigits: 6 });
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) return value.map(worded).join(", ");
  const pair = ([key, each]) => {
    const name = key.replaceAll("_", " ");
    return key === "name" ? worded(each) : each === true ? name : `${name} ${worded(each)}`;
  };
  return Object.entries(value).map(pair).join(", ");
}

/** Only a plain whole number becomes a number; the server reads "12,000" and "7+" itself. */
export function typedValue(shape, text) {
  if (text === "") return undefined;
  return shape.control === "number" && /^(0|-?[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
}

export function suggestionList(shape) {
  const words = new Set([
    ...(shape.choices ?? []),
    ...Object.keys(shape.suggestions ?? {}),
    ...Object.keys(shape.stock ?? {}),
  ]);
  const option = (word) => {
    const note = shape.suggestions?.[word];
    return el("option", { value: word }, note > 0 ? `+${note}` : worded(note));
  };
  return words.size ? el("datalist", { id: newId() }, [...words].map(option)) : null;
}

function text({ shape, value, fallback, put }) {
  const list = suggestionList(shape);
  const input = el("input", {
    type: "text",
    value,
    placeholder: worded(fallback),
    list: list?.id,
    autocomplete: "off",
    oninput: () => put(typedValue(shape, input.value)),
  });
  return [input, list];
}

function number(binding) {
  const { shape, fallback, put } = binding;
  const [input, list] = text(binding);
  if (shape.low >= 0) input.inputMode = "decimal";
  input.addEventListener("keydown", (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const now = Number(input.value || (fallback ?? 0));
    if (!step || list || Number.isNaN(now)) return;
    event.preventDefault();
    input.value = Math.max(shape.low ?? -Infinity, Math.min(now + step, shape.high ?? Infinity));
    put(typedValue(shape, input.value));
  });
  return [input, list];
}

function note({ value, put }) {
  const area = el("textarea", { rows: 2, oninput: () => put(area.value || undefined) }, value);
  return [area];
}

/** Choosing what counts anyway leaves the key out. A value that is no option is listed too. */
function select(options, { shape, value, fallback, put }) {
  const isOption = (word) => options.some((each) => plain(each) === plain(word));
  const shown = value ?? fallback;
  const all = [
    ...(fallback === undefined || !isOption(fallback) ? [undefined] : []),
    ...options,
    ...(value === undefined || isOption(value) ? [] : [value]),
  ];
  const unset = worded(fallback) || (shape.required ? "Choose…" : "—");
  const title = (each) => (shape.format === "titled" && shape.suggestions[each]) || capital(worded(each));
  const option = (each) => {
    const attributes = { value: String(each ?? ""), selected: plain(each) === plain(shown) };
    return el("option", attributes, each === undefined ? unset : title(each));
  };
  const onchange = () => {
    const chosen = all[box.selectedIndex];
    box.classList.toggle("unset", !box.value);
    put(fallback !== undefined && plain(chosen) === plain(fallback) ? undefined : chosen);
  };
  const box = el("select", { onchange }, all.map(option));
  box.classList.toggle("unset", !box.value);
  return [box];
}

function yesNo(binding) {
  const { shape, value, fallback, put } = binding;
  if (shape.optional && fallback === undefined && !shape.stocked) {
    return select([true, false], binding);
  }
  const box = el("input", {
    type: "checkbox",
    checked: /^(true|yes|on|y|1)$/i.test(value ?? fallback),
    onchange: () => put(box.checked === fallback ? undefined : box.checked),
  });
  return [box];
}

/** Where the problems of this path, and of any path beneath it that is not drawn, are shown. */
export const problemSlot = (path) => el("div", { class: "problem", id: newId(), "data-problems": pathKey(path) });

/** A button that hands over to the map. It is seen only while there is one. */
export function mapButton(label, onclick) {
  return button(label, onclick, { class: "small needs-map", "aria-label": `${label} on the map` });
}

function spot(binding) {
  const { form, path } = binding;
  return [text(binding)[0], mapButton("Place", () => form.map.askForSpots([path]))];
}

/** A side's or a faction's name. The names can be retyped, so they are looked up when the box is entered. */
function side(binding) {
  const [input] = text(binding);
  const list = el("datalist", { id: newId() });
  const { draft } = binding.form;
  const names = () => [draft.get(["factions"]) ?? draft.get(["sides"])].flat().map((each) => each?.name).filter(Boolean);
  input.setAttribute("list", list.id);
  input.addEventListener("focus", () => fill(list, names().map((value) => el("option", { value }))));
  return [input, list];
}

function block(binding) {
  const { form, path } = binding;
  return [text(binding)[0], mapButton("Draw", () => form.map.askForArea(path))];
}

function cells({ value, put }) {
  const oninput = () => put(area.value ? area.value.split("\n") : undefined);
  const attributes = { rows: 3, wrap: "off", spellcheck: "false", oninput };
  const area = el("textarea", attributes, Array.isArray(value) ? value.join("\n") : value);
  return [area];
}

/** Lists of cells, one on each line. */
function lines({ value, put }) {
  const cellsOf = (line) => line.split(/[\s,;]+/).filter(Boolean);
  const typed = (rows) => put(rows?.map(cellsOf).filter((line) => line.length));
  return cells({ value: Array.isArray(value) ? value.map((line) => [line].flat().join(" ")) : value, put: typed });
}

/** For a value that fits no control: it is shown, and can be mended, as JSON. */
function raw({ value, put }) {
  const input = el("input", {
    type: "text",
    value: typeof value === "object" ? JSON.stringify(value) : value,
    oninput() {
      try {
        put(JSON.parse(input.value));
      } catch {
        put(input.value || undefined);
      }
    },
  });
  return [input];
}

const choice = (binding) => select(binding.shape.choices, binding);
const CONTROLS = { text, number, note, choice, "yes-no": yesNo, spot, cells, raw };
const FORMATS = { block, side, lines };

export const isSingle = (shape) => shape.control in CONTROLS;

/** The input, and whatever stands beside it. `fallback` is what counts while it is left empty. */
export function control(form, shape, path, fallback = shape.default) {
  const value = form.draft.get(path);
  const put = (typed) => form.draft.set(path, typed, pathKey(path));
  const fits = typeof value !== "object" || (shape.control === "cells" && Array.isArray(value));
  const make = (fits && (FORMATS[shape.format] ?? CONTROLS[shape.control])) || raw;
  return make({ form, shape, path, value, fallback, put });
}
