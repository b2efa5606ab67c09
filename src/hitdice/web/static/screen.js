// The GM's screen: opening forms, asking for their odds, and the keyboard.
import "./live.js";
import "./live-odds.js";
import { forecast } from "./forms.js";
import { ask } from "./parts.js";

const byId = (id) => document.getElementById(id);
const typed = byId("typed");
const line = typed.elements._line;
const real = byId("real");
const keyboard = !matchMedia("(pointer: coarse)").matches;
const lively = matchMedia("(prefers-reduced-motion: no-preference)");
const past = [];
let back = 0;
let opener = null;

real.checked = localStorage.getItem("real") === "yes";
real.onchange = () => localStorage.setItem("real", real.checked ? "yes" : "");

document.addEventListener("posting", ({ detail: body }) => {
  if (real.checked) body.set("_real", "yes");
});

document.addEventListener("posted", ({ detail: form }) => {
  // A form that is gone has given way to a warning, which must stay.
  if (byId("action-form").contains(form)) close();
  if (form === typed) {
    back = past.push(line.value);
    line.value = "";
    forecast(typed);
  }
});

function focusIn(dock) {
  const blank = [...dock.querySelectorAll("input[required]")].find((each) => !each.value);
  const unpicked = dock.querySelector("fieldset:not(.settled):not(:has(:checked)) input");
  const first = dock.querySelector("[data-first]") ?? unpicked ?? (keyboard ? blank : null);
  (first ?? dock.querySelector("#commit") ?? dock.querySelector("button")).focus({ preventScroll: true });
}

function close() {
  byId("action-form").replaceChildren();
  if (!byId("question").children.length && opener?.isConnected) opener.focus({ preventScroll: true });
}

const seen = new WeakSet();
let version = byId("version").value;
let asked = false;

// Draw the eye to whoever an action has touched.
const healths = new WeakMap();
function flash() {
  for (const card of document.querySelectorAll(".card")) {
    const parts = card.querySelectorAll(".headline, .gauges");
    const health = [...parts].map((each) => each.textContent).join();
    if (healths.has(card) && healths.get(card) !== health && lively.matches) {
      card.animate({ boxShadow: ["0 0 0 4px var(--accent)", "0 0 0 4px transparent"] }, 1200);
    }
    healths.set(card, health);
  }
}

// When something new takes over the table, such as a fight, its controls come into view.
const pressing = () => document.querySelector(".panel.pressing");
let foremost = pressing()?.dataset.kind;
function follow() {
  if (pressing()?.dataset.kind !== foremost) pressing()?.scrollIntoView({ block: "start" });
  foremost = pressing()?.dataset.kind;
}

function settle() {
  flash();
  follow();
  for (const dock of document.querySelectorAll(".dock")) {
    if (seen.has(dock)) continue;
    seen.add(dock);
    focusIn(dock);
    if (dock.id === "action") forecast(dock);
  }
  const asks = byId("question").children.length > 0;
  if (asked && !asks && opener?.isConnected) opener.focus({ preventScroll: true });
  asked = asks;
  if (version === byId("version").value) return;
  version = byId("version").value;
  if (byId("action")) forecast(byId("action"));
  if (line.value) forecast(typed);
}
document.addEventListener("shown", settle);
settle();

function toggled(list, word) {
  const words = list.split(",").map((each) => each.trim()).filter(Boolean);
  return (words.includes(word) ? words.filter((each) => each !== word) : [...words, word]).join(", ");
}

typed.addEventListener("submit", () => (opener = line));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.dataset.open) {
    if (!button.closest("#action-form")) opener = button;
    ask(button.dataset.open);
  }
  if (button.dataset.empty === "action-form") close();
  if (button.dataset.fill) {
    const field = byId(button.dataset.fill);
    field.value = "several" in button.dataset ? toggled(field.value, button.value) : button.value;
    if ("several" in button.dataset) button.ariaPressed = field.value.split(", ").includes(button.value);
    forecast(button.form);
  }
  if ("closer" in button.dataset) {
    button.textContent = "Looking…";
    forecast(button.form, true);
  }
  if (button.matches(".unfold")) {
    const fieldset = button.closest("fieldset");
    fieldset.classList.remove("settled");
    fieldset.dataset.guess = "";
    fieldset.querySelector("input")?.focus();
  }
});

// Last time's target, or one that is being changed, gives way to the first that is picked.
byId("main").addEventListener("input", ({ target }) => {
  const guessed = target.closest("[data-guess]");
  if (!guessed) return;
  for (const box of guessed.elements) box.checked = box === target;
  delete guessed.dataset.guess;
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const writing = target.matches("input:not([type=checkbox], [type=radio]), select, textarea");
  if (key === "Escape") {
    byId("notice").replaceChildren();
    byId("hint").replaceChildren();
    close();
  } else if (target === line && (key === "ArrowUp" || key === "ArrowDown")) {
    back = Math.max(0, Math.min(past.length, back + (key === "ArrowUp" ? -1 : 1)));
    line.value = past[back] ?? "";
    forecast(typed);
  } else if (key === "/" && !writing) {
    line.focus();
  } else if (key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !(writing && target.value)) {
    if (!event.repeat) byId(event.shiftKey ? "redo" : "undo").click();
  } else {
    return;
  }
  event.preventDefault();
});
