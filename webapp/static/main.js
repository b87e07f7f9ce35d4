// A control changes the link, the link goes to the server, and the reply goes on the page.

import { connect, isSettled, send } from "./connection.js";
import { showSliders, showValues, takeEarlyInput } from "./controls.js";
import "./data.js";
import "./export.js";
import "./plots.js";
import { showCount } from "./present.js";
import {
  all,
  byId,
  notify,
  showFlags,
  showParts,
  showProblems,
  speakWhenSettled,
} from "./render.js";
import { fulfilled, isDragging, note, screen } from "./request.js";
import { adopt, boot, change, isOutdated, onChange, resume, writeAddress } from "./state.js";
import { showSteps } from "./steps.js";

const ADDRESS_GAP = 350; // ms; Safari refuses more than 100 history updates in 30 s
let addressTimer = null;
let addressWritten = -Infinity;
let failed = false;

function updateAddress() {
  clearTimeout(addressTimer);
  const early = addressWritten + ADDRESS_GAP - performance.now();
  if (early > 0) return void (addressTimer = setTimeout(updateAddress, early));
  addressWritten = performance.now();
  writeAddress();
}

function show(reply) {
  if (isOutdated(reply)) return;
  const wishes = fulfilled(reply);
  if (reply.error || failed) {
    failed = Boolean(reply.error);
    document.documentElement.classList.toggle("stale", failed);
    notify(reply.error ?? "");
    if (failed) return;
  }
  adopt(reply);
  screen.held = reply.held;
  showParts(reply.parts);
  showFlags(reply.flags);
  showValues();
  showSliders(reply, wishes.includes("rescale"));
  showSteps(reply);
  showProblems(reply.problems);
  if (byId("example").value !== reply.example) byId("example").value = reply.example;
  speakWhenSettled();
  resume();
  if (isSettled() && !isDragging()) updateAddress();
}

onChange((how) => {
  note(how);
  send();
  showValues();
});
change(takeEarlyInput(boot.reply), { typed: true });
showSteps(boot.reply);
showCount();
// On a phone the tabs are below the sliders, where a link's open one would go unseen.
// scrollIntoView would also scroll a course page that frames this one.
const [stage, panels] = all(".stage, .panels").map((part) => part.getBoundingClientRect());
if (boot.link.panel && !scrollY && panels.top > innerHeight) scrollTo(0, panels.top - stage.height);
connect(show);
