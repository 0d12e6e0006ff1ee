// The map beside the form. It hands each click and drag to the tool in use.
//
// A tool has a `prompt`, and any of `modes`, `tap`, `hover`, `grab`, `key` and `leave`.

import { Ground } from "../../board/ground.js";
import { Viewport } from "../../board/viewport.js";
import * as cellMap from "./cell-map.js";
import { byId, capital, el, fill, radio, svg } from "../../js/dom.js";
import { parse } from "../../js/morph.js";
import { pathKey } from "../draft.js";
import { areaTool, drawPins, moveTool, spotsTool } from "./placing.js";
import * as tableMap from "./table-map.js";

export class MapEditor {
  /** What the server last said of the map, and the geometry of its drawing. */
  preview = null;
  ground = null;
  /** What a tool has drawn ahead of the server. */
  feedback = svg("g", { class: "feedback" });
  /** The path of the entry that is open in the form. */
  chosen = null;
  mode = null;

  #pins = svg("g", { class: "pins" });
  #handles = svg("g", { class: "handles" });
  #dragging = false;
  #modes = [];
  #tool = moveTool(this);

  /** `format` is the module that has the tools for this kind of map. */
  constructor(form, shape, format = shape.format === "cell-map" ? cellMap : tableMap) {
    Object.assign(this, { form, draft: form.draft, shape, format, path: [shape.key] });
    this.card = byId("map");
    this.frame = this.card.querySelector(".map-frame");
    this.view = new Viewport(this.frame, {
      tap: (place, event) => this.#tool.tap?.(place, event),
      hover: (place) => this.#tool.hover?.(place),
      grab: (place, event) => this.#trackDrag(this.#tool.grab?.(place, event)),
    });
    addEventListener("keydown", (event) => event.key === "Escape" && this.useMoveTool());
    this.frame.addEventListener("keydown", (event) => this.#tool.key?.(event));
    form.addEventListener("choose", ({ detail }) => {
      this.chosen = detail.at(-1) < 0 ? null : detail;
      this.#drawPins();
    });
  }

  get digest() {
    return this.preview?.digest ?? "";
  }

  /** Without a preview, the map is at fault and its last drawing stays; or there is no map. */
  show(preview) {
    const absent = this.shape.optional && this.draft.get(this.path) === undefined;
    if (preview?.svg) this.#showDrawing(preview.svg);
    const brushesChanged = preview && JSON.stringify(preview.brushes) !== JSON.stringify(this.preview?.brushes);
    this.preview = preview ?? this.preview;
    this.card.hidden = absent || !this.preview;
    this.form.root.classList.toggle("has-map", !this.card.hidden);
    this.card.inert = !preview;
    this.card.classList.toggle("stale", !preview);
    if (!this.#dragging && !this.#tool.busy?.()) fill(this.feedback);
    if (!preview) return;
    if (brushesChanged) this.#drawPalette();
    if (String(this.#tool.modes ?? []) !== String(this.#modes)) this.#drawModes();
    this.format.showTools?.(this, byId("map-tools"));
    this.#drawPins();
  }

  #showDrawing(markup) {
    const drawing = document.adoptNode(parse(markup).firstElementChild);
    drawing.querySelector("g.marks, g.overlay").append(this.feedback, this.#pins);
    drawing.querySelector("g.overlay").append(this.#handles);
    this.ground = new Ground(drawing);
    this.card.hidden = false;
    this.form.root.classList.add("has-map");
    this.view.show(drawing);
  }

  #drawPins() {
    if (this.preview) drawPins(this, this.#pins, this.#handles);
  }

  #trackDrag(drag) {
    if (!drag) return null;
    this.#dragging = true;
    return {
      move: (place) => drag.move(place),
      drop: (place) => {
        this.#dragging = false;
        drag.drop(place);
      },
      cancel: () => {
        this.#dragging = false;
        fill(this.feedback);
      },
    };
  }

  #drawPalette() {
    const brush = (each) => {
      const label = el("span", { "data-mark": each.mark }, parse(each.swatch), capital(each.name));
      const use = () => this.#use(this.format.terrainTool(this, each));
      return radio("tool", label, false, use, each.effect);
    };
    const move = radio("tool", el("span", {}, "Move"), true, () => this.useMoveTool());
    const other = ([label, tool]) => radio("tool", label, false, () => this.#use(tool()));
    fill(byId("palette"), move, this.preview.brushes.map(brush), this.format.otherTools?.(this).map(other));
    this.useMoveTool();
  }

  #use(tool) {
    this.#tool.leave?.();
    this.#tool = tool;
    this.#drawModes();
    this.card.classList.toggle("drawing", !tool.selects);
    this.showPrompt();
  }

  #drawModes() {
    const tool = this.#tool;
    const modes = (this.#modes = tool.modes ?? []);
    if (modes.length && !modes.includes(this.mode)) [this.mode] = modes;
    const mode = (name) => {
      const take = () => {
        tool.leave?.();
        this.mode = name;
        this.showPrompt();
      };
      return radio("mode", el("span", {}, name), name === this.mode, take);
    };
    fill(byId("modes"), modes.map(mode));
  }

  showPrompt() {
    fill(byId("prompt"), this.#tool.prompt());
  }

  useMoveTool() {
    const move = this.card.querySelector("[name=tool]");
    if (move) move.checked = true;
    this.#use(moveTool(this));
  }

  /** Asks for a click for each path in turn. */
  askForSpots(paths) {
    if (paths.length) this.#ask(spotsTool(this, paths));
  }

  askForArea(path) {
    this.#ask(areaTool(this, path));
  }

  #ask(tool) {
    for (const input of this.card.querySelectorAll("[name=tool]")) input.checked = false;
    this.#use(tool);
    this.card.scrollIntoView({ block: "nearest" });
    this.frame.focus({ preventScroll: true });
  }

  /** The board's point at a place in the drawing; on a table, to half an inch or centimetre. */
  point(place) {
    const step = this.ground.measure / 2 || 1;
    return this.ground.point(place).map((each) => Math.round(each / step) * step);
  }

  /** The nearest point to it that is on the board. */
  pointWithin(place) {
    const last = (axis) => this.ground.size[axis] - (this.ground.measure ? 0 : 1);
    return this.point(place).map((each, axis) => Math.max(0, Math.min(each, last(axis))));
  }

  /** What the draft says at a path for a point. */
  spot(point, path) {
    return this.format.spot?.(this, point, path) ?? this.ground.spot(point);
  }

  /** Opens an entry in the form, and shows it if that does not take the map out of sight. */
  open(path) {
    this.form.open(path);
    if (getComputedStyle(this.card).position !== "sticky") return;
    const list = this.form.marked("path").get(pathKey(path.slice(0, -1)));
    list?.querySelector(".detail")?.scrollIntoView({ block: "nearest" });
  }
}
