// Fills in the page's own forms from the map: the selection, and a place that is clicked.

import { visible } from "../js/dom.js";

function changed(field) {
  for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
}

/** Chooses the selected counters in each field that takes the selection. */
export function fillUnits(ids, within = document) {
  if (!ids.length) return;
  for (const list of within.querySelectorAll("[data-selection] select")) {
    const option = [...list.options].find((each) => each.value === ids[0]);
    if (option && !option.selected) {
      option.selected = true;
      changed(list);
    }
  }
  for (const box of within.querySelectorAll("[data-selection] input")) {
    if (box.checked !== ids.includes(box.value)) {
      box.checked = !box.checked;
      changed(box);
    }
  }
}

let touched = null;
document.addEventListener("focusin", ({ target }) => {
  if (target.form) touched = target;
});

/** Puts a place into the form that the player is filling in, and says whether there is one. */
export function fillSpot(spot) {
  const open = [...document.querySelectorAll(".field.spot input")].filter(visible);
  const field =
    open.find((each) => each === touched) ??
    open.find((each) => each.form === touched?.form || each.form.matches("[data-act]"));
  if (!field) return false;
  field.value = spot;
  changed(field);
  return true;
}
