// What a browser holds of drafts: a calculator's input, changes that have not reached the library,
// and the drafts of releases that kept them nowhere else.

const PREFIX = "warroom.draft.";
/** How the key of a draft begins, by its kind. */
export const PREFIXES = { scenarios: "unsaved", "army-drafts": "army", "house-rules": "set" };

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

/** Those of one of the library's kinds, the latest first. */
export function browserDrafts(kind) {
  const kindOf = (key) => Object.keys(PREFIXES).find((each) => key.startsWith(`${PREFIXES[each]}.`)) ?? "scenarios";
  const belongs = ({ key, data }) => kindOf(key) === kind && (kind === "scenarios" ? data?.rules : data);
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .map((key) => ({ ...kept(key), key }))
    .filter(belongs)
    .sort((first, second) => second.changed - first.changed);
}
