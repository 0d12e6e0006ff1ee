// The page that chooses a scenario: drafts kept in this browser, and opening a file.

import { post } from "../js/requests.js";
import { button, el, fill } from "../js/dom.js";
import { discard, draftAddress, hasArmies, keep, keepNew, scenarioDrafts } from "./stored-drafts.js";

function draftRow({ id, data, changed }) {
  const sides = Array.isArray(data.sides) ? data.sides.map((side) => side?.name ?? "?") : [];
  const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const about = [sides.join(" against "), hasArmies(data) ? "any rules" : data.rules, when].filter(Boolean).join(" · ");
  function toggle({ target }) {
    const gone = row.classList.toggle("gone");
    if (gone) discard(id);
    else keep(id, data);
    target.textContent = gone ? "Put back" : "Discard";
  }
  const row = el(
    "li",
    {},
    el("div", {}, el("b", {}, String(data.name ?? "A battle")), el("span", { class: "hint" }, about)),
    el("a", { class: "button small", href: draftAddress(id, data) }, "Edit"),
    button("Discard", toggle, { class: "small quiet danger" }),
  );
  return row;
}

function showDrafts() {
  const [section, drafts] = [document.getElementById("drafts"), scenarioDrafts()];
  section.hidden = !drafts.length;
  fill(section.querySelector("ul"), drafts.map(draftRow));
}

async function upload({ target }) {
  const [file] = target.files;
  const fault = document.getElementById("upload-fault");
  try {
    location.assign(keepNew(await post(`/editor/upload?name=${encodeURIComponent(file.name)}`, file)));
  } catch (error) {
    fault.textContent = error.message;
    fault.hidden = false;
  }
  target.value = "";
}

document.getElementById("upload").addEventListener("change", upload);
addEventListener("pageshow", showDrafts);
showDrafts();
