// The odds of a fight are asked for after the screen is drawn, so that no action waits for them.
import { ask } from "./parts.js";

const loading = new WeakSet();

async function load() {
  const blank = document.querySelector("#live-odds [data-placeholder]");
  if (!blank || loading.has(blank)) return;
  loading.add(blank);
  await ask("live-odds");
  loading.delete(blank);
  // The next placeholder takes the same room, so that nothing moves under the GM's finger.
  if (blank.isConnected) document.body.style.setProperty("--odds-height", `${blank.offsetHeight}px`);
}

document.addEventListener("shown", load);
load();
