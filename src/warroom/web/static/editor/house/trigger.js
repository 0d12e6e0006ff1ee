// An event's `when`, as a kind of trigger with its own few controls.

import { el, fill } from "../../js/dom.js";
import { pathKey } from "../draft.js";
import { namesIn } from "./names.js";
import { announce, numberBox, part, picker, wordBox } from "./parts.js";

const SHARES = ["a tenth", "a quarter", "a third", "half", "two thirds", "three quarters"];
const PERCENTAGES = Array.from({ length: 19 }, (_, at) => `${5 * (at + 1)}%`);
const first = (groups) => Object.values(groups).flat()[0] ?? "";

/** Each kind reads a phrase into its parts, writes them back, and draws a control for each. */
function kinds(draft, period) {
  const names = () => namesIn(draft);
  const losers = () => ({ [names().isWar ? "Factions" : "Sides"]: names().sides, ...(!names().isWar && names().units) });
  const places = () => ({ "": names().places });
  function fallers() {
    const { leaders, units } = names();
    return Object.fromEntries(Object.keys(units).map((side) => [side, [...leaders[side], ...units[side]]]));
  }
  const words = (text) => el("span", {}, text);
  return {
    time: {
      label: "At a time",
      pattern: /^(?:(?:on|at|in) )?(?:the start of )?(?:turn|round|day) ?(?<time>\d*)$/i,
      usual: () => ({ time: 2 }),
      write: ({ time }) => `${period} ${time}`,
      draw: (now, put) => [words(`as ${period}`), numberBox(`Which ${period}`, now.time, put("time")), words("begins")],
    },
    losses: {
      label: "On losses",
      pattern: /^(?<who>.+) (?:ha(?:s|ve) lost|loses?) (?<share>.+?)(?: of (?:its|their) \w+)?$/i,
      usual: () => ({ who: first(losers()), share: "half" }),
      write: ({ who, share }) => `${who} has lost ${share}`,
      draw: (now, put) => [picker("Who loses", losers, now.who, put("who")), words("has lost"), picker("How much", () => ({ "": SHARES, "Per cent": PERCENTAGES }), now.share, put("share"))],
    },
    taken: {
      label: names().isWar ? "When a place is taken" : "When an objective is taken",
      pattern: /^(?:(?<lost>.+) (?:is|are) (?:taken|captured)|(?<by>.+?) (?:takes?|ha(?:s|ve) taken|captures?) (?<place>.+))$/i,
      usual: () => ({ place: first(places()) || "the objective" }),
      write: ({ by, place, lost }) => (by ? `${by} takes ${place ?? lost}` : `${place ?? lost} is taken`),
      draw: (now, put) => [picker("Which place", places, now.place ?? now.lost, put("place")), words("is taken by"), picker("Taken by", () => ({ "": names().sides }), now.by, put("by"), "any other side")],
    },
    falls: {
      label: "When a leader or a unit falls",
      pattern: /^(?<who>.+) (?:falls?|ha(?:s|ve) fallen|dies|(?:is|are) (?:killed|destroyed))$/i,
      usual: () => ({ who: first(fallers()) }),
      write: ({ who }) => `${who} falls`,
      draw: (now, put) => [picker("Who falls", fallers, now.who, put("who")), words("falls")],
    },
  };
}

export function trigger(form, path, period) {
  const { draft } = form;
  const all = kinds(draft, period);
  const typed = String(draft.get(path) ?? "").trim();
  const found = Object.keys(all).find((key) => all[key].pattern.test(typed));
  const details = el("span", { class: "details" });

  function show(kind, now) {
    const put = (key) => (value) => draft.set(path, kind.write(Object.assign(now, { [key]: value })), pathKey(path));
    fill(details, kind.draw(now, put));
  }

  function become(key) {
    const now = all[key].usual();
    draft.set(path, all[key].write(now));
    show(all[key], now);
    announce(details);
  }

  // What fits no kind is shown as it was typed, to be mended or replaced.
  if (found) show(all[found], { ...typed.match(all[found].pattern).groups });
  else fill(details, wordBox("The trigger as typed", () => [], typed, (text) => draft.set(path, text, pathKey(path))));
  const possible = ([key]) => key !== "taken" || key === found || namesIn(draft).places.length;
  const options = () => ({ "": Object.entries(all).filter(possible).map(([key, { label }]) => [key, label]) });
  const kind = picker("Trigger", options, found, (key) => key && become(key), found ? "" : "Choose…");
  return part("When", path, el("div", { class: "line" }, kind, details));
}
