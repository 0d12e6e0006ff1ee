// The form: what is asked of the scenario, and who plays it.

import { byId, el, fill } from "../js/dom.js";
import { on } from "../js/clicks.js";
import { Refusal, post } from "../js/requests.js";
import { Axis } from "./axis.js";
import { chooseComparison, chooseNewestRule, comparison, offerComparisons } from "./compared.js";
import { subject } from "./subject.js";

const { question, bot, rival, games, seed, points, price, varied } = byId("plan").elements;
const [first, second, balanced, duelled] = ["first", "second", "balanced", "duelled"].map((id) => new Axis(byId(id), id === "balanced"));
const kinds = () => [...byId("kinds").querySelectorAll("input")];
const KINDS_AT_FIRST = 8;
let twoAxes = false;
let surveying;

const variesDuels = () => question.value === "duels" && varied.checked && !price.value;

function arrange() {
  const varying = question.value === "vary";
  first.root.hidden = !varying;
  duelled.root.hidden = !variesDuels();
  byId("varied-duels").hidden = Boolean(price.value);
  second.root.hidden = !(varying && twoAxes);
  byId("add").hidden = !varying || twoAxes;
  balanced.root.hidden = question.value !== "balance";
  byId("duels").hidden = question.value !== "duels";
  byId("comparing").hidden = question.value !== "compare";
  const rivals = rival.value && rival.value !== bot.value;
  byId("players").textContent = rivals ? "The two bots play each seed twice, changing sides." : bot.selectedOptions[0].title;
}

function offerDuels(prices) {
  const priced = Object.entries(prices);
  const duels = [...question].find(({ value }) => value === "duels");
  duels.disabled = priced.length < 2;
  duels.parentElement.title = duels.disabled ? "This needs two kinds of unit with points costs." : "";
  if (duels.disabled && duels.checked) question.value = "stands";
  const kind = ([name, cost], place) =>
    el(
      "label",
      { class: "check" },
      el("input", { type: "checkbox", value: name, checked: place < KINDS_AT_FIRST }),
      el("span", {}, name, " ", el("small", { class: "hint" }, cost)),
    );
  fill(byId("kinds"), priced.map(kind));
  const named = priced.map(([name]) => el("option", { value: name }, name));
  fill(price, el("option", { value: "" }, "None: compare them all"), named);
  points.value = Math.ceil((3 * Math.max(0, ...Object.values(prices))) / 50) * 50;
}

export function showFault(message) {
  byId("scenario-fault").textContent = message;
  byId("scenario-fault").hidden = !message;
}

/** Offers what can be asked of the scenario that is now chosen. */
export async function survey() {
  surveying?.abort();
  const { signal } = (surveying = new AbortController());
  byId("asking").disabled = true;
  try {
    const found = await post("/api/playtests/survey", subject(), signal);
    byId("about").textContent = `${found.sides.join(" against ")} · ${found.rules}`;
    first.offer(found.groups, found.sides[0]);
    second.offer(found.groups, found.sides[1]);
    balanced.offer(found.groups, found.sides[0]);
    offerDuels(found.prices);
    duelled.offer(found.duel_groups, found.duel_groups[0]?.within);
    offerComparisons(found);
    games.value = found.games;
    showFault(found.needs_people);
    byId("asking").disabled = Boolean(found.needs_people);
    arrange();
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    byId("about").textContent = "";
    showFault(error.message);
  }
}

export function plan() {
  const ticked = kinds().filter(({ checked, value }) => checked || value === price.value);
  if (question.value === "duels" && ticked.length < 2) throw new Refusal({ error: "Tick two or more kinds of unit." }, 422);
  const asked = {
    vary: { vary: twoAxes ? [first.value, second.value] : [first.value] },
    balance: { balance: balanced.value },
    duels: { duels: points.value, price: price.value || null, kinds: ticked.map(({ value }) => value), vary: variesDuels() ? [duelled.value] : [] },
  };
  const bots = [bot.value, rival.value].filter(Boolean);
  return { ...subject(), games: games.value, seed: seed.value, bots, ...(question.value === "compare" ? comparison() : asked[question.value]) };
}

/** Fills the form as it was for an earlier playtest, to be changed and run again. */
export function restore(plan) {
  const duels = plan.duels || plan.price;
  const compares = plan.against || plan.compare?.length;
  if (compares) chooseComparison(plan);
  question.value = compares ? "compare" : duels ? "duels" : plan.balance ? "balance" : plan.vary.length ? "vary" : "stands";
  plan.vary.forEach((axis, place) => ([duels ? duelled : first, second][place].value = axis));
  twoAxes = plan.vary.length === 2;
  if (plan.balance) balanced.value = plan.balance;
  if (duels) {
    varied.checked = plan.vary.length > 0;
    points.value = plan.duels ?? points.value;
    price.value = kinds().find(({ value }) => value.toLowerCase() === plan.price?.toLowerCase())?.value ?? "";
    for (const box of kinds()) box.checked = !plan.kinds.length || plan.kinds.includes(box.value);
  }
  [bot.value, rival.value] = [...plan.bots.map((name) => name.toLowerCase()), ""];
  [games.value, seed.value] = [plan.games, plan.seed];
  arrange();
}

/** Asks whether the scenario's last house rule, which is the newest, is for the better. */
export function askIfBetter() {
  question.value = "compare";
  chooseNewestRule();
  arrange();
}

on("change", "#asking", arrange);
on("click", "[data-second]", (button) => {
  twoAxes = button.dataset.second === "true";
  arrange();
  (twoAxes ? second.group : byId("add")).focus();
});
