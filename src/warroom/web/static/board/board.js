// The board of a battle's page: loads the map, and keeps it in step with the battle.

import { parse } from "../js/morph.js";
import { get, toast } from "../js/requests.js";
import { fillUnits } from "./forms.js";
import { Ground, SQUARE } from "./ground.js";
import { Marks } from "./marks.js";
import { Names } from "./names.js";
import { Orders } from "./orders.js";
import { Pane } from "./pane.js";
import { Pieces } from "./pieces.js";
import { Plans } from "./plans/plans.js";
import { Pointing } from "./pointing.js";
import { ProposalPopup } from "./proposals.js";
import { Trails } from "./trails.js";
import { Viewport } from "./viewport.js";

/** The pixels that a square or an inch needs for its counter to be read. */
const LEGIBLE = { cells: 17, table: 16 };
/** A phone shows less of the map instead, at a size for a finger. */
const ON_A_PHONE = { cells: 26, table: 16, width: 544 };

const root = document.querySelector(".board");
const part = (name) => document.querySelector(`[data-part="${name}"]`);
const { api } = root.dataset;
const watching = "watching" in root.dataset;
let wanted = root.dataset.moment;
let shown = null;
let stale = false;
let loading = true;
let framed = false;

document.addEventListener("warroom:changed", () => wanted === undefined && refresh());
document.addEventListener("warroom:moment", ({ detail }) => {
  wanted = detail.moment;
  for (const link of document.querySelectorAll(".map-notes a[download]")) link.search = link.search.replace(/\d+$/, wanted);
  refresh();
});

const view = new Viewport(part("frame"), { tools: part("tools") });
const terrain = await get(`${api}/board/terrain`);
view.show(parse(terrain.svg).firstElementChild);
part("key").append(parse(terrain.key));
part("key").closest("details").hidden = !part("key").querySelector("li");

const ground = new Ground(view.svg);
const pieces = new Pieces(view, ground);
const names = new Names(api, view);
const orders = new Orders(api, pieces, { live: wanted === undefined });
const board = { view, ground, pieces, orders, watching, gm: "gm" in root.dataset };
const marks = (board.marks = new Marks(board));
const pointing = (board.pointing = new Pointing(board));
const trails = new Trails(board);
const popup = new ProposalPopup(part("popup"), board);
const pane = new Pane(part, board);
const plans = part("groups") && new Plans(api, part, board);

view.on = {
  tap: (place, event) => (plans?.form ?? pointing).tap(place, event),
  grab: (place, event) => (plans?.form ? null : pointing.grab(place, event)),
  hover: (place) => describe(place),
  moved: () => {
    if (marks.pivot) marks.draw(orders.proposals[0]);
    popup.follow();
    names.followZoom();
    plans?.mark();
  },
};
view.frame.addEventListener("pointerdown", () => view.frame.classList.remove("keyboard-aim"));
view.frame.addEventListener("keyup", ({ key }) => {
  if (key === "Tab" || key.startsWith("Arrow")) view.frame.classList.add("keyboard-aim");
  if (view.frame.matches(".keyboard-aim")) describe(view.middle);
});
for (const each of [root, part("tools"), part("selection")]) each.addEventListener("keydown", (event) => (plans?.form ?? pointing).key(event));
part("multi-select").addEventListener("click", () => selectSeveral(!pointing.multiSelect));

let told = "";
orders.addEventListener("sent", () => {
  // The button that was pressed is about to go, and the keys would go with it.
  view.frame.focus({ preventScroll: true });
  selectSeveral(false);
  refresh();
});
orders.addEventListener("change", () => {
  marks.draw(orders.proposals[0]);
  popup.draw();
  pane.draw();
  if (orders.waiting || told === String(orders.selection)) return;
  told = String(orders.selection);
  fillUnits(orders.selection);
  document.dispatchEvent(new CustomEvent("warroom:select", { detail: { units: orders.selection } }));
});
document.addEventListener("warroom:advice", ({ detail }) => marks.advise(detail.value));
document.addEventListener("toggle", ({ target }) => target.open && fillUnits(orders.selection, target), true);

loading = false;
await refresh();

/** Changes that come while one is being played out are fetched together after it. */
async function refresh() {
  stale = true;
  if (loading) return;
  loading = true;
  root.setAttribute("aria-busy", true);
  try {
    while (stale) {
      stale = false;
      await load();
    }
  } catch (error) {
    if (error.status === undefined) throw error;
    if (error.status) toast(error.message);
  } finally {
    loading = false;
    root.setAttribute("aria-busy", false);
  }
}

async function load() {
  const query = new URLSearchParams();
  if (shown) query.set("since", shown.moment);
  if (wanted !== undefined) query.set("moment", wanted);
  const scene = await get(`${api}/board/counters?${query}`);
  const question = watching ? null : scene.question;
  const fresh = question?.id !== orders.question?.id;
  const moved = scene.moment !== shown?.moment || scene.counters.some(differs);
  if (fresh && scene.steps.length) {
    orders.close();
    marks.clear();
  }
  // A player's trails go back to their last answer; an onlooker's show only what is new.
  if (watching ? moved : fresh && orders.question) trails.clear();
  trails.follow(scene.steps);
  if (moved) names.drop(scene.steps.flatMap((step) => step.counters.map(({ id }) => id)));
  if (scene.steps.length) plans?.unmark();
  await pieces.play(scene.steps, scene.counters);
  trails.draw();
  const first = !shown;
  const renamed = moved || scene.areas !== shown.areas;
  if (scene.areas !== shown?.areas) view.svg.querySelector(".areas").innerHTML = scene.areas;
  shown = scene;
  await orders.open(question, moved);
  root.dataset.question = question?.id ?? "";
  fillUnits(orders.selection);
  if (fresh) revealActor();
  const deploying = orders.opening.actors.some((id) => !pieces.place(id));
  if (!framed && !deploying && (first || question)) {
    framed = true;
    if (view.fitted) zoomToArmies();
  }
  await plans?.load();
  if (renamed) await names.show(wanted);
}

/** Brings the selection into view if it is to act, or else one of those that may, unless one is in view. */
function revealActor() {
  const ids = orders.canAnswer ? orders.selection.slice(0, 1) : orders.opening.actors;
  const places = ids.map((id) => pieces.place(id)).filter(Boolean);
  if (places.length && !places.some((each) => view.shows(each))) view.approach(places[0]);
}

function selectSeveral(on) {
  pointing.multiSelect = on;
  part("multi-select").setAttribute("aria-pressed", on);
}

function differs(piece) {
  return piece.svg !== pieces.all.get(piece.id)?.svg;
}

/** On a board too large to read whole, play begins with the armies in view, or else one's own. */
function zoomToArmies() {
  const phone = root.clientWidth < ON_A_PHONE.width;
  const legible = (phone ? ON_A_PHONE : LEGIBLE)[ground.measure ? "table" : "cells"] / SQUARE;
  const places = (ids) => [...ids].map((id) => pieces.place(id)).filter(Boolean);
  const [everyone, actors] = [places(pieces.all.keys()), places(orders.opening.actors)];
  if (view.scale >= legible || !everyone.length) return;
  const own = [...pieces.all.values()].filter(({ side }) => String(side) === root.dataset.side).map(({ id }) => id);
  const whole = view.scale;
  view.enclose(around(everyone));
  if (view.scale >= legible * (phone ? 1 : 0.75) || !(actors.length || (phone && !shown.verdict))) return view.scale < whole && view.fit();
  const { x, y, width, height } = around(phone ? [actors[0] ?? places(own)[0] ?? everyone[0]] : actors);
  view.approach({ x: x + width / 2, y: y + height / 2 }, legible * 1.3);
}

function around(places, margin = 3 * SQUARE) {
  const [across, down] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [x, y] = [Math.min(...across) - margin, Math.min(...down) - margin];
  return { x, y, width: Math.max(...across) + margin - x, height: Math.max(...down) + margin - y };
}

function describe(place) {
  const at = ground.point(place);
  const terrain = view.under(place).find((each) => each.matches(".terrain .ground > *"))?.parentNode.dataset;
  const piece = pieces.at(place);
  const words = [ground.spot(at, 1), terrain?.name, terrain?.effect, piece && pieces.called(piece)];
  part("readout").textContent = ground.holds(at) ? words.filter(Boolean).join(" \u00b7 ") : "";
}
