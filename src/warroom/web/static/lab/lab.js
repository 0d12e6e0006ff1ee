// The playtest lab: starting a playtest, watching it, and opening its cells.

import { on, onDrop, once, oneAtATime } from "../js/clicks.js";
import { submit } from "../js/forms.js";
import { setUpKept } from "../js/kept.js";
import { morph, parse } from "../js/morph.js";
import { get, ifRefused, post, toast } from "../js/requests.js";
import { uploadComparison } from "./compared.js";
import { askIfBetter, plan, restore, showFault, survey } from "./plan.js";
import { choose, upload } from "./subject.js";

const PAUSE = 600;
const start = JSON.parse(document.getElementById("lab").dataset.start);
const findings = document.getElementById("findings");
let shown = { id: start.id };
let timer;

const redraw = oneAtATime(async () => {
  const asked = shown;
  const query = Object.entries(asked).filter(([, value]) => value !== null);
  const html = await get(`/lab/findings?${new URLSearchParams(query)}`);
  if (asked === shown) morph(findings, parse(html));
  watch();
});

/** Looks again for as long as any playtest is under way, and the server still knows this one. */
function watch() {
  clearTimeout(timer);
  if (!findings.querySelector("[data-stage=running], [data-stage=waiting]")) return;
  const failed = ifRefused(({ status, message }) => {
    toast(message);
    if (status === 0) timer = setTimeout(watch, 10 * PAUSE);
  });
  timer = setTimeout(() => (document.hidden ? watch() : redraw().catch(failed)), PAUSE);
}

function show(id) {
  shown = { id };
  history.replaceState(null, "", id ? `/lab/${id}` : "/lab");
  return redraw();
}

on("submit", "#plan", (form) =>
  submit(form, async () => {
    await show((await post("/api/playtests", plan())).id);
    findings.focus({ preventScroll: true });
    findings.scrollIntoView();
  }),
);

on("click", "[data-stop]", (button) => once(button, () => post(`/api/playtests/${shown.id}/stop`).then(redraw)));

setUpKept((deleted) => (deleted === `/api/playtests/${shown.id}` ? show(null) : redraw()));

on("click", "[data-cell]", async ({ dataset: { cell } }, event) => {
  if (event.target.closest("[data-replay]")) return;
  shown = { ...shown, cell };
  await redraw();
  document.querySelector("#cell header")?.scrollIntoView({ block: "nearest" });
});

on("click", "[data-replay]", (button) =>
  once(button, async () => {
    toast("Playing out a typical battle…");
    const { id } = await post(`/api/playtests/${shown.id}/cells/${button.dataset.replay}/replay`);
    location.assign(`/battles/${id}/gm/review`);
  }),
);

const open = (file) => upload(file).then(survey, ifRefused(({ message }) => showFault(message)));

on("change", "#subject", survey);
on("change", "#file", (input) => input.files.length && open(input.files[0]).finally(() => (input.value = "")));
on("change", "#other-file", (input) => input.files.length && uploadComparison(input.files[0]).finally(() => (input.value = "")));
onDrop(open);

watch();
const found = choose(start.plan ?? Object.fromEntries(new URLSearchParams(location.search)));
if (!found) toast("That scenario is not here any more. Choose another.");
await survey();
if (start.plan && found) restore(start.plan);
else if (found && location.hash === "#better") askIfBetter();
