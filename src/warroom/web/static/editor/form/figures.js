// Derived values: a side's and an open unit's with their working, and a word on each row.

import { el, fill } from "../../js/dom.js";
import { pathKey } from "../draft.js";

/** A longer reading is a sentence, and is not set large. */
const SHORT = 20;

const shown = new WeakMap();

function figure({ label, text, working }) {
  const lines = working?.length > 0 && el("ul", {}, working.map((line) => el("li", {}, line)));
  const reading = el(text.length > SHORT ? "span" : "b", {}, text);
  return el("div", {}, el("dt", {}, label), el("dd", {}, reading, lines));
}

/** Figures that the review could not give this time stay where they are, greyed. */
export function showFigures(form, figures) {
  const byPath = new Map(figures.map(({ path, facts }) => [pathKey(path), facts]));
  for (const [key, node] of form.marked("figures")) {
    const facts = byPath.get(key);
    node.classList.toggle("stale", !facts);
    if (facts && shown.get(node) !== facts) {
      fill(node, facts.length > 0 && el("dl", {}, facts.map(figure)));
      shown.set(node, facts);
      if (node.matches(".totals > *")) {
        node.parentElement.hidden = !facts.length;
        node.parentElement.classList.toggle("worked", Boolean(node.querySelector("ul")));
      }
    }
  }
  for (const [key, node] of form.marked("brief")) {
    const fact = byPath.get(key)?.find((each) => each.working?.length);
    if (shown.get(node) !== fact) fill(node, fact && [el("span", {}, `${fact.label} `), fact.text]);
    shown.set(node, fact);
  }
}
