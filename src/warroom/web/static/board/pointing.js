// What taps, drags and keys on the map mean.

import { svg } from "../js/dom.js";
import { fillSpot } from "./forms.js";
import { SQUARE, bearing, distance } from "./ground.js";

const NEAR_PIXELS = 14;
const DOUBLE_CLICK_MS = 450;

export class Pointing {
  /** Taps add to the selection and drags draw a box, as they do with the shift key. */
  multiSelect = false;
  #lastTap = 0;

  constructor({ view, ground, pieces, orders, marks, gm }) {
    Object.assign(this, { view, ground, pieces, orders, marks, gm });
  }

  tap(place, event) {
    const { orders, ground } = this;
    const piece = this.#piece(place, event);
    const at = ground.point(place);
    const doubleClick = event.timeStamp - this.#lastTap < DOUBLE_CLICK_MS;
    this.#lastTap = event.timeStamp;
    if (this.pieces.playing) {
      this.pieces.hurry();
      return piece && this.choose(piece);
    }
    if (piece && (event.shiftKey || this.multiSelect)) return this.toggle(piece.id);
    if (ground.holds(at) && fillSpot(ground.spot(at))) return this.marks.pin(at);
    const on = piece && this.#isTarget(piece) ? piece.id : undefined;
    // Archers who are double-clicked on to a target that they cannot see must not charge it.
    if ((on || !piece) && this.#aimsAgain(place, on)) return orders.confirm({ unlessRefused: doubleClick && Boolean(on) });
    if (piece && !on) return this.choose(piece);
    if (!ground.holds(at) || !orders.selection.length) return orders.back();
    const placing = orders.profile?.placing && !this.pieces.place(orders.selection[0]);
    if (orders.canAnswer || placing || orders.standing(at).length) return orders.point({ at, on });
    return orders.back();
  }

  /** Selects a counter, or its whole group if it alone was selected already. */
  choose(piece) {
    const again = String(this.orders.selection) === piece.id;
    return this.orders.select(again ? this.pieces.group(piece) : [piece.id]);
  }

  toggle(id) {
    const { selection } = this.orders;
    const others = selection.filter((each) => each !== id);
    return this.orders.select(selection.includes(id) ? others : [...selection, id]);
  }

  grab(place, event) {
    this.pieces.hurry();
    if (event.target.closest(".handle")) return this.#turnDrag();
    if (event.shiftKey || this.multiSelect) return this.#boxDrag(place);
    const piece = this.#piece(place, event);
    const ours = piece && (this.gm || this.orders.opening.actors.includes(piece.id) || this.#takesStandingOrders(piece));
    return ours ? this.#counterDrag(piece, place) : null;
  }

  /** Turns the ghost, or the selection where it stands, by so many steps clockwise. */
  turn(steps) {
    const pivot = this.marks.pivot;
    if (pivot) this.#face(pivot, (this.orders.aim?.facing ?? pivot.facing) + steps * this.ground.turn);
  }

  /** Selects the next squad, brigade or counter that can act, or else the next counter of all. */
  next(step) {
    const { opening, selection } = this.orders;
    const standing = [...this.pieces.all.keys()].filter((id) => this.pieces.place(id));
    const choices = opening.actors.length > 1 ? opening.actors : standing;
    const others = choices.filter((id) => id === selection[0] || !selection.includes(id));
    const id = following(others, selection[0], step);
    if (!id) return;
    const place = this.pieces.place(id);
    if (place) this.view.reveal(place);
    this.orders.select(place && opening.actors.includes(id) ? this.orders.actingGroup(id) : [id]);
  }

  key(event) {
    const { orders, view } = this;
    const step = event.shiftKey ? -1 : 1;
    const onMap = event.target === view.frame;
    const held = this.pieces.all.get(orders.selection[0]);
    const action = {
      escape: () => orders.back(),
      n: () => this.next(step),
      t: () => this.#nextTarget(step),
      g: () => held && orders.select(this.pieces.group(held)),
      "[": () => this.turn(-1),
      "]": () => this.turn(1),
      enter: onMap && (() => orders.confirm()),
      " ": onMap && (() => this.tap(view.middle, event)),
    }[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  #nextTarget(step) {
    const { offer, aim } = this.orders;
    const on = following(offer.targets.filter((id) => this.pieces.place(id)), aim?.on, step);
    if (!on) return;
    this.view.reveal(this.pieces.place(on));
    this.orders.point({ at: this.pieces.all.get(on).at, on });
  }

  #piece(place, event) {
    return this.pieces.at(place, event.pointerType === "touch" ? NEAR_PIXELS : 0, this.orders.offer.targets);
  }

  #isTarget({ id, side }) {
    const { canAnswer, offer, opening, selection } = this.orders;
    if (!canAnswer || selection.includes(id)) return false;
    const enemy = side !== this.pieces.all.get(selection[0]).side && !opening.actors.includes(id);
    return enemy || offer.targets.includes(id);
  }

  #takesStandingOrders({ id, at }) {
    return this.orders.selection.includes(id) && this.orders.standing(at).length > 0;
  }

  #aimsAgain(place, on) {
    const { aim } = this.orders;
    if (!aim || on || aim.on) return Boolean(aim) && aim.on === on;
    if (!this.ground.measure) return String(aim.at) === String(this.ground.point(place));
    return distance(this.ground.centre(aim.at), place) * this.view.scale < NEAR_PIXELS;
  }

  /** A counter that is not selected brings its group along, if that can act. */
  #counterDrag(piece, start) {
    const { orders, pieces, ground } = this;
    const group = orders.opening.actors.includes(piece.id) ? orders.actingGroup(piece.id) : [];
    const moving = orders.selection.includes(piece.id) ? orders.selection : group;
    const selected = orders.select([...new Set([piece.id, ...moving])]);
    const from = pieces.place(piece.id);
    const aimAt = (place) => {
      const under = pieces.at(place, 0, orders.offer.targets);
      const on = under && this.#isTarget(under) ? under.id : undefined;
      const centre = { x: from.x + place.x - start.x, y: from.y + place.y - start.y };
      return { at: ground.point(on || !ground.measure ? place : centre), on, dragged: true };
    };
    const cancel = () => orders.point(null);
    return {
      cancel,
      move: (place) => {
        const aim = aimAt(place);
        if (String(aim.at) !== String(orders.aim?.at)) orders.point({ ...aim, dragging: true });
      },
      drop: async (place) => {
        const aim = aimAt(place);
        if (!ground.holds(aim.at) || String(aim.at) === String(piece.at)) return cancel();
        await Promise.all([selected, orders.point(aim)]);
        const { proposals = [], refusal } = orders.aim?.preview ?? {};
        // With no facing to set and nothing to weigh, there is nothing left to ask.
        const plainMove = proposals.length === 1 && proposals[0].ghosts && !aim.on && !refusal;
        if (plainMove && piece.facing === null) orders.commit(proposals[0]);
      },
    };
  }

  #turnDrag() {
    const { pivot } = this.marks;
    const towards = (place) => bearing(this.ground.centre(pivot.at), place);
    return {
      move: (place) => this.#face(pivot, towards(place), true),
      drop: (place) => this.#face(pivot, towards(place)),
      cancel: () => this.orders.point(null),
    };
  }

  #face(pivot, degrees, dragging = false) {
    const at = this.orders.aim?.at ?? pivot.at;
    this.orders.point({ at, facing: this.ground.facing(degrees), dragging });
  }

  /** A box that holds both friends and enemies takes the friends, with those that can act first. */
  #boxDrag(start) {
    const { orders, pieces } = this;
    const box = this.view.svg.querySelector(".overlay").appendChild(svg("path", { class: "box" }));
    const spans = (at, end, axis) =>
      Math.abs(2 * at[axis] - start[axis] - end[axis]) <= Math.abs(end[axis] - start[axis]) + SQUARE / 2;
    return {
      cancel: () => box.remove(),
      move: ({ x, y }) => box.setAttribute("d", `M${start.x} ${start.y}H${x}V${y}H${start.x}z`),
      drop: (end) => {
        box.remove();
        const inside = [...pieces.all.values()].filter(
          ({ id, at }) => at && spans(pieces.place(id), end, "x") && spans(pieces.place(id), end, "y"),
        );
        const side = pieces.all.get(orders.opening.actors[0] ?? orders.selection[0])?.side;
        const friends = inside.filter((each) => each.side === side);
        const ids = (friends.length ? friends : inside).map((each) => each.id);
        const acts = (id) => orders.opening.actors.includes(id);
        orders.select(ids.sort((first, second) => acts(second) - acts(first)));
      },
    };
  }
}

function following(ids, current, step) {
  const index = ids.indexOf(current);
  return ids.at(index < 0 ? Math.min(step, 0) : (index + step) % ids.length);
}
