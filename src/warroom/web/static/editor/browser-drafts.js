// What a browser holds of drafts: a calculator's input, changes that have not reached the library,
// and the drafts of releases that kept them nowhere else.

const PREFIX = "warroom.draft.";

/** Whether there was room for it. `more` is kept beside the data. */
export function keep(key, data, more = {}) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ data, changed: Date.now(), ...more }));
    return true;
  } catch {
    return false;
  }
}

export function kept(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function discard(key) {
  localStorage.removeItem(PREFIX + key);
}

/** Those that belong in the library's "scenarios" or "army-drafts", the latest first. */
export function browserDrafts(kind) {
  const belongs = ({ key, data }) => (key.startsWith("army.") ? kind === "army-drafts" && data : kind === "scenarios" && data?.rules);
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .map((key) => ({ ...kept(key), key }))
    .filter(belongs)
    .sort((first, second) => second.changed - first.changed);
}
