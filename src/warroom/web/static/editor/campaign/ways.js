// Roads, rivers and magic roads. Each is a list of hexes, every one next to the last.

import { distance } from "../../board/ground.js";
import { fill, svg } from "../../js/dom.js";
import { along } from "../map/cell-map.js";

export const WAYS = { roads: "Road", rivers: "River", magic_roads: "Magic road" };
const WATER = "~";
/** Farther than a neighbour, and nearer than any other hex, in the drawing's units. */
const NEXT_DOOR = 45;

const linesOf = (region, key) => (Array.isArray(region[key]) ? region[key] : []);

/** The lines without the hexes that `goes` picks. A line that loses one in its middle becomes two. */
function cut(lines, goes) {
  return lines.flatMap((line) => {
    if (!Array.isArray(line) || !line.some(goes)) return [line];
    const parts = [[]];
    for (const hex of line) goes(hex) ? parts.push([]) : parts.at(-1).push(hex);
    return parts.filter((part) => part.length > 1);
  });
}

function withLines(region, key, lines) {
  const { [key]: _, ...rest } = region;
  return lines.length ? { ...region, [key]: lines } : rest;
}

const pointOf = (map, hex) => map.ground.named(String(hex).trim().toUpperCase());

/** The region without what has come to lie off the map, and without roads under water. */
export function trimmed(map, region) {
  const rows = Array.isArray(region.rows) ? region.rows : map.preview.rows;
  return Object.keys(WAYS).reduce((kept, key) => {
    function goes(hex) {
      const point = pointOf(map, hex);
      const mark = point && rows[point[1]]?.[point[0]];
      return point && (!mark || (key === "roads" && mark === WATER));
    }
    return Array.isArray(kept[key]) ? withLines(kept, key, cut(kept[key], goes)) : kept;
  }, region);
}

export const cleared = (_, region) => Object.keys(WAYS).reduce((kept, key) => withLines(kept, key, []), region);

export function wayTool(map, key) {
  const region = () => map.draft.get(map.path);
  const centre = (point) => map.ground.centre(point);
  /** The last hex that was clicked, from which the next click draws on. */
  let from = null;

  /** A hand that turns back, or clips the corner of a hex, leaves no spur. */
  function extend(points, start, end) {
    for (const place of along(start, end)) {
      const point = map.pointWithin(place);
      if (String(point) === String(points.at(-1))) continue;
      const isNear = (other) => other && distance(centre(other), centre(point)) < NEXT_DOOR;
      while (map.mode === "Draw" && isNear(points.at(-2))) points.pop();
      if (String(point) !== String(points.at(-1))) points.push(point);
    }
    return points;
  }

  function show(points) {
    const places = points.map(centre).map(({ x, y }) => `${x} ${y}`);
    fill(map.feedback, svg("path", { class: "way", d: `M${places[0]}L${places.join("L")}` }));
  }

  function keep(points) {
    const [lines, hexes] = [linesOf(region(), key), points.map((point) => map.ground.spot(point))];
    const store = (changed) => map.draft.replace(map.path, trimmed(map, withLines(region(), key, changed)));
    if (map.mode === "Erase") return store(cut(lines, (hex) => hexes.includes(String(hex).toUpperCase())));
    if (hexes.length < 2) return fill(map.feedback);
    const goesOn = Array.isArray(lines.at(-1)) && lines.at(-1).at(-1) === hexes[0];
    store(goesOn ? [...lines.slice(0, -1), [...lines.at(-1), ...hexes.slice(1)]] : [...lines, hexes]);
  }

  function leave() {
    from = null;
    fill(map.feedback);
  }

  return {
    modes: ["Draw", "Erase"],
    prompt() {
      if (map.mode === "Erase") return "Click or drag over the hexes to take it out of.";
      return from ? "Click the next hex, or the last one again to finish." : "Drag along its way, or click from hex to hex.";
    },
    leave,
    hover: (place) => from && place && show(extend([from], centre(from), centre(map.pointWithin(place)))),
    tap(place) {
      const point = map.pointWithin(place);
      if (map.mode === "Erase") return keep([point]);
      if (String(from) === String(point)) leave();
      else {
        if (from) keep(extend([from], centre(from), centre(point)));
        show([(from = point)]);
      }
      map.showPrompt();
    },
    grab(place) {
      const points = [map.pointWithin(place)];
      let last = place;
      function move(to) {
        show(extend(points, last, to));
        last = to;
      }
      leave();
      map.showPrompt();
      return { move, drop: (to) => (move(to), keep(points)) };
    },
  };
}
