// What the scenario editor and the calculators share: asking as one types, undo, and downloads.

import { post, toastError } from "../js/requests.js";
import { byId, el } from "../js/dom.js";
import { kept } from "./browser-drafts.js";
import { hasTwoSides } from "./draft.js";
import { importDraft } from "./importing.js";
import { Keeper, scenarioAddress } from "./keeper.js";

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

/** An address such as /editor?rules=grid#k3x9 names a draft that only a browser kept. */
async function followOldAddress(after) {
  const key = location.hash.slice(1);
  if (start.id || !/^[0-9a-z]+$/.test(key) || byId(key)) return;
  const draft = kept(key);
  root.hidden = true;
  location.replace(draft ? scenarioAddress(await importDraft("scenarios", { ...draft, key }), after) : "/editor#missing");
}

/** The page's scenario. The library keeps it from its first change on, and that can be undone. */
export function openDraft() {
  const after = start.after ? `after=${start.after}` : "";
  const keeper = new Keeper("scenarios", start, (id) => scenarioAddress(id, after));
  const follow = () => followOldAddress(after).catch(toastError);
  follow();
  addEventListener("hashchange", follow);
  setUpUndo(keeper.draft);
  return { draft: keeper.draft, keeper, after };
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
