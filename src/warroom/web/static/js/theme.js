// Not a module: it must run before the page is first painted.
{
  const root = document.documentElement;
  const night = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => (root.dataset.theme = localStorage.getItem("warroom-theme") ?? (night.matches ? "dark" : "light"));
  apply();
  night.addEventListener("change", apply);

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    localStorage.setItem("warroom-theme", root.dataset.theme === "dark" ? "light" : "dark");
    apply();
  });
}
