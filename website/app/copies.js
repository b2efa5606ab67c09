// A campaign's copy outside the browser's storage: a real file that follows it, or a download.
//
// A copy's record is { revision, time } as of its last saving, with { handle, modified } for a real
// file, or { declined } if the GM would rather not have one.
import { chunksFrom, result, transact } from "./database.js";
import { download } from "./downloads.js";
import { ORIGIN, request } from "./server.js";

const SUFFIX = ".hitdice";
const WRITING = { mode: "readwrite" };
const pathOf = (name) => `campaigns/${name}${SUFFIX}`;

export const allowsRealFiles = "showSaveFilePicker" in self;
export const campaignAt = (path) => (path.startsWith("/c/") ? decodeURIComponent(path.split("/")[2]) : "");

// Nothing if there is no such campaign. `changed` is when it was last played.
export async function stateOf(name) {
  const [file, copy = {}] = await transact("readonly", ({ files, copies }) =>
    Promise.all([files, copies].map((each) => result(each.get(pathOf(name))))),
  );
  if (!file) return null;
  const isAllowed = (await copy.handle?.queryPermission(WRITING)) === "granted";
  return { ...copy, isAllowed, isSaved: copy.revision === file.revision, changed: file.revision };
}

export async function campaigns() {
  const paths = await transact("readonly", ({ files }) => result(files.getAllKeys()));
  return paths.filter((each) => /^campaigns\/[^.].*\.hitdice$/.test(each)).map((each) => each.slice("campaigns/".length, -SUFFIX.length));
}

const note = (name, changes) =>
  transact("readwrite", async ({ files, copies }) => {
    if (await result(files.getKey(pathOf(name)))) copies.put({ ...(await result(copies.get(pathOf(name)))), ...changes }, pathOf(name));
  });

const read = (name) =>
  transact("readonly", async ({ files, chunks }) => ({
    revision: (await result(files.get(pathOf(name)))).revision,
    blob: new Blob(await result(chunks.getAll(chunksFrom(pathOf(name), 0))), { type: "application/octet-stream" }),
  }));

export async function downloadCopy(name) {
  const { revision, blob } = await read(name);
  download(blob, name + SUFFIX);
  await noteCopy(name, revision);
}

export async function noteCopy(name, revision) {
  const { handle, changed } = await stateOf(name);
  // With a real file, what counts is whether that is up to date.
  if (!handle) await note(name, { revision: revision ?? changed, time: Date.now() });
}

// It must follow a click.
export async function askForFile(name) {
  const { handle: known } = await stateOf(name);
  if (known && (await known.requestPermission(WRITING)) === "granted") return;
  try {
    const types = [{ description: "A hitdice campaign", accept: { "application/x-hitdice": [SUFFIX] } }];
    const handle = await showSaveFilePicker({ id: "campaigns", suggestedName: name + SUFFIX, types });
    // Two campaigns must not take turns at writing over one file.
    for (const other of await campaigns()) {
      if (await (await stateOf(other)).handle?.isSameEntry(handle)) await forget(other);
    }
    // If the browser has left something in the file, that is taken in like any outside change.
    const { size, lastModified } = await handle.getFile();
    await note(name, { handle, modified: size ? 0 : lastModified, revision: 0 });
  } catch (error) {
    if (error.name === "AbortError") await note(name, { declined: true });
    else if (error.name !== "SecurityError") throw error;
  }
}

const forget = (name) => note(name, { handle: undefined, revision: 0, declined: true });

// Bring a real file up to date. Gives anything that the GM should be told.
export const updateFile = (name) =>
  navigator.locks.request(`hitdice:${name}`, async () => {
    const state = await stateOf(name);
    if (!state?.isAllowed) return "";
    const { handle } = state;
    try {
      const file = await handle.getFile();
      const told = file.lastModified === state.modified ? "" : await takeIn(name, handle, file);
      const now = await stateOf(name);
      if (!now.handle || now.isSaved) return told;
      const { revision, blob } = await read(name);
      // The browser writes beside the file, and puts the new one in its place on closing.
      const writer = await handle.createWritable();
      await writer.write(blob);
      await writer.close();
      await note(name, { revision, time: Date.now(), modified: (await handle.getFile()).lastModified });
      return told;
    } catch (error) {
      await forget(name);
      return `${handle.name} could not be written (${error.name === "NotFoundError" ? "it has been moved" : error.message}).`;
    }
  });

// Something else has written the file, so it is opened as a GM would open it, and never overwritten.
async function takeIn(name, handle, file) {
  const body = new FormData();
  body.set("export", file, name + SUFFIX);
  const answer = await request(new URL("/restore", ORIGIN), { method: "POST", body });
  const taken = campaignAt(answer.headers.get("Location") ?? "");
  await forget(name);
  if (!taken) return `${handle.name} has been changed and could not be opened, so it is left alone.`;
  await note(taken, { handle, modified: file.lastModified, revision: (await stateOf(taken)).changed, time: Date.now() });
  return taken === name ? "" : `${handle.name} was played elsewhere too. That game is now the campaign ${taken}.`;
}
