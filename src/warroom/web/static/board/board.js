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
import { Pointing } from "./pointing.js";
import { ProposalPopup } from "./proposals.js";
import { Trails } from "./trails.js";
import { Viewport } from "./viewport.js";

/** The pixels that a square or an inch needs for its counter to be read. */
const LEGIBLE = { cells: 17, table: 16 };

const root = document.querySelector(".board");
const part = (name) => root.querySelector(`[data-part="${name}"]`);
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
  for (const link of root.querySelectorAll("a[download]")) link.search = link.search.replace(/\d+$/, wanted);
  refresh();
});

const view = new Viewport(part("frame"), { tools: part("tools") });
const terrain = await get(`${api}/board/terrain`);
view.show(parse(terrain.svg).firstElementChild);
part("key").append(parse(terrain.key));
part("key").closest("details").hidden = !part("key").querySelector("li");
// On a phone, an open key would stand between the map and the dice.
if (matchMedia("(max-width: 46rem)").matches) part("key").closest("details").open = false;

placePane();
addEventListener("resize", placePane);

const ground = new Ground(view.svg);
const pieces = new Pieces(view, ground);
const names = new Names(api, view);
const orders = new Orders(api, pieces, { live: wanted === undefined });
const board = { view, ground, pieces, orders, gm: "gm" in root.dataset };
const marks = (board.marks = new Marks(board));
const pointing = (board.pointing = new Pointing(board));
const trails = new Trails(board);
const popup = new ProposalPopup(part("popup"), board);
const pane = new Pane(root, board);

view.on = {
  tap: (place, event) => pointing.tap(place, event),
  grab: (place, event) => pointing.grab(place, event),
  hover: (place) => describe(place),
  moved: () => {
    if (marks.pivot) marks.draw(orders.proposals[0]);
    popup.follow();
    names.followZoom();
  },
};
view.frame.addEventListener("pointerdown", () => view.frame.classList.remove("keyboard-aim"));
view.frame.addEventListener("keyup", ({ key }) => {
  if (key === "Tab" || key.startsWith("Arrow")) view.frame.classList.add("keyboard-aim");
  if (view.frame.matches(".keyboard-aim")) describe(view.middle);
});
root.addEventListener("keydown", (event) => pointing.key(event));
part("multi-select").addEventListener("click", ({ currentTarget }) => {
  pointing.multiSelect = !pointing.multiSelect;
  currentTarget.setAttribute("aria-pressed", pointing.multiSelect);
});

let told = "";
orders.addEventListener("sent", () => {
  // The button that was pressed is about to go, and the keys would go with it.
  view.frame.focus({ preventScroll: true });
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
  await pieces.play(scene.steps, scene.counters, announce);
  trails.draw();
  const first = !shown;
  const renamed = moved || scene.areas !== shown.areas;
  if (scene.areas !== shown?.areas) view.svg.querySelector(".areas").innerHTML = scene.areas;
  shown = scene;
  await orders.open(question, moved);
  part("asked").textContent = question?.prompt ?? scene.verdict;
  root.dataset.question = question?.id ?? "";
  fillUnits(orders.selection);
  const actor = fresh && orders.canAnswer && pieces.place(orders.selection[0]);
  if (actor) view.reveal(actor);
  const deploying = orders.opening.actors.some((id) => !pieces.place(id));
  if (!framed && !deploying && (first || question)) {
    framed = true;
    if (view.fitted) zoomToArmies();
  }
  if (renamed) await names.show(wanted);
}

/** The pane goes beside the map where that leaves the map about as large. */
function placePane() {
  const { width, height } = view.whole;
  const beside = Math.min((root.clientWidth - 272) / width, (innerHeight - 136) / height);
  const beneath = Math.min(root.clientWidth / width, (innerHeight - 200) / height);
  root.classList.toggle("beside", root.clientWidth > 760 && beside > 0.86 * beneath);
  root.style.setProperty("--shape", height / width);
  if (!shown) view.fit();
}

function differs(piece) {
  return piece.svg !== pieces.all.get(piece.id)?.svg;
}

/** On a board too large to read whole, play begins with the armies in view, or else one's own. */
function zoomToArmies() {
  const legible = LEGIBLE[ground.measure ? "table" : "cells"] / SQUARE;
  const places = (ids) => [...ids].map((id) => pieces.place(id)).filter(Boolean);
  const [everyone, actors] = [places(pieces.all.keys()), places(orders.opening.actors)];
  if (view.scale >= legible || !everyone.length) return;
  const whole = view.scale;
  view.enclose(around(everyone));
  if (view.scale >= legible * 0.75 || !actors.length) return view.scale < whole && view.fit();
  const { x, y, width, height } = around(actors);
  view.approach({ x: x + width / 2, y: y + height / 2 }, legible * 1.3);
}

function around(places, margin = 3 * SQUARE) {
  const [across, down] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [x, y] = [Math.min(...across) - margin, Math.min(...down) - margin];
  return { x, y, width: Math.max(...across) + margin - x, height: Math.max(...down) + margin - y };
}

function announce(text) {
  const news = part("news");
  news.textContent = text;
  for (const animation of news.getAnimations()) animation.cancel();
  news.animate({ opacity: [1, 1, 0], offset: [0, 0.9] }, 2500 + 35 * text.length);
}

function describe(place) {
  const at = ground.point(place);
  const terrain = view.under(place).find((each) => each.matches(".terrain .ground > *"))?.parentNode.dataset;
  const piece = pieces.at(place);
  const words = [ground.spot(at, 1), terrain?.name, terrain?.effect, piece && pieces.called(piece)];
  part("readout").textContent = ground.holds(at) ? words.filter(Boolean).join(" \u00b7 ") : "";
}
