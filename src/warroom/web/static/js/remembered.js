// Small things that this browser remembers. One that stores nothing simply forgets them.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`warroom-${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`warroom-${key}`, JSON.stringify(value));
  } catch {
    // Storage is off or full.
  }
}
