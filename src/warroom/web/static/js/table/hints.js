// A few hints, one at a time, in this browser's first battle under each rule set.

import { on } from "../clicks.js";
import { recall, remember } from "../remembered.js";

const box = document.getElementById("hints");
const hints = [...box.querySelectorAll("p")];
const key = `hints ${box.dataset.rules}`;
const { battle, read } = recall(key) ?? { battle: box.dataset.battle, read: 0 };

function show(number) {
  remember(key, { battle, read: number });
  hints.forEach((hint, each) => (hint.hidden = each !== number));
  box.querySelector("[data-next-hint]").hidden = number >= hints.length - 1;
  box.hidden = number >= hints.length;
  box.closest("#table").classList.toggle("with-hint", !box.hidden);
}

on("click", "[data-next-hint]", () => show(hints.findIndex((hint) => !hint.hidden) + 1));
on("click", "[data-no-hints]", () => show(hints.length));
const prompt = document.getElementById("prompt");
new MutationObserver(() => prompt.querySelector(".verdict") && show(hints.length)).observe(prompt, { childList: true });
if (battle === box.dataset.battle) show(read);
