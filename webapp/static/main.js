// A control names an edit, Python applies it, and its reply goes on the page.

import { showRefusals, showValues, takeEarlyTyping } from "./boxes.js";
import { start } from "./connection.js";
import "./data.js";
import "./export.js";
import { catchUp, record } from "./history.js";
import "./menus.js";
import "./plots.js";
import { bringUpTabs } from "./tabs.js";
import "./terms.js";
import { all, byId, has, notify, showFlags, showParts, speakWhenSettled } from "./render.js";
import { showWayIn } from "./share.js";
import { showSliders, takeEarlyMoves } from "./sliders.js";
import {
  askAgain,
  dragging,
  isLeaving,
  isUnopened,
  known,
  onChange,
  take,
  waiting,
  whenAnswered,
} from "./state.js";
import { showSteps } from "./steps.js";

const root = document.documentElement;
const [slideCount] = all("[data-part=slide-count]");
let undrawn = [];
let pressing = false;
let nextFrame = 0;

function receive(reply) {
  const hadEdits = waiting.length > 0;
  // What a link holds is not newly opened, so it must take neither the scroll nor the focus.
  if (isUnopened() && reply.flags) root.dataset.flags = reply.flags.join(" ");
  take(reply);
  if (!reply.error) undrawn.push(reply);
  else {
    notify(reply.error, { briefly: hadEdits });
    if (hadEdits) askAgain();
  }
  // In a drag, several replies can land within one frame, and only the last would be seen.
  if (dragging) drawSoon();
  else draw();
  record();
}

const pageOnShow = () => `${slideCount.textContent} ${has("practice")}`;
const drawSoon = () => (nextFrame ||= requestAnimationFrame(draw));

/** It waits for a pressed button's click, or the button could move or be replaced meanwhile. */
function draw() {
  nextFrame = 0;
  if (pressing) return;
  if (dragging && !undrawn.length) return showValues();
  const before = pageOnShow();
  showParts(Object.assign({}, ...undrawn.map((reply) => reply.parts)));
  for (const reply of undrawn.splice(0)) {
    showFlags(reply.flags);
    showSliders(reply);
    showSteps(reply);
  }
  if (pageOnShow() !== before)
    for (const part of all("html, .controls")) part.scrollTop = 0;
  showValues();
  showRefusals();
  showLeaving();
  if (has("embed")) showWayIn();
  const examples = byId("example");
  if (examples.value !== known.example && !isLeaving()) examples.value = known.example;
  speakWhenSettled();
}

const showLeaving = () => root.classList.toggle("leaving", isLeaving());

addEventListener(
  "pointerdown",
  ({ target }) => (pressing = Boolean(target.closest("button:enabled"))),
);
for (const event of ["pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(event, () => {
    if (pressing) setTimeout(draw, 30);
    pressing = false;
  });
}

onChange(() => {
  if (dragging) drawSoon();
  showLeaving();
  record();
});
start(receive);
takeEarlyTyping();
takeEarlyMoves();
catchUp();
showSteps(known);

// A link opens at its tab, but a slide at its title and arrows.
(isUnopened() ? whenAnswered() : Promise.resolve()).then(() => {
  if (!has("no-panel") && !has("present") && !scrollY) bringUpTabs(0, "instant");
});
