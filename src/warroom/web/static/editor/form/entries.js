// A list of groups, such as an army's units: a compact row for each, and the form of one of them.

import { mapButton, worded } from "./controls.js";
import { button, capital, el, fill, plain, singular } from "../../js/dom.js";
import { isGroup, pathKey } from "../draft.js";

const LONG_LIST = 12;

/** The field that names a stock type, and the types that it takes. */
function types(entry) {
  const typed = entry.fields.find((each) => each.stock) ?? entry.fields.find(isType);
  return { key: typed?.key, names: typed?.stock ? Object.keys(typed.stock) : (typed?.choices ?? []) };
}

const isType = (each) => each.key === "type" || (each.key === "kind" && each.required);

/** "Spearmen" if no entry has that name; else "Spearmen 2", and so on. */
export function unusedName(name, entries) {
  const used = new Set(entries.map((each) => plain(each?.name ?? each?.type)));
  const stem = String(name).replace(/ \d+$/, "");
  for (let number = 2; used.has(plain(name)); number++) name = `${stem} ${number}`;
  return name;
}

/** The keys of an entry that say where it stands, which a copy of it cannot share. */
function placeKeys(entry) {
  return entry.fields.filter((each) => each.control === "spot" && !each.required).map((f) => f.key);
}

/** A campaign's armies and regiments are too much for a row, which gives their names alone. */
function briefly(values) {
  const names = ([key, each]) => [key, ["armies", "regiments"].includes(key) && Array.isArray(each) ? each.map((entry) => entry?.name) : each];
  return Object.fromEntries(Object.entries(values).map(names));
}

export function entryList(form, shape, path, inherited) {
  const { draft } = form;
  const { entry } = shape;
  const noun = singular(shape.label).toLowerCase();
  const named = entry.fields.some((each) => each.key === "name");
  const entries = () => draft.get(path) ?? [];
  const chosen = () => form.chosen.get(pathKey(path)) ?? -1;

  const rows = el("ol", { class: "rows", onkeydown: arrows, onretitle: retitleAll });
  const detail = el("div", { class: "detail", oninput: retitle, onchange: retitle });
  const filter = el("input", { type: "search", "aria-label": `Find a ${noun}`, oninput: applyFilter });
  const clear = button("Remove all", () => change([], -1, "*"), { class: "small quiet clear" });
  const given = inherited?.length > 0 && el("p", { class: "given" }, worded(inherited));

  function summary(at) {
    const value = entries()[at];
    const { name, ...rest } = isGroup(value) ? value : { name: worded(value) };
    const typed = rest[types(entry).key];
    const title = name ?? (typed ? capital(typed) : `${capital(noun)} ${at + 1}`);
    delete rest[types(entry).key];
    const kind = name && typed && !plain(name).startsWith(plain(typed)) && worded(typed);
    return [
      el("b", {}, String(title)),
      el("span", { class: "said" }, form.rowWords[shape.key]?.({ name, ...rest }) ?? [kind, worded(briefly(rest))].filter(Boolean).join(", ")),
      el("span", { class: "derived", "data-brief": pathKey([...path, at]) }),
    ];
  }

  function row(_, at) {
    const toggle = () => choose(at === chosen() ? -1 : at);
    const attributes = { class: "entry-row", "data-holds": pathKey([...path, at]) };
    return el("li", {}, button(summary(at), toggle, attributes));
  }

  const rowAt = (at) => rows.children[at]?.firstChild;

  function retitle() {
    if (rowAt(chosen())) fill(rowAt(chosen()), summary(chosen()));
    form.drawn();
  }

  function retitleAll() {
    entries().forEach((_, at) => fill(rowAt(at), summary(at)));
  }

  function applyFilter() {
    const wanted = filter.value.toLowerCase();
    for (const item of rows.children) item.hidden = !item.textContent.toLowerCase().includes(wanted);
    tabTo(rows.querySelector("li:not([hidden]) > .entry-row"));
  }

  /** The list is one stop for Tab; the arrow keys move within it. */
  function tabTo(stop) {
    for (const { firstChild } of rows.children) firstChild.tabIndex = firstChild === stop ? 0 : -1;
  }

  function arrows(event) {
    const shown = [...rows.querySelectorAll("li:not([hidden]) > .entry-row")];
    const at = shown.indexOf(event.target);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: shown.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (shown[to]) tabTo(shown[to]);
    shown[to]?.focus();
  }

  function choose(at) {
    form.choose(path, at);
    drawDetail();
  }

  function change(list, at, focus) {
    draft.set(path, list.length ? list : undefined);
    form.choose(path, at);
    filter.value = "";
    draw();
    (detail.querySelector(`${focus}:enabled`) ?? rowAt(0) ?? adders[0]).focus();
  }

  function add(values) {
    const list = entries();
    const name = unusedName(capital(Object.values(values)[0] ?? `${noun} ${list.length + 1}`), list);
    change([...list, named ? { name, ...form.newEntries[shape.key]?.(path), ...values } : values], list.length, ":is(input, select)");
  }

  function tools(at) {
    const list = entries();
    const move = (by, name) => () =>
      change(list.toSpliced(at, 1).toSpliced(at + by, 0, list[at]), at + by, `[name=${name}]`);
    function duplicate() {
      const copy = structuredClone(list[at]);
      if (copy.name) copy.name = unusedName(copy.name, list);
      for (const key of placeKeys(entry)) delete copy[key];
      change(list.toSpliced(at + 1, 0, copy), at + 1, "[name=duplicate]");
    }
    const remove = () => change(list.toSpliced(at, 1), -1, "[name=remove]");
    return el(
      "div",
      { class: "tools" },
      button("Duplicate", duplicate, { name: "duplicate" }),
      button("Up", move(-1, "up"), { name: "up", disabled: at === 0 }),
      button("Down", move(1, "down"), { name: "down", disabled: at === list.length - 1 }),
      button("Remove", remove, { name: "remove" }),
    );
  }

  function drawDetail() {
    const at = chosen() < entries().length ? chosen() : -1;
    [...rows.children].forEach(({ firstChild }, index) => {
      firstChild.setAttribute("aria-expanded", index === at);
    });
    tabTo(rowAt(at) ?? rows.querySelector("li:not([hidden]) > .entry-row"));
    const place = [...path, at];
    // A bare name is short for a group with only that name, as a character's is.
    if (named && !types(entry).key && typeof draft.get(place) === "string") entries()[at] = { name: draft.get(place) };
    const body = () =>
      isGroup(draft.get(place))
        ? (form.entryForms[shape.key]?.(entry, place) ?? form.group(entry, place, { foldedAs: path }))
        : form.field({ ...entry, label: capital(noun) }, place);
    const figures = el("div", { class: "figures", "data-figures": pathKey(place) });
    fill(detail, at >= 0 && [tools(at), body(), figures]);
    form.drawn();
  }

  function draw() {
    fill(rows, entries().map(row));
    clear.hidden = entries().length < 2;
    filter.hidden = entries().length <= LONG_LIST;
    filter.placeholder = `Find among ${entries().length}…`;
    drawDetail();
  }

  const spotKey = path[0] === "sides" && placeKeys(entry)[0];

  /** Asks for the place of every entry that has none; of them all, if each has one. */
  function deploy() {
    const spots = entries().map((_, at) => [...path, at, spotKey]);
    const unplaced = spots.filter((spot) => draft.get(spot) === undefined);
    form.map.askForSpots(unplaced.length ? unplaced : spots);
  }

  const { key, names } = types(entry);
  const stock = el(
    "select",
    {
      "aria-label": `Add a ${noun} by type`,
      onchange() {
        const type = stock.value;
        stock.value = "";
        add({ [key]: type });
      },
    },
    el("option", { value: "" }, "Add by type…"),
    names.map((name) => el("option", { value: name }, capital(name))),
  );
  const adders = [button(`Add ${noun}`, () => add({})), names.length > 0 && stock];
  draw();
  const isArmy = path[0] === "sides" && shape.key === "units";
  const roster = isArmy && button("Spreadsheet…", () => form.openRoster(path));
  const footer = [adders, spotKey && mapButton("Deploy", deploy), roster, clear];
  return [given, filter, rows, detail, el("div", { class: "tools" }, footer)];
}
