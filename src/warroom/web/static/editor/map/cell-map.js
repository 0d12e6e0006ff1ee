// A map of squares or hexes: `rows` of marks, or a recipe to `generate` them from.

import { distance } from "../../board/ground.js";
import { button, el, fill, svg } from "../../js/dom.js";
import { dragRectangle } from "./placing.js";

export const WIDEST = 500;
/** How far each round brush reaches, in the drawing's units: one cell, or its neighbours too. */
const REACH = { Brush: 0, "Wide brush": 60 };
/** Farther than a neighbour across a side, and nearer than one across a corner. */
const NEXT_DOOR = 45;
const STRIDE = 12;

/** The cells as a list of lists. Those typed a moment ago are newer than the server's. */
function cellsOf(map) {
  const typed = map.draft.get([...map.path, "rows"]);
  const rows = Array.isArray(typed) && typed.length ? typed : map.preview.rows;
  return rows.map((row) => [...String(row).replace(/\s/g, "")]).filter((row) => row.length);
}

/** Painting a generated map makes it a drawn one. `fitted` suits the map's other keys to the new cells. */
function store(map, cells, fitted = map.format.trimmed) {
  const { generate, ...rest } = map.draft.get(map.path) ?? {};
  const drawn = { ...rest, rows: cells.map((row) => row.join("")) };
  map.draft.replace(map.path, fitted?.(map, drawn) ?? drawn);
}

function paint(map, points, mark) {
  const cells = cellsOf(map);
  for (const [column, row] of points) if (cells[row]?.[column]) cells[row][column] = mark;
  store(map, cells);
}

function* block([left, top], [right, bottom]) {
  for (let row = Math.min(top, bottom); row <= Math.max(top, bottom); row++) {
    for (let column = Math.min(left, right); column <= Math.max(left, right); column++) {
      yield [column, row];
    }
  }
}

/** The cell itself, and those whose centres lie within reach of its own. */
function around({ ground }, [column, row], reach) {
  const middle = ground.centre([column, row]);
  const near = (point) => ground.holds(point) && distance(ground.centre(point), middle) <= reach;
  return [...block([column - 1, row - 1], [column + 1, row + 1])].filter(near);
}

/** Every cell that is joined to this one by a side, through cells of the same terrain. */
function region(map, start) {
  const cells = cellsOf(map);
  const mark = cells[start[1]]?.[start[0]];
  const found = mark ? [start] : [];
  for (const point of found) {
    for (const [column, row] of around(map, point, NEXT_DOOR)) {
      if (cells[row]?.[column] !== mark) continue;
      cells[row][column] = null;
      found.push([column, row]);
    }
  }
  return found;
}

/** Places on a straight line, so close together that no cell is skipped. */
export function* along(from, to) {
  const steps = Math.ceil(distance(from, to) / STRIDE) || 1;
  for (let step = 0; step <= steps; step++) {
    const part = (axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps;
    yield { x: part("x"), y: part("y") };
  }
}

/** A stroke shows at once, and reaches the draft, as one step of undo, when it ends. */
function stroke(map, from, brush) {
  const points = new Map();
  let last = from;
  function move(to) {
    for (const place of along(last, to)) {
      for (const point of around(map, map.point(place), REACH[map.mode])) {
        if (points.has(String(point))) continue;
        points.set(String(point), point);
        const outline = map.ground.cellPath(point);
        map.feedback.append(svg("path", { class: `paint look-${brush.look}`, d: outline }));
      }
    }
    last = to;
  }
  function drop(to) {
    move(to);
    if (points.size) paint(map, points.values(), brush.mark);
  }
  return { move, drop };
}

export function terrainTool(map, brush) {
  const ways = { Rectangle: "Drag from corner to corner.", Fill: "Click a stretch of one terrain." };
  const fillBlock = (...corners) => paint(map, block(...corners), brush.mark);
  return {
    modes: [...Object.keys(REACH), ...Object.keys(ways)],
    prompt: () => [ways[map.mode] ?? "Click or drag to paint.", el("i", {}, brush.effect)],
    tap(place) {
      if (map.mode in REACH) stroke(map, place, brush).drop(place);
      else if (map.mode === "Fill") paint(map, region(map, map.point(place)), brush.mark);
    },
    grab(place) {
      if (map.mode in REACH) return stroke(map, place, brush);
      return map.mode === "Rectangle" && dragRectangle(map, place, `look-${brush.look}`, fillBlock);
    },
  };
}

const openMark = ({ preview }) =>
  (preview.brushes.find((each) => each.look === "open") ?? preview.brushes[0]).mark;

const isDrawn = (map) => map.draft.get([...map.path, "rows"])?.length > 0;

function resize(map, width, height) {
  if (!isDrawn(map)) {
    const recipe = [...map.path, "generate"];
    map.draft.replace(recipe, { ...map.draft.get(recipe), width, height });
    return;
  }
  const [cells, open] = [cellsOf(map), openMark(map)];
  const row = (_, at) => Array.from({ length: width }, (_, column) => cells[at]?.[column] ?? open);
  store(map, Array.from({ length: height }, row));
}

export function generate(map) {
  const { rows, generate: recipe, ...rest } = map.draft.get(map.path) ?? {};
  const [width, height] = map.ground.size;
  const seed = Math.floor(Math.random() * 100_000);
  map.draft.replace(map.path, { ...rest, generate: { ...recipe, seed, width, height } });
}

/** The map's size, and ways to start it afresh. */
export function showTools(map, node) {
  if (!node.children.length) {
    const onchange = () => {
      const sizes = [...node.querySelectorAll("input")];
      if (sizes.every((each) => each.reportValidity())) resize(map, ...sizes.map((s) => +s.value));
    };
    const limits = { type: "number", min: 1, max: map.format.WIDEST, required: true };
    const size = (label) => el("label", {}, label, el("input", { ...limits, onchange }));
    const clear = () => store(map, cellsOf(map).map((row) => row.fill(openMark(map))), map.format.cleared);
    const afresh = [button("Make one up", () => map.format.generate(map)), button("Clear", clear)];
    fill(node, size("Columns"), size("Rows"), afresh);
  }
  node.querySelectorAll("input").forEach((input, axis) => {
    if (input !== document.activeElement) input.value = map.ground.size[axis];
  });
}
