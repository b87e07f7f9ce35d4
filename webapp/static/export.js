// The Export dialog, and Copy as LaTeX.

import { actions } from "./actions.js";
import { byId, element, has, notify } from "./render.js";
import { post, request } from "./request.js";
import { copy, showImage } from "./share.js";
import { accepted, isLive, only, query } from "./state.js";

const status = byId("drawing");
let latest = 0;

function fetchFile(kind) {
  const plot = has("panel-plot") ? byId("export-plot").value : "main";
  const body = JSON.stringify({ ...request(), link: only(accepted(), isLive) });
  return post(`export?${query({ kind, plot, size: byId("export-size").value })}`, body);
}

async function attempt(work, waiting) {
  const mine = ++latest;
  status.textContent = waiting;
  const failure = await work().then(
    () => "",
    (error) => error.message,
  );
  if (mine === latest) status.textContent = failure;
}

let previews = 0;

function preview() {
  const mine = ++previews;
  byId("figure").hidden = true;
  attempt(async () => {
    const blob = await fetchFile("svg");
    if (mine === previews) showImage(byId("figure"), blob);
  }, "Drawing…");
}

actions.export = () => {
  byId("export").showModal();
  preview();
};
for (const id of ["export-size", "export-plot"]) byId(id).addEventListener("change", preview);

actions.download = ({ value: kind }) =>
  attempt(async () => {
    const href = URL.createObjectURL(await fetchFile(kind));
    element("a", { href, download: `conjugate-lab.${kind}` }).click();
    setTimeout(URL.revokeObjectURL, 60000, href);
  }, "Preparing the file…");

actions.copyLatex = async () => {
  const outcome = await fetchFile("tex")
    .then(async (blob) => ((await copy(await blob.text())) ? "LaTeX copied." : "Copying failed."))
    .catch((error) => error.message);
  notify(outcome, { briefly: true });
};
