// Forms are posted in place, so a refusal leaves everything that was typed where it is.
import { ask } from "./parts.js";

const DOUBLE_CLICK_MS = 150;
let posting = false;
let lastClick = 0;
const queued = [];

function filled(form, button) {
  const body = new FormData(form, button);
  for (const box of form.querySelectorAll("[data-says-no]:not(:checked)")) body.set(box.name, "no");
  return body;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const { submitter } = event;
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const request = { form, url, body: filled(form, submitter) };
  if (posting) {
    if (submitter && "repeats" in submitter.dataset) queued.push(request);
    return;
  }
  posting = true;
  document.body.ariaBusy = "true";
  // Presses that came meanwhile follow in turn, unless something has come up that needs the GM.
  let next = request;
  while (next) {
    const before = upFront();
    next = (await post(next)) && upFront() === before ? queued.shift() : null;
  }
  queued.length = 0;
  posting = false;
  document.body.ariaBusy = null;
});

function upFront() {
  const shown = document.querySelectorAll("#question .dock, [role=alertdialog], .panel.pressing");
  return [...shown].map((each) => each.dataset.kind ?? "dialog").join();
}

async function post({ form, url, body }) {
  // A warning or a difference carries the version that it was worked out on.
  const version = document.getElementById("version");
  if (version && !body.has("_version")) body.set("_version", version.value);
  document.dispatchEvent(new CustomEvent("posting", { detail: body }));
  document.getElementById("notice").replaceChildren();
  const done = await ask(url, { method: "POST", body });
  if (done) document.dispatchEvent(new CustomEvent("posted", { detail: form }));
  return done;
}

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

// Something may have been typed or pasted before this script arrived.
for (const form of document.querySelectorAll("form[data-forecast]")) {
  const isChanged = (box) => box.matches("textarea, input:not([type=checkbox], [type=radio])") && box.value !== box.defaultValue;
  if ([...form.elements].some(isChanged)) forecast(form);
}

// Slow parts come one by one, after the page.
const loading = new WeakSet();
async function load() {
  const parts = [...document.querySelectorAll("[data-load]")].filter((each) => !loading.has(each));
  for (const each of parts) loading.add(each);
  for (const each of parts) await ask(each.dataset.load, {}, () => each.isConnected);
}
document.addEventListener("shown", load);
load();

function append(box, line) {
  box.value = `${box.value.trim()}\n${line}`.trim();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The answer to a first click can arrive before the second of a double click.
  if (button?.type === "submit" && event.detail > 1) {
    const isMeant = "repeats" in button.dataset && event.timeStamp - lastClick > DOUBLE_CLICK_MS;
    if (!isMeant) event.preventDefault();
  }
  lastClick = event.timeStamp;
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
