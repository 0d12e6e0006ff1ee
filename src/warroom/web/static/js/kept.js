// Renaming, copying, deleting and restoring what the library keeps. The page marks each thing
// with `data-kept`, its address, and `data-title`.

import { on, once } from "./clicks.js";
import { byId } from "./dom.js";
import { submit } from "./forms.js";
import { morph, parse } from "./morph.js";
import { get, post, request, toast } from "./requests.js";

const kept = (button) => button.closest("[data-kept]").dataset;

/** Draws the element of this id as the server now has it. */
export async function redrawPart(id) {
  const fresh = new DOMParser().parseFromString(await get(location.href), "text/html");
  morph(byId(id), parse(fresh.getElementById(id).innerHTML));
}

/** `redraw(deleted)` is called after each change, with the address of what was deleted, if any. */
export function setUpKept(redraw) {
  const dialog = byId("rename");
  const name = dialog.querySelector("input");

  on("click", "[data-rename]", (button) => {
    dialog.dataset.for = kept(button).kept;
    name.value = kept(button).title;
    dialog.querySelector(".error")?.remove();
    dialog.showModal();
    name.select();
  });
  on("click", "#rename [data-close]", () => dialog.close());
  on("submit", "#rename form", (form) =>
    submit(form, async () => {
      await request("PATCH", dialog.dataset.for, { name: name.value });
      dialog.close();
      await redraw();
    }),
  );
  on("click", "[data-copy]", (button) => once(button, () => post(`${kept(button).kept}/copy`).then(() => redraw())));
  on("click", "[data-deleted]", (button) =>
    once(button, async () => {
      const { kept: address, title } = kept(button);
      const deleted = button.dataset.deleted === "true";
      await request("PATCH", address, { deleted });
      if (deleted) toast(`“${title}” is deleted. It can be restored from the foot of the list.`);
      await redraw(deleted && address);
    }),
  );
}
