// Having the service worker keep what this visitor will need. Plain HTTP has no service workers.

const LONGEST_WAIT_MS = 3000;
const { serviceWorker } = navigator;

// Workers that start before it takes over might not go through it.
export async function startOffline() {
  if (!serviceWorker) return;
  serviceWorker.onmessage = ({ data }) => (document.body.dataset.offline = data.join(" "));
  await new Promise((resolve) => {
    const registering = serviceWorker.register(new URL("../service-worker.js", import.meta.url));
    registering.then(({ installing }) => installing || resolve(), resolve);
    if (serviceWorker.controller) resolve();
    serviceWorker.oncontrollerchange = resolve;
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}

// A fight's live odds need arrays, and only the lab asks for fractions.
export function keepOffline(path) {
  const wantsAll = path === "/lab/" || matchMedia("(display-mode: standalone)").matches;
  const packs = ["table", "files"];
  if (wantsAll || path.startsWith("/c/")) packs.push("arrays");
  if (wantsAll) packs.push("fractions");
  serviceWorker?.controller?.postMessage(packs);
}
