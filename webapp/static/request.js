// What the server is asked: the link, and what it must know of the screen.

import { boot, clock, isLive, lastGood, link, only, unchangedSince } from "./state.js";

/** Set by plots.js and data.js. */
export const screen = { sizes: {}, held: boot.reply.held, data: null };

// A request may be overtaken before it is answered, so a wish rides on each until one is.
const wishes = new Map();
let still = false;

export function note(how) {
  still = Boolean(how.still);
  if (how.replaced) wishes.delete("grab");
  for (const wish of ["refit", "rescale", "grab"]) {
    if (how[wish]) wishes.set(wish, { value: how[wish], since: clock });
  }
}

/** The wishes that this reply fulfils. */
export function fulfilled(reply) {
  const met = [...wishes.keys()].filter((wish) => wishes.get(wish).since <= reply.clock);
  for (const wish of met) wishes.delete(wish);
  return met;
}

export const isDragging = () => still;

export function request() {
  const grab = wishes.get("grab");
  const drawsData = link.source === "file" && ["data", "steps"].includes(link.panel);
  return {
    clock,
    link: only(link, isLive),
    good: lastGood(),
    sizes: screen.sizes,
    held: wishes.has("refit") ? {} : screen.held,
    still: still && !wishes.has("rescale"),
    grab: grab && [
      ...grab.value,
      ...Object.keys(link).filter((k) => !unchangedSince(k, grab.since)),
    ],
    data: screen.data && { ...screen.data, detail: drawsData ? screen.data.detail : null },
  };
}

/** A plain HTTP call. It rejects with a sentence fit to show. */
export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body }).catch(() => null);
  if (response?.ok) return response.blob();
  throw new Error(failure(response?.headers.get("content-type"), await response?.text()));
}

export const failure = (type, text) =>
  type?.startsWith("text/plain") ? text : "The server cannot be reached. Try again in a moment.";
