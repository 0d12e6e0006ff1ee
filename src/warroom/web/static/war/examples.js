// Starts an example campaign from the home page.

import { on } from "../js/clicks.js";
import { submit } from "../js/forms.js";
import { post } from "../js/requests.js";

on("submit", "[data-campaign]", (form) =>
  submit(form, async () => {
    const { value: own, options } = form.elements.side;
    const others = [...options].map(({ value }) => value).filter((seat) => seat !== own && seat !== "gm");
    const control = own === "gm" ? { links: others } : { solo: own, bots: Object.fromEntries(others.map((seat) => [seat, "drill"])) };
    const { id } = await post("/api/battles", { example: form.dataset.campaign, control });
    location.assign(`/battles/${id}${own === "gm" ? "#invite" : ""}`);
  }),
);
