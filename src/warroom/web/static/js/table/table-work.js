// The list of what to do on a real table, beside a map. Against a bot it starts open, and a browser remembers a change.

import { recall, remember } from "../remembered.js";

const prompt = document.getElementById("prompt");

function restore() {
  const list = prompt.querySelector(".mirror");
  if (!list || list.restored) return;
  list.restored = true;
  list.open = recall("mirror") ?? "withABot" in list.dataset;
  list.querySelector("summary").addEventListener("click", () => remember("mirror", !list.open));
}

new MutationObserver(restore).observe(prompt, { childList: true });
restore();
