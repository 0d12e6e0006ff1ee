// What the rule sets offer to house rules and events, as their declarations say.

import { plain } from "../../js/dom.js";

/** That of one rule set; or of them all, each entry with the ids of those that have it. */
export function offerOf(offers, rules) {
  const chosen = rules in offers ? [[rules, offers[rules]]] : Object.entries(offers);
  function merged(key) {
    const found = new Map();
    for (const [id, offer] of chosen) {
      for (const each of offer[key]) found.set(each.name, { ...each, ...found.get(each.name), ids: [...(found.get(each.name)?.ids ?? []), id] });
    }
    return [...found.values()].map((each) => ({ ...each, only: each.ids.length < chosen.length ? each.ids.join(", ") : "" }));
  }
  return {
    values: merged("values"),
    situations: merged("situations"),
    sets: merged("sets"),
    modifiers: merged("modifiers"),
    modifiesUnits: chosen.some(([, offer]) => offer.modifies_units),
    period: chosen.length === 1 ? chosen[0][1].period : "turn",
    words: (blank) => chosen.flatMap(([, offer]) => offer.words[blank] ?? []),
  };
}

export const named = (entries, name) => entries.find((each) => plain(each.name) === plain(name));

/** As a picker's groups. Where several rule sets are on offer, those of only some stand apart. */
export function grouped(entries, label) {
  const groups = { "": [] };
  for (const each of entries) (groups[each.only && `Only ${each.only}`] ??= []).push([each.name, label(each)]);
  return groups;
}
