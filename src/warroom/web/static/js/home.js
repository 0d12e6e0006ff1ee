// The home page: starting battles, and keeping the library in order.

import { keepNew } from "../editor/keeper.js";
import { on, onDrop, once } from "./clicks.js";
import { el, visible } from "./dom.js";
import { submit } from "./forms.js";
import { redrawPart, setUpKept } from "./kept.js";
import { post } from "./requests.js";
import { showFor, tickedSets } from "./rules-choice.js";
import "./copying.js";

const SIDES = ["side1", "side2"];

async function start(battle, place = "") {
  const { id } = await post("/api/battles", battle);
  location.assign(`/battles/${id}${place}`);
}

const alone = (side, bot) => ({ solo: SIDES[side], bots: { [SIDES[1 - side]]: bot } });

on("change", "#quick-rules", ({ form, value }) => showFor(form, value));

on("submit", "#quick", (form, { submitter }) => {
  const part = (input) => (visible(input) && input.value.trim()) || undefined;
  const sides = [...form.querySelectorAll("[data-side]")].map((side) => ({
    name: side.elements.name.value,
    troops: side.elements.troops.value,
    quality: side.querySelector("[data-rules]:not([hidden]) select").value,
    horse: part(side.elements.horse),
    archers: part(side.elements.archers),
  }));
  const { value, dataset } = form.elements.players.selectedOptions[0];
  const control = { links: { links: SIDES }, shared: { shared: true }, solo: alone(0, dataset.bot) }[value];
  const quick = { rules: form.elements.rules.value, sides, house_rules: tickedSets(form) };
  const compare = async () => location.assign(await keepNew(await post("/editor/armies/quick", quick)));
  if (submitter?.name === "compare") return submit(form, compare);
  return submit(form, () => start({ quick, control }, value === "links" ? "#invite" : ""));
});

const example = (button) => button.closest("[data-example]").dataset;

on("click", "[data-start]", (button) => once(button, () => start({ example: example(button).example })));

const solo = document.getElementById("solo");

on("click", "[data-solo]", (button) => {
  const names = JSON.parse(example(button).sides);
  solo.querySelectorAll("[data-side-name]").forEach((label, side) => (label.textContent = names[side]));
  const worn = [...button.closest("[data-example]").classList].filter((name) => /^side\d-/.test(name));
  solo.querySelectorAll("[data-side-name]").forEach((label) => (label.parentNode.className = worn.join(" ")));
  solo.dataset.for = example(button).example;
  solo.querySelector("h2").textContent = `${button.closest("[data-example]").querySelector("h3").textContent}, against a bot`;
  solo.querySelector("form").className = `stack ${example(button).liveries}`;
  const blind = "noMap" in button.dataset;
  solo.querySelector("[data-if-no-map]").hidden = !blind;
  solo.querySelector("[data-if-map]").hidden = blind;
  solo.showModal();
});

// Against a bot, if one can play it.
on("click", "[data-try]", ({ dataset }) => {
  const card = document.querySelector(`[data-example="${CSS.escape(dataset.try)}"]`);
  (card.querySelector("[data-solo]") ?? card.querySelector("[data-start]")).click();
});

on("submit", "#solo form", (form) => {
  const { side, bot } = form.elements;
  const name = form.querySelector("[data-if-map]").hidden ? "drill" : bot.value;
  return submit(form, () => start({ example: solo.dataset.for, control: alone(side.value, name) }));
});

on("click", "[data-close]", (button) => button.closest("dialog").close());

async function redraw(deleted) {
  await redrawPart("battles");
  for (const menu of document.querySelectorAll("#battles [name=menu]")) menu.open = false;
  if (deleted) document.getElementById("deleted").open = true;
}

setUpKept(redraw);

function warnBefore(address, warnings) {
  const dialog = el(
    "dialog",
    { class: "card", "aria-label": "Warnings", onclose: () => dialog.remove() },
    el("h2", {}, "Before you go on"),
    warnings.map((text) => el("p", { class: "notice" }, text)),
    el("p", { class: "row" }, el("a", { class: "button primary", href: address }, "Open the battle"), el("button", { "data-close": true }, "Not now")),
  );
  document.body.append(dialog);
  dialog.showModal();
}

function upload(file) {
  const form = document.getElementById("upload");
  return submit(form, async () => {
    const { id, warnings } = await post(`/api/uploads?${new URLSearchParams({ name: file.name })}`, file);
    if (!warnings.length) return location.assign(`/battles/${id}`);
    warnBefore(`/battles/${id}`, warnings);
    await redraw();
  }).finally(() => form.reset());
}

on("change", "#upload input", ({ files }) => files.length && upload(files[0]));
onDrop(upload);

on("click", "[data-revoke-gm]", async () => {
  const { link } = await post("/api/revoke");
  // Following the link is what admits this browser again.
  await fetch(link);
  document.getElementById("gm-link").value = link;
  document.getElementById("new-link").showModal();
});
