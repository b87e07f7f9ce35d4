// The plots' sizes, whether the tab is in sight, and points dragged on the main one.

import { commitDrafts } from "./boxes.js";
import { hasGoneSideways, hasStayed } from "./finger.js";
import { all, has } from "./render.js";
import { screen } from "./request.js";
import { askAgain, dragging, isLeaving, known, move, onChange, waiting } from "./state.js";

const NEW_AXIS = ["show", "ask_about", "open_panel", "choose_notation"];
const LONG_PRESS = 250; // ms, after which a finger may pull straight up or down

const resized = new ResizeObserver((entries) => {
  const before = JSON.stringify(screen.sizes);
  for (const { target, contentRect: box } of entries) {
    const em = parseFloat(getComputedStyle(target).fontSize);
    const size = [box.width, box.height].map((side) => Math.round((2 * side) / em) / 2);
    Object.assign(target.firstChild.style, { width: `${box.width}px`, height: `${box.height}px` });
    if (!box.width || matchMedia("print").matches) continue;
    screen.sizes[target.dataset.plot] = size;
    target.style.setProperty("--across", size[0]); // for print.css
    target.style.setProperty("--down", size[1]);
  }
  if (JSON.stringify(screen.sizes) !== before) askAgain();
});
for (const plot of all("[data-plot]")) resized.observe(plot);

new IntersectionObserver((entries) => {
  screen.showsTab = entries.at(-1).isIntersecting;
  if (screen.showsTab && dragging) askAgain();
}).observe(all(".panel")[0]);

// In a drag, words that have taken a further line keep it, or the plot would jump to and fro.
const wordy = all(".headline, .panels, .telling");
const grown = new ResizeObserver((entries) => {
  for (const { target } of dragging ? entries : [])
    target.style.minHeight = `${target.getBoundingClientRect().height}px`;
});
let wasDragging = false;
onChange(() => {
  if (dragging === wasDragging) return;
  wasDragging = dragging;
  for (const words of wordy) {
    words.style.minHeight = "";
    grown[dragging ? "observe" : "unobserve"](words);
  }
});

const [plot] = all("[data-plot=main]");
let hold = null;

function pull(event, inDrag) {
  const { role, frame, dx, dy } = hold;
  const [left, right, , top] = hold.window;
  const across = (event.clientX + dx - frame.left) / frame.width;
  const up = (frame.bottom - event.clientY - dy) / frame.height;
  hold.last = event;
  commitDrafts();
  move(["grab", role, across, up, left, right - left, top], inDrag);
}

plot.addEventListener("pointerdown", (event) => {
  const handle = event.target.closest("[data-handle]");
  const pictureIsLeaving = isLeaving() || waiting.some(({ words }) => NEW_AXIS.includes(words[0]));
  if (event.button !== 0 || !(handle || has("hidden")) || pictureIsLeaving) return;
  const mine = (hold = {
    role: handle?.dataset.handle ?? "guess",
    frame: plot.querySelector(".frame").getBoundingClientRect(),
    window: known.held.main[2],
    landed: event,
    meant: event.pointerType === "mouse",
    dx: 0,
    dy: 0,
  });
  // Each picture replaces the handles, so the plot itself holds the pointer.
  plot.setPointerCapture(event.pointerId);
  event.preventDefault();
  const stopScrolling = (touch) => mine.meant && touch.cancelable && touch.preventDefault();
  event.target.addEventListener("touchmove", stopScrolling, { passive: false });
  mine.timer = setTimeout(() => (mine.meant = true), LONG_PRESS);
  if (!handle) return mine.meant && pull(event, true);
  const { left, top, width, height } = handle.getBoundingClientRect();
  mine.dx = left + width / 2 - event.clientX;
  mine.dy = top + height / 2 - event.clientY;
  mine.onHandle = true;
});

plot.addEventListener("pointermove", (event) => {
  if (!hold) return;
  const stayed = hasStayed(hold.landed, event);
  if (!stayed) clearTimeout(hold.timer);
  hold.meant ||= hasGoneSideways(hold.landed, event, 1);
  const trembling = stayed && !hold.last && event.pointerType !== "mouse";
  if (hold.meant && !trembling) pull(event, true);
});

for (const type of ["pointerup", "pointercancel"]) {
  plot.addEventListener(type, (event) => {
    const tapped = type === "pointerup" && hold && !hold.onHandle && hasStayed(hold.landed, event);
    if (hold?.last || tapped) pull(hold.last ?? event, false);
    clearTimeout(hold?.timer);
    hold = null;
  });
}
// Safari lets a page stop a scroll only if it listened before the finger landed.
plot.addEventListener("touchmove", () => {}, { passive: false });
