// Put a reply on the page.

export const all = (selector, scope = document) => [...scope.querySelectorAll(selector)];
export const byId = (id) => document.getElementById(id);
export const element = (tag, properties = {}) =>
  Object.assign(document.createElement(tag), properties);

const places = new Map(all("[data-part]").map((place) => [place.dataset.part, place]));
const shownParts = new Map();
let shownFlags,
  shownProblems = "{}",
  speaking,
  fading;

export const has = (flag) => document.documentElement.dataset.flags.split(" ").includes(flag);

export function showParts(parts) {
  for (const [name, html] of Object.entries(parts)) {
    if (shownParts.get(name) === html) continue;
    shownParts.set(name, html);
    places.get(name).innerHTML = html;
  }
}

export function showFlags(list) {
  if (shownFlags === (shownFlags = list.join(" "))) return;
  const flags = new Set(list);
  const focused = document.activeElement;
  const opened = all("[data-scroll]").filter(
    ({ dataset }) => flags.has(dataset.scroll) && !has(dataset.scroll),
  );
  document.documentElement.dataset.flags = shownFlags;
  for (const e of all("[data-if]")) e.hidden = !flags.has(e.dataset.if);
  for (const e of all("[data-unless]")) e.hidden = flags.has(e.dataset.unless);
  for (const e of all("[data-off]")) e.disabled = flags.has(e.dataset.off);
  for (const e of all("[data-on]")) e.setAttribute("aria-pressed", flags.has(e.dataset.on));
  opened[0]?.scrollIntoView({ block: "nearest" });
  if (focused?.hidden && "swap" in focused.dataset) all("[data-swap]:not([hidden])")[0].focus();
}

export function showProblems(problems) {
  if (shownProblems === (shownProblems = JSON.stringify(problems))) return;
  for (const old of all(".problem")) old.remove();
  for (const box of all("[data-box]")) {
    const problem = problems[box.name];
    box.setAttribute("aria-invalid", Boolean(problem));
    box.removeAttribute("aria-describedby");
    if (!problem) continue;
    const name = box.labels[0]?.textContent ?? "This end";
    const note = element("p", { className: "problem", id: `${box.name}-problem` });
    note.setAttribute("role", "alert");
    note.textContent = `${name} ${problem}.`;
    box.closest(".field").append(note);
    box.setAttribute("aria-describedby", note.id);
  }
}

/** A screen reader hears the result once it has stopped changing. */
export function speakWhenSettled() {
  clearTimeout(speaking);
  speaking = setTimeout(() => {
    const plot = places.get("main-plot").querySelector("svg")?.getAttribute("aria-label");
    const [headline, verdict] = ["headline", "verdict"].map((n) => places.get(n).textContent);
    say(byId("spoken"), has("explore") ? `${headline} ${verdict} ${plot}` : "");
  }, 700);
}

export function notify(text, { briefly = false } = {}) {
  clearTimeout(fading);
  say(byId("notice"), text);
  if (briefly) fading = setTimeout(notify, 2500, "");
}

function say(region, text) {
  if (region.textContent !== text) region.textContent = text;
}
