// A campaign's map: terrain as on any map of cells, and its ways, places and armies.

import { el, plain, svg } from "../../js/dom.js";
import { post, toast, toastError } from "../../js/requests.js";
import { unusedName } from "../form/entries.js";
import { WAYS, wayTool } from "./ways.js";

export { showTools, terrainTool } from "../map/cell-map.js";
export { cleared, trimmed } from "./ways.js";

export const WIDEST = 200;
const NEW_TROOPS = 1000;
const STROKES = { roads: ["highway-edge", "highway"], rivers: ["river-bank", "river"], magic_roads: ["magic-road"] };

const listAt = (draft, path) => (Array.isArray(draft.get(path)) ? draft.get(path) : []);
const placeAt = (draft, hex) => listAt(draft, ["places"]).findIndex((each) => plain(each?.at) === plain(hex));

/** An army names the place at which it stands, and so goes along if that is moved. */
export function spot(map, point, path) {
  const hex = map.ground.spot(point);
  return (path[0] === "factions" && map.draft.get(["places", placeAt(map.draft, hex), "name"])) || hex;
}

/** It stands at its faction's first place, if there is one. */
export function newArmy(draft, side) {
  const faction = plain(draft.get(["factions", side, "name"]));
  const home = listAt(draft, ["places"]).find((each) => plain(each?.held_by) === faction);
  return { ...(home && { at: home.name }), regiments: [{ name: "Foot", troops: NEW_TROOPS }] };
}

function add(map, path, name, entry) {
  const list = listAt(map.draft, path);
  map.draft.set(path, [...list, { name: unusedName(`${name} ${list.length + 1}`, list), ...entry }]);
  map.open([...path, list.length]);
  map.form.root.querySelector(`[data-path='${JSON.stringify([...path, list.length, "name"])}'] input`)?.select();
}

/** `act` is given the point that was clicked, if that is on land. */
const onLand = (map, act) => (place) => {
  const point = map.point(place);
  if (!map.ground.holds(point)) return;
  if (map.preview.rows[point[1]][point[0]] === "~") toast(`${map.ground.spot(point)} is water. Click on land.`);
  else act(point);
};

function placeTool(map) {
  return {
    prompt: () => "Click a hex to found a place there.",
    tap: onLand(map, (point) => {
      const at = map.ground.spot(point);
      if (placeAt(map.draft, at) < 0) add(map, ["places"], "Place", { at });
      else map.open(["places", placeAt(map.draft, at)]);
    }),
  };
}

function armyTool(map) {
  const names = () => listAt(map.draft, ["factions"]).map((each, at) => String(each?.name ?? `Faction ${at + 1}`));
  return {
    get modes() {
      return names();
    },
    prompt: () => (names().length ? "Pick a faction, and click where its new army stands." : "Add a faction first."),
    tap: onLand(map, (point) => {
      const side = names().indexOf(map.mode);
      const path = ["factions", side, "armies"];
      if (side >= 0) add(map, path, "Army", { ...newArmy(map.draft, side), at: spot(map, point, path) });
    }),
  };
}

/** The tools besides terrain, as pairs of a label and a function that takes the tool up. */
export function otherTools(map) {
  const sample = (key) => {
    const strokes = STROKES[key].map((name) => svg("path", { class: name, d: "M3 17Q6 8 11 11T19 5" }));
    return svg("svg", { class: "map swatch region", viewBox: "0 0 22 22", "aria-hidden": "true" }, svg("g", { class: "ways" }, strokes));
  };
  return [
    ...Object.entries(WAYS).map(([key, name]) => [el("span", {}, sample(key), name), () => wayTool(map, key)]),
    [el("span", {}, "New place"), () => placeTool(map)],
    [el("span", {}, "New army"), () => armyTool(map)],
  ];
}

/** The places and armies move to the new region. */
export async function generate(map) {
  const [width, height] = map.ground.size.map((span) => Math.max(span, 8));
  const sent = JSON.stringify(map.draft.data);
  try {
    const moved = await post(`/editor/campaign/region?width=${width}&height=${height}`, map.draft.data);
    if (sent === JSON.stringify(map.draft.data)) map.draft.replace([], moved);
  } catch (error) {
    toastError(error);
  }
}
