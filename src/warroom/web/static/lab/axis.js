// Choosing a key of the scenario, and its values, without knowing how keys are written.

import { el, fill, withCode } from "../js/dom.js";

const TYPED = "typed";

export class Axis {
  /** With `balancing`, only numbers are offered, and the values are the bounds of a search. */
  constructor(root, balancing = false) {
    Object.assign(this, { root, balancing, groups: [] });
    for (const part of ["group", "choice", "typed", "help", "values"]) this[part] = root.querySelector(`[data-${part}]`);
    this.group.addEventListener("change", () => this.#showKeys());
    this.choice.addEventListener("change", () => this.#showKey());
  }

  /** Starts on a level, or else a number, that the side of this name states. */
  offer(groups, side) {
    const fit = (key) => !this.balancing || key.between !== null;
    this.groups = groups.map((group) => ({ ...group, keys: group.keys.filter(fit) })).filter(({ keys }) => keys.length);
    const option = (group) => el("option", { value: this.groups.indexOf(group) }, group.title);
    const labels = [...new Set(this.groups.map(({ within }) => within))];
    fill(
      this.group,
      labels.map((label) => el("optgroup", { label }, this.groups.filter(({ within }) => within === label).map(option))),
      el("option", { value: TYPED }, "A key that I type…"),
    );
    const stated = this.groups
      .flatMap(({ within, keys }) => (within === side ? keys : []))
      .filter(({ present, between }) => between !== null && !["", "0"].includes(present));
    const usual = stated.find(({ present }) => isNaN(parseFloat(present))) ?? stated[0];
    this.#show(usual?.key ?? this.groups[0]?.keys[0].key ?? "");
  }

  get value() {
    return { key: this.#chosen?.key ?? this.typed.value, values: this.values.value };
  }

  set value({ key, values }) {
    this.#show(key);
    this.values.value = values;
  }

  #show(key) {
    const group = this.groups.findIndex(({ keys }) => keys.some((each) => each.key === key));
    this.group.value = group < 0 ? TYPED : group;
    this.#showKeys();
    (group < 0 ? this.typed : this.choice).value = key;
    this.#showKey();
  }

  get #chosen() {
    return this.groups[this.group.value]?.keys.find(({ key }) => key === this.choice.value);
  }

  #showKeys() {
    const keys = this.groups[this.group.value]?.keys;
    const label = this.choice.selectedOptions[0]?.dataset.label;
    const option = (each) =>
      el(
        "option",
        { value: each.key, "data-label": each.label, selected: each.label === label && each.present !== "" },
        each.present ? `${each.label} (now ${each.present})` : each.label,
      );
    fill(this.choice, keys?.map(option));
    this.choice.hidden = !keys;
    this.typed.hidden = Boolean(keys);
    this.#showKey();
  }

  #showKey() {
    const chosen = this.#chosen;
    const help = chosen?.help ?? "An option's name, or a path through names and keys. A unit's name or type finds it on both sides.";
    fill(this.help, withCode(help));
    if (!chosen) return;
    this.typed.value = chosen.key;
    this.values.value = this.balancing ? chosen.between : chosen.values;
  }
}
