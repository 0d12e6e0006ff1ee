// The slip beside the place pointed at: each thing that could be done there, and what it may bring.

import { el } from "../js/dom.js";

const GAP = 14;

/** A button that commits a proposal. `look` is told when it is pointed at, and when no longer. */
export function proposalButton(proposal, orders, look, classes = "") {
  const facts = proposal.outlook.map(({ label, text, working = [] }) =>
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
  return el("button", { type: "button", class: `proposal ${classes}`, title: proposal.help ?? "", ...actions }, label, ...facts);
}

export class Slip {
  constructor(box, { view, ground, pieces, orders, marks, pointing }) {
    Object.assign(this, { box, view, ground, pieces, orders, marks, pointing });
  }

  draw() {
    const { aim, proposals } = this.orders;
    const focused = this.box.contains(document.activeElement);
    this.box.hidden = !aim?.preview;
    this.box.classList.toggle("passing", Boolean(aim?.dragging));
    this.box.replaceChildren(...(this.box.hidden ? [] : this.#contents(aim, proposals)));
    if (focused) this.view.frame.focus({ preventScroll: true });
    this.follow();
  }

  /** Keeps to the far side of the aim from the selection, so that the way there stays in sight. */
  follow() {
    const { box, view, orders } = this;
    if (box.hidden || !orders.aim) return;
    const aimed = view.inFrame(this.pieces.place(orders.aim.on) ?? this.ground.centre(orders.aim.at));
    const from = view.inFrame(this.pieces.place(orders.selection[0]) ?? view.middle);
    const clear = GAP + Math.max(28 * view.scale, this.ground.measure ? 30 : 0);
    const ghosts = this.marks.ghosts.getBBox();
    const sides = ghosts.width ? [ghosts.x, ghosts.x + ghosts.width].map((x) => view.inFrame({ x }).x) : [];
    const room = { x: view.frame.clientWidth - box.offsetWidth, y: view.frame.clientHeight - box.offsetHeight };
    const left = Math.min(aimed.x, ...sides) - clear - box.offsetWidth;
    const right = Math.max(aimed.x, ...sides) + clear;
    const x = (aimed.x < from.x && left >= 0) || right - room.x > Math.max(0, -left) ? left : right;
    const overlap = x < 0 || x > room.x ? -clear : 20;
    const [above, below] = [aimed.y + overlap - box.offsetHeight, aimed.y - overlap];
    const y = (aimed.y < from.y && above >= 0) || below > room.y ? above : below;
    box.style.setProperty("--x", `${Math.max(4, Math.min(room.x - 4, x))}px`);
    box.style.setProperty("--y", `${Math.max(4, Math.min(room.y - 4, y))}px`);
  }

  #contents(aim, proposals) {
    const { orders, pointing } = this;
    const target = this.pieces.all.get(aim.on);
    const look = (proposal) => this.marks.draw(proposal ?? orders.proposals[0]);
    const small = (label, onclick, text = label) =>
      el("button", { type: "button", class: "quiet small", "aria-label": label, title: label, onclick }, text);
    const excused = proposals.length && !orders.commanding && !aim.preview.failed;
    const refusal = excused ? "" : aim.preview.refusal || (proposals.length ? "" : "Nothing can be done there now.");
    const turns = this.marks.pivot && orders.aim.preview.proposals.length + (aim.facing !== undefined) > 0;
    return [
      el(
        "header",
        {},
        el("b", {}, target?.name ?? this.ground.spot(aim.at, 1)),
        target && small("Select", () => orders.select([target.id])),
        turns && small("Turn left", () => pointing.turn(-1), "\u21ba"),
        turns && small("Turn right", () => pointing.turn(1), "\u21bb"),
        small("Cancel", () => orders.point(null), "\u00d7"),
      ),
      ...(refusal ? [el("p", { class: "refusal" }, refusal)] : []),
      ...proposals.map((each, index) => proposalButton(each, orders, look, index ? "" : "likeliest")),
    ];
  }
}
