// The form that starts a campaign from a few names, or opens it in the editor.

import { on } from "../../js/clicks.js";
import { submit } from "../../js/forms.js";
import { post } from "../../js/requests.js";
import { showFor, tickedSets } from "../../js/rules-choice.js";
import { startWar } from "../../war/starting.js";
import { keepNew } from "../keeper.js";

on("change", "#war-rules", ({ form, value }) => showFor(form, value));

on("submit", "#quick-campaign", (form, { submitter }) => {
  const { players, ...typed } = Object.fromEntries(new FormData(form));
  const factions = typed.factions.split(/[,;]/).map((name) => name.trim()).filter(Boolean);
  const keys = { ...typed, factions, house_rules: tickedSets(form) };
  return submit(form, async () => {
    const scenario = await post("/editor/campaign/quick", keys);
    if (submitter?.name === "edit") return location.assign(await keepNew(scenario));
    await startWar({ scenario }, factions.map((_, at) => `side${at + 1}`), players);
  });
});
