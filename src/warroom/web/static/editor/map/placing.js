// Putting things on the map and moving them: every place that the draft names is a pin.

import { SQUARE, distance } from "../../board/ground.js";
import { button, el, fill, svg } from "../../js/dom.js";
import { pathKey, startsWith } from "../draft.js";

/** What a drawing has for a unit, and for a campaign's place or army. */
const PIECES = ".counter, .site, .host";

/** How near to a pin a drag must start: half a cell or half an inch, or else a fingertip. */
const grip = (map) => Math.max(SQUARE / 2, 12 / map.view.scale);

/** The entry of a list that a place belongs to, such as a unit or a piece of terrain. */
function entryOf(path) {
  const at = path.findLastIndex((step, index) => typeof step === "number" && index < path.length - 1);
  return path.slice(0, at + 1);
}

const sideOf = (path) => (path[0] === "sides" ? `side${path[1] + 1}` : "neutral");
const isChosen = (map, path) => map.chosen && startsWith(path, map.chosen);

/** The corners of terrain are pins only while that piece is open. */
const livePins = (map) =>
  map.preview.pins.filter(({ path }) => !startsWith(path, map.path) || isChosen(map, path));

function dot(map, path, point, kind, radius) {
  const { x, y } = map.ground.centre(point);
  const r = Math.max(radius, radius / 2 / map.view.scale);
  return svg("circle", { class: `${kind} ${sideOf(path)}`, cx: x, cy: y, r });
}

/** Pins lie under the counters, so one shows only where the rules could draw no counter. */
export function drawPins(map, pins, handles) {
  const owned = new Set(Object.values(map.preview.owners).map(pathKey));
  const bare = livePins(map).filter(({ path }) => !owned.has(pathKey(path)));
  const size = ({ path }) => (path[0] === "sides" && path.at(-1) === "at" ? 13 : 7);
  fill(pins, bare.map((pin) => dot(map, pin.path, pin.point, "pin", size(pin))));
  const open = bare.filter(({ path }) => isChosen(map, path));
  fill(handles, open.map((pin) => dot(map, pin.path, pin.point, "handle", size(pin) + 4)));
  for (const counter of map.frame.querySelectorAll(PIECES)) {
    const path = map.preview.owners[counter.dataset.id];
    counter.classList.toggle("selected", Boolean(path && isChosen(map, path)));
  }
}

/** The pin under the pointer; for a counter, the pin that places it, even if it has none yet. */
function pinAt(map, place, event) {
  const counter = event.target.closest?.(PIECES);
  const path = counter && map.preview.owners[counter.dataset.id];
  if (path) {
    const { e: x, f: y } = counter.transform.baseVal[0].matrix;
    const pin = map.preview.pins.find((each) => pathKey(each.path) === pathKey(path));
    return pin ?? { path, point: map.ground.point({ x, y }) };
  }
  const away = ({ point }) => distance(map.ground.centre(point), place);
  const near = livePins(map).filter((pin) => away(pin) <= grip(map));
  return near.sort((first, second) => away(first) - away(second))[0];
}

/** Drags pins together, as one step of undo. */
function dragPins(map, pins, from) {
  const moved = (point, to) => {
    const { x, y } = map.ground.centre(point);
    const place = { x: x + to.x - from.x, y: y + to.y - from.y };
    return pins.length > 1 ? map.point(place) : map.pointWithin(place);
  };
  return {
    move(to) {
      fill(map.feedback, pins.map(({ path, point }) => dot(map, path, moved(point, to), "handle", 14)));
    },
    drop(to) {
      const run = Symbol("drag");
      for (const pin of pins) map.draft.set(pin.path, map.spot(moved(pin.point, to), pin.path), run);
      map.form.open(entryOf(pins[0].path));
    },
  };
}

export function moveTool(map) {
  const pieceAt = (event) => map.format.pieceAt?.(map, event);
  return {
    selects: true,
    prompt: () => "Click a thing to open it, and drag it to move it. Pick a terrain to draw.",
    tap(place, event) {
      const pin = pinAt(map, place, event);
      const path = pin ? entryOf(pin.path) : pieceAt(event);
      if (path) map.open(path);
    },
    grab(place, event) {
      const pin = pinAt(map, place, event);
      if (pin) return dragPins(map, [pin], place);
      const piece = pieceAt(event);
      if (!piece || !isChosen(map, piece)) return null;
      return dragPins(map, map.preview.pins.filter(({ path }) => startsWith(path, piece)), place);
    },
    key(event) {
      const [list, at] = [map.chosen?.slice(0, -1), map.chosen?.at(-1)];
      if (!list || !["Delete", "Backspace"].includes(event.key) || !map.draft.get(list)) return;
      map.form.choose(list, -1);
      map.draft.replace(list, map.draft.get(list).toSpliced(at, 1));
    },
  };
}

export function spotsTool(map, paths) {
  const waiting = [...paths];
  function next() {
    waiting.shift();
    if (waiting.length) map.showPrompt();
    else map.useMoveTool();
  }
  return {
    prompt() {
      const name = map.form.place(entryOf(waiting[0]));
      const more = waiting.length > 1 && [` (${waiting.length} to go)`, button("Skip", next)];
      return ["Click where to put ", el("b", {}, name), more, button("Stop", () => map.useMoveTool())];
    },
    hover(place) {
      const ring = place && dot(map, waiting[0], map.pointWithin(place), "handle", 14);
      fill(map.feedback, ring);
    },
    leave: () => fill(map.feedback),
    tap(place) {
      // The entry may have been removed or moved since it was asked for.
      if (map.draft.get(entryOf(waiting[0])) !== undefined) {
        map.draft.set(waiting[0], map.spot(map.pointWithin(place), waiting[0]));
        map.form.open(entryOf(waiting[0]));
      }
      next();
    },
  };
}

/** Drags out a rectangle between two of the board's points; `done` is given both. */
export function dragRectangle(map, from, look, done) {
  const first = map.pointWithin(from);
  const margin = map.ground.measure ? 0 : SQUARE / 2;
  return {
    move(to) {
      const [a, b] = [first, map.pointWithin(to)].map((point) => map.ground.centre(point));
      const [x, y] = [Math.min(a.x, b.x) - margin, Math.min(a.y, b.y) - margin];
      const [width, height] = [a.x - b.x, a.y - b.y].map((span) => Math.abs(span) + 2 * margin);
      fill(map.feedback, svg("rect", { class: look, x, y, width, height }));
    },
    drop: (to) => done(first, map.pointWithin(to)),
  };
}

export function areaTool(map, path) {
  function done(...corners) {
    const spots = corners.map((corner) => map.ground.spot(corner));
    map.draft.replace(path, map.ground.measure ? { rectangle: spots } : spots.join(":"));
    map.useMoveTool();
  }
  return {
    prompt: () => [
      "Drag from corner to corner of ",
      el("b", {}, map.form.place(path)),
      button("Stop", () => map.useMoveTool()),
    ],
    grab: (from) => dragRectangle(map, from, `handle ${sideOf(path)}`, done),
  };
}
