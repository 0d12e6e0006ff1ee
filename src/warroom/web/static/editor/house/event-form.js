// The form of one event.

import { capital, el, plain } from "../../js/dom.js";
import { pathKey } from "../draft.js";
import { problemSlot } from "../form/controls.js";
import { namesIn } from "./names.js";
import { grouped } from "./offers.js";
import { adding, asList, effectWords, fieldOf, groupAt, nameChips, numberBox, part, picker, redrawn, remover } from "./parts.js";
import { trigger } from "./trigger.js";

const isYes = (value) => /^(true|yes|on|y|1)$/i.test(value);

export const periodOf = (draft, offer) => (namesIn(draft).countsDays ? "day" : offer.period);

export function eventWords(event) {
  const listed = (key, verb) => event[key] && `${verb} ${asList(event[key]).join(", ")}`;
  const ending = event.end && (plain(event.end) === "draw" ? "a draw" : `${event.end} wins`);
  const does = [listed("arrive", "brings"), listed("change_sides", "turns"), effectWords(event), ending, event.say && `“${event.say}”`];
  return `${isYes(event.secret) ? "secret, " : ""}${event.when ?? ""}: ${does.filter(Boolean).join("; ")}`;
}

/** A single choice with its label above it, as the form's other fields have. */
function labelled(form, label, path, groups, unset) {
  const box = picker(label, groups, form.draft.get(path), (value) => form.draft.set(path, value || undefined), unset);
  return el("div", { class: "entry-field is-wide", "data-path": pathKey(path) }, el("span", { class: "label" }, label), el("div", { class: "control" }, box), problemSlot(path));
}

function picked(form, title, path, prompt, groups, help) {
  const chips = nameChips(form, path, (add) => adding(`Add to ${title.toLowerCase()}`, prompt, groups, add));
  return el("div", { class: "entry-field is-wide", "data-path": pathKey(path) }, el("span", { class: "label" }, title), chips, help && el("p", { class: "help" }, help), problemSlot(path));
}

/** Whom it is for, and for how long, are asked only while it adds something. */
function modifier(form, shape, event, offer) {
  const { draft } = form;
  const path = [...event, "add"];
  const now = () => groupAt(draft, path);
  const whom = () => ({ Sides: namesIn(draft).sides, ...(offer.modifiesUnits && namesIn(draft).units) });
  const lasts = { ...fieldOf(shape, "lasts"), label: `${capital(offer.period)}s`, help: "0 is the rest of the battle." };

  function change(values) {
    const { add, for: whom, lasts, ...rest } = draft.get(event);
    list.change(Object.keys(values).length ? { ...draft.get(event), add: values } : rest);
  }

  function line([name, amount]) {
    const place = [...path, name];
    const remove = remover(name, () => change(Object.fromEntries(Object.entries(now()).filter(([each]) => each !== name))));
    const box = numberBox(capital(name), amount, (typed) => draft.set(place, typed, pathKey(place)));
    return el("div", { class: "line", "data-path": pathKey(place) }, el("b", {}, capital(name)), el("span", {}, "plus"), box, remove, problemSlot(place));
  }

  const terms = () => el("div", { class: "entry-fields" }, picked(form, "For", [...event, "for"], "A side or a unit…", whom, "With none, both sides."), form.field(lasts, [...event, "lasts"]));
  const used = () => ["add", "for", "lasts"].some((key) => key in draft.get(event));
  const list = redrawn(form, event, "lines", () => [Object.entries(now()).map(line), used() && terms()]);
  const adder = adding("Add a modifier", "Add a modifier…", () => grouped(offer.modifiers, ({ name }) => capital(name)), (name) => change({ [name]: 1, ...now() }));
  return el("div", { class: "entry-field is-list", "data-path": pathKey(path) }, el("span", { class: "label" }, "Modifier"), list.node, el("div", { class: "control" }, adder), problemSlot(path));
}

function secrecy(form, shape, event) {
  const { draft } = form;
  const path = [...event, "known_to"];
  const knowers = () => ({ "": [...namesIn(draft).sides, ["GM", "The GM alone"]] });
  const known = picked(form, "Known to", path, "Choose who knows…", knowers, "With none: the GM, and a side for which it only brings units.");
  const tick = form.field({ ...fieldOf(shape, "secret"), label: "Secret until it fires", help: "" }, [...event, "secret"]);
  const show = () => (known.hidden = !isYes(draft.get([...event, "secret"])) && !draft.get(path));
  tick.addEventListener("change", show);
  tick.classList.add("is-wide");
  show();
  return [tick, known];
}

export function eventForm(form, shape, path, offer) {
  const { draft } = form;
  const { isWar } = namesIn(draft);
  const at = (key) => [...path, key];
  const units = () => namesIn(draft).units;
  const turncoats = () => ({ ...units(), ...(isWar && { "Whole factions": namesIn(draft).sides }) });
  const endings = () => ({ "": [...namesIn(draft).sides.map((each) => [each, `${each} wins`]), ["draw", "A draw"]] });
  const prompt = isWar ? "Choose an army…" : "Choose a unit…";
  const happens = el(
    "div",
    { class: "entry-fields" },
    picked(form, "Arrive", at("arrive"), prompt, units, "They are not there until then."),
    picked(form, "Change sides", at("change_sides"), prompt, turncoats),
    (isWar || draft.get(at("to"))) && labelled(form, "They go over to", at("to"), () => ({ "": namesIn(draft).sides }), "—"),
    labelled(form, isWar ? "The war ends" : "The battle ends", at("end"), endings, "No"),
    (!isWar || draft.get(at("add"))) && modifier(form, shape, path, offer),
    form.field({ ...fieldOf(shape, "say"), help: "" }, at("say")),
  );
  return el(
    "div",
    {},
    form.group(shape, path, { except: shape.fields.map((each) => each.key) }),
    el(
      "div",
      { class: "entry-fields" },
      form.field({ ...fieldOf(shape, "name"), help: "" }, at("name")),
      trigger(form, at("when"), periodOf(draft, offer)),
      el("fieldset", { class: "entry-field is-group" }, el("legend", {}, "What happens"), happens),
      secrecy(form, shape, path),
    ),
  );
}
