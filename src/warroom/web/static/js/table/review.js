// Steps through a battle's replay, and fetches what the review finds.

import { on, oneAtATime } from "../clicks.js";
import { morph, parse } from "../morph.js";
import { get, toastError } from "../requests.js";

const { url } = document.getElementById("review").dataset;
const slider = document.querySelector(".replay-controls input");
const player = document.querySelector("[data-play]");
let playing = null;

const draw = oneAtATime(async () => {
  const moment = slider.valueAsNumber;
  document.dispatchEvent(new CustomEvent("warroom:moment", { detail: { moment } }));
  morph(document.getElementById("moment"), parse(await get(`${url}/review/${moment}`)));
  history.replaceState(null, "", `?moment=${moment}`);
});

function go(moment) {
  slider.value = moment;
  return draw();
}

function stop() {
  clearInterval(playing);
  playing = null;
  player.textContent = "Play";
}

function stopAt(moment) {
  stop();
  return go(moment);
}

on("input", ".replay-controls input", () => stopAt(slider.value));
on("click", "[data-by]", (button) => stopAt(slider.valueAsNumber + Number(button.dataset.by)));

on("click", "[data-play]", () => {
  if (playing) return stop();
  const advance = () => (slider.value === slider.max ? stop() : go(slider.valueAsNumber + 1).catch(stop));
  player.textContent = "Pause";
  playing = setInterval(advance, slider.max > 40 ? 700 : 1800);
  return slider.value === slider.max ? go(0) : advance();
});

on("click", "a[data-moment]", (link, event) => {
  event.preventDefault();
  slider.focus({ preventScroll: true });
  document.getElementById("replay").scrollIntoView({ behavior: "smooth" });
  return stopAt(link.dataset.moment);
});

get(`${url}/review/findings`).then((html) => document.getElementById("findings").replaceChildren(parse(html)), toastError);
