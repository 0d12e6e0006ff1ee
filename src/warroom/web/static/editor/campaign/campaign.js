// The campaign editor's page.

import { button, byId, el } from "../../js/dom.js";
import { post, toastError } from "../../js/requests.js";
import { armyFields } from "../armies/regiments.js";
import { setUpArmyDialog } from "../dialogs/armies.js";
import { setUpRosterDialog } from "../dialogs/roster.js";
import { showFigures } from "../form/figures.js";
import { Form } from "../form/form.js";
import { KEYS, rulesAndEvents } from "../house/cards.js";
import { mapFiles } from "../map/files.js";
import { MapEditor } from "../map/map.js";
import { debounced, openDraft, root, setUpDownload, start } from "../page.js";
import { sendAndGo, showRemarks } from "../remarks.js";
import { followNames } from "./names.js";
import * as region from "./region.js";

/** The keys of an army that the library of armies does not keep. */
const IN_THE_FIELD = ["name", "at", "food", "wagons", "orders"];

const fieldOf = (key, shape = start.shape) => shape.fields.find((each) => each.key === key);
const { draft, keeper } = openDraft();
const title = () => String(draft.get(["campaign"]) || "A campaign");

function parts() {
  const body = (id) => byId(id).querySelector(".body");
  const own = (key) => [body(key), form.field(fieldOf(key), [key])];
  const except = ["factions", "places", "map", "backdrop", "options", ...KEYS];
  return [
    [body("war"), form.group(start.shape, [], { except })],
    ...["factions", "places", "options"].map(own),
    [body("ground"), [mapFiles(form, fieldOf("map"), fieldOf("backdrop")), form.field(fieldOf("map"), ["map"])]],
    ...cards(),
  ];
}

const form = new Form(draft, root, parts);
const cards = rulesAndEvents(form, start, () => draft.get(["rules"]) ?? fieldOf("rules").default);
const map = (form.map = new MapEditor(form, fieldOf("map"), region));
let figures = [];

const part = (army, inTheField) => Object.fromEntries(Object.entries(army).filter(([key]) => IN_THE_FIELD.includes(key) === inTheField));
const openArmies = setUpArmyDialog(draft, "any", {
  sideOf: (army) => ({ name: army.name, army: part(army, false) }),
  fromSide: (side, army) => ({ ...part(army, true), ...side.army }),
});

form.entryForms.armies = (shape, path) => {
  const name = form.field({ ...fieldOf("name", shape), label: "Army", help: "" }, [...path, "name"]);
  const rest = { ...shape, fields: shape.fields.map((each) => (each.key === "name" ? { ...each, hidden: true } : each)) };
  const library = button("Save or load…", () => openArmies(path).catch(toastError));
  return [armyFields(form, rest, path, start.tokens, name), el("div", { class: "tools" }, library)];
};
form.newEntries.armies = (path) => region.newArmy(draft, path[1]);

const review = debounced(120, async (signal) => {
  const found = await post(`/editor/campaign/review?drawn=${map.digest}`, draft.data, signal);
  showRemarks(form, found.problems, found.warnings);
  showFigures(form, (figures = found.figures));
  map.show(found.map);
  root.setAttribute("aria-busy", false);
});

function changed() {
  // This key marks the draft as a campaign, so it stays when its title is rubbed out.
  if (draft.get(["campaign"]) === undefined) return draft.set(["campaign"], "", draft.run);
  root.setAttribute("aria-busy", true);
  byId("title").textContent = title();
  document.title = `${title()} · warroom`;
  review();
}

async function startWar() {
  if (keeper.id) await keeper.save();
  return (await post("/editor/start", draft.data)).url;
}

draft.addEventListener("change", changed);
form.addEventListener("drawn", () => showFigures(form, figures));
byId("start").addEventListener("click", ({ target }) => sendAndGo(form, target, startWar));
setUpDownload(() => draft.data, title);
followNames(form);
form.openRoster = setUpRosterDialog(draft, "any");
form.draw();
changed();
