// Copy a link, and show it as a QR code that phones can reach.

import { actions } from "./actions.js";
import { byId, element } from "./render.js";
import { post } from "./request.js";
import { accepted, boot, isLive, only, query } from "./state.js";

const onlyHere = /^(localhost|127\..*|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);

export function urlOf(link) {
  const site = onlyHere && boot.room ? boot.room : location.origin + location.pathname;
  return `${site}?${query(link)}`;
}

/** A room's plain-http address has no clipboard API, so the older command is the way there. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const [holder, focused] = [element("textarea", { value: text }), document.activeElement];
    (document.querySelector("dialog[open]") ?? document.body).append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    focused.focus();
    return copied;
  }
}

export function showImage(image, blob) {
  URL.revokeObjectURL(image.src);
  Object.assign(image, { src: URL.createObjectURL(blob), hidden: false });
}

actions.share = async () => {
  const own = only(accepted(), (key) => !/^(answer\d|check|solution)$/.test(key));
  const forTheRoom = only(
    own,
    (key) => isLive(key) && !["present", "slide", "title"].includes(key),
  );
  const url = urlOf(own.present ? forTheRoom : own);
  const [status, reachable] = [byId("share-status"), !onlyHere || Boolean(boot.room)];
  byId("share-link").value = url;
  byId("only-here").hidden = reachable;
  byId("qr").hidden = true;
  byId("share").showModal();
  status.textContent = (await copy(url)) ? "The link is copied." : "Copy the link above.";
  if (!reachable) return;
  await post("qr", urlOf(forTheRoom)).then(
    (blob) => showImage(byId("qr"), blob),
    (error) => status.append(` ${error.message}`),
  );
};
