// The one real page. It shows each of hitdice's pages in a frame, with the address after the #.
import { NAME } from "./database.js";
import { saveAs } from "./downloads.js";
import { arrivedAt, openedFromFile } from "./keeping.js";
import { keepOffline, startOffline } from "./offline.js";
import { ORIGIN, request, start } from "./server.js";

const pages = document.getElementById("pages");
const [site] = location.href.split("#");
const hashed = (url) => `#${url.href.slice(ORIGIN.length)}`;
const inTheHash = () => new URL(`${ORIGIN}/${location.hash.replace(/^#?\/*/, "")}`);
let address = inTheHash();
let turn = 0;
const left = new Map();

// The address that a link in a page means, or nothing if it leads to another site.
function within(written) {
  const url = new URL(written.startsWith(`${site}#`) ? written.slice(site.length + 1) : written, address);
  return url.origin === ORIGIN ? url : null;
}

function remember(url, isStep) {
  address = new URL(url, address);
  history[isStep ? "pushState" : "replaceState"](null, "", hashed(address));
}

async function open(url, isStep) {
  const mine = ++turn;
  const answer = await request(url);
  if (answer.headers.has("Content-Disposition")) {
    await saveAs(answer);
    // A link straight to a file still needs a page behind it.
    if (!isStep) await open(pages.querySelector("iframe") ? address : new URL("/", ORIGIN), false);
    return;
  }
  if (answer.headers.has("Location")) return open(new URL(answer.headers.get("Location"), url), isStep);
  const html = await answer.text();
  if (mine !== turn) return;
  if (!answer.headers.get("Content-Type")?.startsWith("text/html")) return fail(html);
  noteHowItWasLeft();
  remember(url, isStep && url.href !== address.href);
  for (const each of pages.children) each.inert = true;
  const frame = Object.assign(document.createElement("iframe"), { className: "loading", title: "hitdice" });
  frame.page = { shell, html, left: isStep ? undefined : left.get(url.href) };
  frame.src = new URL("frame.html", import.meta.url);
  pages.append(frame);
}

// Going back finds a page scrolled as it was, with anything that was pasted into it.
function noteHowItWasLeft() {
  const view = pages.querySelector("iframe:not(.loading)")?.contentWindow;
  if (!view) return;
  const boxes = [...view.document.querySelectorAll("textarea")].filter((each) => each.value !== each.defaultValue);
  left.set(address.href, { top: view.scrollY, typed: boxes.map(({ name, value }) => [name, value]) });
}

// The last page stays up until the next is ready, so that nothing flashes.
function shown(frame) {
  while (frame.previousElementSibling) frame.previousElementSibling.remove();
  frame.className = "";
  frame.contentWindow.focus();
  const title = () => (document.title = frame.contentDocument.title);
  new MutationObserver(title).observe(frame.contentDocument.querySelector("title"), { childList: true });
  title();
  arrivedAt(address);
  keepOffline(address.pathname);
}

function fail(reason) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const notice = make("main", { id: "starting" });
  notice.append(make("p", { className: "refusal", role: "alert", textContent: reason }));
  notice.append(make("a", { href: site, textContent: "Start hitdice again" }));
  pages.replaceChildren(notice);
}

const shell = {
  name: NAME,
  address: () => new URL(address),
  outside: (url) => site + hashed(url),
  go: (url) => open(url, true),
  remember,
  async request(url, options) {
    const answer = await request(url, options);
    if (url.pathname === "/restore" && answer.ok) openedFromFile(answer.headers.get("Go-To"));
    return answer;
  },
  shown,
  within,
};

addEventListener("hashchange", () => open(inTheHash(), false));
addEventListener("storage", () => (document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? ""));
// A frame is printed as one picture, with no page breaks, so its page is copied out for the printer.
addEventListener("beforeprint", () => {
  const page = pages.querySelector("iframe")?.contentDocument;
  if (!page) return;
  const style = document.createElement("style");
  style.textContent = [...page.styleSheets].flatMap(({ cssRules }) => [...cssRules].map((each) => each.cssText)).join("");
  document.getElementById("printed").replaceChildren(style, ...[...page.body.children].map((each) => document.importNode(each, true)));
});
addEventListener("afterprint", () => document.getElementById("printed").replaceChildren());

await startOffline();
start({ site, forTheLab: address.pathname.startsWith("/lab/") }, (reason) =>
  fail(`hitdice has stopped (${reason}). Whatever it showed as done is stored.`),
);
open(address, false);
