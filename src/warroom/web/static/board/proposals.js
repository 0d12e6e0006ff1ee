// The popup beside the place pointed at: each thing that could be done there, and what it may bring.

import { button, el, fill } from "../js/dom.js";

const GAP = 14;
/** How much further off the popup would go, to leave one more counter in sight. */
const PIXELS_A_COUNTER = 60;

/** A button that commits a proposal. `look` is told when it is pointed at, and when no longer. */
export function proposalButton(proposal, orders, look, classes = "") {
  // A grave order keeps its outlook for the second asking, so that its button is small.
  const facts = (proposal.grave ? [] : proposal.outlook).map(({ label, text, working = [] }) =>
    el("span", { class: "fact", title: working.join("\n") }, el("span", {}, label), " ", el("b", {}, text)),
  );
  const actions = {
    onclick: () => orders.commit(proposal),
    onpointerenter: () => look(proposal),
    onfocus: () => look(proposal),
    onpointerleave: () => look(null),
    onblur: () => look(null),
  };
  const label = el("strong", {}, proposal.label);
  if (proposal.grave) classes += " grave";
  if (facts.length) classes += " with-facts";
  return el("button", { type: "button", class: `proposal ${classes}`, title: proposal.help, ...actions }, label, ...facts);
}

/** Marks a box that holds several attacks to choose among, which a phone sets side by side. */
export function markRivals(box) {
  box.classList.toggle("rivals", box.querySelectorAll(".with-facts").length > 1);
}

export class ProposalPopup {
  constructor(box, { view, ground, pieces, orders, marks, pointing }) {
    Object.assign(this, { box, view, ground, pieces, orders, marks, pointing });
  }

  draw() {
    const { aim, proposals } = this.orders;
    const focused = this.box.contains(document.activeElement);
    this.box.hidden = !aim?.preview;
    this.box.classList.toggle("dragging", Boolean(aim?.dragging));
    fill(this.box, !this.box.hidden && this.#contents(aim, proposals));
    markRivals(this.box);
    if (focused) this.view.frame.focus({ preventScroll: true });
    this.follow();
  }

  /** Goes near the aim, wherever it hides least: above all the aim, then the selection and its ghosts. */
  follow() {
    const { box, view, orders, pieces } = this;
    if (box.hidden || !orders.aim) return;
    const target = pieces.place(orders.aim.on) ?? this.ground.centre(orders.aim.at);
    const aimed = view.inFrame(target);
    const ghosts = [...this.marks.ghosts.children].map(({ transform }) => transform.baseVal[0].matrix);
    const obstacles = [
      [target, 1000],
      ...ghosts.map(({ e, f }) => [{ x: e, y: f }, 10]),
      ...[...pieces.all.keys()].map((id) => [pieces.place(id), orders.selection.includes(id) ? 10 : 1]),
    ].flatMap(([place, weight]) => (place ? [{ ...view.inFrame(place), weight }] : []));

    const [width, height] = [box.offsetWidth, box.offsetHeight];
    const clear = GAP + Math.max(28 * view.scale, this.ground.measure ? 30 : 0);
    const cost = ({ x, y }) => {
      const away = (at) => Math.hypot(Math.max(x - at.x, 0, at.x - x - width), Math.max(y - at.y, 0, at.y - y - height));
      return obstacles.reduce((sum, obstacle) => sum + (away(obstacle) < clear - 1 ? obstacle.weight : 0), away(aimed) / PIXELS_A_COUNTER);
    };
    const starts = (at, size, room) =>
      [at + clear, at - clear - size, at - size / 2, 0, room].map((start) => Math.max(4, Math.min(room - size - 4, start)));
    const across = starts(aimed.x, width, view.frame.clientWidth);
    const down = starts(aimed.y, height, view.frame.clientHeight);
    const corners = across.flatMap((x) => down.map((y) => ({ x, y, cost: cost({ x, y }) })));
    const [{ x, y }] = corners.sort((first, second) => first.cost - second.cost);
    box.style.setProperty("--x", `${x}px`);
    box.style.setProperty("--y", `${y}px`);
  }

  #contents(aim, proposals) {
    const { orders, pointing } = this;
    const target = this.pieces.all.get(aim.on);
    const look = (proposal) => this.marks.draw(proposal ?? orders.proposals[0]);
    const small = (label, onclick, text = label) => button(text, onclick, { class: "quiet small", "aria-label": label, title: label });
    const hasAlternative = orders.likeliest && !orders.canAnswer && !aim.preview.failed;
    const refusal = hasAlternative ? "" : aim.preview.refusal || (proposals.length ? "" : "Nothing can be done there now.");
    const turns = this.marks.pivot && orders.aim.preview.proposals.length + (aim.facing !== undefined) > 0;
    const classes = ({ overridesRules }, index) => (orders.likeliest && !index ? "likeliest" : overridesRules ? "quiet small" : "");
    return [
      el(
        "header",
        {},
        el("b", {}, target ? this.pieces.called(target) : this.ground.spot(aim.at, 1)),
        target && small("Select", () => orders.select([target.id])),
        turns && small("Turn left", () => pointing.turn(-1), "\u21ba"),
        turns && small("Turn right", () => pointing.turn(1), "\u21bb"),
        small("Cancel", () => orders.point(null), "\u00d7"),
      ),
      refusal && el("p", { class: "refusal" }, refusal),
      ...proposals.map((each, index) => proposalButton(each, orders, look, classes(each, index))),
    ];
  }
}
