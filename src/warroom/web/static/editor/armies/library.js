// The page of saved armies. A deleted one can be put back until the page is left.

import { request, toastError } from "../../js/requests.js";

for (const row of document.querySelectorAll("[data-army]")) {
  const { id, rules, name, side } = JSON.parse(row.dataset.army);
  const button = row.querySelector("button");

  async function toggle() {
    if (row.classList.contains("gone")) {
      await request("PUT", `/armies/${rules}?name=${encodeURIComponent(name)}`, side);
      location.reload();
    } else {
      await request("DELETE", `/armies/${id}`);
      row.classList.add("gone");
      button.textContent = "Put back";
    }
  }

  button.addEventListener("click", () => toggle().catch(toastError));
}
