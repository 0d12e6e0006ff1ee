// The forms that a character's card opens: an exploit, and the GM's word on health and fate.

import { on, once, oneAtATime } from "../clicks.js";
import { el } from "../dom.js";
import { arrange, fillIn, submit, values } from "../forms.js";
import { morph, parse } from "../morph.js";
import { get, ifRefused, post, Refusal, toast } from "../requests.js";

const { url, api } = document.getElementById("table").dataset;
const HOW = "warroom: how exploits are settled";
const dialog = el("dialog", { id: "character-form", class: "card", "aria-labelledby": "character-form-title" });
document.body.append(dialog);
let address;

/** Shows the figures and the fields that go with what is chosen. */
function showChosen() {
  const form = dialog.querySelector(".exploit");
  if (!form) return;
  arrange(form);
  const chosen = values(form);
  form.dataset.how = chosen.how;
  for (const name of ["aim", "skill", "how"]) {
    const attribute = `data-only-${name}`;
    for (const each of form.querySelectorAll(`[${attribute}]`)) each.hidden = each.getAttribute(attribute) !== chosen[name];
  }
  form.elements.what.placeholder = chosen.aim === "own words" ? "Say what you do" : "Say what you do, if you like";
}

async function load(query = "") {
  const asked = address;
  const html = await get(`${url}/${asked}${query}`);
  if (asked !== address) return;
  morph(dialog, parse(html));
  showChosen();
}

const loadOdds = oneAtATime(async () => {
  const aim = dialog.open && dialog.querySelector("[data-has-odds]")?.elements.aim.value;
  if (aim && aim !== "own words") await load(`?odds_for=${aim}`).catch(ifRefused(() => {}));
});

/** Another player's exploit changes what this one is worth, and the battle may leave it behind. */
const update = oneAtATime(async () => {
  const idle = () => dialog.open && !dialog.querySelector("[aria-busy]");
  if (!idle()) return;
  await load().catch(
    ifRefused(({ status }) => {
      if (status !== 409 || !idle()) return;
      dialog.close();
      toast("The battle has moved on, and that is no longer open.");
    }),
  );
  loadOdds();
});

on("click", "[data-character-form]", (button) =>
  once(button, async () => {
    address = button.dataset.characterForm;
    dialog.replaceChildren();
    await load();
    fillIn(dialog, { how: localStorage.getItem(HOW) ?? "here" });
    showChosen();
    dialog.showModal();
    loadOdds();
  }),
);

on("click", "[data-close-character-form]", () => dialog.close());
dialog.addEventListener("click", ({ target, clientY }) => {
  if (target === dialog && clientY < dialog.getBoundingClientRect().top) dialog.close();
});

on("input", "form.exploit", (form, { target }) => {
  localStorage.setItem(HOW, form.elements.how.value);
  showChosen();
  if (target.name === "aim") loadOdds();
});

// Enter would press the first risk, and an exploit cannot be taken back.
on("keydown", "form.exploit input", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  if (input.type === "text") input.blur();
});

/** The server would roll dice that are left out, and the player meant to throw their own. */
function requireChoices(value) {
  const field = Object.keys(value).find((name) => value[name] === null);
  const error = field === "went" ? "Say how it went." : "Throw 4dF, and choose what they add up to.";
  if (field) throw new Refusal({ error, field }, 422);
}

on("submit", "form[data-character-act]", (form, { submitter }) =>
  submit(form, async () => {
    const value = { ...values(form), ...(submitter?.name && { [submitter.name]: submitter.value }) };
    requireChoices(value);
    await post(`${api}/acts`, { key: form.dataset.characterAct, value });
    if (!dialog.contains(form)) return;
    dialog.close();
    if (form.matches(".exploit")) document.querySelector(".character.own")?.scrollIntoView({ block: "nearest" });
  }),
);

document.addEventListener("warroom:changed", update);
