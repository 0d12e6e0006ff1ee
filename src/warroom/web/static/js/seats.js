// The dialog in which the GM says who plays each seat. Every change takes effect at once.

import { on, oneAtATime } from "./clicks.js";
import { morph, parse } from "./morph.js";
import { get, post, request, toastError } from "./requests.js";
import "./copying.js";

const { battle } = document.getElementById("table").dataset;
const seats = `/battles/${battle}/seats`;
const dialog = document.getElementById("seats");
const box = dialog.querySelector("[data-seating]");
const SIDES = ["side1", "side2"];
let arrangement;

const draw = async () => morph(box, parse(await get(seats)));

function control() {
  const form = box.querySelector("form");
  const data = new FormData(form);
  const played = (how) => SIDES.filter((seat) => data.get(seat) === how);
  const [here, bots] = [played("here"), played("bot")];
  return {
    bots: Object.fromEntries(bots.map((seat) => [seat, data.get(`bot-${seat}`) ?? form.dataset.usualBot])),
    links: played("link"),
    dice: data.getAll("dice"),
    routine: data.getAll("routine"),
    solo: here.length === 1 && bots.length === 1 && data.has("solo") ? here[0] : null,
    shared: here.length === 2 && data.has("shared"),
  };
}

const whoseScreen = ({ solo, shared }) => `${solo} ${shared}`;

async function open() {
  box.replaceChildren();
  await draw();
  arrangement = whoseScreen(control());
  dialog.showModal();
}

const save = oneAtATime(async () => {
  const wanted = control();
  await request("PUT", `/api${seats}`, wanted);
  if (whoseScreen(wanted) === arrangement) await draw();
  else location.replace(`/battles/${battle}`);
});

on("click", "[data-seats]", open);
on("change", "[data-seating] form", save);
on("submit", "[data-seating] form", () => {});

on("click", "[data-revoke]", async (button) => {
  await post(`/api${seats}/${button.dataset.revoke}/revoke`);
  await draw();
});

if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  open().catch(toastError);
}
