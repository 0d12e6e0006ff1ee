// The names on the map. The server finds room for them, at a size that suits the zoom.

import { get } from "../js/requests.js";

const LETTER_PIXELS = 11.5;
const SIZES_TO_A_DOUBLING = 4;
const SETTLE_MS = 120;

export class Names {
  #moment;
  #size = null;
  #timer;
  #asked = 0;

  constructor(api, view) {
    Object.assign(this, { api, view });
    this.layer = view.svg.querySelector(".names");
    this.layer.replaceChildren();
    const passing = new MutationObserver(() => this.#giveWay());
    for (const layer of view.svg.querySelectorAll(".marks, .overlay")) {
      passing.observe(layer, { childList: true, subtree: true });
    }
  }

  /** Names the counters as they stand now, or at a moment of the replay. */
  async show(moment) {
    [this.#moment, this.#size] = [moment, this.#fitting()];
    const [asked, query] = [++this.#asked, new URLSearchParams({ size: this.#size })];
    if (moment !== undefined) query.set("moment", moment);
    // The page says if the battle cannot be reached, and the map can be read without names.
    const labels = await get(`${this.api}/board/labels?${query}`).catch(() => null);
    if (asked !== this.#asked) return;
    this.layer.innerHTML = labels?.svg ?? "";
    this.#giveWay();
  }

  /** Takes off the names of counters that are about to move. */
  drop(ids) {
    this.#asked++;
    for (const name of this.layer.querySelectorAll("[data-of]")) if (ids.includes(name.dataset.of)) name.remove();
  }

  followZoom() {
    clearTimeout(this.#timer);
    if (this.#size && this.#size !== this.#fitting()) this.#timer = setTimeout(() => this.show(this.#moment), SETTLE_MS);
  }

  #fitting() {
    const doublings = Math.round(Math.log2(LETTER_PIXELS / this.view.scale) * SIZES_TO_A_DOUBLING) / SIZES_TO_A_DOUBLING;
    return Math.min(1000, Math.max(1, 2 ** doublings)).toFixed(1);
  }

  /** A name is hidden while the label of a range or a path lies over it, as is a second such label. */
  #giveWay() {
    const passing = [...this.view.svg.querySelectorAll(":is(.marks, .overlay) .label:not(.loss)")].reverse();
    const names = passing.length ? this.layer.querySelectorAll(".name") : [];
    const boxes = [...passing, ...names].map((label) => [label, label.getBoundingClientRect()]);
    for (const name of this.layer.querySelectorAll(".covered")) name.classList.remove("covered");
    const shown = [];
    for (const [label, box] of boxes) {
      const covered = shown.some((other) => meet(box, other));
      label.classList.toggle("covered", covered);
      if (!covered && passing.includes(label)) shown.push(box);
    }
  }
}

const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
