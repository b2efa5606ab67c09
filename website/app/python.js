// Starts Pyodide in a worker, with hitdice in it.
import built from "./built.js";
import { HOME } from "./files.js";

const beside = (name) => new URL(`../${name}`, import.meta.url).href;
const runtime = beside(`${built.runtime}/`);
const isInAPack = (module) => Object.hasOwn(built.modules, module);

// An import cannot wait for a promise, and a worker may block.
function fetchPackOf(module) {
  const request = new XMLHttpRequest();
  request.open("GET", beside(built.packs[built.modules[module]]), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

async function fetchTable() {
  const answer = await fetch(beside(built.packs.table));
  if (!answer.ok) throw new Error("its files could not be fetched");
  return answer.arrayBuffer();
}

// If its WebAssembly does not arrive, Pyodide only logs that, and waits for ever.
function wasmFailure() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const made = instantiateStreaming(...given);
      made.catch(() => reject(new Error("its files could not be fetched")));
      return made;
    };
  });
}

// `offered(python)` gives what Python is to find in its module `browser`.
export async function startPython(offered, env = {}) {
  const [table, python] = await Promise.all([fetchTable(), Promise.race([load(env), wasmFailure()])]);
  python.registerJsModule("browser", { isInAPack, fetchPackOf, ...offered(python) });
  python.pyimport("packs").install(table);
  return python;
}

async function load(env) {
  const [{ loadPyodide }, module] = await Promise.all([import(`${runtime}pyodide.js`), import(`${runtime}pyodide.asm.js`)]);
  return loadPyodide({
    indexURL: runtime,
    createPyodideModule: module.default,
    // With no packages listed, Pyodide never turns to its own servers.
    lockFileContents: { info: built.info, packages: {} },
    packageBaseUrl: runtime,
    env: { HITDICE_HOME: HOME, ...env },
  });
}
