// The page's whole state is its link: a flat map of text. The server is a function of it.

export const boot = JSON.parse(document.getElementById("boot").textContent);
export let link = boot.link;
export let clock = 0;

let good = {}; // for each box being typed in, the last value that could be used
let problems = {};
let replacedAt = 0;
let newPage = false;
const changedAt = new Map();
const listeners = [];
const awaitingCheck = [];

export const onChange = (listener) => listeners.push(listener);
export const isLive = (key) => !key.includes(".") || key.startsWith("pin");
export const isSlide = (key) => /^slide\d+\./.test(key);
export const only = (source, keep) =>
  Object.fromEntries(Object.entries(source).filter(([key]) => keep(key)));
export const query = (source) => new URLSearchParams(source).toString();
export const parse = (text) => Object.fromEntries(new URLSearchParams(text));
export const prefixed = (prefix, source) =>
  Object.fromEntries(Object.entries(source).map(([key, text]) => [`${prefix}.${key}`, text]));
export const under = (prefix, source = link) =>
  Object.fromEntries(
    Object.entries(source)
      .filter(([key]) => key.startsWith(`${prefix}.`))
      .map(([key, text]) => [key.slice(prefix.length + 1), text]),
  );

/** An empty value removes its key, unless it was typed. `how` goes on to the request. */
export function change(changes, how = {}) {
  clock += 1;
  for (const [key, text] of Object.entries(changes)) {
    if (!how.typed) delete good[key];
    else if (!(key in good)) good[key] = link[key];
    if (text === "" && !how.typed) delete link[key];
    else link[key] = String(text);
    changedAt.set(key, clock);
  }
  for (const listener of listeners) listener(how);
}

/** A change that overwrites several inputs. The browser's Back button undoes it. */
export function leap(changes) {
  writeAddress();
  newPage = true;
  change(changes, { refit: true, rescale: true });
}

/** Go to another state altogether. The browser's Back button returns from it. */
export function replace(next, { push = true } = {}) {
  if (push) writeAddress();
  link = { ...next };
  good = {};
  problems = {};
  replacedAt = clock + 1;
  newPage = push;
  change({}, { replaced: true, refit: true, rescale: true });
}

/** The link with no half-typed or unusable value in it. */
export function accepted() {
  const whole = { ...link, ...only(good, (key) => key in problems) };
  return only(whole, (key) => whole[key] !== undefined);
}

/** Copying the link must wait for the verdict on a typed value, or a bad one could be copied. */
export function whenChecked(action) {
  if (Object.keys(good).every((key) => key in problems)) action();
  else awaitingCheck.push(action);
}

export const lastGood = () =>
  Object.fromEntries(Object.entries(good).map(([key, text]) => [key, text ?? ""]));
export const unchangedSince = (key, time) => (changedAt.get(key) ?? 0) <= time;
export const isOutdated = (reply) => reply.clock < replacedAt;

/** Take the server's defaults and derived values, except where the user has moved on. */
export function adopt(reply) {
  problems = reply.problems;
  for (const [key, text] of Object.entries(reply.set)) {
    if (!unchangedSince(key, reply.clock)) continue;
    if (text === "") delete link[key];
    else link[key] = text;
  }
  good = only(good, (key) => key in problems || !unchangedSince(key, reply.clock));
}

export const resume = () => awaitingCheck.splice(0).forEach(whenChecked);

export function writeAddress() {
  const search = `?${query({ ...only(link, (key) => key === "model"), ...accepted() })}`;
  if (search !== location.search) history[newPage ? "pushState" : "replaceState"](null, "", search);
  newPage = false;
}

// Going back undoes a view, but never the slides collected since.
addEventListener("popstate", () => {
  const earlier = only(parse(location.search), (key) => !isSlide(key));
  replace({ ...earlier, ...only(link, isSlide) }, { push: false });
});
