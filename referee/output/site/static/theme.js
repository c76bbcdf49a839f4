// Follows the system's light or dark setting until the reader picks one, then remembers that.
{
  const KEY = "referee-theme";
  const root = document.documentElement;

  // Storage can be forbidden, and then the choice lasts for this page only.
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  const remembered = withStorage((storage) => storage.getItem(KEY));
  if (remembered) root.dataset.theme = remembered;

  addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme").addEventListener("click", () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
      withStorage((storage) => storage.setItem(KEY, root.dataset.theme));
    });
  });
}
