// Runs hitdice's web app, and starts the workers that solve for it.
import { Files } from "./files.js";
import { startPython } from "./python.js";

let respond, spare;

class Solver {
  doing = "Starting";
  share = undefined;
  #worker = new Worker(new URL("solver-worker.js", import.meta.url), { type: "module" });
  #failed = new Promise((_, reject) => {
    this.#worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
  });

  call(work) {
    [this.doing, this.share] = ["Starting", undefined];
    const answered = new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) => {
        if (data.failure) reject(new Error(data.failure));
        else if (data.result) resolve(data.result);
        else [this.doing, this.share] = data.progress;
      };
    });
    this.#worker.postMessage(work);
    return Promise.race([answered, this.#failed]);
  }

  stop() {
    this.#worker.terminate();
  }
}

function startSolver() {
  const solver = spare ?? new Solver();
  spare = null;
  return solver;
}

// Pyodide cannot raise the browser's own kind of error in Python, and would wait for ever.
function forPython(files) {
  const plain = ({ name, message }) => Promise.reject(Object.assign(new Error(message), { name }));
  return { load: () => files.load().catch(plain), save: () => files.save().catch(plain) };
}

async function start({ site, forTheLab }) {
  // A link to an answer needs both, so they start side by side.
  if (forTheLab) spare = new Solver();
  const python = await startPython(({ FS }) => ({ files: forPython(new Files(FS)), startSolver }), { HITDICE_SITE: site });
  const server = python.pyimport("hitdice.web.site_server");
  return async ({ method, url, headers, bytes }) => {
    const answer = await server.respond(method, url, JSON.stringify(headers), new Uint8Array(bytes));
    const [status, named, body] = answer.toJs();
    answer.destroy();
    return { status, headers: named, body };
  };
}

onmessage = async ({ data }) => {
  try {
    if (data.options) return void (await (respond = start(data.options)));
    const answer = await (await respond)(data);
    postMessage({ id: data.id, ...answer }, [answer.body.buffer]);
  } catch (error) {
    console.error(error);
    postMessage({ failure: `${error.message ?? error}`.trim().split("\n").pop() });
  }
};
