// The list of what to do on a real table, beside a map. It is open until this browser closes it.

import { recall, remember } from "./remembered.js";

const prompt = document.getElementById("prompt");

function restore() {
  const list = prompt.querySelector(".mirror");
  if (!list || list.restored) return;
  list.restored = true;
  list.open = recall("mirror") ?? true;
  list.addEventListener("toggle", () => remember("mirror", list.open));
}

new MutationObserver(restore).observe(prompt, { childList: true });
restore();
