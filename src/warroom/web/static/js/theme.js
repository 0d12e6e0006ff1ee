// Not a module: it must run before the page is first painted.
{
  const root = document.documentElement;
  const chosen = localStorage.getItem("warroom-theme");
  if (chosen) root.dataset.theme = chosen;

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    localStorage.setItem("warroom-theme", root.dataset.theme);
  });
}
