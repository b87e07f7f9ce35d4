// Buttons. Most carry their change in data-set; the rest name one of these in data-act.

import { all, byId, has } from "./render.js";
import {
  accepted,
  boot,
  change,
  isLive,
  leap,
  link,
  only,
  parse,
  prefixed,
  replace,
  under,
  whenChecked,
} from "./state.js";

const FROM_THE_SOURCE = ["source", "n", "ybar", "s"];
const COPY_THE_LINK = ["model", "pin", "simulate", "redraw", "share", "export"];
const FRESH_PROBLEM = Object.fromEntries(
  ["check", "solution", ...all(".answer input").map((box) => box.name)].map((key) => [key, ""]),
);
const ofThisModel = (key) => isLive(key) && !boot.pageKeys.includes(key);
const inputs = () => all("[data-scale]").map((slider) => slider.name);

/** The link with another model in front; the present one is kept under its name. */
function switchedTo(model) {
  const now = only(accepted(), (key) => key !== "practice");
  if (model === now.model) return now;
  const rest = only(now, (key) => !ofThisModel(key) && !key.startsWith(`${model}.`));
  // Real data go along to a model not yet visited; one that was keeps what it had.
  const real = now.source && now.source !== "simulated" && !(`${model}.model` in now);
  const data = real ? only(now, (key) => FROM_THE_SOURCE.includes(key)) : {};
  const kept = now.model ? prefixed(now.model, only(now, ofThisModel)) : {};
  return { ...under(model, now), ...data, model, ...rest, ...kept };
}

/** New inputs, with the pins and the page's settings left as they are. */
function open(model, given) {
  const stays = (key) => !ofThisModel(key) || key.includes(".") || key === "show";
  replace({ model, ...given, ...only(switchedTo(model), stays) });
}

export const actions = {
  model: (button) => replace(switchedTo(button.value)),
  fit: () => change({}, { refit: true, rescale: true }),
  pin() {
    const free = boot.pins.find((pin) => !Object.keys(under(pin)).length);
    const own = only(accepted(), (key) => key === "prior" || inputs().includes(key));
    if (free) change(prefixed(free, own));
  },
  simulate() {
    if (link.source === "simulated") return leap({ source: "", ...beforeSimulating[link.model] });
    beforeSimulating[link.model] = only(accepted(), (key) => FROM_THE_SOURCE.includes(key));
    leap({ source: "simulated" });
  },
  redraw: () => change({ seed: (Number(accepted().seed) + 1) % 2 ** 32 }),
  practice(button) {
    const model = button.value || link.practice || lastPractised || link.model;
    change({ practice: model, ...(button.value && model !== link.practice && FRESH_PROBLEM) });
    lastPractised = model;
  },
  nextProblem() {
    change({ problem: Number(link.problem ?? 1) + 1, ...FRESH_PROBLEM });
    byId("answer1").focus();
  },
  dismiss: (button) => button.parentElement.remove(),
  close: (button) => button.closest("dialog").close(),
};
const beforeSimulating = {};
let lastPractised = link.practice;

addEventListener("click", (event) => {
  if (event.target.matches("dialog") && pressedOn === event.target) return event.target.close();
  const button = event.target.closest("button");
  const { set, toggle, act, open: opening } = button?.dataset ?? {};
  if (set) {
    const changes = parse(set);
    if (has("present") && changes.panel && changes.panel === link.panel) changes.panel = "";
    (inputs().some((name) => name in changes) ? leap : change)(changes);
  } else if (toggle) {
    const [key, text] = toggle.split("=");
    change({ [key]: link[key] === text ? "" : text }, { rescale: true });
  } else if (opening) {
    open(parse(opening).model, parse(opening));
  } else if (act) {
    const run = () => actions[act](button);
    COPY_THE_LINK.includes(act) ? whenChecked(run) : run();
  }
});

// A press on the backdrop closes a dialog; a selection that merely ends there does not.
let pressedOn;
addEventListener("pointerdown", (event) => {
  const { left, right, top, bottom } = event.target.getBoundingClientRect();
  const [x, y] = [event.clientX, event.clientY];
  pressedOn = x < left || x > right || y < top || y > bottom ? event.target : null;
});

byId("example").addEventListener("change", ({ target }) => {
  const [{ value, dataset }] = target.selectedOptions;
  whenChecked(() => open(dataset.model, { example: value }));
});
