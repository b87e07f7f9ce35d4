// The address bar. Unanswered edits are stored beside it, so neither Back nor a reload loses any.

import { load, save } from "./shelf.js";
import { address, dragging, edit, isUnopened, known, resumeFrom, waiting } from "./state.js";

// Safari refuses more than 100 changes in 30 s.
const BURST = 20;
const GAP = 400;
let freeAt = 0;
let timer;
let lastAddresses = [location.search];

const hasAddress = location.protocol !== "about:"; // inside a Shiny module there is none
const unanswered = () => waiting.map((one) => one.words);

function write(method) {
  if (!hasAddress) return;
  const search = `?${address()}`;
  const unchanged = search === location.search && !waiting.length && !history.state?.length;
  if (unchanged && method === "replaceState") return;
  freeAt = Math.max(freeAt, performance.now()) + GAP;
  try {
    history[method](unanswered(), "", search);
    lastAddresses = [location.search, ...lastAddresses.slice(0, 9)];
  } catch {
    timer = setTimeout(record, BURST * GAP);
  }
}

export function record() {
  clearTimeout(timer);
  if (dragging || waiting.some((one) => one.words[0] === "return_to")) return;
  const early = freeAt - BURST * GAP - performance.now();
  if (early > 0) timer = setTimeout(record, early);
  else write("replaceState");
}

/** Back will return to the state as it now stands. */
export function leaveTrace() {
  write("replaceState");
  write("pushState");
}

addEventListener("popstate", ({ state: edits }) => {
  lastAddresses.unshift(location.search);
  edit(["return_to", location.search.slice(1)]);
  for (const words of edits ?? []) edit(words);
});

// A reply can land while a reload is under way, after the browser has chosen what to load.
addEventListener("pagehide", () => {
  const latest = `?${address()}`;
  save("left", {
    lastAddresses,
    latest,
    state: isUnopened() ? null : known.state,
    edits: unanswered(),
  });
});

export function catchUp() {
  if (!hasAddress) return;
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const left = load("left");
  // After the browser's own error page, a reload no longer counts as one.
  const interrupted = left?.edits.length && left.lastAddresses[0] === location.search;
  const ours = interrupted || (reloaded && left?.lastAddresses.includes(location.search));
  const edits = (ours ? left.edits : history.state) ?? [];
  if (ours && left.state && (edits.length || left.latest !== location.search))
    resumeFrom(left.state);
  for (const words of edits) edit(words);
}
