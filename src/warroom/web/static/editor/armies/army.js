// The editor of one army of the library. Its draft is {name, army, changes}.

import { byId } from "../../js/dom.js";
import { Refusal, post, request, toast, toastError } from "../../js/requests.js";
import { setUpRosterDialog } from "../dialogs/roster.js";
import { Form } from "../form/form.js";
import { Keeper } from "../keeper.js";
import { debounced, root, setUpDownload, setUpUndo, start } from "../page.js";
import { sendAndGo, showRemarks } from "../remarks.js";
import { armyFields } from "./regiments.js";

const NAME = { control: "text", label: "Army", required: true };
const UNNAMED = { path: ["name"], message: "Give the army a name." };

const keeper = new Keeper("army-drafts", start, (id) => `/armies/edit?draft=${id}`);
const { draft } = keeper;
const name = () => draft.get(["name"])?.trim();
const fields = () => armyFields(form, start.shape, ["army"], start.tokens[0], form.field(NAME, ["name"]));
const form = new Form(draft, root, () => [[root.querySelector(".body"), fields()]]);

async function check(signal) {
  const { problems, totals } = await post("/armies/review", draft.data.army ?? {}, signal);
  root.querySelector(".army-totals").textContent = totals ?? "";
  return problems.map(({ path, message }) => ({ path: ["army", ...path], message }));
}

const review = debounced(120, async (signal) => {
  showRemarks(form, await check(signal));
  root.setAttribute("aria-busy", false);
});

function changed() {
  root.setAttribute("aria-busy", true);
  byId("title").textContent = name() || "A new army";
  const taken = Object.hasOwn(start.armies, name() ?? "") && start.armies[name()] !== draft.data.changes?.was;
  byId("start").textContent = taken ? "Replace the army of this name" : "Save the army";
  review();
}

async function save() {
  review.cancel();
  const problems = [...(name() ? [] : [UNNAMED]), ...(await check())];
  if (problems.length) throw new Refusal({ problems }, 422);
  await keeper.save();
  await request("PUT", `/armies/any?${new URLSearchParams({ name: name(), draft: keeper.id, ...draft.data.changes })}`, draft.data);
  return "/armies";
}

async function upload(file) {
  const { army, warnings } = await post(`/armies/upload?${new URLSearchParams({ name: file.name })}`, file);
  draft.replace([], { ...draft.data, name: name() || file.name.replace(/\.\w+$/, ""), army });
  if (warnings.length) toast(warnings.join("\n"));
}

byId("start").addEventListener("click", ({ target }) => sendAndGo(form, target, save));
byId("upload").addEventListener("change", ({ target }) => upload(target.files[0]).catch(toastError).finally(() => (target.value = "")));
draft.addEventListener("change", changed);
setUpUndo(draft);
setUpDownload(() => draft.data.army, name);
form.openRoster = setUpRosterDialog(draft, "any");
form.draw();
changed();
