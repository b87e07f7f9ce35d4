// The transport with no server: see webapp/static/transport.js.

import { firstPython, onProgress, startPython } from "./python.js";
import { request, screen } from "./request.js";
import { dragging, waiting } from "./state.js";

export const DELAYED = "Working…";
const LARGE_FILE = 3_000_000; // bytes; a larger one gets a Python of its own, which can be stopped
const PNG_WIDTH = 2000;
const REHEARSALS = 100;
const query = location.search.slice(1);

let page;
let hasStarted;
export const python = new Promise((resolve) => (hasStarted = resolve));

export async function connect(listeners) {
  page = listeners;
  const megabytes = (bytes) => (bytes / 1e6).toFixed(0);
  try {
    onProgress((done, all) =>
      page.lost(done < all ? `Loading: ${megabytes(done)} of ${megabytes(all)} MB…` : "Starting…"),
    );
    const started = await firstPython;
    page.replied(JSON.parse(await started.call("open_link", { query, sizes: screen.sizes })));
    hasStarted(started);
  } catch (error) {
    return page.lost(
      `This page could not start: ${error.message}. Reload it, or try a newer browser.`,
    );
  }
  page.opened();
  keepForNextVisit();
  rehearse(await python);
}

/** So that the first drag is as smooth as the later ones. It ends at the user's first move. */
async function rehearse({ call }) {
  for (let turn = 0; turn < REHEARSALS && !dragging && !waiting.length; turn++)
    await call("rehearse", { ...request(), turn });
}

async function keepForNextVisit() {
  const script = document.getElementById("parts").dataset.keeper;
  try {
    if (script) await navigator.serviceWorker.register(script);
  } catch {
    // Plain http, and some frames, allow none. The browser's own cache still helps.
  }
}

export async function view(asked) {
  try {
    const reply = JSON.parse(await (await python).call("view", asked));
    if (reply) page.replied(reply);
  } catch (error) {
    page.lost(`Python has stopped: ${error.message}. Reload the page.`);
  }
}

async function task(worker, ...words) {
  const outcome = JSON.parse(await (await worker).call(...words));
  if (outcome.error) throw new Error(outcome.error);
  return outcome;
}

let reader = null; // a promise of the large file's Python

export async function read(file, choices, { signal, progress }) {
  progress(1);
  const words = ["read", { ...choices, name: [file.name] }, await file.arrayBuffer()];
  if (file.size < LARGE_FILE) return task(python, ...words);
  if (signal.aborted) return null;
  reader ??= python.then(startPython);
  signal.addEventListener("abort", forgetFile);
  return task(reader, ...words);
}

export function forgetFile() {
  reader?.then(({ stop }) => stop());
  reader = null;
}

const asBlob = ({ text, type }) => new Blob([text], { type });

export const qr = async (url) => asBlob(await task(python, "qr", url));

export async function exportFile(asked, wanted) {
  const file = asBlob(await task(python, "export", { request: asked, ...wanted }));
  return wanted.kind === "png" ? painted(file) : file;
}

async function painted(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const [width, height] = [PNG_WIDTH, Math.round((PNG_WIDTH * image.height) / image.width)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}
