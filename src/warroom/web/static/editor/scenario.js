// The scenario editor's page.

import { byId, el, fill } from "../js/dom.js";
import { post, toastError } from "../js/requests.js";
import { setUpArmyDialog } from "./dialogs/armies.js";
import { setUpRosterDialog } from "./dialogs/roster.js";
import { hasTwoSides } from "./draft.js";
import { showFigures } from "./form/figures.js";
import { Form } from "./form/form.js";
import { KEYS, rulesAndEvents } from "./house/cards.js";
import { mapFiles, unusedBackdrop } from "./map/files.js";
import { debounced, openDraft, root, setUpDownload, showNames, start } from "./page.js";
import { PLAN_KEYS, planFields } from "./plan.js";
import { sendAndGo, showRemarks } from "./remarks.js";
import { askAboutRenamedSides } from "./renamed-sides.js";

const SIDES = [0, 1];
const fieldOf = (key) => start.shape.fields.find((each) => each.key === key);
const ground = start.shape.fields.find((each) => each.format?.endsWith("-map"));

const toHouseRules = location.hash === "#house-rules";
const { draft, keeper } = openDraft();
const sequel = askAboutRenamedSides(draft, start.after);
const title = () => draft.get(["name"]) ?? fieldOf("name").default;

function groundFields() {
  return [mapFiles(form, ground, fieldOf("backdrop")), form.field(ground, [ground.key])];
}

function parts() {
  const paired = hasTwoSides(draft);
  const except = ["rules", "backdrop", ground?.key, paired && "sides", ...KEYS];
  const side = (at) => {
    byId(`side${at}`).hidden = !paired;
    const shape = fieldOf("sides").entry;
    const fields = paired && [form.group(shape, ["sides", at], { except: PLAN_KEYS }), planFields(form, shape, ["sides", at])];
    return [byId(`side${at}`).querySelector(".body"), fields];
  };
  return [
    ...SIDES.map(side),
    [byId("battle"), [form.group(start.shape, [], { except }), !ground && unusedBackdrop(form)]],
    ...(ground ? [[byId("ground"), groundFields()]] : []),
    ...cards(),
  ];
}

const form = new Form(draft, root, parts);
const cards = rulesAndEvents(form, start, () => draft.data.rules);
if (ground) form.map = new (await import("./map/map.js")).MapEditor(form, ground);
const { map } = form;
let figures = [];

const fetchOdds = debounced(
  150,
  async (signal) => {
    byId("odds").innerHTML = await post("/editor/odds", draft.data, signal);
    byId("odds").classList.remove("stale");
  },
  (error) => {
    fill(byId("odds"), el("p", { class: "hint" }, error.message));
    byId("odds").classList.remove("stale");
  },
);

const review = debounced(120, async (signal) => {
  const found = await post(`/editor/review?drawn=${map?.digest ?? ""}`, draft.data, signal);
  showRemarks(form, found.problems, found.warnings);
  showFigures(form, (figures = found.figures));
  if (found.liveries) document.documentElement.className = found.liveries;
  map?.show(found.map);
  if (!found.problems.length) byId("odds").hidden = !found.has_odds;
  if (found.has_odds) fetchOdds();
  else if (byId("odds").hidden) byId("odds").classList.remove("stale");
  root.setAttribute("aria-busy", false);
});

function changed() {
  root.setAttribute("aria-busy", true);
  byId("odds").classList.add("stale");
  fetchOdds.cancel();
  showNames(form, title());
  review();
}

async function startBattle() {
  if (keeper.id) await keeper.save();
  return (await post(`/editor/start?${sequel()}`, draft.data)).url;
}

const playtest = (question = "") => keeper.save().then(() => location.assign(`/lab?draft=${keeper.id}${question}`), toastError);

draft.addEventListener("change", changed);
form.addEventListener("drawn", () => showFigures(form, figures));
byId("start").addEventListener("click", ({ target }) => sendAndGo(form, target, startBattle));
byId("playtest").addEventListener("click", () => playtest());
byId("is-it-better").addEventListener("click", () => playtest("#better"));
setUpDownload(() => draft.data, title);
setUpArmyDialog(draft, draft.data.rules);
form.openRoster = setUpRosterDialog(draft, draft.data.rules);
form.draw();
changed();
if (toHouseRules) byId("house-rules").scrollIntoView();
