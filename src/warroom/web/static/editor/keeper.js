// Keeps a draft in the library after every change. Two windows never write over each other: one
// with nothing unsaved follows the other, and otherwise its changes are kept as a copy.

import { oneAtATime } from "../js/clicks.js";
import { byId } from "../js/dom.js";
import { get, ifRefused, post, request } from "../js/requests.js";
import { browserDrafts, discard, keep, PREFIXES } from "./browser-drafts.js";
import { Draft } from "./draft.js";

const RETRY_MILLISECONDS = 3000;

/** Writes a draft, which is new if it has no `id`. Gives its id and revision. */
export function store(kind, { id, revision, data }) {
  return id ? request("PUT", `/library/${kind}/${id}?revision=${revision}`, data) : post(`/library/${kind}`, data);
}

/** `after` is "" or a query such as "after=3". */
export const scenarioAddress = (id, after = "") => `/editor?scenario=${id}${after && `&${after}`}`;

/** Keeps a new scenario, and gives its editor's address. */
export const keepNew = async (data, after) => scenarioAddress((await store("scenarios", { data })).id, after);

const here = () => location.pathname + location.search;

/** The form may be drawn again in the middle of a word. */
function keepingFocus(redraw) {
  const { activeElement: old } = document;
  const { selectionStart: from, selectionEnd: to } = old;
  const path = old.closest("[data-path]")?.dataset.path;
  redraw();
  if (!path || old.isConnected) return;
  const fresh = document.querySelector(`[data-path="${CSS.escape(path)}"] ${old.localName}`);
  fresh?.focus({ preventScroll: true });
  if (from != null) fresh?.setSelectionRange(from, to);
}

export class Keeper {
  #kind;
  #address;
  #key;
  #saved; // The draft as the library has it, or as the page began, in JSON.
  #sending = null;
  #failing = false;
  #retry;

  /** `start` has the `draft`, and if the library has it, its `id` and `revision`. */
  constructor(kind, start, address) {
    [this.#kind, this.#address] = [kind, address];
    [this.id, this.revision, this.#saved] = [start.id, start.revision, JSON.stringify(start.draft)];
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    const left = browserDrafts(kind).find(({ id, page }) => (id ? id === start.id : reloaded && page === here()));
    if (left && left.sending !== this.#saved) this.revision = left.revision;
    this.#key = left?.key ?? `${PREFIXES[kind]}.${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
    this.draft = new Draft(left?.data ?? start.draft);
    this.draft.addEventListener("change", () => this.#changed());
    byId("copied").lastElementChild.addEventListener("click", () => (byId("copied").hidden = true));
    addEventListener("beforeunload", (event) => this.#leaving(event));
    for (const type of ["focus", "pageshow"]) addEventListener(type, () => this.#follow());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#holdInBrowser() : this.#follow()));
    if (left) this.#changed();
    else this.#show(this.id ? "saved" : "new", this.id ? "Saved" : "");
  }

  get #unsaved() {
    return this.#sending !== null || JSON.stringify(this.draft.data) !== this.#saved;
  }

  #show(state, words, fault = "") {
    byId("saving").dataset.state = state;
    byId("saving").textContent = words;
    byId("unsaved").textContent = fault;
    byId("unsaved").hidden = !fault;
  }

  #changed() {
    clearTimeout(this.#retry);
    if (!this.#failing) byId("saving").dataset.state = "saving";
    this.save().catch(
      ifRefused(({ message, status }) => {
        this.#failing = true;
        this.#holdInBrowser();
        this.#show("failed", "Not saved", `Your changes are not saved yet. ${message}`);
        clearTimeout(this.#retry);
        if (status !== 422) this.#retry = setTimeout(() => this.#changed(), RETRY_MILLISECONDS);
      }),
    );
  }

  /** Resolves when the library has the draft as it now is. */
  save = oneAtATime(async () => {
    if (this.#unsaved || !this.id) await this.#write();
    this.#failing = false;
    if (this.#unsaved) return;
    discard(this.#key);
    this.#show("saved", "Saved");
  });

  async #write() {
    const sending = (this.#sending = JSON.stringify(this.draft.data));
    const stored = store(this.#kind, { id: this.id, revision: this.revision, data: JSON.parse(sending) });
    const { id, revision, copy, why } = await stored.finally(() => (this.#sending = null));
    if (id !== this.id) history.replaceState(null, "", this.#address(id));
    [this.id, this.revision, this.#saved] = [id, revision, sending];
    if (!copy) return;
    byId("copied").firstElementChild.textContent = `${why} This window's version is kept as "${copy}".`;
    byId("copied").hidden = false;
    keepingFocus(() => this.draft.replace(["name"], copy));
  }

  /** Takes up what another window has written. Undo goes back to this window's version. */
  async #follow() {
    const { id, revision } = this;
    if (!id || this.#unsaved) return;
    const found = await get(`/library/${this.#kind}/${id}`).catch(ifRefused(() => null));
    if (!found || found.revision === revision || this.#unsaved || this.id !== id || this.revision !== revision) return;
    [this.revision, this.#saved] = [found.revision, JSON.stringify(found.draft)];
    keepingFocus(() => this.draft.replace([], found.draft));
  }

  /** Whether all is safe, in the library or in the browser. */
  #holdInBrowser() {
    const { id, revision } = this;
    return !this.#unsaved || keep(this.#key, this.draft.data, { id, revision, page: here(), sending: this.#sending });
  }

  #leaving(event) {
    document.activeElement?.blur(); // A list's box adds its text on being left.
    if (this.#holdInBrowser() && !this.#failing) return;
    event.preventDefault();
    event.returnValue = true; // Chrome before 119 asks only then.
  }
}
