// Maps that the user brings: a picture to paint over, or a map from Tiled.

import { post, toastError } from "../../js/requests.js";
import { button, el } from "../../js/dom.js";
import { WIDEST } from "./cell-map.js";
import { isGroup, pathKey } from "../draft.js";
import { problemSlot } from "../form/controls.js";
import { importTiled } from "./tiled.js";

const PATH = ["backdrop"];
const MOST_BYTES = 20_000_000;

/** A button that asks for files, and hands them to `take`. */
function chooser(label, attributes, take) {
  async function onchange() {
    const files = [...input.files];
    input.value = "";
    if (files.length) await take(files).catch(toastError);
  }
  const input = el("input", { type: "file", hidden: true, onchange, ...attributes });
  return [button(label, () => input.click()), input];
}

/** A made-up map would only hide the picture, so it gives way to bare ground of that shape. */
function groundFor(form, ground, [across, down]) {
  const given = form.draft.get([ground.key]) ?? {};
  if (ground.format !== "cell-map" || !isGroup(given) || given.rows?.length) return given;
  const { generate, ...stated } = given;
  const [width] = form.map.ground?.size ?? [24];
  const height = Math.min(WIDEST, Math.max(1, Math.round((width * down) / across)));
  return { ...stated, rows: Array(height).fill(".".repeat(width)) };
}

async function addBackdrop(form, ground, [picture]) {
  if (picture.size > MOST_BYTES) throw new Error("The limit for a picture is 20 MB. Shrink it, or save it as JPEG.");
  const { file, size } = await post("/editor/backdrops", picture);
  const { draft } = form;
  const backdrop = { ...(isGroup(draft.get(PATH)) && draft.get(PATH)), file };
  draft.replace([], { ...draft.data, [ground.key]: groundFor(form, ground, size), backdrop });
}

const remover = (form) => button("Remove the backdrop", () => form.draft.replace(PATH, undefined));

function box(legend, ...children) {
  const attributes = { class: "entry-field is-group map-files", "data-path": pathKey(PATH) };
  return el("fieldset", attributes, el("legend", {}, legend), children);
}

/** For rules that have no map: a backdrop that an opened file brought can only be removed. */
export function unusedBackdrop(form) {
  return form.draft.get(PATH) !== undefined && box("Backdrop", remover(form), problemSlot(PATH));
}

/** `shape` is the backdrop's. */
export function mapFiles(form, ground, shape) {
  const stated = form.draft.get(PATH);
  const pictures = { accept: "image/png,image/jpeg,image/webp", "data-takes": "backdrop" };
  const tiled = { multiple: true, "data-takes": "tiled" };
  const add = (files) => addBackdrop(form, ground, files);
  const ofCells = ground.format !== "table-map";
  const tools = el(
    "div",
    { class: "tools" },
    ofCells && chooser("Import a Tiled map…", tiled, (files) => importTiled(form.draft, ground, files)),
    chooser(stated ? "Change the backdrop…" : "Add a backdrop…", pictures, add),
    stated && remover(form),
  );
  const help = ofCells
    ? "Choose a Tiled map together with its tilesets and their pictures, or any picture to paint terrain over."
    : "Any picture can lie under the table, to draw terrain over.";
  return box(
    "A map of your own",
    el("p", { class: "help" }, help),
    tools,
    isGroup(stated) ? form.group(shape, PATH, { except: ["file"] }) : problemSlot(PATH),
  );
}
