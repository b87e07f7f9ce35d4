// Press a term, and its meaning appears beside it. Anything else that is done puts it away.

import { actions } from "./actions.js";
import { byId, has } from "./render.js";

const MARGIN = 6; // px
// These curves borrow another's style, and not its meaning.
const BY_WORDS = {
  prior: /: prior$/,
  likelihood: /: likelihood$/,
  before: /^Before the data$/,
  median: /^median$/,
  difference: /^Difference$/,
};
const bubble = byId("meaning");
let opener;
const entryFor = (key) => byId(`term-${key}`);

function termAt(target) {
  const named = target.closest("[data-term]");
  if (named) return [named, named.dataset.term];
  if (target.matches(".y-title") && !has("hidden")) return [target, target.textContent];
  const label = !has("hidden") && target.closest(".plot .label"); // or the press is a guess
  if (!label) return [];
  const [, style] = label.classList;
  const words = label.textContent.replace(/[←→↑]/g, "").trim();
  const byWords = Object.keys(BY_WORDS).find((key) => BY_WORDS[key].test(words));
  return [label, byWords ?? (style.endsWith("-pin") ? "ghost" : style)];
}

addEventListener("click", (event) => {
  const [place, key] = termAt(event.target);
  if (!place || !entryFor(key) || event.target.closest("dialog, button:not([data-term])")) return;
  event.preventDefault(); // a label would bring up a phone's keyboard
  [bubble.hidden, opener] = [false, place];
  bubble.firstElementChild.textContent = entryFor(key).textContent;
  const [from, size] = [place, bubble].map((one) => one.getBoundingClientRect());
  const fitsBelow = from.bottom + size.height + 2 * MARGIN < innerHeight;
  const left = Math.min(from.left, document.documentElement.clientWidth - size.width - MARGIN);
  bubble.style.top = `${fitsBelow ? from.bottom + MARGIN : from.top - size.height - MARGIN}px`;
  bubble.style.left = `${Math.max(left, MARGIN)}px`;
  if (!event.detail) bubble.lastElementChild.focus(); // by keyboard
});

const putAway = () => (bubble.hidden ||= true);
addEventListener("pointerdown", ({ target }) => bubble.contains(target) || putAway());
addEventListener("focusin", ({ target }) => bubble.contains(target) || putAway());
addEventListener("keydown", escape, true);
addEventListener("scroll", putAway, true);

/** It goes no further, or it would also end a presentation. */
function escape(event) {
  if (event.key !== "Escape" || bubble.hidden) return;
  event.stopPropagation();
  if (bubble.contains(document.activeElement)) opener.focus();
  putAway();
}

actions.glossary = () => byId("glossary").showModal();
