// The buttons that enter real dice face by face, into the field where they may also be typed.

import { on } from "../clicks.js";

const FUDGE_NUMBERS = { "+": "+1", 0: "0", "-": "-1" };

const field = (form) => form.elements.dice;

function pad(form) {
  const faces = form.querySelector(".faces");
  return faces && { count: Number(faces.dataset.count), fudge: Boolean(faces.querySelector('[data-face="+"]')) };
}

/** The faces in the field, if the buttons put them there. */
function pressed(form) {
  const { value, pressed } = field(form);
  return value && pressed ? pressed : [];
}

function enter(form, faces) {
  const { count, fudge } = pad(form);
  // Fewer than three Fudge dice are read as numbers, since "+-" could be a slip.
  const marks = fudge && count > 2;
  field(form).value = faces.map((face) => (fudge && !marks ? FUDGE_NUMBERS[face] : face)).join(marks ? "" : " ");
  field(form).pressed = faces;
  field(form).dispatchEvent(new Event("input", { bubbles: true }));
}

/** How many faces are still to be pressed. A lone face would otherwise be read as the total. */
export function facesMissing(form) {
  const given = pad(form) ? pressed(form).length : 0;
  return given && pad(form).count - given;
}

on("click", "[data-face]", ({ form, dataset: { face } }) => {
  const { count } = pad(form);
  const faces = count === 1 ? [] : pressed(form);
  if (faces.length < count) enter(form, [...faces, face]);
});

on("click", "[data-rub-out]", ({ form }) => enter(form, pressed(form).slice(0, -1)));

on("click", "[data-letters]", ({ form }) => {
  field(form).inputMode = "text";
  field(form).focus();
});

on("input", ".dice-form input", (input, { isTrusted }) => {
  if (isTrusted) input.pressed = null;
  const missing = facesMissing(input.form);
  input.form.querySelector(".if-typed").textContent = missing ? `${missing} more to enter` : "Use these dice";
});
