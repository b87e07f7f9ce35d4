// Short menus under their buttons, and the lists in Ask's sentence.

import { actions, perform } from "./actions.js";
import { all, byId } from "./render.js";

const MARGIN = 6; // px

actions.menu = (button) => {
  const menu = byId(button.dataset.menu);
  const from = button.getBoundingClientRect();
  button.closest("dialog")?.close();
  menu.showModal();
  const { width, height } = menu.getBoundingClientRect();
  const fitsBelow = from.bottom + height + 2 * MARGIN < innerHeight;
  const top = fitsBelow ? from.bottom + MARGIN : from.top - height - MARGIN;
  const left = Math.min(from.left, document.documentElement.clientWidth - width - MARGIN);
  Object.assign(menu.style, {
    top: `${Math.max(top, MARGIN)}px`,
    left: `${Math.max(left, MARGIN)}px`,
  });
  all("[aria-pressed=true]:not([hidden])", menu)[0]?.focus();
  // The button may have been drawn afresh meanwhile.
  const opener = () => document.querySelector(`[data-menu=${menu.id}]`);
  menu.onclose = () => document.activeElement.matches("body, .menu *") && opener()?.focus();
};

for (const menu of all(".menu")) {
  menu.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const items = all("button:enabled:not([hidden])", menu);
    if (!step || !items.includes(event.target)) return;
    event.preventDefault();
    items.at((items.indexOf(event.target) + step) % items.length).focus();
  });
}

addEventListener("change", ({ target }) => {
  if (target.dataset.chooses) perform([target.dataset.chooses, target.value]);
  if (target.dataset.takesText) perform([...JSON.parse(target.dataset.takesText), target.value]);
});
