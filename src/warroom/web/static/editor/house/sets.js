// Ticks for whole sets of house rules: the shipped ones, and those that the library keeps.

import { button, byId, capital, el, fill, plain } from "../../js/dom.js";
import { submit } from "../../js/forms.js";
import { get, post, toast, toastError } from "../../js/requests.js";
import { isGroup } from "../draft.js";

const PATH = ["house_rules"];
const nameOf = (rule) => (isGroup(rule) ? rule.name : rule);
const isOf = (name) => (rule) => plain(rule?.source ?? "") === plain(name) || (!rule?.add && !rule?.multiply && plain(nameOf(rule)) === plain(name));

/** A kept set's rules are copied in, each naming its set, so that the scenario stands alone. */
export function setTicks(draft, shipped, withLibrary) {
  const node = el("div", { class: "set-ticks" });
  const rules = () => [draft.get(PATH) ?? []].flat();
  const put = (list) => draft.replace(PATH, list.length ? list : undefined);
  const others = (name) => rules().filter((each) => !isOf(name)(each));
  let kept = [];

  async function take({ id }) {
    const { name, house_rules: found } = await get(`/editor/house-rules/${id}/rules`);
    put([...others(name), ...found]);
  }

  function tick(name, hint, add, ...more) {
    const toggle = async () => {
      await (box.checked ? add() : put(others(name)));
      node.querySelector(`input[value="${CSS.escape(name)}"]`)?.focus();
    };
    const box = el("input", { type: "checkbox", value: name, checked: rules().some(isOf(name)), onchange: () => toggle().catch((error) => (toastError(error), draw())) });
    return el("div", {}, el("label", { class: "check" }, box, el("span", {}, capital(name), " ", el("small", { class: "hint" }, hint))), more);
  }

  function draw() {
    const ours = (set) => tick(set.name, [set.description, set.only && `Only ${set.only}.`].filter(Boolean).join(" "), () => put([{ name: set.name }, ...rules()]));
    const again = (set) => rules().some(isOf(set.title)) && button("Take again", () => take(set).catch(toastError), { class: "small quiet", "aria-label": `Take ${set.title} from the library again` });
    fill(node, shipped().map(ours), kept.map((set) => tick(set.title, set.hint, () => take(set), again(set))));
  }

  const list = async () => ((kept = await get("/editor/house-rules/kept")), draw());
  let drawn = "";
  draft.addEventListener("change", () => {
    const now = JSON.stringify([draft.get(["rules"]), rules().map((each) => each?.source ?? nameOf(each))]);
    if (now !== drawn) draw();
    drawn = now;
  });
  if (withLibrary) {
    list().catch(toastError);
    setUpKeeping(draft, rules, list);
  }
  draw();
  return node;
}

function setUpKeeping(draft, rules, list) {
  const dialog = byId("keep-set");
  const form = dialog.querySelector("form.stack");
  byId("keep-as-set").addEventListener("click", () => (rules().length ? dialog.showModal() : toast("Add a house rule first.")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(form, async () => {
      const name = form.elements.name.value;
      const own = draft.get(["sides", 0, "army"]) ? {} : { rules: draft.get(["rules"]) };
      await post("/editor/house-rules/kept", { name, ...own, house_rules: rules() });
      dialog.close();
      toast(`“${name}” is in the library, for any scenario.`);
      await list();
    });
  });
}
