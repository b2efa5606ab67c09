// Forms are posted in place, so a refusal leaves everything that was typed where it is.
import { ask } from "./parts.js";

let posting = false;

function filled(form, button) {
  const body = new FormData(form, button);
  for (const box of form.querySelectorAll("[data-says-no]:not(:checked)")) body.set(box.name, "no");
  return body;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (posting) return;
  const body = filled(form, event.submitter);
  // A warning or a difference carries the version that it was worked out on.
  const version = document.getElementById("version");
  if (version && !body.has("_version")) body.set("_version", version.value);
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

// Ask what a form would do: one request at a time, and then another if it has changed since.
const asking = new Map();
export async function forecast(form, closer = false) {
  if (asking.has(form)) return asking.set(form, true);
  do {
    asking.set(form, false);
    const request = { method: "POST", body: filled(form) };
    if (closer) request.body.set("_closer", "yes");
    closer = false;
    await ask(form.dataset.forecast, request, () => form.isConnected && !asking.get(form));
  } while (asking.get(form) && form.isConnected);
  asking.delete(form);
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.forecast) forecast(target.form);
});

// Slow parts come one by one, after the page.
(async () => {
  for (const each of document.querySelectorAll("[data-load]")) await ask(each.dataset.load);
})();

function append(box, line) {
  box.value = `${box.value.trim()}\n${line}`.trim();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The answer to a first click can arrive before the second of a double click.
  if (button?.type === "submit" && event.detail > 1) event.preventDefault();
  if (button?.dataset.empty) document.getElementById(button.dataset.empty).replaceChildren();
  if (button?.dataset.append) append(document.getElementById(button.dataset.to), button.dataset.append);
  if (button && "print" in button.dataset) print();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || target.nodeName === "TEXTAREA") return;
  if (event.repeat || target.dataset.enter) event.preventDefault();
  if (!event.repeat && target.dataset.enter) document.getElementById(target.dataset.enter)?.click();
});
