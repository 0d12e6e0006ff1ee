// The page of one set of house rules.

import { byId, el } from "../../js/dom.js";
import { post, toastError } from "../../js/requests.js";
import { Form } from "../form/form.js";
import { Keeper } from "../keeper.js";
import { debounced, root, saveFile, setUpUndo, start } from "../page.js";
import { showRemarks } from "../remarks.js";
import { rulesAndEvents } from "./cards.js";
import { fieldOf } from "./parts.js";

const { draft } = new Keeper("house-rules", start, (id) => `/editor/house-rules?set=${id}`);
const title = () => String(draft.get(["name"]) || "Our house rules");
const about = () => el("div", { class: "entry-fields" }, ["name", "rules"].map((key) => form.field(fieldOf(start.shape, key), [key])));
const form = new Form(draft, root, () => [[byId("about"), about()], ...cards()]);
const cards = rulesAndEvents(form, start, () => draft.get(["rules"]));

const review = debounced(120, async (signal) => {
  showRemarks(form, await post("/editor/house-rules/review", draft.data, signal));
  root.setAttribute("aria-busy", false);
});

function changed() {
  root.setAttribute("aria-busy", true);
  byId("title").textContent = title();
  document.title = `${title()} · warroom`;
  review();
}

const download = async () => saveFile(await post("/editor/house-rules/yaml", draft.data), title(), "yaml");

draft.addEventListener("change", changed);
byId("download").addEventListener("click", () => download().catch(toastError));
setUpUndo(draft);
form.draw();
changed();
