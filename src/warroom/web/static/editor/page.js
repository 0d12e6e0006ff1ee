// What the scenario editor and the calculators share: asking as one types, undo, and downloads.

import { post, toast, toastError } from "../js/requests.js";
import { byId, el } from "../js/dom.js";
import { keep } from "./stored-drafts.js";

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

export function saveFile(contents, title, suffix) {
  const words = String(title ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["untitled"];
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  el("a", { href, download: `${words.join("-")}.${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function setUpDownload(draft, title) {
  const download = async () => saveFile(await post("/editor/yaml", draft.data), title(), "yaml");
  byId("download").addEventListener("click", () => download().catch(toastError));
}
