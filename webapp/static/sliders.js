// The inputs' sliders. A slider only ever writes a value; it never limits one.

import { all } from "./render.js";
import { edit, known, move, waiting } from "./state.js";
import { follow, isHeld } from "./tracks.js";

const NEAR = 1 / 450; // of a track: about half a pixel
const sliders = all("[data-scale]");
const byName = new Map(sliders.map((slider) => [slider.name, slider]));
const spoken = new Map(); // each one's aria-valuetext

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

for (const slider of sliders) {
  follow(
    slider,
    (inDrag) => move(["drag", slider.name, valueAt(slider)], inDrag),
    (direction) => edit(["nudge", slider.name, direction]),
  );
}

/** The picture arrives before these scripts do; keep what a mouse or a key did in between. */
export function takeEarlyMoves() {
  const mayHaveBeenSwiped = matchMedia("(pointer: coarse)").matches;
  for (const slider of sliders) {
    slider.dataset.resolution = known.sliders[slider.name]?.[3] ?? "";
    if (known.sliders[slider.name]) slider.dataset.fitted = true;
    const start = Math.min(Math.max(slider.defaultValue, slider.min), slider.max);
    const moved = Math.abs(slider.value - start) > (slider.max - slider.min) * NEAR;
    if (moved && !mayHaveBeenSwiped) edit(["drag", slider.name, valueAt(slider)]);
  }
}

/** A range changes when asked to, or when its value has left it; never under the hand. */
export function showSliders({ sliders: ranges, rescale }) {
  for (const [name, text] of Object.entries(known.state.link)) {
    if (spoken.get(name) !== text) byName.get(name)?.setAttribute("aria-valuetext", text);
    spoken.set(name, text);
  }
  for (const slider of ranges ? sliders : []) {
    if (rescale) delete slider.dataset.fitted;
    const movedSince = waiting.some(({ words }) => words[0] === "drag" && words[1] === slider.name);
    if (!ranges[slider.name] || movedSince || isHeld(slider)) continue;
    const [low, high, at, resolution] = ranges[slider.name];
    const slack = (slider.max - slider.min) / 100;
    const outside = at < slider.min - slack || at > Number(slider.max) + slack;
    if (outside || !slider.dataset.fitted) {
      Object.assign(slider, { min: low, max: high });
      Object.assign(slider.dataset, { resolution, fitted: true });
    }
    slider.value = at;
  }
}
