// Forms are posted in place, so a refusal leaves everything that was typed where it is.
import { ask } from "./parts.js";

let posting = false;

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (posting) return;
  const body = new FormData(form, event.submitter);
  form.dispatchEvent(new CustomEvent("posting", { bubbles: true, detail: body }));
  document.getElementById("notice").replaceChildren();
  posting = true;
  document.body.ariaBusy = "true";
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const done = await ask(url, { method: "POST", body });
  posting = false;
  document.body.ariaBusy = null;
  if (done) document.dispatchEvent(new CustomEvent("posted", { detail: form }));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The answer to a first click can arrive before the second of a double click.
  if (button?.type === "submit" && event.detail > 1) event.preventDefault();
  if (button?.dataset.empty) document.getElementById(button.dataset.empty).replaceChildren();
  if (button && "print" in button.dataset) print();
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.nodeName !== "TEXTAREA") event.preventDefault();
});
