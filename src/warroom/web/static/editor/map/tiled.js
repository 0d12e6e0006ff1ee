// Importing a Tiled map: the user picks a terrain, and clicks the tiles that are of it.

import { post, toast } from "../../js/requests.js";
import { button, capital, counted, el, fill, radio } from "../../js/dom.js";

const IGNORE = "ignore";
const MEMORY = "warroom-tiles";
const MOST_BYTES = 10_000_000;
const SHOWN = 44;

const isPicture = (file) => file.type.startsWith("image/") || /\.(png|jpe?g|webp|gif|bmp)$/i.test(file.name);

/** JSON may be a map or a tileset; only a map has layers. */
async function mapAmong(files) {
  const named = files.find((file) => /\.tm[xj]$/i.test(file.name));
  if (named) return named;
  for (const file of files) if (/"layers"\s*:|<map\b/.test(await file.text())) return file;
  throw new Error("None of these is a Tiled map. Choose a .tmx or .tmj file, with its tilesets.");
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

/** A picture that the browser cannot read is as one that is missing. */
async function sheetsOf(files) {
  const read = async (file) => [file.name.toLowerCase(), await createImageBitmap(file).catch(() => null)];
  return new Map(await Promise.all(files.map(read)));
}

function spriteOf({ image, index, size, margin, spacing }, sheets) {
  const sheet = sheets.get(image.toLowerCase());
  if (!sheet) return null;
  const [width, height] = size ?? [sheet.width, sheet.height];
  const columns = Math.max(1, Math.floor((sheet.width - margin + spacing) / (width + spacing)));
  const [x, y] = [(index % columns) * (width + spacing), Math.floor(index / columns) * (height + spacing)];
  const canvas = el("canvas", { width: SHOWN * 2, height: SHOWN * 2 });
  const pen = canvas.getContext("2d");
  const zoom = canvas.width / Math.max(width, height);
  pen.imageSmoothingEnabled = zoom < 1;
  pen.drawImage(sheet, margin + x, margin + y, width, height, 0, 0, width * zoom, height * zoom);
  return canvas;
}

/** What the user has said of tiles before, by tileset and ID, so that it serves the next map too. */
function remembered() {
  try {
    return JSON.parse(localStorage.getItem(MEMORY)) ?? {};
  } catch {
    return {};
  }
}

function remember(chosen) {
  const said = [...chosen].filter(([tile]) => tile.origin[0]).map(([tile, name]) => [tile.origin, name]);
  try {
    localStorage.setItem(MEMORY, JSON.stringify({ ...remembered(), ...Object.fromEntries(said) }));
  } catch {
    toast("This browser has no room to remember the legend.");
  }
}

class LegendDialog {
  /** The terrain that the user has given each tile. */
  chosen = new Map();
  #buttons = new Map();
  #status = el("p", { role: "status" });

  constructor(found, sheets) {
    this.found = found;
    const unseen = found.tiles.find(({ sprite }) => sprite.image && !sheets.get(sprite.image.toLowerCase()));
    if (unseen) found.notes.push(`Choose ${unseen.sprite.image} along with the map to see its tiles here.`);
    this.names = [...Object.keys(found.swatches), IGNORE];
    [this.brush] = this.names;
    const before = remembered();
    for (const tile of found.tiles) {
      if (this.names.includes(before[tile.origin])) this.chosen.set(tile, before[tile.origin]);
      this.#buttons.set(tile, this.#button(tile, sheets));
      this.#show(tile);
    }
    this.#count();
  }

  #terrainOf(tile) {
    return this.chosen.get(tile) ?? tile.terrain;
  }

  /** For `tiles`. One still in doubt is left to the tile beneath, or else is open ground. */
  get legend() {
    const said = [...this.chosen].map(([tile, name]) => [tile.number, name]);
    return { other: IGNORE, ...Object.fromEntries(said) };
  }

  #swatch(name) {
    const node = el("span");
    node.innerHTML = this.found.swatches[name] ?? "";
    node.append(capital(name));
    return node;
  }

  #button(tile, sheets) {
    const [tileset, id] = tile.origin;
    const paint = () => {
      const alike = (each) => tile.label && each.label === tile.label && !this.#terrainOf(each);
      for (const each of [tile, ...(this.#terrainOf(tile) ? [] : this.found.tiles.filter(alike))]) {
        this.chosen.set(each, this.brush);
        this.#show(each);
      }
      this.#count();
    };
    const words = [
      spriteOf(tile.sprite, sheets) ?? el("b", {}, tile.label || `ID ${id}`),
      el("small", {}, `${counted(tile.cells, "cell")}: ${tile.cell}`),
      el("span"),
    ];
    const title = `${tile.label} ID ${id} in ${tileset}: ${counted(tile.cells, "cell")}, such as ${tile.cell}`;
    return button(words, paint, { class: "tile", title: title.trim(), "data-tile": tile.number });
  }

  #show(tile) {
    const [node, name] = [this.#buttons.get(tile), this.#terrainOf(tile)];
    node.classList.toggle("in-doubt", !name);
    node.lastChild.replaceWith(name ? this.#swatch(name) : el("span", {}, "?"));
  }

  #count() {
    const left = this.found.tiles.filter((tile) => !this.#terrainOf(tile)).length + this.found.unlisted;
    this.#status.textContent = left
      ? `${counted(left, "tile")} still in doubt will count as the tile beneath, or as open ground.`
      : "Every tile has its terrain.";
  }

  parts() {
    const brush = (name) => {
      const title = name === IGNORE && "Go by the tile beneath";
      return radio("tile-terrain", this.#swatch(name), name === this.brush, () => (this.brush = name), title);
    };
    return [
      el("p", { class: "hint" }, "Pick a terrain, then click the tiles that are of it. This browser remembers them."),
      el("div", { class: "palette", role: "radiogroup", "aria-label": "Terrain" }, this.names.map(brush)),
      el("div", { class: "tiles" }, [...this.#buttons.values()]),
      this.found.notes.map((note) => el("p", { class: "hint" }, note)),
      this.#status,
    ];
  }
}

/** Puts the map in the field whose shape is `ground`, once the user has seen what its tiles will mean. */
export async function importTiled(draft, ground, chosen) {
  const [path, region] = [[ground.key], ground.format === "region"];
  const texts = chosen.filter((file) => !isPicture(file));
  if (texts.reduce((bytes, file) => bytes + file.size, 0) > MOST_BYTES) {
    throw new Error("The limit for a map and its tilesets is 10 MB. Use smaller files.");
  }
  const { name } = await mapAmong(texts);
  const files = Object.fromEntries(await Promise.all(texts.map(async (file) => [file.name, await base64(file)])));
  const legend = draft.get([...path, "legend"]);
  const km = draft.get([...path, "km"]);
  const survey = (tiles) => post("/editor/tiled", { name, files, legend, tiles, region });
  const sheet = new LegendDialog(await survey(), await sheetsOf(chosen.filter(isPicture)));

  const dialog = el("dialog", { class: "card tile-legend", "aria-label": name, onclose: () => dialog.remove() });
  const fault = el("p", { class: "error", role: "alert" });
  async function take() {
    const { map } = await survey(sheet.legend);
    draft.replace(path, { ...map, ...(legend && { legend }), ...(km && { km }) });
    remember(sheet.chosen);
    dialog.close();
  }
  const use = () => take().catch((error) => (fault.textContent = error.message));
  const cancel = button("Cancel", () => dialog.close(), { class: "small quiet" });
  const header = el("header", {}, el("h2", {}, name), cancel);
  fill(dialog, header, sheet.parts(), fault, button("Use this map", use, { class: "primary" }));
  document.body.append(dialog);
  dialog.showModal();
}
