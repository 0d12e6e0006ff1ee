// Faint lines that say who went where and who struck whom, for a player who looked away.

import { svg } from "../js/dom.js";
import { distance, line } from "./ground.js";

export class Trails {
  /** Only a counter's last move and last blow are kept. */
  #lines = new Map();

  constructor({ view, ground, pieces }) {
    Object.assign(this, { ground, pieces });
    this.layer = svg("g", { class: "trails" });
    view.svg.querySelector(".counters").before(this.layer);
  }

  clear() {
    this.#lines.clear();
    this.layer.replaceChildren();
  }

  /** Follows steps that have yet to be played out. `draw` shows them. */
  follow(steps) {
    const moved = new Map();
    const place = (id) => moved.get(id) ?? this.pieces.place(id);
    for (const { counters, strikes } of steps) {
      for (const { id, at } of counters.filter((piece) => piece.at)) {
        const to = this.ground.centre(at);
        this.#note("went", id, place(id), to);
        moved.set(id, to);
      }
      for (const [id, target] of strikes) this.#note("struck", id, place(id), place(target));
    }
  }

  draw() {
    this.layer.replaceChildren(...this.#lines.values());
  }

  #note(kind, id, from, to) {
    if (from && to && distance(from, to)) this.#lines.set(`${id} ${kind}`, svg("path", { class: kind, d: line(from, to) }));
  }
}
