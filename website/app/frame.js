// Writes the page that the shell has fetched, and hands its links and forms back to the shell.
// Not a module: `document.write` must run while the frame is being parsed.
if (frameElement) {
  const { shell, html, left } = frameElement.page;

  function follow(event) {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented) return;
    const written = link.getAttribute("href");
    const url = shell.within(written);
    if (!url) return void (link.target = "_blank");
    const isPlain = event.type === "click" && !(link.target || event.ctrlKey || event.metaKey || event.shiftKey);
    // The browser's own menu and new tabs need the address as it is outside.
    if (!isPlain) return void (link.href = shell.outside(url));
    event.preventDefault();
    if (written.startsWith("#")) jumpTo(written);
    else shell.go(url);
  }

  function jumpTo(hash) {
    const target = document.getElementById(hash.slice(1));
    if (!target) return;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  }

  for (const type of ["click", "auxclick", "contextmenu", "dragstart"]) addEventListener(type, follow);
  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const { target: form, submitter } = event;
    // A post before the page's script has loaded is dropped, and the form stays as it is.
    if (form.getAttribute("method") === "post") return;
    const url = shell.within(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "");
    url.search = new URLSearchParams(new FormData(form, submitter));
    shell.go(url);
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    print();
  });
  addEventListener("DOMContentLoaded", () => {
    shell.shown(frameElement);
    jumpTo(shell.address().hash);
    if (!left) return;
    for (const [name, value] of left.typed) {
      const [box] = document.getElementsByName(name);
      if (box) Object.assign(box, { value }).dispatchEvent(new Event("input", { bubbles: true }));
    }
    scrollTo(0, left.top);
  });
  document.write(html);
}
