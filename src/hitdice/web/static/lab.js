// A question is answered in place, and the address bar follows it.
import { address, remember, request } from "./host.js";
import { ask } from "./parts.js";

const form = document.getElementById("question");
const result = () => document.getElementById("result");
// Two windows may wait for one piece of work, which goes on while either wants it.
const watcher = Math.random().toString(36).slice(2);
const RETRY_MS = 1000;
let turn = 0;
let typing;
let shown = new URLSearchParams(address().search);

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

function markOverflow() {
  for (const box of document.querySelectorAll(".tables > .scrolls")) {
    delete box.dataset.more;
    if (box.scrollWidth > box.clientWidth + 1) box.dataset.more = "Scroll sideways for more →";
    else if (box.scrollHeight > box.clientHeight + 1) box.dataset.more = "Scroll for more ↓";
  }
}

async function follow(mine) {
  const wanted = () => mine === turn;
  while (wanted() && result().dataset.state === "working") {
    if (await ask(`/lab/job?id=${result().dataset.job}&watcher=${watcher}`, {}, wanted)) continue;
    if (wanted()) await new Promise((again) => setTimeout(again, RETRY_MS));
  }
  if (!wanted()) return;
  const said = result().querySelector(".refusal") ?? result().querySelector("h2");
  document.getElementById("said").textContent = said.textContent;
  if (result().dataset.state === "done") document.title = `${said.textContent} · hitdice`;
  await draw();
}

// One request at a time, so that the work which it supersedes is always known, and cancelled.
let asking = Promise.resolve();
function workOut(given, isStep) {
  const mine = ++turn;
  asking = asking.then(async () => {
    if (mine !== turn) return;
    const url = `${form.getAttribute("action")}?${given}`.replace(/%2C|%3A/g, decodeURIComponent);
    const before = { ...result().dataset };
    remember(url, isStep && url !== address().pathname + address().search);
    shown = given;
    document.getElementById("notice").replaceChildren();
    result().ariaBusy = "true";
    const charts = document.getElementById("charts")?.cloneNode(true);
    await ask(url);
    result().ariaBusy = null;
    // The last chart holds its place until the next is drawn, so that the page does not jump.
    if (charts) document.getElementById("charts")?.replaceWith(Object.assign(charts, { ariaBusy: "true" }));
    if (before.state === "working" && before.job !== result().dataset.job) {
      request(`/lab/cancel?id=${before.job}&watcher=${watcher}`, { method: "POST", headers: { Parts: "yes" } });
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
    // Those on a campaign's table are counted already.
    const count = side.querySelector('[name="foes.count"]');
    if (count) count.disabled = /^campaign:[^/]*$/.test(select.value);
  }
}

// With maxlength, a browser would cut a long paste and say nothing.
function checkLength(box) {
  const [most, now] = [Number(box.dataset.longest), box.value.length];
  const reason = `Paste at most ${most.toLocaleString("en")} characters, not ${now.toLocaleString("en")}.`;
  box.setCustomValidity(now > most ? reason : "");
}

// The last answer is not for what the form now says, so it must not stay up.
function refuse() {
  const field = form.querySelector(":is(input, textarea):invalid");
  turn++;
  const make = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
  const reason = `${field.labels[0]?.textContent.trim() ?? field.ariaLabel}: ${field.validationMessage}`;
  result().replaceChildren(make("h2", "That cannot be worked out"), make("p", reason, "refusal"));
  result().className = "leaf refused";
  result().dataset.state = "refused";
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
    refuse();
  }, true);
  document.addEventListener("submit", (event) => {
    if (event.target.getAttribute("id") !== "stop") return;
    event.preventDefault();
    event.stopPropagation();
    turn++;
    ask(`/lab/cancel?id=${result().dataset.job}&watcher=${watcher}`, { method: "POST" });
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
    typing = setTimeout(() => (form.matches(":valid") ? workOut(query()) : refuse()), 150);
  });

  document.addEventListener("click", async ({ target }) => {
    const box = document.getElementById(target.dataset.copy);
    if (!box) return;
    // Over plain HTTP there is no clipboard to write to, and the link is left selected.
    box.select();
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(box.value);
    target.textContent = "Copied";
  });

  // Another way of asking keeps what has been filled in.
  for (const tab of document.querySelectorAll("[data-mode]:not([aria-current])")) {
    tab.addEventListener("click", () => {
      // So that Back finds the form as it was left.
      if (`${query()}` !== `${shown}` && !("live" in form.dataset)) remember(`${form.getAttribute("action")}?${query()}&_draft`);
      const own = ([name]) => !/^_(show|running|fractions)/.test(name);
      const given = new URLSearchParams([...query()].filter(own));
      if (form.dataset.asks === "compare") given.set("_ticked", given.getAll("_health").join());
      if (given.getAll("_health").length > 1) given.delete("_health");
      tab.setAttribute("href", `${tab.getAttribute("href").split("?")[0]}?${given}&_draft`);
    });
  }

  markOverflow();
  document.addEventListener("shown", markOverflow);
  let resizing;
  addEventListener("resize", () => {
    clearTimeout(resizing);
    markOverflow();
    const width = () => Math.floor(document.getElementById("charts")?.clientWidth);
    resizing = setTimeout(() => width() !== result().drawn && draw(), 300);
  });
  addEventListener("popstate", () => shown.toString() === `${new URLSearchParams(address().search)}` || location.reload());
  if (address().search && result().dataset.state !== "blank") reveal();
  follow(turn);
}
