// The dialog that saves a side as an army, or puts a saved army in its place.

import { post, request, toast, toastError } from "../../js/requests.js";
import { button, counted, el, fill } from "../../js/dom.js";

const dialog = document.getElementById("armies");
const saving = document.getElementById("save-army");
const name = document.getElementById("army-name");
const fault = saving.querySelector(".error");

const same = (side) => side;

/**
 * `rules` is "any" for armies of regiments. Gives the function that opens the dialog for a path.
 * If what the draft has there is not a side, `sideOf` and `fromSide` turn one into the other.
 */
export function setUpArmyDialog(draft, rules, { sideOf = same, fromSide = same } = {}) {
  const url = `/armies/${rules}`;
  let [path, offers] = [null, []];

  function offer(army) {
    const take = () => {
      draft.replace(path, fromSide(army.side, draft.get(path)));
      dialog.close();
    };
    const [units, noun] = army.side.army ? [army.side.army.regiments, "regiment"] : [army.side.units, "unit"];
    const size = units?.length && counted(units.length, noun);
    return el(
      "li",
      {},
      el("div", {}, el("b", {}, army.name), el("span", { class: "hint" }, size || "")),
      button("Field", take, { "aria-label": `Field ${army.name}` }),
    );
  }

  function nameTheButton() {
    const taken = offers.some((army) => army.name === name.value.trim());
    saving.querySelector("button").textContent = taken ? "Replace" : "Save";
  }

  async function open(at) {
    path = at;
    offers = await post(`${url}/offers`, sideOf(draft.get(path)));
    const none = el("li", { class: "hint" }, "No army that fits here has been saved yet.");
    fill(dialog.querySelector("ul"), offers.length ? offers.map(offer) : none);
    name.value = draft.get([...path, "name"]) ?? "";
    fault.textContent = "";
    nameTheButton();
    dialog.showModal();
    name.focus();
  }

  async function save(event) {
    event.preventDefault();
    try {
      await request("PUT", `${url}?name=${encodeURIComponent(name.value)}`, sideOf(draft.get(path)));
      dialog.close();
      toast(`${name.value} is saved.`);
    } catch (error) {
      fault.textContent = error.message;
    }
  }

  for (const opener of document.querySelectorAll("[data-armies]")) {
    const side = Number(opener.dataset.armies);
    opener.addEventListener("click", () => open(["sides", side]).catch(toastError));
  }
  name.addEventListener("input", nameTheButton);
  saving.addEventListener("submit", save);
  return open;
}
