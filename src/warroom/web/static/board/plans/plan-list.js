// What is known of each side's plan, and the GM's form for giving it another.

import { capital, el, newId } from "../../js/dom.js";
import { ifRefused, toast, toastError } from "../../js/requests.js";

function choice(label, unset, words, chosen) {
  const options = [el("option", { value: "" }, unset), words.map((word) => el("option", { value: word, selected: word === chosen }, capital(word)))];
  const box = el("select", { id: newId() }, options);
  return [box, el("div", { class: "field" }, el("label", { for: box.id }, label), box)];
}

function form(plans, side) {
  const [plan, planField] = choice("Plan", "Its own choice", plans.words.schemes, side.scheme);
  const [temper, temperField] = choice("Temper", "None", plans.words.tempers, side.temper);
  function onsubmit(event) {
    event.preventDefault();
    const given = plans.send("plans", { side: side.seat, plan: plan.value || null, temper: temper.value || null });
    given.then(() => toast(`${side.name} has its orders.`), ifRefused(toastError));
  }
  return el("form", { class: "pair", onsubmit, "aria-label": `The plan of ${side.name}` }, planField, temperField, el("button", { class: "small" }, "Give"));
}

/** Nothing, if there is no plan to tell of and none can be given. */
export function planList(plans, mayGive) {
  const part = (side) =>
    el(
      "div",
      { class: "stack" },
      el("h3", { class: "legend" }, side.name),
      side.story.map((text) => el("p", {}, text)),
      !side.known && el("p", { class: "hint" }, "Any plan that it has is secret."),
      mayGive && form(plans, side),
    );
  const parts = plans.sides.filter((side) => mayGive || side.story.length).map(part);
  return mayGive ? [el("p", { class: "hint" }, "A side's bot keeps to the plan that you give it. The enemy is not told."), ...parts] : parts;
}
