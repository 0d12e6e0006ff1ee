// A battle's page: keeps it up to date, and sends the seat's answers.

import { prepareAttacks, setUpAttacks } from "./table/attack.js";
import { on, once, oneAtATime } from "./clicks.js";
import { facesMissing } from "./table/dice.js";
import { el, visible } from "./dom.js";
import { arrange, dropDraft, fillIn, reading, restoreDraft, submit, values } from "./forms.js";
import { hideEmptyActs, refreshTool, setUpActForms } from "./table/act-forms.js";
import { listen } from "./live.js";
import { morph, parse } from "./morph.js";
import { refreshOdds } from "./table/odds.js";
import { get, ifRefused, post, toast } from "./requests.js";
import "./table/shared-device.js";
import "./table/seats.js";
import "./table/table-work.js";

/** The classes of the table that lay it out, each with what the page must hold for it. */
const LAYOUTS = {
  "asks-on-the-map": ".question.on-the-map",
  "with-character": ".character.own",
  "character-first": ".without-units, #prompt > [data-key=held]",
};

const table = document.getElementById("table");
const { url, api, battle } = table.dataset;
const prompt = document.getElementById("prompt");
const tools = document.getElementById("tools");
const asked = new URLSearchParams(location.search);
let shown = "";
let lastControl = null;
let wanted = "tools";
let answered = false;

function refresh() {
  wanted = "parts";
  return load();
}

const loadFailed = ifRefused(({ status, message }) => {
  if ([401, 403, 404].includes(status)) location.reload();
  else if (status) toast(message);
});

/** Fetches every part if the battle has changed, and otherwise just the selected unit's tools. */
const load = oneAtATime(async () => {
  const which = wanted;
  wanted = "tools";
  const html = await get(`${url}/${which}?${asked}`).catch(loadFailed);
  if (html === undefined) return;
  if (which === "tools") morph(tools, parse(html).firstElementChild);
  else if (html !== shown) show(parse(html));
  hideEmptyActs();
  shown = html;
});

function show(parts) {
  const added = [];
  for (const part of [...parts.children]) {
    const old = document.getElementById(part.id);
    if (old) morph(old, part, added);
  }
  if (prompt.querySelector("[data-do=undo]:enabled")) document.getElementById("warnings")?.remove();
  prepareQuestions(added);
  const lines = added.filter((each) => each.matches(".line"));
  for (const line of lines) line.animate([{ opacity: 0 }, { opacity: 1 }], 250);
  for (const die of lines.flatMap((line) => [...line.querySelectorAll(".die")])) die.classList.add("tumbling");
  if (lines.length) {
    document.getElementById("announcer").textContent = lines.filter((line) => line.closest("#log")).map((line) => line.querySelector(".sentence").textContent).join(" ");
    document.querySelector("#log .scroll").scrollTop = 0;
  }
  if (answered || added.some((each) => each.matches("#prompt > :is(.question, .verdict)"))) showQuestion();
  answered = false;
  refreshOdds();
  refreshTool();
}

/** Scrolls back to the top of a new question, unless the player is filling in an act. */
function showQuestion() {
  if (document.querySelector("#tool:not([hidden])")) return;
  for (let box = prompt; box; box = box.parentElement) box.scrollTop = 0;
}

/** Sets up new question forms, and gives the focus to the next one for a player who uses the keyboard. */
function prepareQuestions(added) {
  for (const [name, selector] of Object.entries(LAYOUTS)) table.classList.toggle(name, Boolean(table.querySelector(selector)));
  for (const form of prompt.querySelectorAll("form:not([data-attack])")) {
    if (added.some((each) => each.contains(form))) restoreDraft(form);
    arrange(form);
  }
  prepareAttacks(added);
  showOutlook();
  if (!lastControl || (document.activeElement !== document.body && document.activeElement !== prompt)) return;
  const next = [lastControl, "[data-roll]", "form :is(input, select, button):not([data-nudge], [data-advise])", "a:not(.rule-link)"]
    .map((selector) => prompt.querySelector(selector))
    .find((control) => control && visible(control));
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
    const grave = submitter?.dataset.grave ?? form.querySelector("[data-field]:not([hidden]) [data-grave]:checked")?.dataset.grave;
    if (facesMissing(form) || (grave && !confirm(grave))) return;
    const value = submitter?.name ? { [submitter.name]: submitter.value } : values(form);
    const focused = document.activeElement;
    if (focused.matches(":focus-visible")) lastControl = focused.name === "dice" ? "input[name=dice]" : "[data-roll]";
    const { question, asks, about } = form.dataset;
    await post(`${api}/answers`, { question, value });
    if (asks !== "dice") sessionStorage.setItem(`${location.pathname} ${about}`, JSON.stringify(value));
    dropDraft(form, question);
    answered = true;
    await refresh();
  }),
);

/** A question that an undo has opened again starts from the answer that was taken back. */
function restoreAnswers() {
  for (const form of prompt.querySelectorAll("form[data-question]")) {
    const given = sessionStorage.getItem(`${location.pathname} ${form.dataset.about}`);
    if (!given) continue;
    fillIn(form, JSON.parse(given));
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

const showOutlook = oneAtATime(async () => {
  for (const box of prompt.querySelectorAll("form[data-question] .outlook")) {
    if (!visible(box.parentElement.querySelector(".fields"))) continue;
    const form = box.closest("form");
    const body = { question: form.dataset.question, value: values(form) };
    const facts = await post(`${api}/outlook`, body).catch(() => []);
    box.replaceChildren(...facts.map(reading));
  }
});

on("input", "form[data-question]", showOutlook);

on("click", "[data-advise]", (button) =>
  once(button, async () => {
    const { form } = button;
    const advice = form.querySelector(".advice");
    advice.textContent = "The general considers…";
    const { value, said, reason } = await post(`${api}/advice`, { question: form.dataset.question }).finally(() => advice.replaceChildren());
    advice.textContent = `${said} ${reason}`;
    fillIn(form, value);
    document.dispatchEvent(new CustomEvent("warroom:advice", { detail: { value } }));
    if (form.querySelector("details")) advice.append(" ", el("button", { class: "small primary" }, "Do that"));
    for (const option of form.querySelectorAll("button.option")) option.classList.toggle("advised", option.value === value[option.name]);
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }),
);

on("click", "[data-do]", (button) =>
  once(button, async () => {
    await step(button.dataset.do);
    if (button.dataset.do === "undo") restoreAnswers();
  }),
);

on("click", "[data-longer-log]", (button) => button.setAttribute("aria-expanded", table.classList.toggle("longer-log")));

on("click", "[data-peek]", async () => {
  await post(`${api}/peek`);
  location.assign(`/battles/${battle}/gm`);
});

function select(unit) {
  if (unit) asked.set("unit", unit);
  else asked.delete("unit");
  if (tools) return load();
}

document.addEventListener("warroom:select", ({ detail: { units } }) => select(units.length === 1 && units[0]));
on("change", "[data-units]", ({ value }) => select(value));

setUpActForms(step);
setUpAttacks(() => {
  if (document.activeElement.matches(":focus-visible")) lastControl = "[data-roll]";
  answered = true;
  return refresh();
});
prepareQuestions([prompt]);
listen(api, () => {
  document.dispatchEvent(new CustomEvent("warroom:changed"));
  refresh();
});
