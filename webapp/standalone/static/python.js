// Gets the parts, from this site or from this very file, and starts Python on them.

const PARTS = JSON.parse(document.getElementById("parts").textContent);
const TOTAL = Object.values(PARTS).reduce((sum, { size }) => sum + size, 0);

async function* fetched(name, { url }) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new Error(`${url} could not be fetched`);
  const reader = response.body.getReader();
  for (let read; !(read = await reader.read()).done;) yield read.value;
}

/** The rest of the file may still be arriving. A piece is whole once something follows it. */
async function* embedded(name, { pieces }) {
  for (let k = 0; k < pieces; k++) {
    let piece;
    while (!(piece = document.getElementById(`${name}-${k}`))?.nextSibling) {
      if (document.readyState !== "loading") throw new Error("this file has been cut short");
      await new Promise((resume) => setTimeout(resume, 10));
    }
    yield decoded(piece.textContent);
    piece.remove();
  }
}

function decoded(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let k = 0; k < bytes.length; k++) bytes[k] = letters.charCodeAt(k);
  return bytes;
}

let loaded = 0;
let progress = () => {};

/** `listener` gets the bytes so far, and in all. */
export const onProgress = (listener) => (progress = listener)(loaded, TOTAL);

/** A promise of each part's bytes, still compressed. */
function loadParts() {
  let failed = false;
  const load = async (name, part) => {
    const bytes = new Uint8Array(part.size); // not a Blob, which WebKit cannot read in a file's worker
    let at = 0;
    for await (const chunk of (part.url ? fetched : embedded)(name, part)) {
      if (at + chunk.length <= part.size) bytes.set(chunk, at);
      at += chunk.length;
      if (!failed) progress((loaded += chunk.length), TOTAL);
    }
    if (at !== part.size) throw new Error(`${part.url ?? name} is damaged`);
    return bytes;
  };
  const loading = Object.entries(PARTS).map(([name, part]) => [name, load(name, part)]);
  // The other parts' progress must not cover the message.
  for (const [, bytes] of loading) bytes.catch(() => (failed = true));
  return Object.fromEntries(loading);
}

const unzipped = (bytes) =>
  new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")));

/** Each part is put to work as it arrives, and the page and the worker unpack one each. */
export async function startPython() {
  const worker = workerFor(await unzipped(await parts.worker).text());
  const waiting = [];
  let ended = null;
  const end = (error) => {
    ended = error;
    worker.terminate();
    for (const { reject } of waiting.splice(0)) reject(error);
  };
  worker.onerror = ({ message }) => end(new Error(message ?? "this browser would not start it"));
  worker.onmessage = ({ data: { text, fault } }) => {
    const { resolve, reject } = waiting.shift();
    if (fault) reject(new Error(fault.trim().split("\n").pop()));
    else resolve(text);
  };
  const running = new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  try {
    // A worker needs this thread to start, so the long unpacking waits until it has.
    await Promise.all([parts.python.then((bytes) => worker.postMessage(bytes)), running]);
    const modules = await unzipped(await parts.modules).arrayBuffer();
    worker.postMessage(modules, [modules]);
  } catch (error) {
    end(error);
  }
  return {
    /** `name` is a function in calls.py. Promises its JSON. */
    call: (name, value, content) =>
      new Promise((resolve, reject) => {
        if (ended) return reject(ended);
        waiting.push({ resolve, reject });
        worker.postMessage([name, JSON.stringify(value), content], content ? [content] : []);
      }),
    stop: () => end(new Error("It was stopped.")),
  };
}

function workerFor(script) {
  const type = "text/javascript";
  const start = (address) => new Worker(address, { type: "module" });
  if (location.protocol !== "file:" && origin !== "null")
    return start(URL.createObjectURL(new Blob([script], { type })));
  // A page with no origin may start a worker only from a data: URL, and a long one is slow.
  const worker = start(`data:${type},onmessage=({data})=>(0,eval)(data)`);
  worker.postMessage(script);
  return worker;
}

// This runs before the page is drawn, so that the two get ready side by side.
const parts = loadParts();
export const firstPython = startPython();
firstPython.catch(() => {}); // transport.js reports it
