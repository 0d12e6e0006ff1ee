// Pans and zooms a map by mouse, touch and keyboard, and tells taps and drags from that.

import { SQUARE, distance } from "./ground.js";
import { RULER_PIXELS, keepRulersInView } from "./rulers.js";

const CLOSEST = 4;
const SLOP = { mouse: 5, pen: 8, touch: 10 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.4, "=": 1.4, in: 1.4, "-": 1 / 1.4, out: 1 / 1.4 };

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const pixel = (event) => ({ x: event.clientX, y: event.clientY });
const between = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/**
 * A place is {x, y} in drawing units. `tap` and `hover` get a place and the event. `grab` gets
 * those of a drag's start, and returns null to pan or {move, drop, cancel} to take the drag.
 * `tools` holds the buttons that zoom.
 */
export class Viewport {
  /** Pixels to a drawing unit. */
  scale = 1;
  middle = { x: 0, y: 0 };
  /** The board's box. */
  whole = null;
  /** It shows the whole map, and nobody has moved it since. */
  fitted = true;
  #pointers = new Map();
  #press = null;

  constructor(frame, { tap, hover, grab, moved, tools = frame } = {}) {
    this.frame = frame;
    this.on = { tap, hover, grab, moved };
    const onMap = (act) => (event) => this.svg?.contains(event.target) && act(event);
    frame.addEventListener("pointerdown", onMap((event) => this.#down(event)));
    frame.addEventListener("pointermove", (event) => this.#move(event));
    frame.addEventListener("pointerup", (event) => this.#up(event));
    frame.addEventListener("pointercancel", (event) => this.#up(event));
    frame.addEventListener("contextmenu", onMap((event) => event.preventDefault()));
    frame.addEventListener("wheel", onMap((event) => this.#wheel(event)), { passive: false });
    frame.addEventListener("keydown", (event) => this.#key(event));
    tools.addEventListener("click", ({ target }) => {
      const how = target.closest("[data-zoom]")?.dataset.zoom;
      if (how === "fit") this.fit();
      else if (how) this.zoom(ZOOMS[how]);
    });
    new ResizeObserver(() => this.svg && (this.fitted ? this.fit() : this.#look())).observe(frame);
  }

  /** Puts a map in the frame. The view stays as it is if the board is of the same size. */
  show(svg) {
    if (svg === this.svg) return;
    const [width, height] = ["width", "height"].map((side) => +svg.querySelector("#bounds rect").getAttribute(side));
    const same = this.whole?.width === width && this.whole.height === height;
    this.whole = { x: 0, y: 0, width, height };
    if (this.svg) this.svg.replaceWith(svg);
    else this.frame.prepend(svg);
    this.svg = svg;
    if (same) this.#look();
    else this.fit();
  }

  fit() {
    this.enclose(this.whole);
    this.fitted = true;
  }

  /** Fills the view, less its rulers, with a box: {x, y, width, height}. */
  enclose(box) {
    const scale = this.#fittingScale(box);
    const aside = RULER_PIXELS / 2 / scale;
    this.lookAt({ x: box.x + box.width / 2 - aside, y: box.y + box.height / 2 - aside }, scale);
  }

  zoom(factor, about = this.middle) {
    const scale = this.#allowed(this.scale * factor);
    const towards = (axis) => about[axis] + ((this.middle[axis] - about[axis]) * this.scale) / scale;
    this.lookAt({ x: towards("x"), y: towards("y") }, scale);
  }

  lookAt(place, scale = this.scale) {
    this.fitted = false;
    this.#look(place, scale);
  }

  shows(place) {
    const { x, y } = this.inFrame(place);
    const margin = this.fitted ? 0 : 30;
    const within = (at, size) => at >= margin && at <= size - margin;
    return within(x, this.frame.clientWidth) && within(y, this.frame.clientHeight);
  }

  /** Brings a place into view, if it is not. */
  reveal(place) {
    if (!this.shows(place)) this.approach(place);
  }

  /** Looks as nearly at a place as it can without wasting the view on what is off the board. */
  approach({ x, y }, scale = this.scale) {
    const along = (at, length, pixels) => {
      const half = Math.min(length / 2, (pixels / 2 - 1.5 * RULER_PIXELS) / scale);
      return clamp(at, half, length - half);
    };
    const { clientWidth, clientHeight } = this.frame;
    this.lookAt({ x: along(x, this.whole.width, clientWidth), y: along(y, this.whole.height, clientHeight) }, scale);
  }

  /** A place in pixels from the frame's top left. */
  inFrame({ x, y }) {
    return {
      x: (x - this.middle.x) * this.scale + this.frame.clientWidth / 2,
      y: (y - this.middle.y) * this.scale + this.frame.clientHeight / 2,
    };
  }

  /** The elements that are drawn at a place, topmost first. */
  under({ x, y }) {
    const seen = new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM());
    return document.elementsFromPoint(seen.x, seen.y);
  }

  #place({ x, y }) {
    const place = new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM().inverse());
    return { x: place.x, y: place.y };
  }

  #fittingScale({ width, height } = this.whole) {
    const room = (pixels) => Math.max(1, pixels - RULER_PIXELS - 20);
    return Math.min(room(this.frame.clientWidth) / width, room(this.frame.clientHeight) / height);
  }

  #allowed(scale) {
    return clamp(scale, this.#fittingScale() * 0.8, Math.max(CLOSEST, this.#fittingScale()));
  }

  #look(middle = this.middle, scale = this.scale) {
    this.scale = this.#allowed(scale);
    this.middle = {
      x: clamp(middle.x, 0, this.whole.width),
      y: clamp(middle.y, 0, this.whole.height),
    };
    const width = this.frame.clientWidth / this.scale;
    const height = this.frame.clientHeight / this.scale;
    const corner = { x: this.middle.x - width / 2, y: this.middle.y - height / 2 };
    this.svg.setAttribute("viewBox", `${corner.x} ${corner.y} ${width} ${height}`);
    // Not on the whole map, where each change would restyle every counter.
    for (const layer of this.svg.querySelectorAll(":scope > :is(.areas, .marks, .overlay, .rulers)")) {
      layer.style.setProperty("--px", `${1 / this.scale}px`);
    }
    this.svg.classList.toggle("distant", this.scale * SQUARE < 6);
    keepRulersInView(this.svg, corner, this.scale);
    this.on.moved?.();
  }

  #pan(across, down) {
    this.lookAt({ x: this.middle.x + across, y: this.middle.y + down });
  }

  #down(event) {
    this.#press?.drag?.cancel?.();
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, pixel(event));
    this.frame.setPointerCapture(event.pointerId);
    const alone = this.#pointers.size === 1 && event.button === 0;
    this.#press = alone ? { event, place: this.#place(pixel(event)), drag: null } : null;
  }

  #move(event) {
    const now = pixel(event);
    const before = this.#pointers.get(event.pointerId);
    if (this.svg?.contains(event.target) || this.#press?.drag) this.on.hover?.(this.#place(now), event);
    if (!before) return;
    const press = this.#press;
    if (press && !press.drag) {
      if (distance(before, now) < (SLOP[event.pointerType] ?? SLOP.mouse)) return;
      press.drag = this.on.grab?.(press.place, press.event);
      if (!press.drag) this.#press = null;
    }
    this.#pointers.set(event.pointerId, now);
    if (press?.drag) return press.drag.move(this.#place(now), event);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const [from, to] = other ? [between(before, other), between(now, other)] : [before, now];
    this.#pan((from.x - to.x) / this.scale, (from.y - to.y) / this.scale);
    if (other) this.zoom(distance(now, other) / (distance(before, other) || 1), this.#place(to));
  }

  #up(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    const press = this.#press;
    this.#press = null;
    if (event.type === "pointercancel") press?.drag?.cancel?.();
    else if (press?.drag) press.drag.drop(this.#place(pixel(event)), event);
    else if (press) this.on.tap?.(press.place, press.event);
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a touchpad comes as small turns of the wheel, with the control key.
    this.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018)), this.#place(pixel(event)));
  }

  #key(event) {
    if (event.key === "Escape" && this.#press?.drag) {
      this.#press.drag.cancel?.();
      this.#press = null;
    }
    if (!this.svg || event.target !== this.frame || event.ctrlKey || event.metaKey || event.altKey) return;
    const stride = SQUARE * (event.shiftKey ? 5 : 1) * (this.scale > 1.5 ? 0.5 : 1);
    if (event.key in ARROWS) this.#pan(...ARROWS[event.key].map((each) => each * stride));
    else if (event.key in ZOOMS) this.zoom(ZOOMS[event.key]);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }
}
