// The Export dialog, and homework.

import { actions } from "./actions.js";
import { byId, element, has, showImage } from "./render.js";
import { request } from "./request.js";
import { load, save } from "./shelf.js";
import { known, whenAnswered } from "./state.js";
import { exportFile } from "./transport.js";

const [dialog, homework] = [byId("export"), byId("homework")];
const PAGES = ["1", "2", "3"];
let previewing = null;
let latest = 0;
let retry = null;

async function fetchFile(wanted, signal) {
  await whenAnswered();
  return exportFile(request(), wanted, { signal });
}

function figure(kind, page = "") {
  const chosen = byId("export-plot").value;
  const plot = chosen === "panel" && !has("panel-plot") ? "main" : chosen;
  return { kind, plot, page, size: byId("export-size").value, title: byId("export-heading").value };
}

async function attempt(work, meanwhile, status = byId("drawing")) {
  const mine = ++latest;
  [status.textContent, retry] = [meanwhile, null];
  const outcome = await work().catch((error) => error);
  if (mine !== latest) return;
  status.textContent = outcome?.message ?? "";
  if (outcome?.unreachable) retry = () => attempt(work, meanwhile, status);
}

function preview() {
  previewing?.abort();
  const { signal } = (previewing = new AbortController());
  byId("figure").hidden = true;
  attempt(async () => {
    const blob = await fetchFile(figure("svg"), signal);
    if (!signal.aborted) showImage(byId("figure"), blob);
  }, "Drawing…");
}

actions.export = () => {
  if (!has("panel-plot") && byId("export-plot").value === "panel")
    byId("export-plot").value = "main";
  dialog.showModal();
  preview();
};
dialog.addEventListener("change", preview);
dialog.addEventListener("close", () => dialog.open || previewing.abort());
addEventListener("reachable", () => (dialog.open || homework.open) && retry?.());

async function download(wanted, ending) {
  const href = URL.createObjectURL(await fetchFile(wanted));
  element("a", { href, download: known.to_copy.file + ending }).click();
  setTimeout(URL.revokeObjectURL, 60000, href);
}

/** A PDF holds all three pages. A picture holds one. */
actions.download = ({ value: kind }) =>
  attempt(async () => {
    const isThreeFiles = figure(kind).plot === "pages" && ["png", "svg"].includes(kind);
    if (!isThreeFiles) return download(figure(kind), `.${kind}`);
    for (const page of PAGES) await download(figure(kind, page), `-${page}.${kind}`);
  }, "Preparing the file…");

actions.homework = () => {
  byId("homework-number").value ||=
    load("homework") ?? crypto.getRandomValues(new Uint32Array(1))[0];
  const { about } = byId("homework-choices").elements;
  const ours = [...about.options].find(({ value }) => has(`model-${value}`))?.value ?? about.value;
  about.value = dialog.open && has("sets-homework") ? "screen" : ours;
  dialog.close();
  homework.showModal();
};
byId("homework-choices").addEventListener("submit", (event) => event.preventDefault());

actions.setHomework = ({ value: kind }) => {
  const form = new FormData(byId("homework-choices"));
  const wanted = { ...Object.fromEntries(form), topics: form.getAll("topics").join(), kind };
  save("homework", wanted.secret);
  const work = async () => {
    await download(wanted, `-${kind}`);
    return { message: `Saved. For the same variants or their key later, note ${wanted.secret}.` };
  };
  attempt(work, "Preparing the file…", byId("homework-status"));
};
