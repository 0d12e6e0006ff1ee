// On a slow connection a page is painted before its modules arrive. The first button pressed in that
// time is pressed again once they have run. Not a module, as it must be listening before them.
{
  let pressed = null;
  const hold = (event) => {
    const button = event.target.closest("button:not([data-theme-switch])");
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    pressed ??= button;
  };
  addEventListener("click", hold, true);
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, true);
    pressed?.click();
  });
}
