// Starts an example campaign from the home page.

import { on } from "../js/clicks.js";
import { submit } from "../js/forms.js";
import { startWar } from "./starting.js";

on("submit", "[data-campaign]", (form) =>
  submit(form, async () => {
    const { value: own, options } = form.elements.side;
    await startWar({ example: form.dataset.campaign }, [...options].map(({ value }) => value), own);
  }),
);
