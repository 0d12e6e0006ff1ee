// A campaign's map in its frame, for the table and for the replay.

import { Ground } from "../board/ground.js";
import { Viewport } from "../board/viewport.js";

const frame = document.getElementById("region");
const map = frame.querySelector("svg.region");
const readout = document.getElementById("readout");
const SLIDE_MS = 450;
/** Pixels to a drawing unit, below which armies and names are drawn larger than life, up to a point. */
const LEGIBLE = 1.15;
const MOST_GROWTH = 4;

export const ground = new Ground(map);
export const overlay = map.querySelector(".overlay");
export const counter = (id) => map.querySelector(`[data-id="${CSS.escape(id)}"]`);

export function placeOf(element) {
  const { e: x, f: y } = element.transform.baseVal.consolidate().matrix;
  return { x, y };
}

/** `tap` gets the hex, the counter that was hit if any, and the event. */
export function showRegion(tap) {
  const viewport = new Viewport(frame, {
    tap(place, event) {
      const hex = ground.point(place);
      if (ground.holds(hex)) tap?.(hex, event.target.closest("[data-id]"), event);
    },
    moved() {
      const growth = Math.min(Math.max(1, LEGIBLE / viewport.scale), MOST_GROWTH);
      map.querySelector(".forces").style.setProperty("--growth", growth.toFixed(1));
    },
    hover(place) {
      const hex = ground.point(place);
      readout.textContent = ground.holds(hex) ? ground.spot(hex) : "";
    },
  });
  viewport.show(map);
  return viewport;
}

/** Takes the places, armies and fog from an <svg>. Armies slide from where they stood. */
export function showForces(fresh) {
  const before = new Map([...map.querySelectorAll(".host")].map((each) => [each.dataset.id, placeOf(each)]));
  map.querySelector(".forces").replaceChildren(...fresh.children);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const army of map.querySelectorAll(".host")) {
    const [from, to] = [before.get(army.dataset.id), placeOf(army)];
    if (!from || (from.x === to.x && from.y === to.y)) continue;
    army.animate([from, to].map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` })), { duration: SLIDE_MS, easing: "ease-out" });
  }
}
