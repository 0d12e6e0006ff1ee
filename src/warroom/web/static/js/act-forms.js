// The form of an act or a ruling, which opens in the card of the GM's or a side's acts.

import { on } from "./clicks.js";
import { arrange, submit, values } from "./forms.js";
import { parse } from "./morph.js";
import { get } from "./requests.js";

const { url } = document.getElementById("table").dataset;
const card = document.getElementById("acts");
const tool = document.getElementById("tool");
let opener;

export function hideEmptyActs() {
  if (card) card.hidden = !card.querySelector("#tools > *, #tool > *");
}

async function openTool(address) {
  tool.replaceChildren(parse(await get(`${url}/${address}`)));
  tool.hidden = false;
  tool.querySelectorAll("form").forEach(arrange);
  tool.querySelector("select, input, button:not([data-nudge])").focus({ preventScroll: true });
  tool.scrollIntoView({ block: "nearest" });
}

function closeTool() {
  tool.replaceChildren();
  tool.hidden = true;
  hideEmptyActs();
  opener?.focus({ preventScroll: true });
}

/** `step(action, body)` sends a step, and brings the page up to date. */
export function setUpActForms(step) {
  const use = (form, action, body) => submit(form, () => step(action, body).then(closeTool));
  hideEmptyActs();

  on("click", "[data-tool]", (button) => {
    opener = button;
    return openTool(button.dataset.tool);
  });
  on("change", "[data-other-tool]", (select) => openTool(select.value));
  on("click", "[data-close-tool]", closeTool);
  on("keydown", "#tool", (_, { key }) => key === "Escape" && closeTool());
  // An act's form is not refreshed, so only what was changed is sent: the rest may be out of date.
  on("submit", "form[data-act]", (form) =>
    use(form, "acts", { key: form.dataset.act, unit: form.dataset.unit, value: values(form, { changed: true }) }),
  );
  on("submit", "form[data-overrule]", (form) => use(form, "overrule", { key: form.dataset.overrule, ...values(form) }));
  on("submit", "form[data-reroll]", (form) => use(form, "reroll", { key: form.dataset.reroll }));
}
