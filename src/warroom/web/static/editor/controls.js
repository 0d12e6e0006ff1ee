// The controls for a single value. Each keeps what was typed, whether or not it is valid.

import { button, capital, el, newId, plain } from "./dom.js";
import { pathKey } from "./draft.js";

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

function select(options, { shape, value, fallback, put }) {
  const named = (each) => (typeof each === "string" ? capital(each) : capital(worded(each)));
  const same = (each) => value !== undefined && plain(each) === plain(value);
  const all = value === undefined || options.some(same) ? options : [...options, value];
  const unset = fallback === undefined ? (shape.required ? "Choose…" : "—") : named(fallback);
  const box = el(
    "select",
    { onchange: () => put(all[box.selectedIndex - 1]) },
    el("option", { value: "" }, fallback === undefined ? unset : `(${unset})`),
    all.map((each) => el("option", { value: String(each), selected: same(each) }, named(each))),
  );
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

function spot(binding) {
  const { form, path } = binding;
  const [input] = text(binding);
  const pick = () => form.pickSpot(path);
  return [input, form.pickSpot && button("Place", pick, { "aria-label": "Place on the map" })];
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
const CONTROLS = { text, number, note, choice, "yes-no": yesNo, spot, raw };

export const isSingle = (shape) => shape.control in CONTROLS;

/** The input, and whatever stands beside it. `fallback` is what counts while it is left empty. */
export function control(form, shape, path, fallback = shape.default) {
  const value = form.draft.get(path);
  const put = (typed) => form.draft.set(path, typed, pathKey(path));
  const make = (typeof value !== "object" && CONTROLS[shape.control]) || raw;
  return make({ form, shape, path, value, fallback, put });
}
