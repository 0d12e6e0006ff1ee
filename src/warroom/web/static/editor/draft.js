// What has been typed so far, valid or not, with its undo history. A path is a list of keys.

const UNDO_STEPS = 100;

export const pathKey = (path) => JSON.stringify(path);
export const startsWith = (path, start) => start.every((step, at) => step === path[at]);
export const isGroup = (value) => typeof value === "object" && value && !Array.isArray(value);

/** A file may have any number of sides, or none that can be drawn; they are then a plain list. */
export function hasTwoSides({ data: { sides } }) {
  return Array.isArray(sides) && sides.length === 2 && sides.every(isGroup);
}

/** Fires "change" after every edit, and then "replace" if the form must be drawn again. */
export class Draft extends EventTarget {
  #past = [];
  #future = [];
  run = null;

  constructor(data) {
    super();
    this.data = data;
  }

  get(path) {
    const into = (value, step) =>
      typeof value === "object" && value && Object.hasOwn(value, step) ? value[step] : undefined;
    return path.reduce(into, this.data) ?? undefined;
  }

  /** Setting undefined leaves the key out. Edits in a row with one `run` are undone together. */
  set(path, value, run = null) {
    if (run === null || run !== this.run) {
      this.#past = [...this.#past.slice(1 - UNDO_STEPS), JSON.stringify(this.data)];
    }
    this.run = run;
    this.#future = [];
    this.#put(path, value);
    this.dispatchEvent(new Event("change"));
  }

  /** As `set`, for an edit that comes from outside the form. */
  replace(path, value, run = null) {
    this.set(path, value, run);
    this.dispatchEvent(new Event("replace"));
  }

  #put(path, value) {
    if (!path.length) {
      this.data = value;
      return;
    }
    const above = path.slice(0, -1);
    const last = path.at(-1);
    if (this.get(above) === undefined) {
      if (value === undefined) return;
      this.#put(above, typeof last === "number" ? [] : {});
    }
    const parent = this.get(above);
    if (value === undefined && !Array.isArray(parent)) delete parent[last];
    else {
      const own = { value: value ?? "", writable: true, enumerable: true, configurable: true };
      Object.defineProperty(parent, last, own);
    }
  }

  canUndo = () => this.#past.length > 0;
  canRedo = () => this.#future.length > 0;
  undo = () => this.#restore(this.#past, this.#future);
  redo = () => this.#restore(this.#future, this.#past);

  #restore(from, to) {
    if (!from.length) return;
    to.push(JSON.stringify(this.data));
    this.data = JSON.parse(from.pop());
    this.run = null;
    this.dispatchEvent(new Event("change"));
    this.dispatchEvent(new Event("replace"));
  }
}
