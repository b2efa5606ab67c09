// The browser's storage for one site, which all its tabs share.
//
// files: by path, { revision, chunks }, where chunks holds the revision that wrote each one.
// chunks: by [path, number], the bytes. copies: by path, where a campaign's copy is kept.
// about: "revision", which grows with every change and is about its time in milliseconds.

export const NAME = `hitdice:${new URL("..", import.meta.url).pathname}`;
export const CHUNK = 65536;
const STORES = ["about", "chunks", "copies", "files"];
let opened;

export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => STORES.forEach((each) => request.result.createObjectStore(each));
  const database = await result(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    opened = null;
  };
  return database;
}

// Gives what `work(stores)` does, once its changes are on disk. If it fails, none are made.
export async function transact(mode, work) {
  opened ??= await open();
  const transaction = opened.transaction(STORES, mode, { durability: "strict" });
  const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
  let done;
  try {
    done = await work(Object.fromEntries(STORES.map((each) => [each, transaction.objectStore(each)])));
  } catch (error) {
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  }
  if ((await ended).type === "abort") throw transaction.error ?? new Error("the change was not stored");
  return done;
}

export async function entries(store) {
  const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  return new Map(keys.map((key, at) => [key, values[at]]));
}

export const chunksFrom = (path, first) => IDBKeyRange.bound([path, first], [path, Infinity]);
