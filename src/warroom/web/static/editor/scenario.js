// The scenario editor's page.

import { post, toast } from "../js/requests.js";
import { setUpArmyDialog } from "./dialogs/armies.js";
import { autosave, debounced, setUpDownload, setUpUndo, root, start } from "./page.js";
import { button, byId, counted, el, fill, withCode } from "../js/dom.js";
import { Draft, isGroup } from "./draft.js";
import { showFigures } from "./form/figures.js";
import { Form } from "./form/form.js";
import { unusedBackdrop, mapFiles } from "./map/files.js";
import { setUpRosterDialog } from "./dialogs/roster.js";
import { keep, kept, newDraftId } from "./stored-drafts.js";

const SIDES = [0, 1];
const fieldOf = (key) => start.shape.fields.find((each) => each.key === key);
const ground = start.shape.fields.find((each) => each.format?.endsWith("-map"));

const saved = kept(location.hash.slice(1))?.data;
const resumed = saved?.rules === start.draft.rules;
const id = resumed ? location.hash.slice(1) : newDraftId();
const draft = new Draft(resumed ? saved : start.draft);
const after = start.after ? `after=${start.after}` : "";
const title = () => draft.get(["name"]) ?? fieldOf("name").default;

/** A file may have any number of sides, or none that can be drawn; they are then a plain list. */
function hasTwoSides() {
  const sides = draft.get(["sides"]);
  return Array.isArray(sides) && sides.length === 2 && sides.every(isGroup);
}

function groundFields() {
  return [mapFiles(form, ground, fieldOf("backdrop")), form.field(ground, [ground.key])];
}

function parts() {
  const paired = hasTwoSides();
  const except = ["rules", "backdrop", ground?.key, paired && "sides"];
  const side = (at) => {
    byId(`side${at}`).hidden = !paired;
    const fields = paired && form.group(fieldOf("sides").entry, ["sides", at]);
    return [byId(`side${at}`).querySelector(".body"), fields];
  };
  return [
    ...SIDES.map(side),
    [byId("battle"), [form.group(start.shape, [], { except }), !ground && unusedBackdrop(form)]],
    ...(ground ? [[byId("ground"), groundFields()]] : []),
  ];
}

const form = new Form(draft, root, parts);
if (ground) form.map = new (await import("./map/map.js")).MapEditor(form, ground);
const { map } = form;
let figures = [];

function showNames() {
  byId("title").textContent = title();
  document.title = `${title()} · warroom`;
  for (const at of SIDES) {
    const name = draft.get(["sides", at, "name"]) ?? `Side ${at + 1}`;
    byId(`side${at}`).querySelector("h2 span").textContent = name;
  }
  if (hasTwoSides() === byId("side0").hidden) queueMicrotask(() => form.draw());
}

function showRemarks(problems, warnings) {
  const remarks = byId("remarks");
  const problem = ({ path, message }) => {
    const show = () => {
      remarks.open = false;
      form.reveal(path);
    };
    const words = [el("b", {}, form.place(path)), withCode(message)];
    return el("li", {}, button(words, show, { class: "quiet" }));
  };
  const warning = (text) => el("li", { class: "warning" }, withCode(text));
  fill(remarks.querySelector("ul"), problems.slice(0, 50).map(problem), warnings.map(warning));
  remarks.className = problems.length ? "faulty" : warnings.length ? "warned" : "ready";
  byId("status").textContent = problems.length
    ? `${counted(problems.length, "thing")} to mend`
    : `Ready${warnings.length ? `, with ${counted(warnings.length, "warning")}` : ""}`;
}

const fetchOdds = debounced(
  150,
  async (signal) => {
    byId("odds").innerHTML = await post("/editor/odds", draft.data, signal);
    byId("odds").classList.remove("stale");
  },
  (error) => fill(byId("odds"), el("p", { class: "hint" }, error.message)),
);

const review = debounced(120, async (signal) => {
  const found = await post(`/editor/review?drawn=${map?.digest ?? ""}`, draft.data, signal);
  form.showProblems(found.problems);
  showRemarks(found.problems, found.warnings);
  showFigures(form, (figures = found.figures));
  map?.show(found.map);
  if (!found.problems.length) byId("odds").hidden = !found.has_odds;
  if (found.has_odds) fetchOdds();
  root.setAttribute("aria-busy", false);
});

function changed() {
  root.setAttribute("aria-busy", true);
  byId("odds").classList.add("stale");
  fetchOdds.cancel();
  showNames();
  review();
}

async function startBattle({ target }) {
  target.disabled = true;
  try {
    location.assign((await post(`/editor/start?${after}`, draft.data)).url);
  } catch (error) {
    target.disabled = false;
    if (!error.problems?.length) return toast(error.message);
    form.showProblems(error.problems);
    showRemarks(error.problems, []);
    form.reveal(error.problems[0].path);
  }
}

function playtest() {
  if (!keep(id, draft.data)) {
    return toast("This browser has no room to keep the draft. Download it, and open the file in the lab.");
  }
  history.replaceState(null, "", address);
  location.assign(`/lab?draft=${id}`);
}

const address = `/editor?rules=${start.draft.rules}${after && `&${after}`}#${id}`;
draft.addEventListener("change", () => history.replaceState(null, "", address), { once: true });
draft.addEventListener("change", changed);
form.addEventListener("drawn", () => showFigures(form, figures));
byId("start").addEventListener("click", startBattle);
byId("playtest").addEventListener("click", playtest);
addEventListener("pageshow", () => (byId("start").disabled = false));
addEventListener("hashchange", () => location.reload());
autosave(id, draft);
setUpUndo(draft);
setUpDownload(draft, title);
setUpArmyDialog(draft);
form.openRoster = setUpRosterDialog(draft);
form.draw();
changed();
