// A question is answered in place, and the address bar follows it.
import { ask } from "./parts.js";

const form = document.getElementById("question");
const result = () => document.getElementById("result");
let turn = 0;
let typing;
let shown = new URLSearchParams(location.search);

function query() {
  const filled = [...new FormData(form)];
  const given = filled.filter(([, text]) => text.trim());
  // An empty address stands for the question's example.
  return new URLSearchParams(given.length ? given : filled.slice(0, 1));
}

async function draw() {
  const { job, state } = result().dataset;
  if (state !== "done") return;
  const width = Math.floor(document.getElementById("charts").clientWidth);
  result().drawn = width;
  await ask(`/lab/charts?id=${job}&width=${width}`, {}, () => result().dataset.job === job);
}

async function follow(mine) {
  const wanted = () => mine === turn;
  while (wanted() && result().dataset.state === "working") {
    if (!(await ask(`/lab/job?id=${result().dataset.job}`, {}, wanted))) return;
  }
  if (!wanted()) return;
  const said = result().querySelector(".refusal") ?? result().querySelector("h2");
  document.getElementById("said").textContent = said.textContent;
  if (result().dataset.state === "done") document.title = `${said.textContent} · hitdice`;
  await draw();
}

// One request at a time, so that the work which it supersedes is always known, and cancelled.
let asking = Promise.resolve();
function workOut(given, remember) {
  const mine = ++turn;
  asking = asking.then(async () => {
    if (mine !== turn) return;
    const url = `${form.getAttribute("action")}?${given}`.replace(/%2C|%3A/g, decodeURIComponent);
    const before = { ...result().dataset };
    history[remember && url !== location.pathname + location.search ? "pushState" : "replaceState"](null, "", url);
    shown = given;
    document.getElementById("notice").replaceChildren();
    result().ariaBusy = "true";
    const charts = document.getElementById("charts")?.cloneNode(true);
    await ask(url);
    result().ariaBusy = null;
    // The last chart holds its place until the next is drawn, so that the page does not jump.
    if (charts) document.getElementById("charts")?.replaceWith(Object.assign(charts, { ariaBusy: "true" }));
    if (before.state === "working" && before.job !== result().dataset.job) {
      fetch(`/lab/cancel?id=${before.job}`, { method: "POST", headers: { Parts: "yes" } });
    }
    follow(mine);
  });
  return asking;
}

function describe() {
  for (const select of form.querySelectorAll("select[data-about]")) {
    const side = select.closest(".side");
    side.querySelector(`#${select.id}-help`).textContent = select.selectedOptions[0].dataset.about ?? "";
    const pasted = side.querySelector(".pasted");
    pasted.hidden = pasted.disabled = select.value !== "pasted:";
  }
}

// With maxlength, a browser would cut a long paste and say nothing.
function checkLength(box) {
  const [most, now] = [Number(box.dataset.longest), box.value.length];
  const reason = `Paste at most ${most.toLocaleString("en")} characters, not ${now.toLocaleString("en")}.`;
  box.setCustomValidity(now > most ? reason : "");
}

function reveal() {
  const { top } = result().getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) result().scrollIntoView();
}

if (form) {
  describe();
  form.addEventListener("change", describe);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    clearTimeout(typing);
    await workOut(query(), true);
    reveal();
  });
  form.addEventListener("invalid", ({ target }) => {
    if (target.closest("details")) target.closest("details").open = true;
  }, true);

  document.addEventListener("input", ({ target }) => {
    if (target.dataset.longest) checkLength(target);
    if (target.name === "_show") {
      // Only the view changes, whatever has been typed in the form since.
      const given = new URLSearchParams(shown);
      given.delete("_show");
      for (const each of query().getAll("_show")) given.append("_show", each);
      return workOut(given);
    }
    if (target.form !== form || !("live" in form.dataset) || target.closest(".pair")) return;
    clearTimeout(typing);
    typing = setTimeout(() => form.matches(":valid") && workOut(query()), 150);
  });

  // Another way of asking keeps what has been filled in.
  for (const tab of document.querySelectorAll("[data-mode]:not([aria-current])")) {
    tab.addEventListener("click", () => {
      const own = ([name]) => !/^_(over|with|show|running|fractions)/.test(name);
      const given = new URLSearchParams([...query()].filter(own));
      if (given.getAll("_health").length > 1) given.delete("_health");
      tab.search = `${given}&_draft`;
    });
  }

  let resizing;
  addEventListener("resize", () => {
    clearTimeout(resizing);
    const width = () => Math.floor(document.getElementById("charts")?.clientWidth);
    resizing = setTimeout(() => width() !== result().drawn && draw(), 300);
  });
  addEventListener("popstate", () => shown.toString() === `${new URLSearchParams(location.search)}` || location.reload());
  if (location.search && result().dataset.state !== "blank") reveal();
  follow(turn);
}
