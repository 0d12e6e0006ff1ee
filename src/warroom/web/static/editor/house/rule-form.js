// The form of one house rule.

import { button, capital, el, plain, withCode } from "../../js/dom.js";
import { pathKey } from "../draft.js";
import { problemSlot } from "../form/controls.js";
import { namesIn } from "./names.js";
import { grouped, named } from "./offers.js";
import { adding, asList, effectWords, fieldOf, groupAt, nameChips, numberBox, part, picker, redrawn, remover, wordBox } from "./parts.js";

const BLANK = /<.+>/;
const about = (entry) => entry && el("p", { class: "help" }, withCode(entry.description));

export function ruleWords(rule) {
  const [whom, when] = [asList(rule.for).join(" or "), asList(rule.when).join(" and ")];
  return [effectWords(rule), whom && `for ${whom}`, when && `when ${when}`].filter(Boolean).join(" ");
}

/** As the server reads it: where several situations fit, the one with the most words of its own. */
function readSituation(situations, typed) {
  const whole = String(typed).trim().replace(/[\s_]+/g, " ");
  for (const [words, not] of [[whole, false], [whole.replace(/^not /i, ""), true]]) {
    const fits = situations.flatMap((situation) => {
      const [before, after = ""] = situation.name.split(BLANK);
      if (!situation.blank) return plain(before) === plain(words) ? [{ situation, not, word: "" }] : [];
      const lower = `${words} `.toLowerCase();
      const fits = lower.startsWith(before) && lower.trimEnd().endsWith(after);
      return fits ? [{ situation, not, word: words.slice(before.length, words.length - after.length) }] : [];
    });
    if (fits.length) return fits.sort((one, other) => one.word.length - other.word.length)[0];
  }
  return null;
}

function situations(form, path, offer) {
  const { draft } = form;
  const now = () => asList(draft.get(path));
  const wordsFor = (blank) => () => [...new Set([...({ unit: namesIn(draft).labels, terrain: namesIn(draft).terrain }[blank] ?? []), ...offer.words(blank)])];

  function line(typed, at) {
    const place = [...path, at];
    const read = readSituation(offer.situations, typed);
    const remove = remover(typed, () => list.change(now().toSpliced(at, 1)));
    if (!read) return el("div", { class: "line" }, el("b", {}, String(typed)), remove, problemSlot(place));
    const { name, blank } = read.situation;
    const write = (changes) => {
      Object.assign(read, changes);
      draft.set(path, now().with(at, `${read.not ? "not " : ""}${name.replace(BLANK, () => read.word)}`), pathKey(place));
    };
    const [before, after] = name.split(BLANK);
    const label = `${capital(before.trim())}: which ${blank}`;
    const put = (word) => write({ word });
    const filling = blank && (blank === "number" ? numberBox(label, read.word, put) : wordBox(label, wordsFor(blank), read.word, put));
    const holds = picker(`Whether ${name.replace(BLANK, "…")}`, () => ({ "": [["yes", "If"], ["not", "Unless"]] }), read.not ? "not" : "yes", (each) => write({ not: each === "not" }));
    return el("div", { class: "line", "data-path": pathKey(place) }, holds, el("b", {}, before), filling, after && el("b", {}, after), remove, about(read.situation), problemSlot(place));
  }

  function add(name) {
    const { blank } = named(offer.situations, name);
    const first = blank === "number" ? 2 : (wordsFor(blank)()[0] ?? "");
    list.change([...now(), name.replace(BLANK, () => first)]);
  }

  const list = redrawn(form, path, "lines", () => now().map(line));
  const label = ({ name }) => capital(name.replace(BLANK, "…"));
  const hint = el("p", { class: "help" }, "All of them must hold. With none, it always applies.");
  return part("When", path, list.node, el("div", { class: "control" }, adding("Add a situation", "Add a situation…", () => grouped(offer.situations, label), add)), hint);
}

function effects(form, rule, offer) {
  const { draft } = form;
  const values = (key) => groupAt(draft, [...rule, key]);
  const without = (key, name) => Object.fromEntries(Object.entries(values(key)).filter(([each]) => each !== name));

  function change(changes) {
    const kept = Object.entries({ ...draft.get(rule), ...changes }).filter(([key, each]) => !(key in changes) || Object.keys(each).length);
    list.change(Object.fromEntries(kept));
  }

  function line(key, [name, amount]) {
    const [place, value] = [[...rule, key, name], named(offer.values, name)];
    const turn = (to) => change({ [key]: without(key, name), [to]: { ...values(to), [name]: to === "add" ? 1 : 2 } });
    const ways = () => ({ "": [["add", "plus"], ["multiply", "times"]] });
    const how = value?.multiplies || key === "multiply" ? picker(`How ${name} changes`, ways, key, turn) : el("span", {}, "plus");
    const put = (typed) => draft.set(place, typed, pathKey(place));
    const remove = remover(name, () => change({ [key]: without(key, name) }));
    return el("div", { class: "line", "data-path": pathKey(place) }, el("b", {}, capital(name)), how, numberBox(capital(name), amount, put), remove, about(value), problemSlot(place));
  }

  const list = redrawn(form, rule, "lines", () => ["add", "multiply"].map((key) => Object.entries(values(key)).map((each) => line(key, each))));
  const add = (name) => change({ add: { [name]: 1, ...values("add") } });
  const adder = adding("Add an effect", "Change a value…", () => grouped(offer.values, ({ name }) => capital(name)), add);
  return part("Effect", [...rule, "add"], list.node, el("div", { class: "control" }, adder));
}

function whom(form, path, offer) {
  function adder(add) {
    const words = () => [...new Set([...namesIn(form.draft).labels, ...offer.words("unit")])];
    const [input, list] = wordBox("Add whom it is for", words, "", () => {});
    function commit() {
      const typed = asList(input.value);
      input.value = "";
      typed.forEach(add);
    }
    Object.assign(input, { className: "adder", placeholder: "A side, unit, type or tag…" });
    input.addEventListener("change", commit);
    input.addEventListener("input", (event) => event.inputType === "insertReplacementText" && commit());
    return [input, list];
  }
  return part("For", path, nameChips(form, path, adder), el("p", { class: "help" }, "Any of them will do. With none, it is for everyone."));
}

/** A shipped set's rules. One that is changed becomes a rule of one's own, which replaces it. */
function shippedSet(form, path, set) {
  const list = path.slice(0, -1);
  function change(rule) {
    const rules = form.draft.get(list);
    const own = rules.findIndex((each) => plain(each?.name) === plain(rule.name));
    form.choose(list, own < 0 ? rules.length : own);
    form.draft.replace(list, own < 0 ? [...rules, structuredClone(rule)] : rules);
  }
  const row = (rule) => el("li", {}, el("div", {}, el("b", {}, rule.name), el("span", { class: "hint" }, ruleWords(rule))), button("Change", () => change(rule), { "aria-label": `Change ${rule.name}` }));
  const under = set.ids.length > 1 && el("p", { class: "help" }, `These are for ${set.ids[0]}. Each rule set has its own.`);
  return [problemSlot(path), el("ul", { class: "saved-list shipped" }, set.rules.map(row)), under];
}

export function ruleForm(form, shape, path, offer) {
  const rule = form.draft.get(path);
  const set = !rule.add && !rule.multiply && named(offer.sets, rule.name);
  if (set) return shippedSet(form, path, set);
  const name = form.field({ ...fieldOf(shape, "name"), help: rule.source ? `From ${rule.source}. A change here is for this scenario alone.` : "" }, [...path, "name"]);
  const strays = form.group(shape, path, { except: shape.fields.map((each) => each.key) });
  const fields = el("div", { class: "entry-fields" }, name, whom(form, [...path, "for"], offer), situations(form, [...path, "when"], offer), effects(form, path, offer));
  return el("div", {}, strays, fields);
}
