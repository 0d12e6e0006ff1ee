// When a faction or a place is renamed, whatever names it is changed too.

import { plain } from "../../js/dom.js";
import { pathKey } from "../draft.js";

const ARMY = ["factions", "*", "armies", "*"];
/** The paths that may name an entry of each list. A star stands for every entry of a list. */
const MENTIONS = {
  factions: [["places", "*", "held_by"], ["factions", "*", "allies", "*"], ["factions", "*", "betrays", "ally"]],
  places: [
    [...ARMY, "at"],
    [...ARMY, "orders", "via", "*"],
    ...["march", "besiege", "sail", "magic_road"].map((order) => [...ARMY, "orders", order]),
  ],
};

function pathsLike(draft, pattern) {
  const onward = (path, step) => {
    if (step !== "*") return [[...path, step]];
    return Array.isArray(draft.get(path)) ? draft.get(path).map((_, at) => [...path, at]) : [];
  };
  return pattern.reduce((paths, step) => paths.flatMap((path) => onward(path, step)), [[]]);
}

/** It follows the typing, past any moment at which the name is empty or another entry's. */
export function followNames(form) {
  const { draft } = form;
  let [name, mentions] = [null, []];

  form.root.addEventListener("focusin", ({ target }) => {
    const path = JSON.parse(target.closest("[data-path]")?.dataset.path ?? "[]");
    const old = path.length === 3 && path[2] === "name" && draft.get(path);
    if (name && pathKey(name) === pathKey(path) && !old) return;
    const named = (each) => draft.get(each) !== undefined && plain(draft.get(each)) === plain(old);
    const isOnlyOne = old && pathsLike(draft, [path[0], "*", "name"]).filter(named).length === 1;
    name = path;
    mentions = isOnlyOne ? (MENTIONS[path[0]] ?? []).flatMap((each) => pathsLike(draft, each)).filter(named) : [];
  });

  form.root.addEventListener("input", () => {
    if (!mentions.length || !draft.get(name)) return;
    const fields = form.marked("path");
    for (const path of mentions) {
      draft.set(path, draft.get(name), draft.run);
      const input = fields.get(pathKey(path))?.querySelector("input");
      if (input) input.value = draft.get(name);
    }
    form.retitle();
  });
}
