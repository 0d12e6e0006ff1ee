// A war's replay, day by day.

import { on, oneAtATime } from "../js/clicks.js";
import { morph, parse } from "../js/morph.js";
import { get, ifRefused, toastError } from "../js/requests.js";
import { showForces, showRegion } from "./region.js";

const DAY_MS = 1100;
const { url } = document.getElementById("replay").dataset;
const { day, seen_by: seenBy } = document.querySelector("#replay form").elements;
const play = document.querySelector("[data-play]");
let playing = null;

const show = oneAtATime(async () => {
  const html = await get(`${url}/${day.value}${seenBy ? `?seen_by=${seenBy.value}` : ""}`).catch(ifRefused(toastError));
  if (!html) return;
  const [forces, ...parts] = parse(html).children;
  showForces(forces);
  for (const part of parts) morph(document.getElementById(part.id), part);
});

function step(days) {
  day.value = Number(day.value) + days;
  if (day.value === day.max) setPlaying(false);
  return show();
}

function setPlaying(wanted) {
  clearInterval(playing);
  playing = wanted ? setInterval(step, DAY_MS, 1) : null;
  play.setAttribute("aria-pressed", wanted);
  play.textContent = wanted ? "Pause" : "Play";
}

on("input", "#replay form", show);
on("click", "[data-step]", (button) => step(Number(button.dataset.step)));
on("click", "[data-play]", () => {
  if (!playing && day.value === day.max) step(-day.max);
  setPlaying(!playing);
});

showRegion();
show();
