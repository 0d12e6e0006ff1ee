// On a shared device, Back must not lead to the last player's secrets.

import { on } from "../clicks.js";

on("click", "a[data-replace]", (link, event) => {
  event.preventDefault();
  location.replace(link.href);
});
