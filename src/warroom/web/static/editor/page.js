// What the scenario editor and the calculators share: asking as one types, undo, and downloads.

import { post, toast, toastError } from "../js/requests.js";
import { byId, el } from "../js/dom.js";
import { Draft, hasTwoSides } from "./draft.js";
import { draftAddress, hasArmies, keep, kept, newDraftId } from "./stored-drafts.js";

export const root = byId("editor");
export const start = JSON.parse(root.dataset.start);

/**
 * Runs `ask(signal)` once calls have paused for `wait` milliseconds. A newer call aborts an older
 * one, so a stale reply is never shown. `cancel` aborts without asking again.
 */
export function debounced(wait, ask, failed = toastError) {
  let timer, running;
  function call() {
    call.cancel();
    const { signal } = (running = new AbortController());
    timer = setTimeout(() => ask(signal).catch((error) => signal.aborted || failed(error)), wait);
  }
  call.cancel = () => {
    clearTimeout(timer);
    running?.abort();
  };
  return call;
}

/** Keeps the draft in the browser under this id after every change. */
export function autosave(id, draft) {
  let safe = true;
  draft.addEventListener("change", () => {
    const wasSafe = safe;
    safe = keep(id, draft.data);
    if (wasSafe && !safe) toast("This browser has no room to keep the draft. Download it.");
  });
  addEventListener("beforeunload", (event) => {
    document.activeElement?.blur(); // A list's box adds its text on being left.
    if (safe) return;
    event.preventDefault();
    event.returnValue = true; // Chrome before 119 asks only then.
  });
}

export function setUpUndo(draft) {
  const [undo, redo] = ["undo", "redo"].map(byId);
  const enable = () => {
    undo.disabled = !draft.canUndo();
    redo.disabled = !draft.canRedo();
  };
  undo.addEventListener("click", draft.undo);
  redo.addEventListener("click", draft.redo);
  addEventListener("keydown", (event) => {
    const typing = event.target.matches("input[type=text], input[type=search], textarea, dialog *");
    if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    draft[event.shiftKey ? "redo" : "undo"]();
  });
  draft.addEventListener("change", enable);
  enable();
}

/** The battle's draft that the address names, or else a new one. It is kept, and can be undone. */
export function openDraft() {
  const saved = kept(location.hash.slice(1))?.data;
  const resumed = saved && (hasArmies(start.draft) ? hasArmies(saved) : saved.rules === start.draft.rules);
  const id = resumed ? location.hash.slice(1) : newDraftId();
  const draft = new Draft(resumed ? saved : start.draft);
  const after = start.after ? `after=${start.after}` : "";
  const address = draftAddress(id, draft.data, after);
  const showAddress = () => history.replaceState(null, "", address);
  draft.addEventListener("change", showAddress, { once: true });
  addEventListener("hashchange", () => location.reload());
  autosave(id, draft);
  setUpUndo(draft);
  return { draft, id, after, showAddress };
}

/** Puts the battle's title and its sides' names in their headings. */
export function showNames(form, title) {
  byId("title").textContent = title;
  document.title = `${title} · warroom`;
  for (const at of [0, 1]) {
    const name = form.draft.get(["sides", at, "name"]) ?? `Side ${at + 1}`;
    byId(`side${at}`).querySelector("h2 span").textContent = name;
  }
  if (hasTwoSides(form.draft) === byId("side0").hidden) queueMicrotask(() => form.draw());
}

export function saveFile(contents, title, suffix) {
  const words = String(title ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["untitled"];
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  el("a", { href, download: `${words.join("-")}.${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function setUpDownload(data, title) {
  const download = async () => saveFile(await post("/editor/yaml", data()), title(), "yaml");
  byId("download").addEventListener("click", () => download().catch(toastError));
}
