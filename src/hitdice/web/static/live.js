import { show } from "./parts.js";

// A browser allows a site six connections, so only the tabs in sight hold one.
let source, retry;

function listen() {
  source?.close();
  clearTimeout(retry);
  if (document.hidden) return;
  const offline = document.getElementById("offline");
  source = new EventSource("events");
  source.onmessage = ({ data }) => {
    offline.hidden = true;
    show(data);
  };
  source.onerror = () => {
    source.close();
    retry = setTimeout(() => {
      offline.hidden = false;
      listen();
    }, 1000);
  };
}

document.addEventListener("visibilitychange", listen);
listen();
