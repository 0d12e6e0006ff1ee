// One way to handle a click or a submission anywhere on a page, however often it is redrawn.

import { setAria } from "./dom.js";
import { ifRefused, toastError } from "./requests.js";
import "./double-clicks.js";

/** Calls `handle(element, event)` for events within `selector`. A Refusal is shown, not thrown. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (!element) return;
    if (type === "submit") event.preventDefault();
    if (type === "click" && element.dataset.confirm && !confirm(element.dataset.confirm)) return;
    const run = async () => handle(element, event);
    run().catch(ifRefused(toastError));
  });
}

/** Calls `take(file)` for a file that is dropped anywhere on the page. */
export function onDrop(take) {
  on("dragover", "body", (_, event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  on("drop", "body", (_, event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    return take(file);
  });
}

/** Runs `work` unless the element's last work is still under way. */
export async function once(element, work) {
  if (element.hasAttribute("aria-busy")) return;
  setAria(element, "busy", true);
  try {
    await work();
  } finally {
    setAria(element, "busy", false);
  }
}

/** Makes a function whose calls never overlap: any number made during a run cause one more run. */
export function oneAtATime(work) {
  let running = Promise.resolve();
  let queued = null;
  return () => {
    queued ??= running.then(() => {
      queued = null;
      return work();
    });
    running = queued.catch(() => {});
    return queued;
  };
}
