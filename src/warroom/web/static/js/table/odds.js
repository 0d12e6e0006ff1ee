// The odds card. Its figures come when they are ready, and the last ones stay until then.

import { on, oneAtATime } from "../clicks.js";
import { el, setAria } from "../dom.js";
import { morph, parse } from "../morph.js";
import { get, ifRefused, request } from "../requests.js";

const { url, api } = document.getElementById("table").dataset;
const liveOdds = document.getElementById("live-odds");
const worths = document.getElementById("worths");
const longOdds = document.getElementById("long-odds");

function note(box, text) {
  box.replaceChildren(el("p", { class: "hint" }, text));
}

async function load(box, address) {
  setAria(box, "busy", true);
  const failed = ifRefused(({ status, message }) => status && note(box, message));
  await get(`${url}/${address}`).then((html) => morph(box, parse(html)), failed);
  setAria(box, "busy", false);
}

export const refreshOdds = oneAtATime(async () => {
  if (!liveOdds) return;
  if (worths) worths.hidden = Boolean(document.querySelector("#prompt .verdict"));
  await load(liveOdds, "odds");
  if (worths?.open) await load(worths.lastElementChild, "worths");
});

worths?.addEventListener("toggle", () => {
  if (!worths.open) return;
  note(worths.lastElementChild, "Weighing them…");
  refreshOdds();
});

on("click", "[data-long-odds]", async (button) => {
  const stop = button.nextElementSibling;
  const asOf = document.querySelector(".clock").textContent;
  note(longOdds, "Fighting the rest of the battle over and over, for up to a minute…");
  [button.hidden, stop.hidden] = [true, false];
  stop.focus();
  await load(longOdds, "long-odds");
  longOdds.querySelector(".odds-bar .hint")?.append(` · ${asOf}`);
  [button.hidden, stop.hidden] = [false, true];
});

on("click", "[data-stop-odds]", () => request("DELETE", `${api}/odds`));
