// One side's groups, a row for each, with what can be said to all of them at once.

import { button, capital, counted, el } from "../../js/dom.js";
import { ifRefused, toastError } from "../../js/requests.js";
import { badge } from "./group-marks.js";

export function groupList(plans, side) {
  const send = (action, body) => plans.send(action, { side: side.seat, ...body }).catch(ifRefused(toastError));
  const posted = side.groups.some((group) => group.posture);

  function row(group, at) {
    const words = el("span", {}, el("b", {}, capital(group.name)), " ", el("small", {}, counted(group.units.length, "unit")), el("span", { class: "task" }, capital(group.task || "ordered one by one")));
    const open = button([badge(group, at), words], () => plans.edit(side, group), { class: "group", "data-key": group.name });
    const back = { class: "small quiet", "aria-label": `Take back ${group.name}`, title: "Order its units yourself again" };
    return el("li", {}, open, group.posture && button("Take back", () => send("groups", { name: group.name }), back));
  }

  const whole = el(
    "select",
    { "aria-label": "A plan for all groups", onchange: () => whole.value && send("postures", { postures: whole.value }).then(() => (whole.value = "")) },
    el("option", { value: "" }, "All groups…"),
    plans.words.schemes.map((scheme) => el("option", { value: scheme }, capital(scheme))),
  );
  return el(
    "div",
    { class: `groups stack ${side.seat}`, role: "group", "aria-label": `The groups of ${side.name}` },
    plans.commanded.length > 1 && el("h3", { class: "legend" }, side.name),
    side.awaits_word && button("Carry on", () => send("carry-on"), { class: "primary carry-on", "data-key": "carry on", title: "The groups play this turn by their postures" }),
    !posted && el("p", { class: "hint" }, "Give a group a posture, and its units are played for you. The enemy is not told."),
    el("ul", {}, side.groups.map(row)),
    el("div", { class: "row" }, whole, button("New group", () => plans.edit(side, null)), posted && button("Take all back", () => send("postures", {}), { class: "small quiet" })),
  );
}
