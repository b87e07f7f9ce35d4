// Run by Node at build time: starts Pyodide on a folder of sources, and has it pack what it needs.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, sources] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
try {
  const env = { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ env });
  pyodide.mountNodeFS("/sources", sources);
  pyodide.runPython("import sys; sys.path.append('/sources')");
  pyodide.runPython("sys.modules['ctypes'] = None"); // numpy loads it only if it is there
  pyodide.pyimport("webapp.standalone.packing").pack("/sources");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
