// The list of problems and warnings in the bar at the foot of an editor.

import { button, byId, counted, el, fill, withCode } from "../js/dom.js";
import { toast } from "../js/requests.js";

/** Shows each problem beside its field, and in the list. */
export function showRemarks(form, problems, warnings = []) {
  const remarks = byId("remarks");
  const problem = ({ path, message }) => {
    const show = () => {
      remarks.open = false;
      form.reveal(path);
    };
    const words = [el("b", {}, form.place(path)), withCode(message)];
    return el("li", {}, button(words, show, { class: "quiet" }));
  };
  const warning = (text) => el("li", { class: "warning" }, withCode(text));
  form.showProblems(problems);
  fill(remarks.querySelector("ul"), problems.slice(0, 50).map(problem), warnings.map(warning));
  remarks.className = problems.length ? "faulty" : warnings.length ? "warned" : "ready";
  byId("status").textContent = problems.length
    ? `${counted(problems.length, "thing")} to mend`
    : `Ready${warnings.length ? `, with ${counted(warnings.length, "warning")}` : ""}`;
}

/** Disables the button, and goes to the address that `send` gives. If it is refused, shows where. */
export async function sendAndGo(form, pressed, send) {
  pressed.disabled = true;
  addEventListener("pageshow", () => (pressed.disabled = false), { once: true });
  try {
    location.assign(await send());
  } catch (error) {
    pressed.disabled = false;
    if (!error.problems?.length) return toast(error.message);
    showRemarks(form, error.problems);
    form.reveal(error.problems[0].path);
  }
}
