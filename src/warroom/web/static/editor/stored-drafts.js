// Drafts kept in the browser, so that a reload or a closed tab loses nothing.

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
