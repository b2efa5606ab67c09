import { watch } from "./host.js";
import { show } from "./parts.js";

// A browser allows a site six connections, so only the tabs in sight hold one.
let stop, retry;

function seen(view) {
  document.getElementById("offline").hidden = true;
  show(view);
}

function lost() {
  stop();
  retry = setTimeout(() => {
    document.getElementById("offline").hidden = false;
    listen();
  }, 1000);
}

function listen() {
  stop?.();
  clearTimeout(retry);
  if (!document.hidden) stop = watch("events", seen, lost);
}

document.addEventListener("visibilitychange", listen);
listen();
