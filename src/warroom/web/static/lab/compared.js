// What a scenario is compared with: itself without a house rule, itself with more, or another scenario.

import { byId, el, fill } from "../js/dom.js";
import { Refusal, post } from "../js/requests.js";
import { inEditor, named } from "./subject.js";

const select = byId("compared");
/** What each option asks, by its value. */
let asks = [];
let newest;

function option(label, asked) {
  return el("option", { value: asks.push(asked) - 1 }, label);
}

const titles = ({ compare }) => [...new Set(compare.map(({ name, source }) => source ?? name))].join(", ");

/** The same for two requests that ask the same. A number in the library may come as text. */
function key(asked) {
  if (!asked.against) return titles(asked);
  return JSON.stringify(asked.against, (_, value) => (typeof value === "number" ? String(value) : value));
}

function group(label, options) {
  return options.length ? [el("optgroup", { label }, options)] : [];
}

/** `survey` is that of the scenario which is now chosen. */
export function offerComparisons(survey) {
  [asks, newest] = [[], survey.house_rules.at(-1)];
  const rules = (names) => names.map((name) => option(name, { compare: [{ name }] }));
  const others = [...byId("subject").querySelectorAll("optgroup")].flatMap(({ label, children }) =>
    group(
      `Another scenario: ${label}`,
      [...children].filter(({ selected }) => !selected).map(({ text, value }) => option(text, { against: named(value) })),
    ),
  );
  fill(
    select,
    group("With and without its own house rules", rules(survey.house_rules)),
    group("With and without shipped rules", rules(survey.shipped_rules)),
    group("With and without a set of yours", rules(survey.kept_rules)),
    others,
  );
  if (!select.querySelector("optgroup:not([label^='Another'])")) select.prepend(el("option", { value: "", selected: true }, "Choose…"));
  const address = inEditor();
  byId("write-rule").hidden = !address;
  if (address) byId("write-rule").querySelector("a").href = `${address}#house-rules`;
}

export function chooseNewestRule() {
  if (newest) chooseComparison({ compare: [{ name: newest }] });
}

export function comparison() {
  if (!select.value) throw new Refusal({ error: "Choose what to compare it with." }, 422);
  return asks[select.value];
}

/** Chooses what an earlier playtest or a file asks, and offers it first if it is not on the list. */
export function chooseComparison({ compare = [], against }) {
  const asked = against ? { against } : { compare };
  const stated = compare.some(({ add = {}, multiply = {} }) => Object.keys({ ...add, ...multiply }).length);
  let place = stated ? -1 : asks.findIndex((each) => key(each) === key(asked));
  if (place < 0) {
    place = asks.length;
    select.prepend(...group("Given to the lab", [option(against ? String(against.scenario?.name ?? "A battle") : titles(asked), asked)]));
  }
  select.value = place;
}

export async function uploadComparison(file) {
  chooseComparison(await post(`/lab/compared?${new URLSearchParams({ name: file.name })}`, file));
}
