// Between a board's points and places in its drawing: the inverse of files/drawing/geometry.py.

export const SQUARE = 40;
const PER_POINT = SQUARE / 254;
const MEASURES = { inches: 254, centimetres: 100 };
const HEX = { width: 42, step: 36, radius: 24 };
const HEX_CORNERS = [[0, -24], [21, -12], [21, 12], [0, 24], [-21, 12], [-21, -12]];
const SQUARE_CORNERS = [[-20, -20], [20, -20], [20, 20], [-20, 20]];

export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** Degrees clockwise from the top of the board. */
export const bearing = (from, to) => (Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI;

/** A straight line, as a path's `d`. */
export const line = (from, to) => `M${from.x} ${from.y}L${to.x} ${to.y}`;

const letter = (index) => (index < 0 ? "" : String.fromCharCode(65 + index));

export class Ground {
  constructor(svg) {
    this.layout = svg.dataset.layout;
    this.size = svg.dataset.size.split(" ").map(Number);
    this.measure = MEASURES[this.layout] ?? 0;
    this.hexes = this.layout.startsWith("hexes");
    this.inColumns = this.layout.endsWith("columns");
    /** The least turn that a counter can make, in degrees. */
    this.turn = this.measure ? 15 : this.hexes ? 60 : 45;
  }

  centre([across, down]) {
    if (this.measure) return { x: across * PER_POINT, y: down * PER_POINT };
    if (!this.hexes) return { x: (across + 0.5) * SQUARE, y: (down + 0.5) * SQUARE };
    const [along, line] = this.#turned([across, down]);
    const [x, y] = this.#turned([
      (along + 0.5 + this.#shift(line)) * HEX.width,
      line * HEX.step + HEX.radius,
    ]);
    return { x, y };
  }

  /** The point under a place. It may lie off the board. */
  point(place) {
    if (this.measure) return [Math.round(place.x / PER_POINT), Math.round(place.y / PER_POINT)];
    if (!this.hexes) return [Math.floor(place.x / SQUARE), Math.floor(place.y / SQUARE)];
    const [x, y] = this.#turned([place.x, place.y]);
    const above = Math.floor((y - HEX.radius) / HEX.step);
    const [first, second] = [above, above + 1].map((line) =>
      this.#turned([Math.floor(x / HEX.width - this.#shift(line)), line]),
    );
    const away = (cell) => distance(this.centre(cell), place);
    return away(first) <= away(second) ? first : second;
  }

  holds(point) {
    const edge = this.measure ? 1 : 0;
    return point.every((each, axis) => each >= 0 && each < this.size[axis] + edge);
  }

  /** A point as people name it: "F7", or "12.5,30". */
  spot([across, down], digits = 2) {
    if (this.measure) return [across, down].map((each) => +(each / this.measure).toFixed(digits)).join();
    return `${letter(Math.floor(across / 26) - 1)}${letter(across % 26)}${down + 1}`;
  }

  /** The point that `spot` gives this name to, or null. */
  named(spot) {
    if (this.measure) return /^[\d.]+,[\d.]+$/.test(spot) ? spot.split(",").map((each) => each * this.measure) : null;
    const [, letters, row] = spot.match(/^([A-Z]{1,2})(\d+)$/) ?? [];
    return row ? [[...letters].reduce((sum, each) => 26 * sum + each.charCodeAt(0) - 64, 0) - 1, row - 1] : null;
  }

  /** What a tape between two places reads; nothing on cells, where the rules do the counting. */
  tape(from, to) {
    if (!this.measure) return "";
    const length = (distance(from, to) / PER_POINT / this.measure).toFixed(1);
    return this.layout === "inches" ? `${length}"` : `${length} cm`;
  }

  /** The nearest facing that a counter can have. */
  facing(degrees) {
    const step = this.measure ? 1 : this.turn;
    const first = this.hexes && !this.inColumns ? 30 : 0;
    return (Math.round((degrees - first) / step) * step + first + 720) % 360;
  }

  cellPath(point) {
    const { x, y } = this.centre(point);
    const corners = this.hexes ? HEX_CORNERS.map((each) => this.#turned(each)) : SQUARE_CORNERS;
    return `M${corners.map(([dx, dy]) => `${x + dx} ${y + dy}`).join("L")}z`;
  }

  #turned([first, second]) {
    return this.inColumns ? [second, first] : [first, second];
  }

  #shift(line) {
    return ((line + (this.layout.includes("even") ? 1 : 0)) & 1) / 2;
  }
}
