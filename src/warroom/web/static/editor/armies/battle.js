// The editor of a battle of armies.

import { byId, el } from "../../js/dom.js";
import { post } from "../../js/requests.js";
import { setUpArmyDialog } from "../dialogs/armies.js";
import { setUpRosterDialog } from "../dialogs/roster.js";
import { hasTwoSides } from "../draft.js";
import { Form } from "../form/form.js";
import { KEYS, rulesAndEvents } from "../house/cards.js";
import { debounced, openDraft, root, setUpDownload, showNames, start } from "../page.js";
import { PLAN_KEYS, planFields } from "../plan.js";
import { sendAndGo, showRemarks } from "../remarks.js";
import { askAboutRenamedSides } from "../renamed-sides.js";
import { keepNew } from "../keeper.js";
import { cards, setUpPreviews } from "./previews.js";
import { armyFields } from "./regiments.js";

const SIDES = [0, 1];
const fieldOf = (shape, key) => shape.fields.find((each) => each.key === key);
const sideShape = fieldOf(start.shape, "sides").entry;
const { draft, keeper, after } = openDraft();
const sequel = askAboutRenamedSides(draft, start.after);
const title = () => draft.get(["name"]) ?? fieldOf(start.shape, "name").default;

function sideFields(at) {
  const path = ["sides", at];
  const name = form.field({ ...fieldOf(sideShape, "name"), label: "Side", help: "" }, [...path, "name"]);
  const except = ["name", "army", ...PLAN_KEYS];
  const rest = Object.keys(draft.get(path)).some((key) => !except.includes(key));
  return [
    armyFields(form, fieldOf(sideShape, "army"), [...path, "army"], start.tokens[at], name),
    rest && form.group(sideShape, path, { except }),
    planFields(form, sideShape, path),
  ];
}

function parts() {
  const paired = hasTwoSides(draft);
  const ground = fieldOf(start.shape, "field");
  const side = (at) => {
    byId(`side${at}`).hidden = !paired;
    return [byId(`side${at}`).querySelector(".body"), paired && sideFields(at)];
  };
  const named = form.field({ ...fieldOf(start.shape, "name"), label: "Title", help: "" }, ["name"]);
  const where = ground.fields.map((each) => form.field(each, ["field", each.key]));
  const rest = form.group(start.shape, [], { except: ["name", "field", paired && "sides", ...KEYS] });
  return [...SIDES.map(side), [byId("battle"), [el("div", { class: "entry-fields" }, named, where), rest]], ...ruleCards()];
}

/** A file with a fault comes as it was typed, and may use short forms. */
function spellOut(battle) {
  if (typeof battle.field === "string") battle.field = { ground: battle.field };
  for (const side of hasTwoSides(draft) ? battle.sides : []) {
    if (Array.isArray(side.army)) side.army = { regiments: side.army };
    if (typeof side.army?.general === "string") side.army.general = { name: side.army.general };
  }
}

spellOut(draft.data);
const form = new Form(draft, root, parts);
const ruleCards = rulesAndEvents(form, start, () => null);
const previews = setUpPreviews(form);

const review = debounced(120, async (signal) => {
  const { problems, totals, liveries } = await post("/editor/armies/review", draft.data, signal);
  showRemarks(form, problems);
  if (liveries) document.documentElement.className = liveries;
  for (const at of SIDES) byId(`side${at}`).querySelector(".army-totals").textContent = totals[at] ?? "";
  if (problems.length) previews.pause("Mend what is marked above to see this.");
  else previews.refresh();
  root.setAttribute("aria-busy", false);
});

function changed() {
  root.setAttribute("aria-busy", true);
  previews.pause();
  showNames(form, title());
  review();
}

for (const card of cards) {
  const { rules } = card.dataset;
  async function fight() {
    if (keeper.id) await keeper.save();
    return (await post(`/editor/armies/start/${rules}?${sequel()}`, draft.data)).url;
  }
  const adjust = async () => keepNew(await post(`/editor/armies/fielded/${rules}`, draft.data), after);
  card.querySelector("[data-fight]").addEventListener("click", ({ target }) => sendAndGo(form, target, fight));
  card.querySelector("[data-adjust]").addEventListener("click", ({ target }) => sendAndGo(form, target, adjust));
}

byId("start").addEventListener("click", () => {
  if (form.problems.length) return form.reveal(form.problems[0].path);
  byId("previews").scrollIntoView({ behavior: "smooth" });
  byId("previews").querySelector("[data-fight]:enabled")?.focus({ preventScroll: true });
});
draft.addEventListener("change", changed);
setUpDownload(() => draft.data, title);
setUpArmyDialog(draft, "any");
form.openRoster = setUpRosterDialog(draft, "any");
form.draw();
changed();
