// Not a module: it must run before the first paint, or a dim room gets a flash of white.
{
  const root = document.documentElement;
  root.style.colorScheme = localStorage.getItem("theme") ?? "";
  document.addEventListener("click", ({ target }) => {
    if (target.id !== "theme") return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.style.colorScheme = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.style.colorScheme);
  });
}
