// In a next battle, a side with a new name may be a new army, so its player comes along only if asked.

import { byId, el } from "../js/dom.js";
import { get, ifRefused } from "../js/requests.js";

/** `after` is the earlier battle, if any. Gives a function for the query that starts this one. */
export function askAboutRenamedSides(draft, after) {
  const boxes = [];

  function ask({ side, name, held_by: holder }) {
    const box = el("input", { type: "checkbox", value: side });
    const notice = el(
      "div",
      { class: "notice", role: "status" },
      `This side was ${name}. Under another name it loses its ${holder}.`,
      el("label", { class: "check" }, box, `It is the same side: keep its ${holder}`),
    );
    const show = () => {
      notice.hidden = String(draft.get(["sides", side, "name"]) ?? "").trim() === name;
    };
    boxes.push(box);
    byId(`side${side}`).querySelector("header").after(notice);
    draft.addEventListener("change", show);
    show();
  }

  if (!after) return () => "";
  get(`/editor/held-sides/${after}`).then((sides) => sides.forEach(ask), ifRefused(() => {}));
  return () => new URLSearchParams([["after", after], ...boxes.filter((box) => box.checked).map((box) => ["same", box.value])]);
}
