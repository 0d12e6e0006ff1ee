// The page that chooses a scenario: drafts kept in this browser, and opening a file.

import { post } from "../js/requests.js";
import { button, el, fill } from "../js/dom.js";
import { discard, keep, newDraftId, scenarioDrafts } from "./stored-drafts.js";

const address = (id, data) => `/editor?rules=${encodeURIComponent(data.rules)}#${id}`;

function draftRow({ id, data, changed }) {
  const sides = Array.isArray(data.sides) ? data.sides.map((side) => side?.name ?? "?") : [];
  const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const about = [sides.join(" against "), data.rules, when].filter(Boolean).join(" · ");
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
    el("a", { class: "button small", href: address(id, data) }, "Edit"),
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
    const data = await post(`/editor/upload?name=${encodeURIComponent(file.name)}`, file);
    const id = newDraftId();
    if (!keep(id, data)) throw new Error("This browser has no room for it. Discard some drafts.");
    location.assign(address(id, data));
  } catch (error) {
    fault.textContent = error.message;
    fault.hidden = false;
  }
  target.value = "";
}

document.getElementById("upload").addEventListener("change", upload);
addEventListener("pageshow", showDrafts);
showDrafts();
