// Does the lab's long work, apart from the table. It reads the user's files and changes none.
import { Files } from "./files.js";
import { startPython } from "./python.js";

const isRead = (path) => !/^(campaigns|backups)\//.test(path);
let files;
const ready = startPython(({ FS }) => ({ files: (files = new Files(FS, isRead)) })).then((python) => {
  python.pyimport("hitdice.web.lab.worker_tasks");
  return python.pyimport("hitdice.web.host.site");
});

onmessage = async ({ data }) => {
  try {
    const host = await ready;
    await files.load();
    postMessage({ result: host.work_in_solver(data, (...progress) => postMessage({ progress })) });
  } catch (error) {
    console.error(error);
    postMessage({ failure: `${error}` });
  }
};
