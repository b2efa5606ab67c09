// Keeps Python's files, which are in memory, the same as those that the browser stores.
import { CHUNK, NAME, chunksFrom, entries, result, transact } from "./database.js";

export const HOME = "/hitdice";
// A stored file is dated this far back, so that any write shows however coarse the clock is.
const BACKDATED_MS = 1e10;

export class Files {
  #system;
  #isWanted;
  #revision = 0;
  // By path: the stored record, its chunks, and the number of its node in memory.
  #known = new Map();
  #changes = new BroadcastChannel(NAME);

  constructor(system, isWanted = () => true) {
    this.#system = system;
    this.#isWanted = isWanted;
    system.mkdirTree(HOME);
  }

  // Take in whatever another tab has stored.
  async load() {
    const found = await transact("readonly", async ({ about, files, chunks }) => {
      const revision = (await result(about.get("revision"))) ?? 0;
      if (revision === this.#revision) return null;
      const records = [...(await entries(files))].filter(([path]) => this.#isWanted(path));
      return { revision, files: await Promise.all(records.map((each) => this.#read(chunks, ...each))) };
    });
    if (!found) return;
    [this.#revision, this.#known] = [found.revision, new Map(found.files)];
    this.#reset();
  }

  // Store what has changed, all or nothing. Gives false if another tab has stored something since.
  async save() {
    const now = this.#scan();
    const changed = [...now].filter(([path, stat]) => !this.#isAsStored(path, stat));
    const gone = [...this.#known.keys()].filter((path) => !now.has(path));
    if (!changed.length && !gone.length) return true;
    const revision = Math.max(Date.now(), this.#revision + 1);
    try {
      const made = changed.map(([path, { ino }]) => [path, this.#revised(path, ino, revision)]);
      if (!(await transact("readwrite", (stores) => this.#write(stores, revision, made, gone)))) return false;
      for (const path of gone) this.#known.delete(path);
      for (const [path, file] of made) {
        this.#known.set(path, file);
        this.#backdate(path);
      }
      this.#revision = revision;
      this.#changes.postMessage(revision);
      return true;
    } finally {
      this.#reset();
    }
  }

  async #read(store, path, record) {
    const old = this.#known.get(path);
    if (old?.record.revision === record.revision) return [path, old];
    const chunk = (revision, at) => (old?.record.chunks[at] === revision ? old.chunks[at] : result(store.get([path, at])));
    return [path, { record, chunks: await Promise.all(record.chunks.map(chunk)) }];
  }

  // A long campaign is compared after every action, so only the chunks that differ are copied.
  #revised(path, node, revision) {
    const old = this.#known.get(path);
    const [stream, buffer] = [this.#system.open(`${HOME}/${path}`, "r"), new Uint8Array(CHUNK)];
    const file = { record: { revision, chunks: [] }, chunks: [], node };
    for (let at = 0, size; (size = this.#system.read(stream, buffer, 0, CHUNK)); at++) {
      const isSame = old?.chunks[at] && areEqual(old.chunks[at], buffer.subarray(0, size));
      file.chunks.push(isSame ? old.chunks[at] : buffer.slice(0, size));
      file.record.chunks.push(isSame ? old.record.chunks[at] : revision);
    }
    this.#system.close(stream);
    return file;
  }

  async #write({ about, files, chunks, copies }, revision, made, gone) {
    if (((await result(about.get("revision"))) ?? 0) !== this.#revision) return false;
    about.put(revision, "revision");
    for (const [path, { record, chunks: bytes }] of made) {
      files.put(record, path);
      record.chunks.forEach((each, at) => each === revision && chunks.put(bytes[at], [path, at]));
      chunks.delete(chunksFrom(path, record.chunks.length));
    }
    for (const path of gone) {
      // A renamed campaign keeps its real file, and a new one of the old name must not inherit it.
      const [moved] = made.find(([, { node }]) => node === this.#known.get(path).node) ?? [];
      const copy = await result(copies.get(path));
      if (copy && moved) copies.put(copy, moved);
      copies.delete(path);
      files.delete(path);
      chunks.delete(chunksFrom(path, 0));
    }
    return true;
  }

  // Make the files in memory those that are known to be stored.
  #reset() {
    const now = this.#scan();
    for (const path of now.keys()) if (!this.#known.has(path)) this.#system.unlink(`${HOME}/${path}`);
    for (const [path, file] of this.#known) {
      if (now.has(path) && this.#isAsStored(path, now.get(path))) continue;
      const whole = `${HOME}/${path}`;
      this.#system.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
      const stream = this.#system.open(whole, "w");
      for (const each of file.chunks) this.#system.write(stream, each, 0, each.length);
      this.#system.close(stream);
      file.node = this.#system.stat(whole).ino;
      this.#backdate(path);
    }
  }

  #backdate(path) {
    const time = this.#known.get(path).record.revision - BACKDATED_MS;
    this.#system.utime(`${HOME}/${path}`, time, time);
  }

  #isAsStored(path, { ino, mtime }) {
    const file = this.#known.get(path);
    return file?.node === ino && +mtime === file.record.revision - BACKDATED_MS;
  }

  #scan(folder = "", found = new Map()) {
    for (const name of this.#system.readdir(`${HOME}/${folder}`)) {
      if (name === "." || name === "..") continue;
      const stat = this.#system.stat(`${HOME}/${folder}${name}`);
      if (this.#system.isDir(stat.mode)) this.#scan(`${folder}${name}/`, found);
      else found.set(folder + name, stat);
    }
    return found;
  }
}

function areEqual(one, other) {
  if (one.length !== other.length) return false;
  const [ours, theirs] = [one, other].map((each) => (each.length === CHUNK ? new Int32Array(each.buffer) : each));
  for (let at = 0; at < ours.length; at++) if (ours[at] !== theirs[at]) return false;
  return true;
}
