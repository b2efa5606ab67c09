// Bytecode belongs to one version of Python, so the packs are made by the one that will run them.
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/build", process.argv[2]);
python.runPython("import runpy; runpy.run_path('/build/pack.py', run_name='__main__')");
