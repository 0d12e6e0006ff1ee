// For a player who looks away: the tab says when it is their turn, and they are shown what they missed.

import { on } from "../clicks.js";
import { parse } from "../morph.js";
import { recall, remember } from "../remembered.js";
import { get, ifRefused } from "../requests.js";

const turn = document.getElementById("turn");
const icon = document.querySelector("link[rel=icon]");
const [title, usualIcon] = [document.title, icon.href];
const key = `read ${turn.dataset.url}`;
const now = () => turn.querySelector("span").dataset;

function changed() {
  const awaited = "awaited" in now();
  document.title = awaited ? `Your turn · ${title}` : title;
  const wanted = awaited ? new URL("/static/your-turn.svg", location).href : usualIcon;
  if (icon.href !== wanted) icon.href = wanted;
  if (!document.hidden) remember(key, now().bookmark);
}

const close = () => document.getElementById("away")?.remove();

/** It always asks the server, because a phone that has slept has heard of no change yet. */
async function cameBack() {
  const mark = recall(key);
  changed();
  if (document.hidden || mark === null) return;
  const html = await get(`${turn.dataset.url}/since?${new URLSearchParams({ mark })}`).catch(ifRefused(() => ""));
  const missed = parse(html).getElementById("away");
  if (!missed) return;
  close();
  document.getElementById("main").prepend(missed);
}

new MutationObserver(changed).observe(turn, { attributes: true, childList: true, subtree: true });
document.addEventListener("visibilitychange", cameBack);
on("click", "[data-caught-up]", close);
on("submit", "form:is([data-question], [data-attack])", close);
on("pointerdown", "#table", close);
addEventListener("keydown", ({ key }) => key === "Escape" && close());
if (recall(key) === now().bookmark) changed();
else cameBack();
