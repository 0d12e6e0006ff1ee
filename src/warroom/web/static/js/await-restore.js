// On the page of a deleted battle: goes back to the table once the battle has been restored.

const PAUSE_MS = 3000;

async function look() {
  const reply = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (reply?.ok) location.reload();
  else setTimeout(look, PAUSE_MS);
}

setTimeout(look, PAUSE_MS);
