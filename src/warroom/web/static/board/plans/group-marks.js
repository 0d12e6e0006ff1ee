// Groups on the map: a badge on each counter, and a line to the ground or objective of each posture.

import { el, plain, svg } from "../../js/dom.js";
import { SQUARE, line } from "../ground.js";

const USUAL = ["centre", "left", "right", "shooters", "reserve"];
const OTHER_COLOURS = 3;
const BADGE_PIXELS = 7.5;

/** The usual groups keep their colours, whichever of them a side has. */
function colour({ name }, at) {
  const usual = USUAL.indexOf(name);
  return `group-${usual < 0 ? USUAL.length + (at % OTHER_COLOURS) : usual}`;
}

/** Right and reserve share an initial, and so do groups that are numbered. */
const letters = ({ name }) => (name === "reserve" ? "Re" : (name.match(/\d+$/)?.[0].slice(-2) ?? [...name][0]?.toUpperCase() ?? ""));
const classes = (group, at) => `${colour(group, at)}${group.posture ? " posted" : ""}`;

export const badge = (group, at) => el("span", { class: `badge ${classes(group, at)}`, "aria-hidden": "true" }, letters(group));

export class GroupMarks {
  constructor({ view, ground, pieces }) {
    Object.assign(this, { view, ground, pieces });
    this.layer = view.svg.querySelector(".overlay").appendChild(svg("g", { class: "group-marks" }));
  }

  /** The group that a `form` is for is drawn as the form has it, and the others are dimmed. */
  draw(sides, form, all) {
    const marks = sides.flatMap((side) => {
      const mine = form?.side.seat === side.seat ? form : null;
      const isEdited = (group) => group.name === mine?.group?.name;
      const others = side.groups.map((group, at) => (all || group.posture) && !isEdited(group) && this.#group(side, { ...group, units: group.units.filter((id) => !mine?.units.has(id)) }, at, form ? "dimmed" : ""));
      const place = mine?.group ? side.groups.findIndex(isEdited) : side.groups.length;
      return [...others, mine && this.#group(side, { name: mine.name, units: [...mine.units], posture: mine.posture, at: mine.at }, Math.max(place, 0), "edited")];
    });
    this.layer.replaceChildren(...marks.filter(Boolean));
    this.pieces.mark("grouped", [...(form?.units ?? [])]);
  }

  #group(side, group, at, state) {
    const { ground, pieces, view } = this;
    const radius = Math.min(BADGE_PIXELS / view.scale, ground.measure ? Infinity : SQUARE * 0.3);
    const places = group.units.map((id) => pieces.place(id)).filter(Boolean);
    const disc = ({ x, y }, size = radius) =>
      svg("g", { transform: `translate(${x} ${y}) scale(${size / 10})` }, svg("circle", { r: 10 }), svg("text", {}, letters(group)));
    // A squad's figures stand too close for a badge each.
    const bodies = side.bodies.map(({ units }) => units.filter((id) => group.units.includes(id) && pieces.place(id))).filter((units) => units.length);
    const corner = ground.measure ? radius * 1.5 : SQUARE * 0.36;
    const badges = bodies.map(([id]) => pieces.place(id)).map(({ x, y }) => disc({ x: x - corner, y: y - corner }));
    const objective = side.objectives.find(({ name }) => plain(name) === plain(group.at));
    const goal = group.at && ground.named((objective?.at ?? group.at).toUpperCase());
    const way = [];
    if (goal && places.length) {
      const mean = (axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length;
      const [from, to] = [{ x: mean("x"), y: mean("y") }, ground.centre(goal)];
      if (state === "edited" || Math.hypot(to.x - from.x, to.y - from.y) > 1.5 * SQUARE) {
        way.push(svg("path", { d: line(from, to) }), svg("circle", { class: "goal", cx: to.x, cy: to.y, r: 2 * radius }), disc(to));
      }
    }
    return svg("g", { class: `${classes(group, at)} ${state}`, "data-group": group.name }, way, badges);
  }
}
