// The counters on the map: keeps them as the server drew them, and plays out what happened.

import { svg } from "../js/dom.js";
import { distance, line } from "./ground.js";

const STEP_MS = 420;
const LONGEST_MS = 5000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Pieces {
  /** Every counter that the seat can see, on the board or off it, by id. */
  all = new Map();
  playing = false;
  #drawn = new Map();
  #marks = {};
  #hurried = false;

  constructor(view, ground) {
    Object.assign(this, { view, ground });
    this.layer = view.svg.querySelector(".counters");
    this.effects = view.svg.querySelector(".overlay").appendChild(svg("g"));
  }

  place(id) {
    const at = this.all.get(id)?.at;
    return at ? this.ground.centre(at) : null;
  }

  /** The counter at a place, or within so many pixels of it. Of several, one that is `wanted`. */
  at(place, pixels = 0, wanted = []) {
    const standing = [...this.all.values()].filter((piece) => piece.at);
    const cell = String(this.ground.point(place));
    const hits = this.ground.measure
      ? this.view.under(place).filter((each) => each.matches(".counters :is(.body, .standard)"))
          .map((body) => this.all.get(body.closest(".counter").dataset.id))
      : standing.filter((piece) => String(piece.at) === cell).reverse();
    if (hits.length || !this.ground.measure) return hits.find(({ id }) => wanted.includes(id)) ?? hits[0];
    const away = (piece) => distance(this.place(piece.id), place) * this.view.scale;
    return standing.filter((piece) => away(piece) < pixels).sort((a, b) => away(a) - away(b))[0];
  }

  /** A counter with the rest of its squad or brigade, itself first. */
  group({ id, side, group }) {
    const fellow = (each) => group && each.group === group && each.side === side && each.id !== id;
    const deployed = Boolean(this.all.get(id).at);
    const others = [...this.all.values()].filter((each) => fellow(each) && Boolean(each.at) === deployed);
    return [id, ...others.map((each) => each.id)];
  }

  /** A counter as the log calls it. Only a table's counters go by their ids. */
  called({ id, name }) {
    return this.ground.measure ? `${name} (${id})` : name;
  }

  copy(id) {
    const copy = this.#drawn.get(id)?.cloneNode(true);
    copy?.classList.remove(...Object.keys(this.#marks));
    return copy;
  }

  /** Gives a class to these counters and takes it from the rest. */
  mark(name, ids) {
    for (const id of this.#marks[name] ?? []) this.#drawn.get(id)?.classList.remove(name);
    for (const id of ids) this.#drawn.get(id)?.classList.add(name);
    this.layer.classList.toggle(`any-${name}`, ids.some((id) => this.#drawn.has(id)));
    this.#marks[name] = ids;
  }

  /** Plays each step in turn, and ends with the counters as they now stand. */
  async play(steps, counters) {
    this.#hurried = calm.matches || document.hidden || !this.all.size;
    const time = Math.min(STEP_MS, LONGEST_MS / steps.length / 2);
    this.playing = true;
    for (const step of steps) {
      if (this.#hurried) continue;
      const moved = step.counters.filter((piece) => piece.at && this.#moves(piece));
      if (moved.length) this.view.reveal(this.ground.centre(moved[0].at));
      const hurt = step.counters.filter((piece) => !moved.includes(piece));
      await this.#finish(moved.flatMap((piece) => this.#put(piece, time)));
      const blows = step.strikes.flatMap(([from, to]) => this.#strike(from, to, time));
      await this.#finish([...blows, ...hurt.flatMap((piece) => this.#put(piece, time))]);
    }
    this.playing = false;
    const present = new Set(counters.map((piece) => piece.id));
    for (const [id, piece] of this.all) {
      if (!present.has(id)) this.#put({ ...piece, at: null, svg: "" }, 0);
    }
    for (const piece of counters) this.#put(piece, this.#hurried ? 0 : STEP_MS / 2);
    this.all = new Map(counters.map((piece) => [piece.id, piece]));
    this.#stack();
  }

  hurry() {
    this.#hurried = true;
    for (const animation of this.view.svg.getAnimations({ subtree: true })) {
      if (animation.id === "step") animation.finish();
    }
  }

  /** In the picture's order, so that a character stands on its unit and not under it. */
  #stack() {
    let next = this.layer.firstElementChild;
    for (const drawn of [...this.all.keys()].map((id) => this.#drawn.get(id)).filter(Boolean)) {
      if (drawn === next) next = next.nextElementSibling;
      else this.layer.insertBefore(drawn, next);
    }
  }

  #finish(animations) {
    return Promise.allSettled(animations.map((each) => each.finished));
  }

  #moves(piece) {
    return String(this.all.get(piece.id)?.at) !== String(piece.at);
  }

  #put(piece, duration) {
    const [before, from, old] = [this.all.get(piece.id), this.place(piece.id), this.#drawn.get(piece.id)];
    this.all.set(piece.id, piece);
    if (piece.svg === (before?.svg ?? "")) return [];
    const to = this.place(piece.id);
    const lost = before ? before.strength - piece.strength : 0;
    if (duration && from && lost > 0) this.#float(`\u2212${lost}`, to ?? from);
    if (!to) {
      this.#drawn.delete(piece.id);
      return old ? [this.#passing(this.effects.appendChild(old), { opacity: [1, 0] }, duration)] : [];
    }
    this.layer.insertAdjacentHTML("beforeend", piece.svg);
    const drawn = this.layer.lastElementChild;
    old?.replaceWith(drawn);
    this.#drawn.set(piece.id, drawn);
    for (const [name, ids] of Object.entries(this.#marks)) drawn.classList.toggle(name, ids.includes(piece.id));
    if (!duration || (from && !distance(from, to))) return [];
    const frames = from
      ? { transform: [from, to].map(({ x, y }) => `translate(${x}px, ${y}px)`) }
      : { opacity: [0, 1] };
    return [drawn.animate(frames, { id: "step", duration, easing: "ease-in-out" })];
  }

  #strike(attacker, target, duration) {
    const [from, to] = [this.place(attacker), this.place(target)];
    if (!from || !to) return [];
    this.view.reveal(to);
    const blow = svg("path", { class: "strike", d: line(from, to), pathLength: 1 });
    return [this.#passing(this.effects.appendChild(blow), { strokeDashoffset: [1, 0, -1] }, duration)];
  }

  #float(text, { x, y }) {
    const loss = this.effects.appendChild(svg("text", { class: "label loss", x, y: y - 14 }, text));
    const frames = { opacity: [1, 1, 0], translate: ["0 0", `0 ${-24 / this.view.scale}px`] };
    this.#passing(loss, frames, 1400);
  }

  #passing(element, frames, duration) {
    const animation = element.animate(frames, { id: "step", duration });
    this.#finish([animation]).then(() => element.remove());
    return animation;
  }
}
