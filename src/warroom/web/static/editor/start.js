// The page that chooses a scenario: those in the library, and opening a file.

import { on } from "../js/clicks.js";
import { redrawPart, setUpKept } from "../js/kept.js";
import { post } from "../js/requests.js";
import { offerImport } from "./importing.js";
import { keepNew } from "./keeper.js";

const fault = document.getElementById("upload-fault");
const redraw = () => redrawPart("kept");

function showFault(message) {
  fault.textContent = message;
  fault.hidden = false;
}

/** `open(file, query)` gives the address of the page that edits it. */
function uploadWith(id, open) {
  on("change", `#${id}`, async (input) => {
    const [file] = input.files;
    try {
      location.assign(await open(file, `name=${encodeURIComponent(file.name)}`));
    } catch (error) {
      showFault(error.message);
    }
    input.value = "";
  });
}

uploadWith("upload", async (file, query) => keepNew(await post(`/editor/upload?${query}`, file)));
uploadWith("upload-set", async (file, query) => `/editor/house-rules?set=${(await post(`/editor/house-rules/upload?${query}`, file)).id}`);
addEventListener("pageshow", ({ persisted }) => persisted && redraw());
if (location.hash === "#missing") showFault("That draft is not in this browser. If it was imported, it is among your scenarios.");
setUpKept(redraw);
offerImport("scenarios", redraw);
