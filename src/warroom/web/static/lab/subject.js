// Which scenario is tested: an example, a stored battle's, a draft from the editor, or a file.

import { el, fill } from "../js/dom.js";
import { kept, scenarioDrafts } from "../editor/stored-drafts.js";
import { post } from "../js/requests.js";

const select = document.getElementById("subject");
const given = [];

function list(id, options) {
  const group = fill(document.getElementById(id), options);
  group.hidden = !options.length;
}

const title = (scenario) => String(scenario.name ?? "A battle");

function give(scenario) {
  given.push(scenario);
  list("uploads", given.map((each, place) => el("option", { value: `given ${place}` }, title(each))));
  select.value = `given ${given.length - 1}`;
}

/** As the API takes it. A draft is read afresh, since the editor may be open in another tab. */
export function subject() {
  const [, kind, name] = select.value.match(/(\w+) (.*)/);
  if (kind === "given") return { scenario: given[name] };
  return kind === "draft" ? { scenario: { ...kept(name)?.data, backdrop: undefined } } : { [kind]: name };
}

/** Takes a plan or the address's query. It says false if what that names is no longer there. */
export function choose(wanted) {
  list("drafts", scenarioDrafts().map(({ id, data }) => el("option", { value: `draft ${id}` }, title(data))));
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
