// A whole attack on one screen, beside real miniatures: templates/miniatures/attack.html.

import { on, oneAtATime } from "../clicks.js";
import { el } from "../dom.js";
import { arrange, clearErrors, reading, submit, values } from "../forms.js";
import { recall, remember } from "../remembered.js";
import { post } from "../requests.js";

const FORM = "form[data-attack]";
const FUDGE_FACES = { "+": "Plus", 0: "Blank", "-": "Minus" };
const { api } = document.getElementById("table").dataset;
/** For each form whose pad is open: the throws so far, the faces of the next, and what it is. */
const entries = new WeakMap();
let realDice = recall("real dice") ?? false;
let afterStep;

export function setUpAttacks(then) {
  afterStep = then;
}

export function prepareAttacks(added) {
  for (const form of document.querySelectorAll(FORM)) {
    arrange(form);
    form.classList.toggle("real", realDice);
    form.querySelector("[data-real-dice]").checked = realDice;
    form.classList.toggle("entering", entries.has(form));
    if (realDice && "onlyDice" in form.dataset && added.some((each) => each.contains(form))) submit(form, () => askForDice(form, "roll", []));
  }
  showOutlook();
}

const body = (form, button, throws = []) => ({ question: form.dataset.attack, value: { ...values(form), do: button }, throws });

async function send(form, button, throws, roll) {
  await post(`${api}/attack`, { ...body(form, button, throws), roll });
  await afterStep();
}

const showOutlook = oneAtATime(async () => {
  for (const form of document.querySelectorAll(`${FORM}:not([data-only-dice])`)) {
    const facts = await post(`${api}/attack/outlook`, body(form, form.querySelector("[data-roll]").value)).catch(() => []);
    form.querySelector(".outlook").replaceChildren(...facts.map(reading));
  }
});

/** Nothing is sent to the battle until the last throw is in, so any of them can be taken back. */
async function askForDice(form, button, throws) {
  const next = await post(`${api}/attack/next-throw`, body(form, button, throws));
  if (!next && !throws.length) return send(form, button, [], false);
  entries.set(form, { button, throws, next, faces: [] });
  drawPad(form);
}

function closePad(form) {
  entries.delete(form);
  drawPad(form);
}

const key = (words, data, more = {}) => el("button", { type: "button", ...data, ...more }, words);
const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

function keys({ low, high, dice, pool }) {
  const numbers = Array.from({ length: high - low + 1 }, (_, index) => low + index);
  const totals = numbers.map((each) => key(low < 0 ? signed(each) : String(each), { "data-throw": each }));
  const faces = Object.entries(FUDGE_FACES).sort(([a], [b]) => "+0-".indexOf(a) - "+0-".indexOf(b));
  return [
    el("p", { class: "hint" }, pool ? `Throw ${dice}. How many succeed?` : `Throw ${dice}. What is the total?`),
    el("div", { class: "totals" }, ...totals),
    ...(dice === "4dF" ? [el("div", { class: "marks" }, el("span", { class: "hint" }, "Or each face"), ...faces.map(([face, name]) => key(face.replace("-", "−"), { "data-mark": face }, { "aria-label": name })))] : []),
  ];
}

function drawPad(form) {
  const [pad, entry] = [form.querySelector(".dice-pad"), entries.get(form)];
  const hadFocus = form.querySelector(".main-action").contains(document.activeElement);
  pad.hidden = !entry;
  form.classList.toggle("entering", Boolean(entry));
  if (!entry) return pad.replaceChildren();
  const { throws, next, faces } = entry;
  const entered = [...throws, faces.join("")].filter((each) => each !== "").join(", ");
  pad.replaceChildren(
    el("p", { class: "next", role: "status" }, next ? next.prompt : "That is every throw."),
    ...(next ? keys(next) : [el("button", { class: "primary", "data-use": "thrown" }, "Use these dice")]),
    el("div", { class: "entered" }, el("span", { class: "hint" }, entered), key("Back", { "data-back": true }, { class: "small" }), ...(next ? [el("button", { class: "small", "data-use": "rolled" }, "Roll the rest")] : [])),
  );
  if (hadFocus) pad.querySelector("button").focus({ preventScroll: true });
}

function addThrow(form, thrown) {
  const { button, throws } = entries.get(form);
  return submit(form, () => askForDice(form, button, [...throws, thrown]));
}

on("submit", FORM, (form, { submitter }) =>
  submit(form, () => {
    const entry = entries.get(form);
    if (entry) return send(form, entry.button, entry.throws, submitter?.dataset.use === "rolled");
    const button = (submitter ?? form.querySelector("[data-roll]")).value;
    return realDice ? askForDice(form, button, []) : send(form, button, [], true);
  }),
);

on("click", "[data-throw]", ({ form, dataset }) => addThrow(form, Number(dataset.throw)));

on("click", "[data-mark]", ({ form, dataset }) => {
  const { faces } = entries.get(form);
  if (faces.length === 3) return addThrow(form, faces.join("") + dataset.mark);
  faces.push(dataset.mark);
  drawPad(form);
});

on("click", "[data-back]", ({ form }) => {
  const { button, throws, faces } = entries.get(form);
  if (faces.pop()) return drawPad(form);
  if (!throws.length) return closePad(form);
  return submit(form, () => askForDice(form, button, throws.slice(0, -1)));
});

on("input", FORM, (form, { target }) => {
  if (target.matches("[data-real-dice]")) remember("real dice", (realDice = target.checked));
  clearErrors(form);
  closePad(form);
  prepareAttacks(target.matches("[data-real-dice]") ? [form] : []);
});
