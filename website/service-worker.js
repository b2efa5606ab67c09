// Keeps the site's files for use offline. The build puts BUILT, their names, above this line.
// A new version takes over only once every tab of the old one is closed, so a game never mixes two.

const CACHE = `hitdice:${registration.scope}`;
const TYPES = { css: "text/css", html: "text/html; charset=utf-8", js: "text/javascript", svg: "image/svg+xml", wasm: "application/wasm" };
const whole = (name) => new URL(name, registration.scope).href;
const files = new Set([...BUILT.needed, ...Object.values(BUILT.packs)].map(whole));

// A file's name holds a hash of its content, so a kept one is never out of date.
async function kept(url, event) {
  const cache = await caches.open(CACHE);
  const found = await cache.match(url);
  if (found) return found;
  const fetched = await fetch(url);
  if (!fetched.ok) throw new Error(`${url} gave ${fetched.status}`);
  // Made anew, since a host may redirect a page or give it the wrong type.
  const headers = { "Content-Type": TYPES[url.split(".").pop()] ?? "application/octet-stream" };
  const response = new Response(await fetched.blob(), { headers });
  // A visit goes on with no room to keep a file, but an update does not.
  const stored = cache.put(url, response.clone());
  await (event ? stored.catch(() => {}) : stored);
  return response;
}

const keep = (packs) => Promise.all([...BUILT.needed, ...packs.map((each) => BUILT.packs[each])].map((each) => kept(whole(each))));

async function update() {
  const old = await (await caches.open(CACHE)).keys();
  await keep(Object.keys(BUILT.packs).filter((pack) => old.some(({ url }) => url.includes(`/pack-${pack}-`))));
}

async function takeOver() {
  const cache = await caches.open(CACHE);
  for (const each of await cache.keys()) if (!files.has(each.url)) await cache.delete(each);
  await clients.claim();
}

// The first version is ready at once, and keeps files as the page asks for them.
addEventListener("install", (event) => registration.active && event.waitUntil(update()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", (event) => {
  event.waitUntil(keep(event.data).then(() => event.source.postMessage(event.data), () => {}));
});
addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  if (files.has(url)) event.respondWith(kept(url, event).catch(() => new Response("", { status: 504 })));
  else if (url === whole("") || url === whole("index.html")) {
    event.respondWith(kept(whole(BUILT.page), event).catch(() => fetch(event.request)));
  }
});
