// A measured table: a list of pieces of `terrain`, each a rectangle, a circle or an outline.

import { button, el, fill, plain, svg } from "../../js/dom.js";
import { dragRectangle } from "./placing.js";

const WAYS = {
  Rectangle: "Drag from corner to corner.",
  Circle: "Drag from the centre outwards.",
  Outline: "Click each corner, then the first again.",
};

const piecesPath = (map) => [...map.path, "terrain"];

/** The path of the piece of terrain under the pointer. */
export function pieceAt(map, event) {
  const pieces = [...map.frame.querySelectorAll("g.terrain > .ground")];
  const at = pieces.indexOf(event.target.closest?.(".ground"));
  return at < 0 ? null : [...piecesPath(map), at];
}

/** The kind as the model spells it. */
function kindOf(map, brush) {
  const field = (shape, key) => shape.fields.find((each) => each.key === key);
  const { choices } = field(field(map.shape, "terrain").entry, "kind");
  return choices.find((kind) => plain(kind) === plain(brush.name)) ?? brush.name;
}

function dragCircle(map, from, look, done) {
  const { ground } = map;
  const middle = map.pointWithin(from);
  const step = ground.measure / 2;
  const radius = (to) => {
    const [x, y] = ground.point(to);
    return Math.max(1, Math.round(Math.hypot(x - middle[0], y - middle[1]) / step)) * step;
  };
  return {
    move(to) {
      const { x, y } = ground.centre(middle);
      const r = ground.centre([radius(to), 0]).x;
      fill(map.feedback, svg("circle", { class: look, cx: x, cy: y, r }));
    },
    drop: (to) => done({ circle: ground.spot(middle), radius: radius(to) / ground.measure }),
  };
}

export function terrainTool(map, brush) {
  const look = `look-${brush.look}`;
  let corners = [];

  function add(area) {
    const path = piecesPath(map);
    const pieces = map.draft.get(path) ?? [];
    map.form.choose(path, pieces.length);
    map.draft.replace(path, [...pieces, { kind: kindOf(map, brush), ...area }]);
  }

  /** A drag along one line makes a wall half a unit thick, not an area with no width. */
  function addRectangle(first, second) {
    const far = second.map((each, axis) => each + (each === first[axis] ? map.ground.measure / 2 : 0));
    add({ rectangle: [first, far].map((corner) => map.ground.spot(corner)) });
  }

  function trace(...more) {
    const places = [...corners, ...more].map((corner) => map.ground.centre(corner));
    const points = places.map(({ x, y }) => `${x},${y}`).join(" ");
    const handle = ({ x, y }) => svg("circle", { class: "handle", cx: x, cy: y, r: 8 });
    fill(map.feedback, svg("polygon", { class: look, points }), places.map(handle));
  }

  function finish() {
    if (corners.length < 3) return;
    const outline = corners.map((corner) => map.ground.spot(corner));
    corners = [];
    add({ outline });
    map.showPrompt();
  }

  return {
    modes: Object.keys(WAYS),
    prompt: () => [WAYS[map.mode], corners.length > 2 ? button("Finish", finish) : el("i", {}, brush.effect)],
    busy: () => corners.length > 0,
    leave() {
      corners = [];
      fill(map.feedback);
    },
    key: (event) => event.key === "Enter" && finish(),
    hover: (place) => place && corners.length && trace(map.pointWithin(place)),
    tap(place) {
      if (map.mode !== "Outline") return;
      const point = map.pointWithin(place);
      const near = ([x, y]) => Math.hypot(x - point[0], y - point[1]) <= map.ground.measure / 2;
      if (corners.length && near(corners[0])) return finish();
      if (String(corners.at(-1)) === String(point)) return finish();
      corners.push(point);
      trace();
      map.showPrompt();
    },
    grab(place) {
      if (map.mode === "Circle") return dragCircle(map, place, look, add);
      return map.mode === "Rectangle" && dragRectangle(map, place, look, addRectangle);
    },
  };
}
