// A calculator's page: its form, and its result as one types.

import { post } from "../js/requests.js";
import { debounced, setUpDownload, setUpUndo, root, start } from "./page.js";
import { keep, kept } from "./browser-drafts.js";
import { Draft } from "./draft.js";
import { Form } from "./form/form.js";

const id = `calculator.${start.name}`;
const draft = new Draft(kept(id)?.data ?? structuredClone(start.draft));
const result = document.getElementById("result");
const form = new Form(draft, root, () => [
  [document.getElementById("input"), form.group(start.shape, [])],
]);

const calculate = debounced(120, async (signal) => {
  const { problems, html } = await post(`/calculators/${start.name}`, draft.data, signal);
  form.showProblems(problems);
  result.classList.toggle("stale", !html);
  if (html) result.innerHTML = html;
  else if (!result.children.length) result.textContent = "Mend what is marked to see the result.";
});

const reset = () => draft.replace([], structuredClone(start.draft));
document.getElementById("reset").addEventListener("click", reset);
draft.addEventListener("change", calculate);
draft.addEventListener("change", () => keep(id, draft.data));
setUpUndo(draft);
setUpDownload(() => draft.data, () => start.name);
form.draw();
calculate();
