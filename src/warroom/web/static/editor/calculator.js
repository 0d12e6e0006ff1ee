// A calculator's page: its form, and its result as one types.

import { post } from "../js/requests.js";
import { keepAs, latest, offerDownload, offerUndo, root, start } from "./page.js";
import { Draft } from "./draft.js";
import { group } from "./form/fields.js";
import { Form } from "./form/form.js";
import { kept } from "./stored-drafts.js";

const id = `calculator.${start.name}`;
const draft = new Draft(kept(id)?.data ?? structuredClone(start.draft));
const result = document.getElementById("result");
const form = new Form(draft, root, () => [
  [document.getElementById("input"), group(form, start.shape, [])],
]);

const reckon = latest(120, async (signal) => {
  const { problems, html } = await post(`/calculators/${start.name}`, draft.data, signal);
  form.showProblems(problems);
  result.classList.toggle("stale", !html);
  if (html) result.innerHTML = html;
  else if (!result.children.length) result.textContent = "Mend what is marked to see the result.";
});

const reset = () => draft.replace([], structuredClone(start.draft));
document.getElementById("reset").addEventListener("click", reset);
draft.addEventListener("change", reckon);
keepAs(id, draft);
offerUndo(draft);
offerDownload(draft, () => start.name);
form.draw();
reckon();
