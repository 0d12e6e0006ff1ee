// A war's page: its map, the selection, and the battles that the day waits for. table.js does the rest.

import { on, once, oneAtATime } from "../js/clicks.js";
import { el, fill, visible } from "../js/dom.js";
import { submit, values } from "../js/forms.js";
import { parse } from "../js/morph.js";
import { get, ifRefused, post } from "../js/requests.js";
import { dropProposal, propose, showOdds } from "./marches.js";
import { counter, ground, placeOf, showForces, showRegion } from "./region.js";

const { url, api } = document.getElementById("table").dataset;
const prompt = document.getElementById("prompt");
const root = document.documentElement;
/** A map that fits only at fewer pixels to a drawing unit than this opens on the first army instead. */
const DISTANT = 0.45;
let selected = null;
let drawn = "";

/** The row of an army that this seat commands. */
const rowOf = (id) => id && document.querySelector(`[data-army="${CSS.escape(id)}"]`);

function markSelected() {
  for (const each of document.querySelectorAll("#region .chosen")) each.classList.remove("chosen");
  if (selected) counter(selected)?.classList.add("chosen");
}

function select(id) {
  selected = id;
  dropProposal();
  markSelected();
  document.dispatchEvent(new CustomEvent("warroom:select", { detail: { units: id ? [id] : [] } }));
}

function fillSpot(field, name) {
  field.value = name;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

const viewport = showRegion((hex, hit, { shiftKey }) => {
  const field = [...document.querySelectorAll("#tool [data-spot]")].find(visible);
  if (field) return fillSpot(field, hit?.dataset.hex ?? ground.spot(hex));
  const id = hit?.dataset.id ?? null;
  const army = rowOf(selected)?.dataset;
  if (id && id === selected) return select(null);
  if (!army || rowOf(id)?.dataset.faction === army.faction) return select(id);
  const name = hit?.matches(".host") ? "the army" : "the place";
  const goal = hit ? ground.named(hit.dataset.hex) : hex;
  const title = counter(`place ${ground.spot(goal)}`)?.querySelector("title").textContent ?? ground.spot(goal);
  propose({ army, hex: goal, title, waypoint: shiftKey, look: id && [name, () => select(id)], given: () => select(null) });
});

const redraw = oneAtATime(async () => {
  const html = await get(`${url}/war/forces`).catch(ifRefused(() => drawn));
  if (html === drawn) return;
  drawn = html;
  showForces(parse(html).firstElementChild);
  if (selected && !counter(selected)) select(null);
  markSelected();
});

document.addEventListener("warroom:changed", redraw);
redraw().then(() => {
  const first = counter(document.querySelector("[data-army]")?.dataset.army ?? "");
  if (first && viewport.scale < DISTANT) viewport.approach(placeOf(first), 2 * DISTANT);
});

on("click", "[data-army]", ({ dataset: { army } }) => {
  select(army);
  if (counter(army)) viewport.reveal(placeOf(counter(army)));
});
on("click", "[data-deselect]", () => select(null));
on("keydown", "#region, #proposal", (_, { key }) => key === "Escape" && select(null));

on("click", "[data-carry-on]", (button) =>
  once(button, () => {
    const { carryOn, day } = button.dataset;
    select(null);
    return post(`${api}/war/carry-on`, { run: carryOn === "run", day: day && Number(day) });
  }),
);

on("click", "[data-bots]", (button) => once(button, () => post(`${api}/war/bots`, { question: button.dataset.bots })));

on("submit", "[data-open-battle]", (form) =>
  submit(form, async () => {
    const { battle } = await post(`${api}/war/battles`, { question: form.dataset.openBattle, ...values(form) });
    follow(battle, form.dataset.then);
  }),
);

const fieldQuery = (form) => new URLSearchParams({ question: form.dataset.openBattle, ...values(form), theme: root.dataset.theme ?? "light" });

async function showField(form) {
  const box = form.querySelector("[data-preview]");
  const query = (box.dataset.preview = fieldQuery(form).toString());
  const shown = await get(`${url}/war/field?${query}`).then(parse, ifRefused(({ message }) => el("p", { class: "error" }, message)));
  if (box.dataset.preview === query) fill(box, shown);
}

on("change", "[data-open-battle]", showField);
on("click", "[data-adjust]", ({ form }) => location.assign(`${url}/war/field/editor?${fieldQuery(form)}`));

/** Goes into each battle once, so that whoever comes back to the war may stay. */
function follow(battle, address) {
  const key = `war of ${battle}`;
  if (sessionStorage.getItem(key)) return;
  sessionStorage.setItem(key, location.pathname + location.hash);
  location.assign(address);
}

function promptChanged() {
  for (const box of prompt.querySelectorAll("[data-odds]:empty")) showOdds(box, box.dataset.odds, box.dataset.faction);
  for (const box of prompt.querySelectorAll('[data-preview=""]')) showField(box.closest("form"));
  const link = prompt.querySelector("[data-follow]");
  if (link) follow(link.dataset.follow, link.href);
}

new MutationObserver(promptChanged).observe(prompt, { childList: true, subtree: true });
promptChanged();

const television = document.querySelector("[data-television]");

function setTelevision(shown) {
  root.classList.toggle("television", shown);
  television.setAttribute("aria-pressed", shown);
  history.replaceState(null, "", location.pathname + (shown ? "#television" : ""));
}

on("click", "[data-television]", () => setTelevision(!root.classList.contains("television")));
if (television && location.hash === "#television") setTelevision(true);
