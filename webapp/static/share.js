// Copy a link or LaTeX, and show the link as a QR code that phones can reach.

import { actions } from "./actions.js";
import { all, byId, element, notify, showImage } from "./render.js";
import { boot, isAnswered, known, whenAnswered } from "./state.js";
import { qr } from "./transport.js";

const onlyHere = /^(localhost|127\..*|\[::1\]|0\.0\.0\.0|)$/.test(location.hostname);
const here = location.href.split(/[?#]/)[0];
const site = onlyHere && boot.site ? boot.site : here;
const reachable = !onlyHere || Boolean(boot.site);
const urlOf = (name) => `${site}?${known.to_copy[name]}`;

/** Safari copies only in the instant of a press, so text that is still to come goes as a promise. */
async function copy(getText) {
  try {
    if (!isAnswered()) {
      const blob = whenAnswered().then(() => new Blob([getText()], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    } else await navigator.clipboard.writeText(getText());
    return true;
  } catch {
    if (!isAnswered()) await whenAnswered();
    return copyBySelecting(getText());
  }
}

/** A room's plain-http address has no clipboard API. */
function copyBySelecting(text) {
  const [holder, focused] = [element("textarea", { value: text }), document.activeElement];
  (document.querySelector("dialog[open]") ?? document.body).append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  focused.focus();
  return copied;
}

/** It is also called when what the link holds has been changed in the dialog. */
actions.share = async () => {
  const status = byId("share-status");
  byId("share-link").value = status.textContent = "";
  byId("only-here").hidden = reachable;
  byId("qr").hidden = true;
  if (!byId("share").open) byId("share").showModal();
  const copying = copy(() => urlOf("link"));
  await whenAnswered();
  byId("share-link").value = urlOf("link");
  showFrameCode();
  const outcome = (await copying) ? "The link is copied." : "Copy the link above.";
  status.textContent = `${outcome} ${known.to_copy["link-note"]}`.trim();
  if (!reachable) return;
  await qr(urlOf("room")).then(
    (blob) => showImage(byId("qr"), blob),
    (error) => status.append(` ${error.message}`),
  );
};

function showFrameCode() {
  const ticks = all(".embedding input");
  const shown = ticks.filter((tick) => tick.checked && !tick.closest("[hidden]"));
  const src = `${urlOf("room")}&${ticks[0].name}=${shown.map((tick) => tick.value)}`;
  const size = { width: "100%", height: boot.frameHeights[shown.length], style: "border: 0" };
  const attributes = Object.entries({ src, title: "Conjugate Lab", ...size });
  const code = `<iframe ${attributes.map(([name, text]) => `${name}="${text}"`).join(" ")}></iframe>`;
  // It may wrap after each key or name, but not inside a number.
  const pieces = code.match(/[^?&=,]*[?&=,]?/g).flatMap((piece) => [piece, element("wbr")]);
  byId("frame-code").replaceChildren(...pieces);
}
byId("share").addEventListener("change", showFrameCode);

actions.copyFrame = async () => {
  const copied = await copy(() => byId("frame-code").textContent);
  byId("share-status").textContent = copied ? "The code is copied." : "Copy the code below.";
};

/** The compact view's way into the full app. A Shiny module has one only if it was given one. */
export function showWayIn() {
  if (!site.startsWith("about:")) byId("full-app").href = urlOf("room");
}

actions.copySlides = async () => {
  const copied = await copy(() => urlOf("slides"));
  const outcome = copied ? "The link is copied." : "Copy the address bar.";
  const unadded = byId("slide-title").value ? "The title that you typed has not been added." : "";
  const note = known.to_copy["slides-note"] || unadded;
  byId("slides-status").textContent = `${outcome} ${note}`.trim();
};
byId("slides").addEventListener("click", () => (byId("slides-status").textContent = ""));

actions.copyLatex = async () => {
  const copied = await copy(() => known.to_copy.latex ?? "");
  notify(copied ? "LaTeX copied." : "Copying failed. Press it again.", { briefly: true });
};
