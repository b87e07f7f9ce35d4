// A range input under a mouse, a finger or the keys.

import { commitDrafts } from "./boxes.js";
import { hasGoneSideways, hasStayed } from "./finger.js";
import { has } from "./render.js";
import { askAgain, isLeap, isLeaving, onChange } from "./state.js";

const KEYS = { ArrowRight: "up", ArrowUp: "up", ArrowLeft: "down", ArrowDown: "down" };
const THUMB_REACH = 22; // px
const AFTER_TOUCH = 350; // ms in which a browser may still act on a touch
const COASTING = 100; // ms since the page last moved
const held = new Set();
let scrolledAt = -Infinity;

addEventListener("scroll", ({ timeStamp }) => (scrolledAt = timeStamp), true);

export const isHeld = (slider) => held.has(slider);

/** Calls `moved(inDrag)` when the thumb has a new place, and `stepped("up" or "down")` on a key. */
export function follow(slider, moved, stepped) {
  let hasMoved = false;
  let outdated = false;
  onChange((words) => (outdated ||= isLeap(words)));
  const step = () => {
    outdated = isLeaving() || (outdated && isHeld(slider));
    if (outdated) return askAgain(); // its scale is the last state's; the reply puts the thumb back
    commitDrafts();
    hasMoved = isHeld(slider);
    moved(hasMoved);
  };
  const isTouched = followFingers(slider, step);
  slider.addEventListener("pointerdown", () => {
    held.add(slider);
    outdated = isLeaving();
  });
  slider.addEventListener("input", () => isTouched() || step());
  const release = () => {
    if (!held.delete(slider)) return;
    if (outdated) askAgain();
    else if (hasMoved) step();
    hasMoved = false;
    if (has("present")) setTimeout(() => slider.blur()); // hand the arrow keys back to the slides
  };
  for (const event of ["pointerup", "pointercancel"]) addEventListener(event, release);
  slider.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    stepped(KEYS[event.key]);
  });
}

/** Some browsers move the thumb to any finger that lands, and others to none, so we move it. */
function followFingers(slider, step) {
  let touch = null; // { landed, onThumb, offset }; the offset is set once it slides
  let track = null;
  let place = slider.value;
  let liftedAt = -Infinity;

  const measureTrack = () => {
    const { left, width } = slider.getBoundingClientRect();
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const thumb = rem * parseFloat(getComputedStyle(slider).getPropertyValue("--thumb"));
    return { left: left + thumb / 2, perPixel: (slider.max - slider.min) / (width - thumb) };
  };
  const thumbAt = () => track.left + (place - slider.min) / track.perPixel;
  const slideTo = (x) => {
    place = Number(slider.min) + (x - track.left) * track.perPixel;
    place = Math.min(Math.max(place, slider.min), slider.max);
    slider.value = place;
    step();
  };

  slider.addEventListener("pointerdown", (landed) => {
    [touch, liftedAt, place] = [null, -Infinity, slider.valueAsNumber];
    if (landed.pointerType === "mouse" || slider.disabled) return;
    track = measureTrack();
    touch = { landed, onThumb: Math.abs(landed.clientX - thumbAt()) < THUMB_REACH, offset: null };
  });
  slider.addEventListener("pointermove", (event) => {
    if (!touch) return;
    if (touch.offset === null && hasGoneSideways(touch.landed, event, 0.6)) {
      touch.offset = touch.onThumb ? thumbAt() - event.clientX : 0;
    } else if (touch.offset !== null) slideTo(event.clientX + touch.offset);
  });
  slider.addEventListener("pointerup", (event) => {
    liftedAt = performance.now();
    const tap = touch?.offset === null && hasStayed(touch.landed, event);
    const stopsAScroll = tap && touch.landed.timeStamp - scrolledAt < COASTING;
    if (tap && !touch.onThumb && !stopsAScroll) slideTo(event.clientX);
  });
  for (const event of ["touchend", "touchcancel"])
    slider.addEventListener(event, () => (liftedAt = performance.now()));
  slider.addEventListener("keydown", () => (touch = null));

  return () => {
    const lifted = liftedAt > -Infinity && performance.now() - liftedAt > AFTER_TOUCH;
    if (!touch || lifted) return false;
    slider.value = place;
    return true;
  };
}
