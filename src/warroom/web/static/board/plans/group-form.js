// Giving one group its units, its posture and its ground, by the form or by pointing at the map.

import { button, capital, counted, el, fill, newId, plain, radio } from "../../js/dom.js";
import { ifRefused } from "../../js/requests.js";

const NEAR_PIXELS = 14;
/** What the place is called for each posture, and what counts if none is given. */
const PLACES = {
  hold: ["Ground", "where it stands"],
  reserve: ["Ground", "where it stands"],
  take: ["Objective", "the nearest"],
  flank: ["By way of", "the nearer flank"],
  withdraw: ["To", "your own edge"],
};
const CUES = [["contact", "the lines meet"], ["losses", "a unit breaks"]];
const TURNS_OFFERED = 6;

const field = (label, control) => el("div", { class: "field" }, el("label", { for: (control.id = newId()) }, label), control);

export class GroupForm {
  /** With no `group`, it makes a new one from those of the side's units that are selected. */
  constructor(plans, side, group) {
    Object.assign(this, { plans, side, group, ...plans.board });
    this.units = new Set(group?.units ?? this.orders.selection.flatMap((id) => this.#bodyOf(id)?.units ?? []));
    this.posture = group?.posture ?? "hold";
    this.title = el("input", { value: group?.name ?? this.#unusedName(), maxlength: 40, required: true, autocomplete: "off" });
    this.place = el("input", { value: group?.at, autocomplete: "off", oninput: () => plans.mark() });
    this.until = el("select");
    this.placeField = field("", this.place);
    this.untilField = field("Until", this.until);
    this.objectives = el("div", { class: "row" }, side.objectives.map(({ name }) => button(name, () => this.#aim(name))));
    [this.help, this.count, this.error] = [el("p", { class: "hint", "aria-live": "polite" }), el("summary"), el("p", { class: "error", role: "alert" })];
    this.ticks = side.bodies.map((body) => el("input", { type: "checkbox", onchange: () => this.#toggle(body) }));
    const choose = (posture) => () => {
      this.posture = posture;
      this.#offerEndings(null);
      this.#draw();
    };
    const members = side.bodies.map(({ name, units }, at) => el("label", { class: "check" }, this.ticks[at], name, el("small", {}, units.length > 1 ? counted(units.length, "unit") : units[0])));
    this.node = el(
      "form",
      { class: `group-form stack ${side.seat}`, novalidate: true, onsubmit: (event) => (event.preventDefault(), this.#send()), onkeydown: (event) => event.key === "Escape" && plans.close() },
      group ? el("h3", {}, capital(group.name)) : field("The new group's name", this.title),
      el("div", { class: "postures", role: "radiogroup", "aria-label": "Posture" }, plans.words.postures.map(([word, help]) => radio("posture", el("span", {}, capital(word)), word === this.posture, choose(word), help))),
      this.help,
      el("div", { class: "pair" }, this.placeField, this.untilField),
      this.objectives,
      el("details", {}, this.count, el("div", { class: "members" }, members)),
      this.error,
      el("div", { class: "row main-action" }, el("button", { class: "primary" }, "Give the posture"), button("Cancel", () => plans.close(), { class: "quiet" })),
    );
    this.#offerEndings(group?.until);
    this.#draw();
  }

  get name() {
    return this.title.value.trim();
  }

  /** The objective's name or the place that has been chosen, if the posture takes one. */
  get at() {
    return (!this.plans.words.placeless.includes(this.posture) && this.place.value.trim()) || null;
  }

  focus() {
    this.node.querySelector(":checked").focus({ preventScroll: true });
  }

  /** A tap on one of the side's own counters adds it or takes it out; any other is the place. */
  tap(place, event) {
    const { ground, pieces, view } = this;
    const body = this.#bodyOf(pieces.at(place, event.pointerType === "touch" ? NEAR_PIXELS : 0)?.id);
    if (body) return this.#toggle(body);
    const at = ground.point(place);
    if (!ground.holds(at) || this.placeField.hidden) return;
    const isUnder = (objective) => {
      const { x, y } = ground.centre(ground.named(objective.at));
      return ground.measure ? Math.hypot(x - place.x, y - place.y) * view.scale < 2 * NEAR_PIXELS : objective.at === ground.spot(at);
    };
    this.#aim(this.side.objectives.find(isUnder)?.name ?? ground.spot(at, 0));
  }

  key(event) {
    const onMap = event.target === this.view.frame;
    const action = { Escape: () => this.plans.close(), Enter: onMap && (() => this.#send()), " ": onMap && (() => this.tap(this.view.middle, event)) }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #bodyOf(id) {
    return this.side.bodies.find(({ units }) => units.includes(id));
  }

  #toggle({ units }) {
    const leaves = this.units.has(units[0]);
    for (const id of units) this.units[leaves ? "delete" : "add"](id);
    this.#draw();
  }

  #aim(at) {
    this.place.value = at;
    this.plans.mark();
  }

  #unusedName() {
    const taken = this.side.groups.map(({ name }) => plain(name));
    for (let number = 1; ; number++) if (!taken.includes(`group_${number}`)) return `Group ${number}`;
  }

  #offerEndings(chosen) {
    const turns = Array.from({ length: TURNS_OFFERED }, (_, ahead) => `turn ${this.side.turn + 1 + ahead}`);
    const usual = { flank: "it is round", reserve: "the lines meet" }[this.posture] ?? "further orders";
    const endings = new Map([["", usual], ...CUES.filter(([, words]) => words !== usual), ...turns.map((turn) => [turn, turn])]);
    if (chosen?.startsWith("turn")) endings.set(chosen, chosen);
    fill(this.until, [...endings].map(([value, words]) => el("option", { value, selected: value === chosen }, words)));
  }

  #draw() {
    const { posture, plans, units } = this;
    const [label, usual] = PLACES[posture] ?? ["", ""];
    this.placeField.hidden = plans.words.placeless.includes(posture);
    this.placeField.firstChild.textContent = label;
    this.place.placeholder = usual;
    this.objectives.hidden = this.placeField.hidden || !this.side.objectives.length;
    this.untilField.hidden = posture === "attack";
    const pointing = this.placeField.hidden ? "" : " Point at the map to say where.";
    this.help.textContent = new Map(plans.words.postures).get(posture) + pointing;
    this.count.textContent = `${counted(units.size, "unit")}: point at a counter to add it or take it out`;
    this.side.bodies.forEach((body, at) => (this.ticks[at].checked = units.has(body.units[0])));
    this.error.textContent = "";
    plans.mark();
  }

  async #send() {
    const { plans, name, posture, at, side, group } = this;
    if (plans.card.hasAttribute("aria-busy")) return;
    const standing = plans.sides.find(({ seat }) => seat === side.seat).bodies.flatMap((body) => body.units);
    const units = standing.filter((id) => this.units.has(id));
    const taken = !group && side.groups.some((each) => plain(each.name) === plain(name));
    if (!units.length) this.error.textContent = "The group has no units. Point at a counter to add it.";
    else if (taken || !name) this.error.textContent = "Give the group a name that no other has.";
    else {
      const until = (!this.untilField.hidden && this.until.value) || null;
      const given = plans.send("groups", { side: side.seat, name, posture, units, at, until });
      await given.then(() => plans.form === this && plans.close(), ifRefused(({ message }) => (this.error.textContent = message)));
    }
  }
}
