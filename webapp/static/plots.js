// The plots' sizes, and points dragged on the main one.

import { all, has } from "./render.js";
import { screen } from "./request.js";
import { change } from "./state.js";

const resized = new ResizeObserver((entries) => {
  const before = JSON.stringify(screen.sizes);
  for (const { target, contentRect: box } of entries) {
    const em = parseFloat(getComputedStyle(target).fontSize);
    const size = [box.width, box.height].map((side) => Math.round((2 * side) / em) / 2);
    if (box.width) screen.sizes[target.dataset.plot] = size;
  }
  if (JSON.stringify(screen.sizes) !== before) change({});
});
for (const plot of all("[data-plot]")) resized.observe(plot);

const [plot] = all("[data-plot=main]");
let hold = null;

function pull(event, still) {
  const { role, frame, dx, dy } = hold;
  const across = (event.clientX + dx - frame.left) / frame.width;
  const up = (frame.bottom - event.clientY - dy) / frame.height;
  hold.last = event;
  change({}, { still, grab: [role, across, up] });
}

plot.addEventListener("pointerdown", (event) => {
  const handle = event.target.closest("[data-handle]");
  if (event.button !== 0 || !(handle || has("hidden"))) return;
  const frame = plot.querySelector(".frame").getBoundingClientRect();
  hold = { role: handle?.dataset.handle ?? "guess", frame, dx: 0, dy: 0 };
  // Each picture replaces the handles, so the plot itself holds the pointer.
  plot.setPointerCapture(event.pointerId);
  event.preventDefault();
  if (!handle) return pull(event, true);
  const { left, top, width, height } = handle.getBoundingClientRect();
  Object.assign(hold, {
    dx: left + width / 2 - event.clientX,
    dy: top + height / 2 - event.clientY,
  });
});
plot.addEventListener("pointermove", (event) => hold && pull(event, true));
for (const type of ["pointerup", "pointercancel"]) {
  plot.addEventListener(type, () => {
    if (hold?.last) pull(hold.last, false);
    hold = null;
  });
}
