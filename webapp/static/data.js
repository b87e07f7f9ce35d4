// The own-data dialog. Nothing changes until "Use these data", so a failed load loses nothing.

import { actions } from "./actions.js";
import { all, byId, element } from "./render.js";
import { failure, screen } from "./request.js";
import { shelve, shelvedData, shelvedFile } from "./shelf.js";
import { boot, leap } from "./state.js";

const dialog = byId("data");
const pickers = all("[data-choice]");
let candidate = null; // a file, and the choices made for it
let reading = null;
let upload, pasting;

screen.data = shelvedData();

function read() {
  const { file, choices } = candidate;
  upload?.abort();
  if (file.size > boot.mostBytes) {
    return show({
      problem: { message: `The file is larger than ${boot.mostBytes / 2 ** 20} MB.` },
    });
  }
  const { missing = [], ...single } = choices;
  const query = new URLSearchParams({ name: file.name, ...single });
  for (const mark of missing) query.append("missing", mark);
  const bar = Object.assign(byId("reading"), { hidden: false, value: 0 });
  byId("use-data").disabled = true;
  byId("preview").replaceChildren(element("p", { textContent: `Reading ${file.name}…` }));
  const mine = (upload = new XMLHttpRequest()); // fetch reports no upload progress
  mine.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  mine.upload.onload = () => bar.removeAttribute("value");
  mine.onload = mine.onerror = () => {
    const message = failure(mine.getResponseHeader("content-type"), mine.responseText);
    show(mine.status === 200 ? JSON.parse(mine.responseText) : { problem: { message } });
  };
  mine.open("POST", `read?${query}`);
  mine.send(file);
}

function show(result) {
  reading = result;
  const { problem, used, notes = [] } = result;
  byId("reading").hidden = true;
  byId("use-data").disabled = Boolean(problem);
  const line = (textContent, className = "") => element("p", { textContent, className });
  const prompt = problem?.choice && problem.choice !== "missing" ? " Choose above." : "";
  const verdict = problem
    ? [
        Object.assign(line(problem.message + prompt, problem.choice ? "question" : "wrong"), {
          role: "alert",
        }),
      ]
    : [line(result.summary, "summary"), line(`First values: ${result.first}`, "values")];
  const name = line(candidate.file.name, "name");
  byId("preview").replaceChildren(name, ...verdict, ...notes.map((note) => line(note, "quiet")));
  Object.assign(byId("count-missing"), {
    hidden: !problem?.cell,
    textContent: `Count “${problem?.cell?.slice(0, 20)}” as missing`,
  });
  byId("choices").hidden = !used;
  for (const picker of used ? pickers : []) {
    const choice = picker.dataset.choice;
    const options = result[`${choice}s`];
    const asked = problem?.choice === choice;
    if (options) {
      const unchosen = element("option", { value: "", text: "Choose…", hidden: true });
      picker.replaceChildren(unchosen, ...options.map((option) => new Option(option, option)));
    }
    picker.value = asked ? "" : (used[choice] ?? "");
    picker.classList.toggle("asked", asked);
    const open = options
      ? options.length > 1
      : used[choice] !== null || choice in candidate.choices;
    picker.parentElement.hidden = !(open || asked);
  }
}

function consider(file) {
  candidate = { file, choices: {} };
  if (!dialog.open) dialog.showModal();
  read();
}

for (const picker of pickers) {
  picker.addEventListener("change", () => {
    const choice = picker.dataset.choice;
    if (choice === "sheet") candidate.choices = {};
    if (["separator", "header"].includes(choice)) delete candidate.choices.column;
    candidate.choices[choice] = picker.value;
    read();
  });
}
byId("file").addEventListener("change", ({ target }) => {
  if (target.files[0]) consider(target.files[0]);
  target.value = "";
});
byId("pasted").addEventListener("input", ({ target }) => {
  clearTimeout(pasting);
  byId("use-data").disabled = true;
  pasting = setTimeout(() => consider(new File([target.value], "pasted data")), 250);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files[0]) return;
  event.preventDefault();
  consider(event.dataTransfer.files[0]);
});

function use(changes) {
  dialog.close();
  leap({
    ...changes,
    step: "",
    guess: "",
    guess_sd: "",
    threshold: "",
    practice: "",
    panel: "data",
  });
}

actions.ownData = () => {
  dialog.showModal();
  if (!candidate && (candidate = shelvedFile())) read();
};
actions.countMissing = () => {
  candidate.choices.missing = [...(candidate.choices.missing ?? []), reading.problem.cell];
  read();
};
actions.useData = () => {
  screen.data = reading.data;
  shelve(reading.data, candidate);
  use(reading.changes);
};
actions.builtIn = (button) => use({ source: button.value });
