// The cards for house rules and events, which every editor of a scenario has.

import { byId } from "../../js/dom.js";
import { eventForm, eventWords, periodOf } from "./event-form.js";
import { named, offerOf } from "./offers.js";
import { fieldOf } from "./parts.js";
import { ruleForm, ruleWords } from "./rule-form.js";
import { setTicks } from "./sets.js";

export const KEYS = ["house_rules", "events"];

/**
 * Gives a function for the cards' contents, as a form's `parts` has them. `rules()` is the id of
 * the rule set whose words they offer; with none, they offer every rule set's.
 */
export function rulesAndEvents(form, { shape, offers }, rules) {
  const { draft } = form;
  const offer = () => offerOf(offers, rules());
  const ticks = setTicks(draft, () => offer().sets, Boolean(byId("keep-as-set")));

  form.entryForms.house_rules = (entry, path) => ruleForm(form, entry, path, offer());
  form.newEntries.house_rules = () => ({ add: { [offer().values[0]?.name ?? "attack"]: 1 } });
  form.rowWords.house_rules = (rule) => [ruleWords(rule) || named(offer().sets, rule.name)?.description, rule.source].filter(Boolean).join(" · ");
  form.entryForms.events = (entry, path) => eventForm(form, entry, path, offer());
  form.newEntries.events = () => ({ when: `${periodOf(draft, offer())} 2` });
  form.rowWords.events = eventWords;

  let chosen = rules();
  draft.addEventListener("change", () => {
    for (const box of form.root.querySelectorAll(".picker")) if (box !== document.activeElement) box.dispatchEvent(new Event("refresh"));
    if (chosen === rules()) return;
    chosen = rules();
    for (const [node, children] of cards()) node.replaceChildren(...children);
    form.drawn();
  });

  function cards() {
    const card = (key, id, ...before) => {
      const field = fieldOf(shape, key);
      if (byId(id)) byId(id).hidden = !field;
      return field && byId(id) ? [[byId(id).querySelector(".body"), [...before, form.field({ ...field, help: "" }, [key])]]] : [];
    };
    return [...card("house_rules", "house-rules", ticks), ...card("events", "events")];
  }
  return cards;
}
