// A button for each message. A page reached over the LAN has no `navigator.clipboard`.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const box = document.getElementById(button.dataset.copy);
    box.select();
    const copied = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
    button.textContent = copied || document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
    button.classList.remove("primary");
  });
}
