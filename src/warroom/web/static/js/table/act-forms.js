// The form of an act or a ruling, which opens in the card of the GM's or a side's acts.

import { on, oneAtATime } from "../clicks.js";
import { arrange, fillIn, submit, values } from "../forms.js";
import { morph, parse } from "../morph.js";
import { get, ifRefused } from "../requests.js";

const { url } = document.getElementById("table").dataset;
const card = document.getElementById("acts");
const tool = document.getElementById("tool");
let opener, opened;

export function hideEmptyActs() {
  if (card) card.hidden = !card.querySelector("#tools > *, #tool > *");
}

async function openTool(address) {
  tool.replaceChildren(parse(await get(`${url}/${address}`)));
  tool.hidden = false;
  opened = address;
  tool.querySelectorAll("form").forEach(arrange);
  tool.querySelector("select, input, button:not([data-nudge])").focus({ preventScroll: true });
  tool.scrollIntoView({ block: "nearest" });
}

/** Brings an open act's wording and present values up to date. What has been typed stays. */
export const refreshTool = oneAtATime(async () => {
  const form = tool?.querySelector("form[data-act]");
  if (!form) return;
  // An act that is no longer on offer says so when it is sent.
  const html = await get(`${url}/${opened}`).catch(ifRefused(() => ""));
  const fresh = parse(html).querySelector("form[data-act]");
  if (!form.isConnected || fresh?.dataset.act !== form.dataset.act) return;
  const changed = values(form, { changed: true });
  morph(form, fresh);
  fillIn(form, changed);
  arrange(form);
});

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
  // Only what was changed is sent, as play may have moved the rest since the form was last drawn.
  on("submit", "form[data-act]", (form) =>
    use(form, "acts", { key: form.dataset.act, unit: form.dataset.unit, value: values(form, { changed: true }) }),
  );
  on("submit", "form[data-overrule]", (form) => use(form, "overrule", { key: form.dataset.overrule, ...values(form) }));
  on("submit", "form[data-reroll]", (form) => use(form, "reroll", { key: form.dataset.reroll }));
}
