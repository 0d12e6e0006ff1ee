// The table answers so quickly that the second half of a double click would find the next
// question's button under the pointer.

import { el } from "./dom.js";

const REPEATABLE = "[data-nudge], [data-by], .faces button, .dice-pad [type=button], :is(#map, .map-tools, .selection) button:not(.proposal)";
const ANSWERS_OR_ACTS = "#table :is(form button, [data-do], .proposal)";
const COVER_MS = 400;

/** A phone counts no taps, so for a moment the place of a tap takes no other. */
function cover({ clientX, clientY }) {
  const patch = el("div", { class: "just-clicked", onmousedown: (event) => event.preventDefault() });
  Object.assign(patch.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(patch);
  setTimeout(() => patch.remove(), COVER_MS);
}

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest?.("button, a.button");
    const byKeyboard = event.detail === 0;
    if (!button || byKeyboard || button.matches(REPEATABLE)) return;
    if (event.detail % 2 === 0) {
      event.preventDefault();
      event.stopPropagation();
    } else if (button.matches(ANSWERS_OR_ACTS)) cover(event);
  },
  true,
);
