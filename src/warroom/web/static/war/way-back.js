// Leads from a war's battle back to the seat from which this tab came. A television goes by itself.

const LINGER_MS = 20_000;
const came = sessionStorage.getItem(`war of ${document.getElementById("table").dataset.battle}`);
const prompt = document.getElementById("prompt");
let leaving;

function update() {
  const links = [...document.querySelectorAll("[data-way-back]")];
  for (const link of links) if (came && link.getAttribute("href") !== came) link.href = came;
  const unattended = came && /(\/audience|#television)$/.test(came);
  if (unattended && prompt.querySelector(".verdict")) leaving ??= setTimeout(() => location.assign(came), LINGER_MS);
}

new MutationObserver(update).observe(prompt, { childList: true, subtree: true, attributeFilter: ["href"] });
update();
