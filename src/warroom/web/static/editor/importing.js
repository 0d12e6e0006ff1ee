// Offers the drafts that only this browser has, to be taken into the library.

import { once } from "../js/clicks.js";
import { button, byId, el, fill } from "../js/dom.js";
import { toastError } from "../js/requests.js";
import { browserDrafts, discard } from "./browser-drafts.js";
import { store } from "./keeper.js";

/** The browser's copy goes only once the library has it. Gives its id there. */
export async function importDraft(kind, draft) {
  const { id } = await store(kind, draft);
  discard(draft.key);
  return id;
}

export function offerImport(kind, redraw) {
  const section = byId("browser-drafts");

  async function takeIn(chosen) {
    try {
      for (const draft of browserDrafts(kind).filter(chosen).reverse()) await importDraft(kind, draft);
    } finally {
      show();
      await redraw();
    }
  }

  const take = (chosen) => () => once(section, () => takeIn(chosen)).catch(toastError);

  function row({ key, data, changed }) {
    const title = String(data.name ?? "Untitled");
    const sides = Array.isArray(data.sides) ? data.sides.map((side) => side?.name ?? "?") : [];
    const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const about = [sides.join(" against "), when].filter(Boolean).join(" · ");
    function drop() {
      if (confirm(`Discard “${title}”? It cannot be brought back.`)) discard(key);
      show();
    }
    return el(
      "li",
      {},
      el("div", {}, el("b", {}, title), el("span", { class: "hint" }, about)),
      button("Import", take((each) => each.key === key), { "aria-label": `Import ${title}` }),
      button("Discard", drop, { class: "small quiet danger", "aria-label": `Discard ${title}` }),
    );
  }

  function show() {
    const drafts = browserDrafts(kind);
    section.hidden = !drafts.length;
    fill(section.querySelector("ul"), drafts.map(row));
  }

  byId("import-all").addEventListener("click", take(() => true));
  addEventListener("pageshow", show);
  show();
}
