// The page that chooses a scenario: those in the library, and opening a file.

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

async function upload({ target }) {
  const [file] = target.files;
  try {
    location.assign(await keepNew(await post(`/editor/upload?name=${encodeURIComponent(file.name)}`, file)));
  } catch (error) {
    showFault(error.message);
  }
  target.value = "";
}

document.getElementById("upload").addEventListener("change", upload);
addEventListener("pageshow", ({ persisted }) => persisted && redraw());
if (location.hash === "#missing") showFault("That draft is not in this browser. If it was imported, it is among your scenarios.");
setUpKept(redraw);
offerImport("scenarios", redraw);
