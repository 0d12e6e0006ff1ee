// What the map shows of an order in the making: reach, targets, the path, ghosts and the tape.

import { svg } from "../js/dom.js";
import { SQUARE, line } from "./ground.js";

export class Marks {
  /** What the handle turns: {at, facing}, of the leading ghost or of the selected counter. */
  pivot = null;
  #written = new Map();

  constructor({ view, ground, pieces, orders }) {
    Object.assign(this, { view, ground, pieces, orders });
    this.reach = view.svg.querySelector(".marks");
    const layer = (name) => view.svg.querySelector(".overlay").appendChild(svg("g", { class: name }));
    [this.ghosts, this.paths, this.aids] = ["ghosts", "paths", "aids"].map(layer);
  }

  /** Draws the selection, with the proposal that the player is looking at. */
  draw(proposal) {
    const { orders, pieces } = this;
    const { selection, opening, offer, profile, aim, canAnswer } = orders;
    const seen = canAnswer && (offer.areas || offer.targets.length) ? offer : profile;
    pieces.mark("selected", selection);
    pieces.mark("ready", opening.actors);
    pieces.mark("target", seen?.targets ?? (selection.length ? [] : opening.targets));
    pieces.mark("aimed", aim?.on ? [aim.on] : []);
    if (!orders.waiting) this.#write(this.reach, seen?.areas || opening.areas);
    const refused = aim?.preview && aim.preview.areas !== offer.areas ? aim.preview.areas : "";
    this.#write(this.paths, proposal ? proposal.areas : refused);
    this.#write(this.ghosts, proposal?.ghosts ?? "");

    const held = pieces.all.get(selection[0]);
    const pivot = aim ? !aim.on && (proposal?.lead ?? { ...held, at: aim.at }) : held;
    const turns = canAnswer && orders.question?.takes_place && pivot?.at && pivot.facing !== null;
    this.pivot = turns ? { at: pivot.at, facing: aim?.facing ?? pivot.facing } : null;
    const aids = [aim && this.#aimed(aim, proposal), this.pivot && this.#handle(held)];
    this.aids.replaceChildren(...aids.flat().filter(Boolean));
  }

  /** Takes everything off while the counters move. */
  clear() {
    for (const layer of [this.reach, this.ghosts, this.paths]) this.#write(layer, "");
    for (const name of ["selected", "ready", "target", "aimed"]) this.pieces.mark(name, []);
    this.aids.replaceChildren();
    this.pivot = null;
  }

  /** Shows the place that has been put into a form. */
  pin(at) {
    this.aids.replaceChildren(this.#spot(at));
  }

  /** Shows an advised answer, as a line from each of its units to the target or place that it names. */
  advise({ unit, units = unit ?? this.orders.selection, ...rest }) {
    const { ground, pieces } = this;
    const words = Object.values(rest).filter((each) => typeof each === "string");
    const at = words.map((word) => pieces.all.get(word)?.at ?? ground.named(word)).find(Boolean);
    if (!at) return;
    const starts = [units].flat().map((id) => pieces.place(id)).filter(Boolean);
    const lines = starts.map((from) => svg("path", { class: "tape", d: line(from, ground.centre(at)) }));
    this.aids.replaceChildren(svg("g", { class: "advised" }, lines, this.#spot(at)));
    this.view.reveal(ground.centre(at));
  }

  #write(layer, markup) {
    if (this.#written.get(layer) !== markup) layer.innerHTML = markup;
    this.#written.set(layer, markup);
  }

  #spot(at) {
    const { x, y } = this.ground.centre(at);
    if (!this.ground.measure) return svg("path", { class: "spot", d: this.ground.cellPath(at) });
    return svg("circle", { class: "spot", cx: x, cy: y, r: 6 / this.view.scale });
  }

  /** Where the rules draw nothing, the counter itself follows the pointer on a tape. */
  #aimed({ at, on, dragging }, proposal) {
    const id = this.orders.selection[0];
    const [from, to] = [this.pieces.place(id), this.ground.centre(at)];
    if (on || !from || (proposal?.ghosts && !dragging)) return [!on && this.#spot(at)];
    const bare = (dragging || proposal?.act) && !proposal?.ghosts;
    const moving = proposal?.act?.unit ? [id] : this.orders.selection;
    const carried = bare ? moving.map((each) => this.pieces.copy(each)).filter(Boolean) : [];
    const moved = svg("g", { transform: `translate(${to.x - from.x} ${to.y - from.y})` }, ...carried);
    const above = to.y - Math.max(SQUARE * 0.7, 22 / this.view.scale);
    const tape = !proposal?.areas && [
      svg("path", { class: "tape", d: line(from, to) }),
      svg("text", { class: "label", x: to.x, y: above }, this.ground.tape(from, to)),
    ];
    return [this.#spot(at), moved, tape].flat();
  }

  /** It keeps within the counter's own cell, so that it hides no place that could be clicked. */
  #handle({ front }) {
    const { x, y } = this.ground.centre(this.pivot.at);
    const pixel = 1 / this.view.scale;
    const out = this.ground.measure ? front + 16 * pixel : SQUARE / 2 + 2;
    return svg(
      "g",
      { class: "handle", transform: `translate(${x} ${y}) rotate(${this.pivot.facing})` },
      svg("title", {}, "Drag to turn"),
      svg("path", { d: `M0 ${-Math.min(front, out)}V${-out}` }),
      svg("circle", { cy: -out, r: (this.ground.measure ? 7 : 5) * pixel }),
    );
  }
}
