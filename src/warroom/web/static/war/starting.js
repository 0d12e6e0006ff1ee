// Starts a war, and goes to its page.

import { post } from "../js/requests.js";

/** `own` is the seat that the user plays against bots, or "gm" to give each faction a link. */
export async function startWar(campaign, seats, own) {
  const others = seats.filter((seat) => seat !== own && seat !== "gm");
  const control = own === "gm" ? { links: others } : { solo: own, bots: Object.fromEntries(others.map((seat) => [seat, "drill"])) };
  const { id } = await post("/api/battles", { ...campaign, control });
  location.assign(`/battles/${id}${own === "gm" ? "#invite" : ""}`);
}
