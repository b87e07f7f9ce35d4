// Step, play and scrub through the data.

import { actions } from "./actions.js";
import { follow } from "./controls.js";
import { all, byId } from "./render.js";
import { change, link } from "./state.js";

const [scrubber] = all("input[name=step]");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const LINEAR_UP_TO = 100;
let steps = null;
let playing = null;

const now = () => Math.min(Number(link.step ?? 0), steps.total);
const stretch = (n) => (steps.total > LINEAR_UP_TO ? Math.log1p(n) : n);
const unstretch = (at) => Math.round(steps.total > LINEAR_UP_TO ? Math.expm1(at) : at);
const next = () => Math.min(Math.max(now() + 1, steps.next), steps.total);

export function showSteps(reply) {
  steps = reply.steps;
  if (!steps) return pause();
  scrubber.max = stretch(steps.total);
  if (!scrubber.matches(":active")) scrubber.value = stretch(now());
  scrubber.ariaValueText = `${steps.at} of ${steps.total}`;
}

function pause() {
  if (playing === null) return;
  clearTimeout(playing);
  playing = null;
  byId("play").textContent = "Play";
}

/** Slowly at first, where each observation matters, then faster and faster. */
function playOn() {
  if (now() >= steps.total) return pause();
  const step = Math.min(
    Math.max(next(), Math.floor(now() * (calm.matches ? 2 : 1.04))),
    steps.total,
  );
  change({ step });
  playing = setTimeout(playOn, calm.matches ? 1500 : Math.max(800 / (1 + step / 6), 70));
}

function goTo(step, how) {
  pause();
  change({ step }, how);
}

actions.stepOn = () => goTo(next());
actions.stepBack = () => goTo(Math.max(Math.min(now() - 1, steps.back), 0));
actions.play = () => {
  if (playing !== null) return pause();
  byId("play").textContent = "Pause";
  if (now() >= steps.total) change({ step: 0 });
  playing = setTimeout(playOn, 400);
};
follow(
  scrubber,
  (how) => goTo(unstretch(scrubber.valueAsNumber), how),
  (direction) => (direction > 0 ? actions.stepOn() : actions.stepBack()),
);
