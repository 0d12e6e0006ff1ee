// A side's plan and temper: a scheme for the whole army, and groups that have postures of their own.

import { capital, el, plain } from "../js/dom.js";
import { isGroup } from "./draft.js";
import { mapButton, worded } from "./form/controls.js";
import { namesIn } from "./house/names.js";
import { adding, asList, fieldOf, nameChips, part } from "./house/parts.js";

export const PLAN_KEYS = ["plan", "temper"];

const USUAL_GROUPS = ["centre", "left", "right", "shooters", "reserve"];
const ENDINGS = ["contact", "losses", "turn 2", "turn 3", "turn 4", "turn 5"];

/** A file with a fault comes as it was typed, and may use the short forms. */
function spelledOut(plan) {
  if (typeof plan === "string") return { scheme: plan };
  if (Array.isArray(plan)) return { groups: plan };
  if (!isGroup(plan) || "groups" in plan) return plan;
  const { scheme, ...named } = plan;
  const groups = Object.entries(named).map(([name, each]) => ({ name, ...(isGroup(each) ? each : { posture: each }) }));
  return { ...(scheme && { scheme }), ...(groups.length && { groups }) };
}

function groupForm(form, entry, path) {
  const { draft } = form;
  const field = (key, more) => form.field({ ...fieldOf(entry, key), ...more }, [...path, key]);
  const side = draft.get(path.slice(0, 2));
  const units = () => ({ "": Object.values(namesIn({ data: { sides: [side] } }).units).flat() });
  const chips = nameChips(form, [...path, "units"], (add) => adding("Add a unit to the group", "Add a unit…", units, add));
  const place = field("at", { label: "Ground or objective", choices: namesIn(draft).places });
  if (form.map) place.querySelector(".control").append(mapButton("Point", () => form.map.askForSpots([[...path, "at"]])));
  return el(
    "div",
    { class: "entry-fields" },
    field("name", { choices: USUAL_GROUPS }),
    field("posture"),
    place,
    field("until", { choices: ENDINGS }),
    part("Units", [...path, "units"], chips, el("p", { class: "help" }, "With none, it has those that usually make up the group of its name.")),
  );
}

function groupWords({ posture, at, until, units }) {
  const task = [posture, at, until && `until ${until}`].filter(Boolean).map(worded).join(" ");
  return [task, asList(units).map(worded).join(", ")].filter(Boolean).join(": ");
}

/** The fold for the side at a path; nothing under rules that have no plans. */
export function planFields(form, sideShape, side) {
  const { draft } = form;
  const [shape, path] = [fieldOf(sideShape, "plan"), [...side, "plan"]];
  if (!shape) return null;
  if (draft.get(path) !== undefined) draft.get(side).plan = spelledOut(draft.get(path));

  form.entryForms.groups = (entry, place) => groupForm(form, entry, place);
  form.rowWords.groups = groupWords;
  form.newEntries.groups = (list) => {
    const name = USUAL_GROUPS.find((usual) => !asList(draft.get(list)).some((each) => plain(each?.name) === usual));
    return { ...(name && { name }), posture: "hold" };
  };

  const words = el("span");
  /** An empty plan would bind a bot to the sensible one, so it is left out. */
  function tidy() {
    const plan = draft.get(path);
    if (isGroup(plan) && !Object.keys(plan).length) delete draft.get(side).plan;
    const stated = [plan?.scheme, draft.get([...side, "temper"]), ...asList(plan?.groups).map((each) => each?.name)];
    words.textContent = capital(stated.filter(Boolean).map(worded).join(", ") || "left to its bot");
  }
  const scheme = { ...fieldOf(shape, "scheme"), label: "Plan", help: "What its bot does with the whole army. The enemy is not told." };
  const temper = { ...fieldOf(sideShape, "temper"), help: "Cautious stands on good ground, bold closes at once, cunning goes round." };
  const body = el(
    "div",
    { class: "entry-fields side-plan" },
    form.field(scheme, [...path, "scheme"]),
    form.field(temper, [...side, "temper"]),
    form.field(fieldOf(shape, "groups"), [...path, "groups"]),
  );
  const fold = form.fold(`plan of ${side}`, ["Plan and temper", words], body);
  const follow = () => (fold.isConnected ? tidy() : draft.removeEventListener("change", follow));
  draft.addEventListener("change", follow);
  tidy();
  return fold;
}
