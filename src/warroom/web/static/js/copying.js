// A button that copies a text box. A page on the local network has no `navigator.clipboard`.

import { on } from "./clicks.js";

on("click", "[data-copies]", (button) => {
  document.getElementById(button.dataset.copies).select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
  button.classList.remove("primary");
});
