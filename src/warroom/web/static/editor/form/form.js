// A form over a draft: which entries and folds are open, and each problem beside its field.

import { capital, el, fill, singular, withCode } from "../../js/dom.js";
import { pathKey } from "../draft.js";
import { field, group } from "./fields.js";

/** Fires "drawn" when new parts have appeared, and "choose" when another entry is opened. */
export class Form extends EventTarget {
  /** The open entry of each list, by the list's path. */
  chosen = new Map();
  problems = [];
  /** The map's editor, where the rules have a map. */
  map = null;
  /** Opens the spreadsheet dialog for the units at a path, where the form has sides. */
  openRoster = null;

  /** By a list's key: what draws one of its entries in place of the usual fields, and what a new one holds. */
  entryForms = {};
  newEntries = {};
  /** By a list's key: an entry in a few words, for its row. */
  rowWords = {};

  /** Draw a part of this form. Lists call these for their entries, which may hold more lists. */
  field = field.bind(null, this);
  group = group.bind(null, this);

  #unfolded = new Set();
  #waiting = false;
  #toShow = null;

  /** `parts` draws the form's contents, as pairs of a node and its children. */
  constructor(draft, root, parts) {
    super();
    Object.assign(this, { draft, root, parts });
    draft.addEventListener("replace", () => this.draw());
  }

  draw() {
    const lists = () => [...this.root.querySelectorAll(".rows")];
    const scrolled = lists().map((list) => list.scrollTop);
    for (const [node, children] of this.parts(this)) fill(node, children);
    lists().forEach((list, at) => (list.scrollTop = scrolled[at] ?? 0));
    this.drawn();
  }

  /** Called by whatever has redrawn a part. */
  drawn() {
    if (this.#waiting) return;
    this.#waiting = true;
    queueMicrotask(() => {
      this.#waiting = false;
      this.#placeProblems();
      this.#showChosenRows();
      this.dispatchEvent(new Event("drawn"));
    });
  }

  /** Writes every list's rows afresh, and leaves the cursor where it is. */
  retitle() {
    for (const list of this.root.querySelectorAll(".rows")) list.dispatchEvent(new Event("retitle"));
  }

  choose(path, at) {
    this.chosen.set(pathKey(path), at);
    this.#toShow = pathKey([...path, at]);
    this.dispatchEvent(new CustomEvent("choose", { detail: [...path, at] }));
  }

  #showChosenRows() {
    const row = this.marked("holds").get(this.#toShow);
    this.#toShow = null;
    if (!row) return;
    const list = row.closest(".rows");
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
  }

  /** A part that is folded away, and stays as the user left it when the form is drawn again. */
  fold(key, summary, body) {
    const node = el(
      "details",
      { class: "fold", open: this.#unfolded.has(key) },
      el("summary", {}, summary),
      body,
    );
    node.addEventListener("toggle", () => this.#unfolded[node.open ? "add" : "delete"](key));
    return node;
  }

  /** The nodes that have this data attribute, by the path that it holds. */
  marked(name) {
    const nodes = this.root.querySelectorAll(`[data-${name}]`);
    return new Map([...nodes].map((node) => [node.dataset[name], node]));
  }

  showProblems(problems) {
    this.problems = problems;
    this.#placeProblems();
  }

  #placeProblems() {
    const [slots, rows] = [this.marked("problems"), this.marked("holds")];
    const messages = new Map();
    const faulty = new Set();
    for (const { path, message } of this.problems) {
      const ways = leadingTo(path);
      const [slot, row] = [slots, rows].map((nodes) => ways.findIndex((key) => nodes.has(key)));
      for (const key of ways) faulty.add(key);
      if (slot < 0) continue;
      const inClosedEntry = row >= 0 && row < slot;
      const text = inClosedEntry ? `${this.place(path, path.length - row - 1)}: ${message}` : message;
      const node = slots.get(ways[slot]);
      messages.set(node, [...(messages.get(node) ?? []), text]);
    }
    for (const [key, row] of rows) row.classList.toggle("faulty", faulty.has(key));
    for (const slot of slots.values()) {
      const texts = messages.get(slot)?.slice(0, 3) ?? [];
      if (texts.join("") === (slot.dataset.said ?? "")) continue;
      slot.dataset.said = texts.join("");
      fill(slot, texts.map((text) => el("p", {}, withCode(text))));
      const input = slot.parentNode.querySelector(":scope > .control > :is(input, select, textarea)");
      input?.setAttribute("aria-invalid", texts.length > 0);
      if (texts.length) unfold(slot);
    }
  }

  /** A path in words, from its step `from` on: "Red › Spearmen › Attack". */
  place(path, from = 0) {
    const step = (key, at) => {
      if (typeof key !== "number") return typeof path[at + 1] === "number" ? "" : capital(key);
      const name = this.draft.get([...path.slice(0, at + 1), "name"]);
      return name ?? `${capital(singular(String(path[at - 1])))} ${key + 1}`;
    };
    return path.map(step).slice(from).filter(Boolean).join(" › ");
  }

  /** Opens every entry on the way to a path. */
  open(path) {
    path.forEach((step, at) => typeof step === "number" && this.choose(path.slice(0, at), step));
    this.draw();
  }

  /** Opens a path, and puts the cursor as near to it as there is a control. */
  reveal(path) {
    this.open(path);
    const [fields, slots] = [this.marked("path"), this.marked("problems")];
    const key = leadingTo(path).find((each) => fields.has(each) || slots.has(each));
    const node = fields.get(key) ?? slots.get(key)?.parentNode ?? this.root;
    unfold(node);
    const input = node.querySelector("input:not([hidden]), select, textarea, button");
    input?.focus({ preventScroll: true });
    (input ?? node).scrollIntoView({ block: "center" });
  }
}

/** A path and each of its beginnings, the longest first. */
function leadingTo(path) {
  return [...path, null].map((_, cut) => pathKey(path.slice(0, path.length - cut)));
}

function unfold(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentNode.closest("details")) {
    fold.open = true;
  }
}
