// A card for each rule set: how it fields the armies, and then, one card at a time, its odds.

import { el, fill, withCode } from "../../js/dom.js";
import { parse } from "../../js/morph.js";
import { ifRefused, post } from "../../js/requests.js";
import { debounced } from "../page.js";

export const cards = [...document.querySelectorAll(".preview")];

const part = (card, name) => card.querySelector(`.${name}`);
const hint = (text) => el("p", { class: "hint" }, text);

function allow(card, allowed) {
  for (const each of part(card, "tools").children) each.disabled = !allowed;
}

/** `refresh` draws the previews anew. `pause` greys them, and stops any work on them. */
export function setUpPreviews(form) {
  const ask = (what, card, signal) => {
    const theme = document.documentElement.dataset.theme;
    return post(`/editor/armies/${what}/${card.dataset.rules}?theme=${theme}`, form.draft.data, signal);
  };

  function refuse(card, { message, problems }) {
    const reason = ({ path, message }) => el("p", { class: "error" }, path.length > 0 && `${form.place(path)}: `, withCode(message));
    fill(part(card, "fielded"), el("div", { class: "picture refused" }, "Cannot be fought under these rules"));
    fill(part(card, "forecast"), problems.length ? problems.slice(0, 2).map(reason) : reason({ path: [], message }));
    return false;
  }

  function show(card, html) {
    fill(part(card, "fielded"), parse(html));
    fill(part(card, "forecast"), hint("Working out the odds…"));
    return true;
  }

  const refresh = debounced(250, async (signal) => {
    const fielded = [];
    for (const card of cards) {
      const sound = await ask("previews", card, signal).then((html) => show(card, html), ifRefused((error) => refuse(card, error)));
      if (sound) fielded.push(card);
      allow(card, sound);
      card.classList.remove("stale");
    }
    for (const card of fielded) {
      fill(part(card, "forecast"), await ask("odds", card, signal).then(parse, ifRefused(({ message }) => hint(message))));
    }
  });

  function pause(reason) {
    refresh.cancel();
    for (const card of cards) {
      card.classList.add("stale");
      if (reason) fill(part(card, "forecast"), hint(reason));
    }
  }

  for (const card of cards) {
    card.addEventListener("click", ({ target }) => target.closest("[data-details]") && card.querySelector("dialog").showModal());
  }
  new MutationObserver(refresh).observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return { refresh, pause };
}
