// An army's form: its general, and a row for each regiment with the rest of its fields folded away.

import { button, el, fill } from "../../js/dom.js";
import { parse } from "../../js/morph.js";
import { isGroup, pathKey } from "../draft.js";
import { problemSlot, worded } from "../form/controls.js";
import { unusedName } from "../form/entries.js";

const COLUMNS = ["name", "troops", "kind", "quality"];
const NEW_TROOPS = 100;

const fieldOf = (shape, key) => shape.fields.find((each) => each.key === key);

/** `tokens` has a small picture for each kind of regiment. `name` is the field that names the army. */
export function armyFields(form, shape, path, tokens, name) {
  const { regiments = [], general = {} } = form.draft.get(path) ?? {};
  // An opened file may give an army in a way that only the general form can show.
  const usual = isGroup(form.draft.get(path) ?? {}) && isGroup(general) && Array.isArray(regiments) && regiments.every(isGroup);
  if (!usual) return [name, form.field(shape, path)];
  const leader = (key, label) => form.field({ ...fieldOf(fieldOf(shape, "general"), key), label }, [...path, "general", key]);
  return [
    el("div", { class: "army-head" }, name, leader("name", "General"), leader("skill", "General's skill")),
    regimentList(form, fieldOf(shape, "regiments").entry, [...path, "regiments"], tokens),
    form.group(shape, path, { except: ["regiments", "general"] }),
  ];
}

function regimentList(form, shape, path, tokens) {
  const all = () => form.draft.get(path) ?? [];
  const rows = el("ol");

  function change(list, focusAt) {
    form.draft.set(path, list);
    draw();
    (rows.children[focusAt]?.querySelector("input") ?? add).focus();
    document.activeElement.select?.();
  }

  function row(_, at) {
    const place = [...path, at];
    const token = el("span", { class: "kind" });
    const extras = el("p", { class: "hint extras" });
    function describe() {
      const { name, troops, kind, quality, id, under, condition, armour, characters, ...rest } = all()[at];
      fill(token, parse(tokens[kind] ?? tokens.foot));
      const armoured = armour && `${armour === "none" ? "no" : armour} armour`;
      const own = under && `keys for ${Object.keys(under).join(", ")}`;
      extras.textContent = [condition, armoured, worded(rest), characters && `with ${worded([characters].flat().map((each) => each?.name ?? each))}`, own].filter(Boolean).join(", ");
    }
    function duplicate() {
      const { id, ...copy } = structuredClone(all()[at]);
      change(all().toSpliced(at + 1, 0, { ...copy, name: unusedName(copy.name ?? "Regiment", all()) }), at + 1);
    }
    const tools = el(
      "div",
      { class: "tools" },
      button("Duplicate", duplicate),
      button("Remove", () => change(all().toSpliced(at, 1), -1), { class: "small danger" }),
    );
    // The key changes with the list's length, so that a removed row does not leave the next one open.
    const more = form.fold(`${pathKey(place)} of ${all().length}`, "More", [tools, form.group(shape, place, { except: COLUMNS })]);
    const cells = COLUMNS.map((key) => form.field({ ...fieldOf(shape, key), help: "" }, [...place, key]));
    describe();
    return el("li", { oninput: describe, onchange: describe }, token, cells, extras, more);
  }

  function draw() {
    fill(rows, all().map(row));
    form.drawn();
  }

  const fresh = () => ({ name: unusedName(`Regiment ${all().length + 1}`, all()), troops: NEW_TROOPS });
  const add = button("Add regiment", () => change([...all(), fresh()], all().length));
  const headings = COLUMNS.map((key) => el("span", {}, key === "name" ? "Regiment" : fieldOf(shape, key).label));
  draw();
  return el(
    "div",
    { class: "regiments", "data-path": pathKey(path) },
    el("div", { class: "headings", "aria-hidden": "true" }, headings),
    rows,
    problemSlot(path),
    el("div", { class: "tools" }, add, button("Spreadsheet…", () => form.openRoster(path))),
  );
}
