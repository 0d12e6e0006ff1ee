// The dialog that takes a side's units from a spreadsheet, after a preview, or writes them to one.

import { post } from "../../js/requests.js";
import { pathKey } from "../draft.js";
import { worded } from "../form/controls.js";
import { debounced, saveFile } from "../page.js";
import { button, byId, capital, counted, el, fill, withCode } from "../../js/dom.js";

const MOST_ROWS = 100;

const dialog = byId("roster");
const part = (name) => byId(`roster-${name}`);
const [cells, file, sheets, preview, fault, sourceName] = ["cells", "file", "sheet", "preview", "fault", "source"].map(part);
const formats = sourceName.textContent;

const lines = (texts, kind) =>
  texts.length > 0 && el("ul", { class: kind }, texts.map((text) => el("li", {}, withCode(text))));

function table({ headings, keys, choices, units }, correct) {
  const heading = (text, at) => {
    const option = (key) =>
      el("option", { value: key, selected: key === keys[at] }, capital(key.replace(".", " ")));
    const menu = el(
      "select",
      { "aria-label": `Column ${text || at + 1}`, onchange: () => correct(at, menu.value) },
      el("option", { value: "" }, "Ignore"),
      choices.map(option),
    );
    return el("th", { scope: "col", class: !keys[at] && "ignored" }, el("div", {}, text), menu);
  };
  const cell = (unit, key) => key?.split(".").reduce((value, step) => value?.[step], unit);
  const row = (unit) => el("tr", {}, keys.map((key) => el("td", {}, worded(cell(unit, key)))));
  const head = el("thead", {}, el("tr", {}, headings.map(heading)));
  const body = el("tbody", {}, units.slice(0, MOST_ROWS).map(row));
  return el("div", { class: "scrolls", tabindex: 0 }, el("table", {}, head, body));
}

/** Gives the function that opens the dialog for the list of units at a path. For regiments, `rules` is "any". */
export function setUpRosterDialog(draft, rules) {
  const noun = rules === "any" ? "regiment" : "unit";
  const url = `/editor/rosters/${rules}`;
  const corrections = new Map();
  let [path, source] = [null, null];
  let corrected = []; // The headings, when a column was last corrected.
  const nameAbove = (steps) => draft.get([...path.slice(0, -steps), "name"]);
  const side = () => ({ name: nameAbove(1) ?? nameAbove(2), units: draft.get(path) });

  function take(units) {
    const run = Symbol("one step to undo");
    const total = [...path.slice(0, -1), "troops"]; // A side gives its troops whole, or unit by unit.
    if (draft.get(total) !== undefined && units.some((unit) => "troops" in unit)) draft.set(total, undefined, run);
    draft.replace(path, units, run);
    forget();
    dialog.close();
  }

  function forget() {
    cells.value = "";
    useSource(null);
  }

  function show(found) {
    const { units, problems, notes } = found;
    const present = Array.isArray(draft.get(path)) ? draft.get(path) : [];
    const focused = [...preview.querySelectorAll("select")].indexOf(document.activeElement);
    const correct = (at, key) => {
      corrections.set(at, key);
      corrected = found.headings;
      read();
    };
    const these = counted(units.length, noun);
    const label = present.length ? `Replace with ${these}` : `Take ${these}`;
    const buttons = [
      button(label, () => take(units), { class: "primary" }),
      present.length > 0 && button(`Add ${these}`, () => take([...present, ...units]), { class: "" }),
      problems.length > 0 && el("span", { class: "hint" }, "Faulty values can be mended in the form."),
    ];
    fill(
      preview,
      table(found, correct),
      units.length > MOST_ROWS && el("p", { class: "hint" }, `The first ${MOST_ROWS} are shown.`),
      lines(problems, "error"),
      lines(notes, "hint"),
      units.length > 0 && el("div", { class: "tools" }, buttons),
    );
    preview.querySelectorAll("select")[focused]?.focus();
    preview.classList.remove("stale");
    if (sheets.hidden && found.sheets.length > 1) {
      const option = (title) => el("option", { value: title }, title);
      fill(sheets, el("option", { value: "" }, "Another sheet…"), found.sheets.map(option));
      sheets.hidden = false;
    }
  }

  const ask = debounced(
    150,
    async (signal) => {
      const query = new URLSearchParams({ side: side().name ?? "", sheet: sheets.value });
      if (source.name) query.set("name", source.name);
      for (const [at, key] of corrections) query.append("column", `${at}:${key}`);
      const found = await post(`${url}?${query}`, source, signal);
      const elsewhere = (at) => found.headings[at] !== corrected[at];
      if ([...corrections.keys()].some(elsewhere)) return followHeadings(found.headings);
      show(found);
    },
    (error) => {
      fill(preview, lines(error.message.split("\n"), "error"));
      preview.classList.remove("stale");
    },
  );

  /** A correction moves with its heading, and is dropped if that is gone. */
  function followHeadings(headings) {
    const moved = [...corrections].map(([at, key]) => [headings.indexOf(corrected[at]), key]);
    corrections.clear();
    for (const [at, key] of moved) if (at >= 0) corrections.set(at, key);
    corrected = headings;
    read();
  }

  function read() {
    preview.classList.toggle("stale", Boolean(source));
    if (source) return ask();
    ask.cancel();
    fill(preview);
  }

  /** Typing in the box keeps the corrections. Another file, or an empty box, drops them. */
  function useSource(blob) {
    if (!blob || blob.name || source?.name) corrections.clear();
    source = blob;
    sourceName.textContent = blob?.name ?? formats;
    fill(sheets).hidden = true;
    read();
  }

  async function download(kind) {
    const written = atob(await post(`${url}/${kind}`, side()));
    saveFile(Uint8Array.from(written, (byte) => byte.charCodeAt(0)), side().name, kind);
  }

  cells.addEventListener("input", () => useSource(cells.value.trim() ? new Blob([cells.value]) : null));
  file.addEventListener("change", () => {
    useSource(file.files[0]);
    file.value = "";
  });
  sheets.addEventListener("change", () => {
    corrections.clear();
    read();
  });
  for (const each of dialog.querySelectorAll("[data-kind]")) {
    const failed = (error) => (fault.textContent = error.message);
    each.addEventListener("click", () => download(each.dataset.kind).catch(failed));
  }
  return (units) => {
    if (path && pathKey(path) !== pathKey(units)) forget();
    path = units;
    fault.textContent = "";
    dialog.showModal();
    cells.focus();
    read();
  };
}
