import { address } from "./host.js";
import "./live.js";

// The sheet that a player opens is their own: next time it is open, and first.
const key = `own:${address().pathname}`;
const own = document.getElementById(localStorage.getItem(key));
if (own) {
  own.querySelector("details").open = true;
  const first = new CSSStyleSheet();
  first.replaceSync(`#${own.id} { order: -1; }`);
  document.adoptedStyleSheets = [first];
}

document.addEventListener("click", ({ target }) => {
  const sheet = target.closest("summary")?.parentNode;
  if (sheet && !sheet.open) localStorage.setItem(key, sheet.closest("article").id);
});
