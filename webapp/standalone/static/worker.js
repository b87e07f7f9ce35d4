// Python, in a worker. The build puts `pyodideParts` above this. The page hands over every byte,
// so nothing is fetched from here.

const LIBRARY = "/modules";
const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...Array(18).fill(0)]);

const unzipped = (bytes) => new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));

/** The layout is packing.py's. */
function unpack(bytes, files) {
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${LIBRARY}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

async function start(python, modules) {
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(unzipped(await python), { headers })
      : new Response(EMPTY_ZIP);
  const { loadPyodide, ...settings } = await pyodideParts();
  const pyodide = await loadPyodide({
    ...settings,
    indexURL: "https://nowhere.invalid/",
    env: { PYTHONOPTIMIZE: "2", PYTHONPATH: LIBRARY },
    fsInit: async (files) => unpack(new Uint8Array(await modules), files),
  });
  // Imports make no garbage to speak of, and a move's is gone as the move ends.
  pyodide.runPython("import gc; gc.disable()");
  const calls = pyodide.pyimport("webapp.standalone.calls");
  pyodide.runPython("gc.freeze(); gc.set_threshold(20_000); gc.enable()");
  const asBytes = pyodide.runPython("lambda buffer: buffer.to_bytes()");
  return (name, text, content) =>
    content ? calls[name](text, asBytes(content)) : calls[name](text);
}

function arrival() {
  let arrived;
  return [new Promise((resolve) => (arrived = resolve)), arrived];
}
const [[python, pythonArrived], [modules, modulesArrived]] = [arrival(), arrival()];
const awaited = [pythonArrived, modulesArrived];
const started = start(python, modules);
started.catch(() => {}); // each call reports it
const asked = [];

/** A view that a later one has overtaken is not worked out. */
async function answerAll() {
  const call = await started.catch((error) => () => {
    throw error;
  });
  const calls = asked.splice(0);
  const newest = calls.findLast(([name]) => name === "view");
  for (const words of calls) {
    try {
      postMessage({ text: words[0] === "view" && words !== newest ? "null" : call(...words) });
    } catch (error) {
      postMessage({ fault: error?.message ?? String(error) });
    }
  }
}

// First comes Python, then the modules. Each later message is a call, and gets one answer, in order.
self.onmessage = ({ data }) => {
  if (awaited.length) awaited.shift()(data);
  else if (asked.push(data) === 1) setTimeout(answerAll); // after those that are already waiting
};
postMessage({ text: "running" });
