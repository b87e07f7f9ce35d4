// Sliders and boxes. A slider only ever writes a value; it never limits one.

import { all, has } from "./render.js";
import { change, link, unchangedSince } from "./state.js";

const KEY_STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
const TYPING_PAUSE = 450;
const sliders = new Map(all("[data-scale]").map((slider) => [slider.name, slider]));
const boxes = all("[data-box]");
const typing = new Map();

const NEAR = 1 / 450; // of a track: about half a pixel

/** The roundest value that the thumb could be standing on. */
function valueAt(slider) {
  const { scale, resolution } = slider.dataset;
  const [at, reach] = [slider.valueAsNumber, (slider.max - slider.min) * NEAR];
  const offset = scale === "count" ? 1 : 0;
  const value = offset ? Math.round(10 ** at - 1) : 10 ** at;
  const candidates =
    scale === "linear"
      ? [100, 10, 1].map((k) => (Math.round(at / resolution / k) * k * resolution).toPrecision(15))
      : [1, 2, 3].map((digits) => value.toPrecision(digits));
  const position = (text) => (scale === "linear" ? text : Math.log10(Number(text) + offset));
  return Number(candidates.find((text) => Math.abs(position(text) - at) <= reach) ?? candidates[2]);
}

/** Setting n, ȳ or s by hand leaves the data that they came from. */
function leaveSource(name) {
  const summary = link.source === "simulated" ? ["ybar", "s"] : ["n", "ybar", "s"];
  if (link.source && summary.includes(name)) change({ source: "" }, { still: true });
}

/** Calls `moved(how)` as a range input is dragged, and once more when it is let go. */
export function follow(slider, moved, stepped) {
  let held = false;
  slider.addEventListener("pointerdown", () => (held = true));
  slider.addEventListener("input", () => moved({ still: true }));
  const release = () => {
    if (held && has("present")) setTimeout(() => slider.blur()); // hand the arrow keys back to the slides
    held = false;
    change({});
  };
  for (const event of ["change", "pointerup", "pointercancel"])
    slider.addEventListener(event, release);
  slider.addEventListener("keydown", (event) => {
    if (!(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    stepped(KEY_STEPS[event.key]);
  });
}

for (const slider of sliders.values()) {
  const moved = (how) => {
    leaveSource(slider.name);
    change({ [slider.name]: valueAt(slider) }, how);
  };
  follow(slider, moved, (direction) => {
    const before = valueAt(slider);
    for (let tries = 0; tries < 30 && valueAt(slider) === before; tries++) {
      slider.valueAsNumber += (direction * (slider.max - slider.min)) / 200;
    }
    moved({});
  });
}

function commit(box) {
  if (!typing.has(box)) return;
  clearTimeout(typing.get(box));
  typing.delete(box);
  const typed = box.value !== "" || !("optional" in box.dataset);
  leaveSource(box.name);
  change({ [box.name]: box.value }, { typed, rescale: sliders.has(box.name) });
}

for (const box of boxes) {
  box.addEventListener("input", () => {
    clearTimeout(typing.get(box));
    typing.set(box, setTimeout(commit, TYPING_PAUSE, box));
    if (box.closest(".answer")) {
      commit(box);
      change({ check: "" });
    }
  });
  box.addEventListener("change", () => commit(box));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    commit(box);
    if (box.closest(".answer")) change({ check: "1" });
  });
}

/** The picture arrives before these scripts do; keep what was dragged or typed in between. */
export function takeEarlyInput(reply) {
  const early = {};
  for (const slider of sliders.values()) {
    slider.dataset.resolution = reply.sliders[slider.name]?.[3] ?? "";
    const start = Math.min(Math.max(slider.defaultValue, slider.min), slider.max);
    const moved = Math.abs(slider.value - start) > (slider.max - slider.min) * NEAR;
    if (moved) early[slider.name] = valueAt(slider);
  }
  for (const box of boxes) if (box.value !== box.defaultValue) early[box.name] = box.value;
  Object.keys(early).forEach(leaveSource);
  return early;
}

export function showValues() {
  for (const box of boxes) {
    const text = link[box.name] ?? box.dataset.box;
    if (box.value === text || typing.has(box)) continue;
    // "0." must not turn into "0" under the cursor.
    const sameNumber = text !== "" && Number(box.value) === Number(text);
    if (!(box === document.activeElement && sameNumber && box.value)) box.value = text;
  }
  for (const [name, slider] of sliders) {
    if (name in link && slider.ariaValueText !== link[name]) slider.ariaValueText = link[name];
  }
}

/** A range changes when asked to, or when its value has left it; never under the hand. */
export function showSliders(reply, rescale) {
  for (const [name, [low, high, at, resolution]] of Object.entries(reply.sliders ?? {})) {
    const slider = sliders.get(name);
    if (!unchangedSince(name, reply.clock) || slider.matches(":active")) continue;
    const slack = (slider.max - slider.min) / 100;
    const outside = at < slider.min - slack || at > Number(slider.max) + slack;
    if (rescale || outside || !slider.dataset.resolution) {
      Object.assign(slider, { min: low, max: high }).dataset.resolution = resolution;
    }
    slider.value = at;
  }
}
