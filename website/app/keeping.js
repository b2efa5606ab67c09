// Seeing to it that no campaign lives only in the browser, and the bar that says where it is.
import { allowsRealFiles, askForFile, campaignAt, campaigns, downloadCopy, noteCopy, stateOf, updateFile } from "./copies.js";
import { NAME } from "./database.js";

// With no action for so long, a game is taken to have ended.
const GAME_ENDS_MS = 30 * 60_000;
const CHECK_MS = 60_000;
const bar = document.getElementById("keeping");
const [toFile, toCopy] = bar.querySelectorAll("button");
// The campaign of this tab. It stays so during a look at the lab.
let name = "";
let [isAtTable, isAtRisk, told] = [false, false, ""];

// One step at a time, so that no copy is saved twice.
let steps = Promise.resolve();
function then(step) {
  steps = steps.then(step).then(refresh).catch((error) => describe(`No copy could be saved: ${error.message}`, true));
}

export function arrivedAt({ pathname }) {
  then(async () => {
    const now = campaignAt(pathname);
    isAtTable = Boolean(now);
    if (pathname === "/") for (const each of await campaigns()) await endGame(each, true);
    if (now === name || !(now || pathname === "/")) return;
    if (name && now) await endGame(name, true);
    [name, told] = [now, ""];
    const state = name && (await stateOf(name));
    if (!state) return;
    navigator.storage?.persist?.();
    const wantsFile = allowsRealFiles && (state.handle ? !state.isAllowed : !state.declined);
    if (wantsFile && navigator.userActivation.isActive) await askForFile(name);
  });
}

// The file that it was opened from is a copy.
export const openedFromFile = (path) => then(() => noteCopy(campaignAt(path)));

async function endGame(campaign, isOver) {
  const state = await stateOf(campaign);
  if (!state || state.isSaved) return;
  if (state.isAllowed) told = (await updateFile(campaign)) || told;
  else if (isOver || Date.now() - state.changed > GAME_ENDS_MS) await downloadCopy(campaign);
}

async function refresh() {
  if (name && allowsRealFiles) told = (await updateFile(name)) || told;
  if (name) await endGame(name, false);
  const state = name && (await stateOf(name));
  isAtRisk = Boolean(state) && !state.isSaved && !state.isAllowed;
  bar.hidden = !state || !isAtTable;
  if (!state) return;
  const { handle, isAllowed, isSaved, time } = state;
  const when = time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  let words = `Only this browser has ${when ? "the latest play" : "this campaign"}, and browsers clear their storage.`;
  if (isAllowed) words = `Kept in ${handle.name}, after every action.`;
  else if (isSaved) words = handle ? `Kept in ${handle.name}, up to now.` : `You have a copy of it as it is, from ${when}.`;
  describe(`${told} ${words}`.trim(), isAtRisk || Boolean(told));
  toFile.hidden = !allowsRealFiles || isAllowed;
  toFile.textContent = handle ? "Allow saving to it" : "Keep it in a file";
  toCopy.textContent = isAtRisk ? "End the game: save a copy" : "Save a copy";
}

function describe(words, isUrgent) {
  bar.firstElementChild.textContent = words;
  bar.classList.toggle("at-risk", isUrgent);
}

toFile.onclick = () => then(() => ((told = ""), askForFile(name)));
toCopy.onclick = () => then(() => downloadCopy(name));
new BroadcastChannel(NAME).onmessage = () => then();
document.addEventListener("visibilitychange", () => then());
setInterval(then, CHECK_MS);
addEventListener("beforeunload", (event) => {
  if (!isAtRisk) return;
  event.preventDefault();
  // A page cannot save as it closes. This runs if the GM chooses to stay.
  setTimeout(() => then(() => endGame(name, true)), 1000);
});
