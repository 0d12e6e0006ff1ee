// Beside the map: the selection, what it can do on the spot, its profile, and counters off the board.

import { button, el, fill } from "../js/dom.js";
import { parse } from "../js/morph.js";
import { markRivals, proposalButton } from "./proposals.js";

export class Pane {
  #shown = {};

  constructor(find, { pieces, orders, marks, pointing, watching }) {
    Object.assign(this, { pieces, orders, marks, pointing, watching });
    for (const part of ["who", "options", "standing", "advice", "tray", "profile", "absent"]) {
      this[part] = find(part);
    }
  }

  draw() {
    const { selection, opening, offer, profile } = this.orders;
    const { all } = this.pieces;
    // Until the rules have answered, the pane keeps its shape but takes no orders.
    this.options.inert = this.standing.inert = this.orders.waiting;
    this.advice.hidden = this.orders.waiting;
    if (this.orders.waiting) return;
    const off = [...all.values()].filter((piece) => !piece.at);
    const waits = (piece) => opening.actors.includes(piece.id);
    const absent = off.filter((piece) => !waits(piece));
    this.#redraw("who", [selection, all], () => this.#selected());
    this.#redraw("options", [opening, offer, selection], () => this.#options());
    markRivals(this.options);
    this.#redraw("tray", [selection, opening, all], () => off.filter(waits).map((each) => this.#chip(each)));
    this.#redraw("absent", [selection, opening, all], () => absent.map((each) => this.#chip(each)));
    this.#redraw("standing", [selection, profile], () => this.#standing());
    this.#redraw("profile", [profile], () => (profile ? [parse(profile.html)] : []));
    this.absent.closest("details").hidden = !absent.length;
    this.advice.textContent = this.#advice();
  }

  /** A part is left alone while what it shows is the same, so that it keeps the focus. */
  #redraw(part, sources, make) {
    if (sources.every((each, index) => each === this.#shown[part]?.[index])) return;
    this.#shown[part] = sources;
    fill(this[part], make());
  }

  #selected() {
    const { selection } = this.orders;
    const held = this.pieces.all.get(selection[0]);
    if (!held) return [];
    const chosen = selection.map((id) => this.pieces.all.get(id)).filter(Boolean);
    const group = this.pieces.group(held);
    const whole = group.every((id) => selection.includes(id));
    const several = whole && group.length === chosen.length ? held.group : `${held.name} and others`;
    const facts = [!held.name.endsWith(` ${held.id}`) && (/^\d+$/.test(held.id) ? `no. ${held.id}` : held.id), held.full > 1 && `${held.strength} of ${held.full}`, ...held.tags];
    const onclick = () => this.orders.select(group);
    return [
      parse(held.token),
      el("h3", {}, chosen.length > 1 ? several : held.name),
      ...(chosen.length > 1 ? [`${chosen.length} selected`] : facts)
        .filter(Boolean)
        .map((fact) => el("span", { class: "tag" }, fact)),
      !whole && button(`Select all of ${held.group}`, onclick, { class: "quiet small" }),
    ];
  }

  /** The question's own proposals, such as passing, stay on offer unless they are a lone actor's. */
  #options() {
    const { orders } = this;
    const [only, ...others] = orders.opening.actors;
    if (only && !others.length && orders.selection.length && !orders.canAnswer) {
      return [button(`Back to ${this.pieces.all.get(only)?.name}`, () => orders.select([only]), { class: "" })];
    }
    const labels = new Set(orders.offer.proposals.map((each) => each.label));
    const general = orders.opening.proposals.filter((each) => !labels.has(each.label));
    const look = (proposal) => this.marks.draw(proposal ?? orders.proposals[0]);
    return [...orders.offer.proposals, ...general].map((each) => proposalButton(each, orders, look));
  }

  #standing() {
    const buttons = this.orders.standing().map((each) => proposalButton(each, this.orders, () => {}, "small"));
    return buttons.length ? [el("span", { class: "hint" }, "Standing order"), ...buttons] : [];
  }

  #chip(piece) {
    const onclick = (event) => (event.shiftKey ? this.pointing.toggle(piece.id) : this.pointing.choose(piece));
    const pressed = this.orders.selection.includes(piece.id);
    const name = el("span", {}, piece.name, piece.tags.length > 0 && el("small", {}, piece.tags.join(", ")));
    return button([parse(piece.token), name], onclick, { class: "chip", "aria-pressed": String(pressed), "data-unit": piece.id });
  }

  #advice() {
    const { question, selection, opening, offer, canAnswer } = this.orders;
    if (offer.refusal) return offer.refusal;
    if (!opening.actors.length) return selection.length || !this.watching ? "" : "Select a counter to see it in detail.";
    if (!canAnswer) {
      const waiting = opening.actors.every((id) => !this.pieces.place(id));
      return waiting ? "Select a unit to place." : "Select a ringed counter to give it an order.";
    }
    if (!this.pieces.place(selection[0])) return "Click where it is to stand.";
    const aims = [question?.takes_place && "a place", offer.targets.length && "a target"].filter(Boolean);
    return aims.length ? `Click ${aims.join(" or ")}, then confirm.` : "Choose one of its orders.";
  }
}
