// The own-data dialog. Nothing changes until its last button, so a failed load loses nothing.

import { actions, perform } from "./actions.js";
import { choicesAfter, showChoices, withRow } from "./data-choices.js";
import { all, byId, element, replaceKeepingFocus } from "./render.js";
import { screen } from "./request.js";
import { load, save, shelve, shelvedData, shelvedFile } from "./shelf.js";
import { boot } from "./state.js";
import * as transport from "./transport.js";

const PASTED = "pasted data";
const [dialog, pasted, use] = ["data", "pasted", "use-data"].map(byId);
let candidate = null; // a file, and the choices made for it
let reading = null; // the answer to the last of them
let upload = null; // while one is under way
let pasting;

screen.file = shelvedData();

/** Choices made meanwhile wait their turn, so that the file is sent once. */
async function read() {
  [reading, use.disabled] = [null, true];
  if (upload) return;
  const { file, choices } = candidate;
  if (file.size > boot.mostBytes) {
    return show({ message: `The file is larger than ${boot.mostBytes / 2 ** 20} MB.` });
  }
  const bar = byId("reading");
  const progress = (share) => (share < 1 ? (bar.value = share) : bar.removeAttribute("value"));
  const { signal } = (upload = new AbortController());
  dialog.classList.add("reading");
  const result = await transport.read(file, choices, { signal, progress }).catch((fault) => fault);
  if (signal.aborted) return;
  upload = null;
  if (choices === candidate.choices) show(result);
  else read();
}

function stopReading() {
  upload?.abort();
  upload = null;
  dialog.classList.remove("reading");
}

function show(result) {
  reading = result;
  dialog.classList.remove("reading");
  const alert = element("p", { className: "wrong", textContent: result.message });
  alert.setAttribute("role", "alert");
  const before = dialog.querySelector("th.column")?.textContent;
  showParts(result.parts ?? { result: alert.outerHTML });
  use.disabled = !result.data;
  use.textContent = result.use ?? use.textContent;
  if (byId("other-ways").querySelector(".asked")) byId("other-ways").open = true;
  const [column, frame] = [dialog.querySelector("th.column"), byId("data-table")];
  if (column && column.textContent !== before) bringIntoView(column, frame);
}

function showParts(parts) {
  for (const place of all("[data-shows]")) {
    replaceKeepingFocus(place, parts[place.dataset.shows] ?? "");
  }
  showChoices(dialog);
  byId("other-ways").hidden = !parts.ways;
  byId("data-hint").hidden = all("th button", dialog).length < 2;
  byId("data-hint").classList.toggle("answered", all("th.column", dialog).length > 0);
}

/** Sideways only, and clear of the reasons, which stay at the right. */
function bringIntoView(column, frame) {
  const [edge, reasons] = [column, frame.querySelector(".why")].map((e) =>
    e.getBoundingClientRect(),
  );
  frame.scrollLeft += Math.max(edge.right - reasons.left, 0);
}

function consider(file, choices = {}) {
  clearTimeout(pasting);
  stopReading();
  transport.forgetFile();
  const isEdited = candidate?.file.name === PASTED && file?.name === PASTED;
  [candidate, reading, use.disabled] = [file && { file, choices }, null, true];
  if (!isEdited) showParts({});
  byId("data-title").textContent = file && file.name !== PASTED ? file.name : "Use my own data";
  dialog.dataset.source = !file ? "none" : file.name === PASTED ? "pasted" : "file";
  if (file && dialog.open) read();
}

const considerPasted = () =>
  consider(pasted.value.trim() ? new File([pasted.value], PASTED) : null);

function offer(file) {
  if (!dialog.open) dialog.showModal();
  consider(file);
}

function choose(choices) {
  candidate.choices = choices;
  read();
}

dialog.addEventListener("change", ({ target }) => {
  if (target.dataset.choice) choose(choicesAfter(candidate.choices, target));
});
byId("data-table").addEventListener("click", (event) => {
  const tick = event.target.closest("tr")?.querySelector("input:enabled");
  if (!tick) return;
  if (event.detail > 1) return event.preventDefault(); // a double click means one press
  if (event.target !== tick) tick.checked = !tick.checked;
  choose(withRow(candidate.choices, tick.value, tick.checked));
});
byId("file").addEventListener("change", ({ target }) => {
  if (target.files[0]) offer(target.files[0]);
  target.value = "";
});
pasted.addEventListener("input", () => {
  clearTimeout(pasting);
  stopReading(); // or its answer could offer the text as it was
  use.disabled = true;
  save("pasted since", true);
  save("pasted", null); // in case the new text does not fit
  save("pasted", pasted.value);
  pasting = setTimeout(considerPasted, 250);
});
// A list that is pasted onto the last one, which has been used, is meant to take its place.
pasted.addEventListener("paste", ({ clipboardData }) => {
  const isList = /\d,?[\s;]|\d,.*,/.test(clipboardData.getData("text").trim());
  const isAdding = pasted.selectionStart === pasted.selectionEnd;
  if (isList && isAdding && !load("pasted since")) pasted.select();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files[0]) return;
  event.preventDefault();
  offer(event.dataTransfer.files[0]);
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  stopReading();
  transport.forgetFile();
});
addEventListener("pagehide", () => transport.forgetFile());
addEventListener("reachable", () => dialog.open && reading?.unreachable && read());

actions.ownData = () => {
  dialog.showModal();
  if (candidate) return void ((!reading || reading.unreachable) && read());
  pasted.value ||= load("pasted") ?? "";
  const { file, choices } = shelvedFile() ?? {};
  if (file && !load("pasted since")) consider(file, choices);
  else considerPasted();
};
actions.choose = (button) => choose(choicesAfter(candidate.choices, button));
actions.otherData = () => {
  dialog.dataset.source = "changing";
  byId("file").focus();
};
actions.useData = () => {
  screen.file = reading.data;
  save("pasted since", false);
  shelve(reading.data, candidate);
  dialog.close();
  perform(["use_file"]);
};
