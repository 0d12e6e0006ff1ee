// Which scenario is tested: an example, a stored battle's, one in the library, or a file.

import { el, fill } from "../js/dom.js";
import { post } from "../js/requests.js";

const select = document.getElementById("subject");
const given = [];

const title = (scenario) => String(scenario.name ?? "A battle");

function give(scenario) {
  given.push(scenario);
  const options = given.map((each, place) => el("option", { value: `given ${place}` }, title(each)));
  fill(document.getElementById("uploads"), options).hidden = false;
  select.value = `given ${given.length - 1}`;
}

/** The scenario of an option of the list, as the API takes it. */
export function named(value) {
  const [, kind, name] = value.match(/(\w+) (.*)/);
  return kind === "given" ? { scenario: given[name] } : { [kind]: name };
}

export const subject = () => named(select.value);

/** Where the editor opens it. A scenario that came from a file has no such address. */
export function inEditor() {
  const { example, battle, draft } = subject();
  const query = example ? { example } : battle ? { battle } : draft && { scenario: draft };
  return query && `/editor?${new URLSearchParams(query)}`;
}

/** Takes a plan or the address's query. It says false if what that names is no longer there. */
export function choose(wanted) {
  const kind = ["example", "battle", "draft"].find((each) => wanted[each]);
  if (wanted.scenario) give(wanted.scenario);
  else select.value = kind ? `${kind} ${wanted[kind]}` : "";
  if (select.value) return true;
  select.querySelector("[value^=example]").selected = true;
  return !kind;
}

export async function upload(file) {
  give(await post(`/lab/upload?${new URLSearchParams({ name: file.name })}`, file));
}
