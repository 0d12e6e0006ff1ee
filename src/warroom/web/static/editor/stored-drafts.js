// Drafts kept in the browser, so that a reload or a closed tab loses nothing.

import { Refusal } from "../js/requests.js";

const PREFIX = "warroom.draft.";

export function newDraftId() {
  return crypto.getRandomValues(new Uint32Array(2)).reduce((id, n) => id + n.toString(36), "");
}

/** Whether there was room for it. */
export function keep(id, data) {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ data, changed: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

export const hasArmies = ({ sides }) => Array.isArray(sides) && sides.some((side) => side?.army);

/** The address of the editor for a kept draft. `after` is "" or a query such as "after=3". */
export function draftAddress(id, data, after = "") {
  const query = [!hasArmies(data) && `rules=${encodeURIComponent(data.rules)}`, after].filter(Boolean).join("&");
  return `/editor${hasArmies(data) ? "/armies" : ""}${query && `?${query}`}#${id}`;
}

/** Keeps a new draft, and gives its editor's address. */
export function keepNew(data, after) {
  const id = newDraftId();
  if (!keep(id, data)) throw new Refusal({ error: "This browser has no room for it. Discard some drafts." }, 422);
  return draftAddress(id, data, after);
}

export function kept(id) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + id));
  } catch {
    return null;
  }
}

export function discard(id) {
  localStorage.removeItem(PREFIX + id);
}

/** Every draft of a scenario, the latest first. */
export function scenarioDrafts() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .map((id) => ({ id, ...kept(id) }))
    .filter((each) => each.data?.rules)
    .sort((first, second) => second.changed - first.changed);
}
