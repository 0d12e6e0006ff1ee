// The dialog in which the GM says who plays each seat. Every change takes effect at once.

import { on, once, oneAtATime } from "../clicks.js";
import { morph, parse } from "../morph.js";
import { get, post, request, toastError } from "../requests.js";
import "../copying.js";

const { battle } = document.getElementById("table").dataset;
const seats = `/battles/${battle}/seats`;
const dialog = document.getElementById("seats");
const box = dialog.querySelector("[data-seating]");
let arrangement;
const newcomers = [];

const draw = async () => morph(box, parse(await get(seats)));

function players(form, data) {
  const cards = [...form.querySelectorAll("[data-player]")].map(({ dataset: { player: id, side } }) => [
    id,
    {
      name: data.get(`name-${id}`).trim(),
      seat: side,
      characters: data.getAll(`characters-${id}`),
      units: data.getAll(`units-${id}`),
      dice: data.has(`dice-${id}`),
      routine: data.has(`routine-${id}`),
    },
  ]);
  return Object.fromEntries(cards);
}

function control() {
  const form = box.querySelector("form");
  const data = new FormData(form);
  const sides = [...form.querySelectorAll("[data-seat]")].map((card) => card.dataset.seat);
  const played = (how) => sides.filter((seat) => data.get(seat) === how);
  const [here, bots] = [played("here"), played("bot")];
  return {
    bots: Object.fromEntries(bots.map((seat) => [seat, data.get(`bot-${seat}`) ?? form.dataset.usualBot])),
    links: played("link"),
    dice: data.getAll("dice"),
    routine: data.getAll("routine"),
    solo: here.length === 1 && bots.length === sides.length - 1 && data.has("solo") ? here[0] : null,
    shared: here.length === 2 && data.has("shared"),
    players: players(form, data),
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
  for (const { name, seat, characters } of newcomers.splice(0)) {
    let number = 1;
    while (wanted.players[`player${number}`]) number++;
    wanted.players[`player${number}`] = { name: name ?? `Player ${number}`, seat, characters };
  }
  try {
    await request("PUT", `/api${seats}`, wanted);
  } catch (refusal) {
    // The form goes back to what is in force, or every later change would be refused too.
    box.replaceChildren(parse(await get(seats)));
    throw refusal;
  }
  if (whoseScreen(wanted) === arrangement) await draw();
  else location.replace(`/battles/${battle}`);
});

on("click", "[data-seats]", open);
on("change", "[data-seating] form", save);
on("submit", "[data-seating] form", () => {});

on("click", "[data-add-player]", (button) =>
  once(button, () => {
    const { addPlayer: seat, character, name } = button.dataset;
    newcomers.push({ name, seat, characters: character ? [character] : [] });
    return save();
  }),
);

on("click", "[data-remove-player]", (button) => {
  button.closest("[data-player]").remove();
  return save();
});

on("click", "[data-whole-group]", (button) => {
  const ticks = [...button.parentElement.querySelectorAll("input:enabled")];
  const wanted = ticks.some((each) => !each.checked);
  for (const each of ticks) each.checked = wanted;
  return save();
});

on("click", "[data-revoke]", async (button) => {
  await post(`/api${seats}/${button.dataset.revoke}/revoke`);
  await draw();
});

if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  open().catch(toastError);
}
