// The ways for the selected army to reach a hex, and the odds of a battle there.

import { once } from "../js/clicks.js";
import { button, counted, el, fill, svg } from "../js/dom.js";
import { get, ifRefused, post, toastError } from "../js/requests.js";
import { ground, overlay } from "./region.js";

const { api } = document.getElementById("table").dataset;
const card = document.getElementById("proposal");
let waypoints = [];
let latest = null;

export function dropProposal() {
  [waypoints, latest, card.hidden] = [[], null, true];
  overlay.replaceChildren();
  card.replaceChildren();
}

function drawRoute(hexes, goal) {
  const d = `M${hexes.map((each) => Object.values(ground.centre(each)).join(" ")).join("L")}`;
  const marked = [...waypoints, goal].map((each) => svg("path", { class: "goal", d: ground.cellPath(each) }));
  fill(overlay, marked, hexes.length > 1 && [svg("path", { class: "casing", d }), svg("path", { class: "proposed", d })]);
}

function outlook({ arrives, food, hungry_from, condition }) {
  const eating = hungry_from ? el("span", { class: "short" }, `hungry from day ${hungry_from}`) : `${counted(food, "day")} of food left`;
  return el("small", {}, `Arrives on day ${arrives}, `, eating, condition !== "fresh" && `, ${condition}`);
}

const percent = (chance) => `${Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;

/** Hides the box where no enemy is known to be. */
export async function showOdds(box, query, faction) {
  box.textContent = "Weighing the odds…";
  const odds = await get(`${api}/war/odds?${query}`).catch(ifRefused(() => null));
  box.hidden = !odds;
  if (!odds) return;
  const basis = `Under the war's rules and outside any walls, against what is known of them${odds.error > 0.03 ? `: a rough guide, from ${counted(odds.trials, "trial")}` : ""}.`;
  fill(box, el("b", {}, `${percent(odds.wins[faction])} to win`), el("small", {}, basis));
}

/** `look` is the name of what was clicked and a way to select it. `given` is called once the order is. */
export async function propose({ army, hex, title, waypoint, look, given }) {
  const query = new URLSearchParams({ army: army.army, to: ground.spot(hex) });
  const withWaypoints = new URLSearchParams([...query, ...waypoints.map((each) => ["via", ground.spot(each)])]);
  const asked = (latest = get(`${api}/war/marches?${withWaypoints}`).catch(ifRefused((refusal) => refusal)));
  const reply = await asked;
  if (asked !== latest) return;
  const marches = Array.isArray(reply) ? reply : [];
  let chosen = marches.find(({ value }) => value.order === "besiege") ?? marches[0];
  drawRoute(chosen?.hexes ?? [], hex);
  if (waypoint && chosen) waypoints.push(hex);

  const option = (march) => {
    const onchange = () => drawRoute((chosen = march).hexes, hex);
    const input = el("input", { type: "radio", name: "march", checked: march === chosen, onchange });
    return el("label", { class: "option" }, input, el("span", {}, march.title, outlook(march)));
  };
  const give = ({ target }) =>
    once(target, () => post(`${api}/acts`, { key: "order", unit: army.army, value: chosen.value }).then(given, ifRefused(toastError)));
  const odds = document.querySelector(`#region .host[data-hex="${ground.spot(hex)}"]`) && el("p", { class: "battle-odds", "aria-live": "polite" });
  const orderable = document.querySelector("#tools [data-orderable]");
  fill(
    card,
    el("h2", {}, `${army.name} to ${title}`),
    chosen ? el("div", { class: "options", role: "radiogroup", "aria-label": "How" }, marches.map(option)) : el("p", { class: "error" }, reply.message),
    odds,
    el(
      "div",
      { class: "row main-action" },
      chosen && orderable && button("Give the order", give, { class: "primary" }),
      look && button(`Look at ${look[0]}`, look[1], { class: "small quiet" }),
      button("Cancel", dropProposal, { class: "small quiet" }),
    ),
  );
  card.hidden = false;
  card.scrollIntoView({ block: "start" });
  if (odds) showOdds(odds, query, army.faction);
}
