// The form that starts a campaign from a few names, or opens it in the editor.

import { on } from "../../js/clicks.js";
import { submit } from "../../js/forms.js";
import { post } from "../../js/requests.js";
import { keepNew } from "../keeper.js";

/** Quiet days pass unasked, as in a war that is started without saying who plays it. */
function control(players, factions) {
  const sides = factions.map((_, at) => `side${at + 1}`);
  const bots = Object.fromEntries(sides.slice(1).map((side) => [side, "drill"]));
  return { solo: { solo: sides[0], bots, routine: [sides[0]] }, links: { links: sides, routine: sides } }[players];
}

on("submit", "#quick-campaign", (form, { submitter }) => {
  const { players, ...typed } = Object.fromEntries(new FormData(form));
  const factions = typed.factions.split(/[,;]/).map((name) => name.trim()).filter(Boolean);
  const keys = { ...typed, factions };
  return submit(form, async () => {
    const scenario = await post("/editor/campaign/quick", keys);
    if (submitter?.name === "edit") return location.assign(await keepNew(scenario));
    const { id } = await post("/api/battles", { scenario, control: control(players, factions) });
    location.assign(`/battles/${id}${players === "links" ? "#invite" : ""}`);
  });
});
