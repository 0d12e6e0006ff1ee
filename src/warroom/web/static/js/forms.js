// The engine's forms, as templates/macros/forms.html draws them.

import { on, once } from "./clicks.js";
import { el, setAria } from "./dom.js";
import { Refusal } from "./requests.js";

const controls = (field) => [...field.querySelectorAll("input, select")];

function read(field) {
  const all = controls(field);
  const ticked = all.filter((each) => each.checked).map((each) => each.value);
  if (field.dataset.kind === "several") return ticked;
  if (field.dataset.kind === "flag") return all[0].checked;
  return all[0].type === "radio" ? (ticked[0] ?? null) : all[0].value;
}

function write(field, value) {
  for (const each of controls(field)) {
    if (field.dataset.kind === "flag") each.checked = value;
    else if (["radio", "checkbox"].includes(each.type)) each.checked = [value].flat().includes(each.value);
    else each.value = value;
  }
}

export function fillIn(form, given) {
  for (const field of form.querySelectorAll("[data-field]")) {
    if (Object.hasOwn(given, field.dataset.field)) write(field, given[field.dataset.field]);
  }
}

function touched(control) {
  if (control instanceof HTMLSelectElement) {
    return control.selectedIndex !== Math.max([...control.options].findIndex((o) => o.defaultSelected), 0);
  }
  return control.checked !== control.defaultChecked || (control.type === "text" && control.value !== control.defaultValue);
}

/** The values of the fields that are asked. `changed` leaves out those still at their defaults. */
export function values(form, { changed = false } = {}) {
  const fields = [...form.querySelectorAll("[data-field]:not([hidden])")];
  const wanted = fields.filter((field) => !changed || controls(field).some(touched));
  return Object.fromEntries(wanted.map((field) => [field.dataset.field, read(field)]));
}

/** Hides each field that is asked only after another answer than the one given, and marks typed dice. */
export function arrange(form) {
  const given = {};
  for (const field of form.querySelectorAll("[data-field][data-kind]")) {
    const [name, options] = JSON.parse(field.dataset.when ?? "[]");
    field.hidden = name !== undefined && !options.includes(given[name]);
    if (!field.hidden) given[field.dataset.field] = read(field);
  }
  form.querySelector(".dice-form")?.classList.toggle("typed", Boolean(given.dice));
}

/** A fact of an answer's outlook. */
export function reading({ label, text }) {
  return el("div", { class: "reading" }, el("span", {}, label), el("b", {}, text));
}

export function clearErrors(form) {
  for (const error of form.querySelectorAll(".error[data-client-side]")) error.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) setAria(control, "invalid", false);
}

function showError(form, name, message) {
  const fields = [...form.querySelectorAll("[data-field]:not([hidden])")];
  const field = fields.find((each) => name === each.dataset.field || name?.endsWith(`.${each.dataset.field}`));
  const error = el("p", { class: "error", role: "alert", "data-client-side": true }, message);
  (field && !field.closest(".dice-form") ? field : form).append(error);
  if (field) setAria(controls(field)[0], "invalid", true);
}

/** Sends a form once. A refusal is shown beside its field, and nothing that was typed is lost. */
export function submit(form, send) {
  return once(form, async () => {
    clearErrors(form);
    try {
      await send();
    } catch (refusal) {
      if (!(refusal instanceof Refusal && [422, 503].includes(refusal.status))) throw refusal;
      const placed = form.querySelector("[data-field]") ? refusal.problems : [];
      for (const { path, message } of placed) showError(form, path.join("."), message);
      if (!placed.length) showError(form, refusal.field, refusal.message);
      form.querySelector("[aria-invalid]")?.focus();
    }
  });
}

// A phone may unload a sleeping tab, so a half-filled answer is kept outside the page too.
const draftName = (question) => `${location.pathname} ${question}`;

export function restoreDraft(form) {
  fillIn(form, JSON.parse(sessionStorage.getItem(draftName(form.dataset.question)) ?? "{}"));
}

/** The form may by now be asking the next question of the same kind. */
export function dropDraft(form, answered) {
  sessionStorage.removeItem(draftName(answered));
  form.reset();
  arrange(form);
  form.querySelector(".advice")?.replaceChildren();
}

on("input", "form[data-question], form[data-act]", (form) => {
  arrange(form);
  if (form.dataset.question) sessionStorage.setItem(draftName(form.dataset.question), JSON.stringify(values(form, { changed: true })));
});

function nudge(stepper, direction) {
  const input = stepper.querySelector("input");
  const [low, high, step] = ["low", "high", "step"].map((name) => Number(stepper.dataset[name]));
  const now = Number(input.value.replace(/(\d)\+$/, "$1.5").replaceAll(",", "")) || 0;
  input.value = Math.min(Math.max(now + direction * step, low), high);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", "[data-nudge]", (button) => nudge(button.parentElement, Number(button.dataset.nudge)));
on("keydown", ".stepper[data-step]", (stepper, event) => {
  const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!direction) return;
  event.preventDefault();
  nudge(stepper, direction);
});
