// A battle's page: keeps it up to date, and sends the seat's answers and the GM's acts.

import { on, once, oneAtATime } from "./clicks.js";
import { el } from "./dom.js";
import { arrange, dropDraft, fill, restoreDraft, submit, values } from "./forms.js";
import { listen } from "./live.js";
import { morph, parse } from "./morph.js";
import { refreshOdds } from "./odds.js";
import { Refusal, get, post, toast } from "./requests.js";
import "./passing.js";
import "./seats.js";

const { url, api, battle } = document.getElementById("table").dataset;
const prompt = document.getElementById("prompt");
const tool = document.getElementById("tool");
const asked = new URLSearchParams(location.search);
let shown = "";
let lastControl = null;
let wanted = "tools";

function refresh() {
  wanted = "parts";
  return load();
}

/** Fetches every part if the battle has changed, and otherwise just the selected unit's tools. */
const load = oneAtATime(async () => {
  const which = wanted;
  wanted = "tools";
  let html;
  try {
    html = await get(`${url}/${which}?${asked}`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if ([401, 403, 404].includes(error.status)) location.reload();
    else if (error.status) toast(error.message);
    return;
  }
  if (which === "tools") morph(document.getElementById("tools"), parse(html).firstElementChild);
  else if (html !== shown) show(parse(html));
  shown = html;
});

function show(parts) {
  const added = [];
  for (const part of [...parts.children]) {
    const old = document.getElementById(part.id);
    if (old) morph(old, part, added);
  }
  prepareQuestions(added);
  const lines = added.filter((each) => each.matches(".line"));
  for (const line of lines) line.animate([{ opacity: 0 }, { opacity: 1 }], 250);
  for (const die of lines.flatMap((line) => [...line.querySelectorAll(".die")])) die.classList.add("tumbling");
  if (lines.length) {
    document.getElementById("herald").textContent = lines.map((line) => line.querySelector(".sentence").textContent).join(" ");
    document.querySelector("#log .scroll").scrollTop = 0;
  }
  refreshOdds();
}

/** Whoever plays by keyboard finds the next question under their fingers. */
function prepareQuestions(added) {
  for (const form of prompt.querySelectorAll("form")) {
    if (added.some((each) => each.contains(form))) restoreDraft(form);
    arrange(form);
  }
  lookAhead();
  if (!lastControl || (document.activeElement !== document.body && document.activeElement !== prompt)) return;
  const next = [lastControl, "[data-roll]", "form :is(input, select, button):not([data-nudge], [data-advise])", "a"]
    .map((selector) => prompt.querySelector(selector))
    .find((control) => control?.checkVisibility());
  (next ?? prompt).focus({ preventScroll: true });
}

async function step(action, body) {
  try {
    await post(`${api}/${action}`, body);
  } finally {
    await refresh();
  }
}

addEventListener("pointerdown", () => (lastControl = null));

on("submit", "form[data-question]", (form, { submitter }) =>
  submit(form, async () => {
    const value = submitter?.name ? { [submitter.name]: submitter.value } : values(form);
    const focused = document.activeElement;
    if (focused.matches(":focus-visible")) lastControl = focused.name === "dice" ? "input[name=dice]" : "[data-roll]";
    const { question } = form.dataset;
    await post(`${api}/answers`, { question, value });
    dropDraft(form, question);
    await refresh();
  }),
);

const lookAhead = oneAtATime(async () => {
  for (const box of prompt.querySelectorAll(".outlook")) {
    if (!box.parentElement.querySelector(".fields").checkVisibility()) continue;
    const form = box.closest("form");
    const body = { question: form.dataset.question, value: values(form) };
    const facts = await post(`${api}/outlook`, body).catch(() => []);
    box.replaceChildren(...facts.map(reading));
  }
});

on("input", "form[data-question]", lookAhead);

function reading({ label, text }) {
  const row = parse('<div class="reading"><span></span><b></b></div>').firstChild;
  [row.firstChild.textContent, row.lastChild.textContent] = [label, text];
  return row;
}

on("click", "[data-advise]", (button) =>
  once(button, async () => {
    const { form } = button;
    const advice = form.querySelector(".advice");
    advice.textContent = "The general considers…";
    const { value, said, reason } = await post(`${api}/advice`, { question: form.dataset.question }).finally(() => advice.replaceChildren());
    advice.textContent = `${said} ${reason}`;
    fill(form, value);
    const folded = form.querySelector("details");
    folded?.toggleAttribute("open", true);
    if (folded) advice.append(" ", el("button", { class: "small primary" }, "Do that"));
    for (const option of form.querySelectorAll("button.option")) option.classList.toggle("advised", option.value === value[option.name]);
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }),
);

on("click", "[data-do]", (button) => once(button, () => step(button.dataset.do)));

on("click", "[data-peek]", async () => {
  await post(`${api}/peek`);
  location.assign(`/battles/${battle}/gm`);
});

let opener;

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
  opener?.focus({ preventScroll: true });
}

function useTool(form, action, body) {
  return submit(form, async () => {
    await step(action, body);
    closeTool();
  });
}

on("click", "[data-tool]", (button) => openTool((opener = button).dataset.tool));
on("change", "[data-other-tool]", (select) => openTool(select.value));
on("click", "[data-close-tool]", closeTool);
on("keydown", "#tool", (_, { key }) => key === "Escape" && closeTool());
// An act's form is not refreshed, so only what was changed is sent: the rest may be out of date.
on("submit", "form[data-act]", (form) =>
  useTool(form, "acts", { key: form.dataset.act, unit: form.dataset.unit, value: values(form, { changed: true }) }),
);
on("submit", "form[data-overrule]", (form) => useTool(form, "overrule", { key: form.dataset.overrule, ...values(form) }));
on("submit", "form[data-reroll]", (form) => useTool(form, "reroll", { key: form.dataset.reroll }));

function select(unit) {
  if (unit) asked.set("unit", unit);
  else asked.delete("unit");
  if (tool) return load();
}

document.addEventListener("warroom:select", ({ detail: { units } }) => select(units.length === 1 && units[0]));
on("change", "[data-units]", ({ value }) => select(value));

prepareQuestions([prompt]);
listen(api, () => {
  document.dispatchEvent(new CustomEvent("warroom:changed"));
  refresh();
});
