// Keeps the cards for groups and plans, and the groups' marks on the map, in step with the battle.

import { fill, setAria } from "../../js/dom.js";
import { get, post } from "../../js/requests.js";
import { GroupForm } from "./group-form.js";
import { groupList } from "./group-list.js";
import { GroupMarks } from "./group-marks.js";
import { planList } from "./plan-list.js";

export class Plans {
  /** Each side's plan and groups, as the server gives them. */
  sides = [];
  /** The group that is being given a posture. While there is one, taps on the map are for it. */
  form = null;
  #shown = "";
  #table = document.getElementById("table");

  constructor(api, find, board) {
    Object.assign(this, { api, board, card: find("groups"), list: find("group-list"), planCard: find("plans"), planList: find("plan-list") });
    this.words = JSON.parse(this.card.dataset.words);
    this.marks = new GroupMarks(board);
    this.card.addEventListener("toggle", () => (!this.card.open && this.form ? this.close() : this.mark()));
  }

  async load() {
    const sides = await get(`${this.api}/plans`);
    const fresh = JSON.stringify(sides);
    if (fresh !== this.#shown) {
      const before = this.sides;
      this.sides = sides;
      this.#shown = fresh;
      const waits = (all) => all.some((side) => side.awaits_word);
      if (waits(sides) && !waits(before)) this.card.open = true;
      this.#table.classList.toggle("groups-wait", waits(sides));
      if (this.form && !this.commanded.some((side) => side.seat === this.form.side.seat)) this.close();
      else if (!this.form) this.#drawGroups();
      this.#drawPlans(before);
    }
    this.mark();
  }

  get commanded() {
    return this.sides.filter((side) => side.groups.length && !side.by_bot);
  }

  /** Takes a step. The board hears of it as of any other, and has this loaded again. */
  async send(action, body) {
    setAria(this.card, "busy", true);
    try {
      await post(`${this.api}/${action}`, body);
      await this.load();
    } finally {
      setAria(this.card, "busy", false);
    }
  }

  edit(side, group) {
    this.form = new GroupForm(this, side, group);
    this.board.orders.point(null);
    this.#table.classList.add("posting");
    fill(this.list, this.form.node);
    this.form.focus();
    this.mark();
    const { view, pieces } = this.board;
    view.frame.scrollIntoView({ block: "nearest" });
    const middle = group && pieces.place(group.units[Math.floor(group.units.length / 2)]);
    if (middle) view.reveal(middle);
  }

  close() {
    const name = this.form.name;
    this.form = null;
    this.#table.classList.remove("posting");
    this.#drawGroups(name);
    this.mark();
  }

  /** Groups that have no posture are marked only while the card is open. */
  mark() {
    this.marks.draw(this.commanded, this.form, this.card.open);
  }

  unmark() {
    this.marks.draw([], null, false);
  }

  #drawGroups(focus = this.list.contains(document.activeElement) && document.activeElement.dataset.key) {
    this.card.hidden = !this.commanded.length;
    fill(this.list, this.commanded.map((side) => groupList(this, side)));
    if (focus) [...this.list.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focus)?.focus({ preventScroll: true });
  }

  /** It is left alone while the plans are the same, so that a half-made choice stays. */
  #drawPlans(before) {
    const told = (sides) => JSON.stringify(sides.map(({ story, known, scheme, temper, over }) => [story, known, scheme, temper, over]));
    if (told(before) === told(this.sides)) return;
    const [{ over }] = this.sides;
    const children = planList(this, this.board.gm && !over);
    this.planCard.hidden = !children.length;
    this.#table.classList.toggle("plans-told", over);
    if (over) this.planCard.open = true;
    fill(this.planList, children);
  }
}
