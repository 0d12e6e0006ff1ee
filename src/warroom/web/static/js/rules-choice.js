// The parts of a quick form that belong to some rule sets alone.

export function showFor(form, rules) {
  for (const part of form.querySelectorAll("[data-rules]")) part.hidden = !JSON.parse(part.dataset.rules).includes(rules);
}

export const tickedSets = (form) => [...form.querySelectorAll("[data-rules]:not([hidden]) [name=house_rules]:checked")].map(({ value }) => value);
