// Buttons. Most name an edit in data-edit; the rest name one of `actions` in data-act.

import { commitDrafts, dropDrafts } from "./boxes.js";
import { hasStayed } from "./finger.js";
import { leaveTrace } from "./history.js";
import { byId, element, has } from "./render.js";
import { edit, isLeap, isUnopened, waiting, whenAnswered } from "./state.js";

const DOUBLE_TAP = 350; // ms
const REACTION = 600; // ms in which a finger may still land on what it saw

export const actions = {
  dismiss: (button) => button.parentElement.remove(),
  close: (button) => button.closest("dialog").close(),
  firstAnswer: () => byId("answer1").focus(),
  slides() {
    byId("slides").showModal();
    byId("slide-title").focus();
  },
  async addSlide() {
    const [box, title] = [byId("slide-title"), byId("slide-title").value];
    edit(["add_slide", title, byId("slide-hidden").checked ? "hidden" : "shown"]);
    box.value = "";
    await whenAnswered();
    if (!has("slide-held-up")) return;
    box.value ||= title;
    byId("note").closest("details").open = true;
  },
};

export function perform(words) {
  commitDrafts();
  if (isLeap(words)) leaveTrace();
  edit(words);
}

let lastClick = null;
let byFinger = false;
let pressedBackdrop = null;

/** The second of a pair would act on whatever the first put there. Safari counts no taps. */
function isSecondOfPair(event) {
  const soon = lastClick && event.timeStamp - lastClick.timeStamp < DOUBLE_TAP;
  const doubleTap = byFinger && soon && event.detail > 0 && hasStayed(lastClick, event);
  lastClick = event;
  return event.detail > 1 || doubleTap;
}

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (isSecondOfPair(event) && !button?.hasAttribute("data-repeats")) return;
  if (event.target === pressedBackdrop) {
    event.target.close();
    return shield(event);
  }
  if (!button) return;
  commitDrafts(); // a tap on a button need not take the focus from a box
  if (button.dataset.edit) perform(JSON.parse(button.dataset.edit));
  if (button.dataset.act) actions[button.dataset.act](button);
  if (event.detail && button.closest("dialog:not([open])")) shield(event);
  if (event.detail && byFinger && button.dataset.edit)
    whenAnswered().then(() => shieldIfGone(button, event));
});

/** A finger that presses again, as the reply is late, must not land on what the reply puts there. */
function shieldIfGone(button, click) {
  const under = document.elementsFromPoint(click.clientX, click.clientY);
  if (!under.includes(button)) shield(click, REACTION);
}

/** A press may hand the focus on, and a key that is still held would then act there too. */
function dropHeldEnter(event) {
  const makesLines = event.target.matches("textarea:not([data-box])");
  if (!event.repeat || event.key !== "Enter" || makesLines) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("keydown", dropHeldEnter, true);

/** The second press of a pair must not land on a slider that a dialog had covered. */
function shield({ clientX, clientY }, ms = DOUBLE_TAP) {
  const cover = element("div", { className: "shield" });
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(cover);
  setTimeout(() => cover.remove(), ms);
}

// A press on the backdrop closes a dialog; a selection that merely ends there does not.
addEventListener("pointerdown", ({ target, clientX: x, clientY: y, pointerType }) => {
  const { left, right, top, bottom } = target.getBoundingClientRect();
  const outside = x < left || x > right || y < top || y > bottom;
  pressedBackdrop = target.matches("dialog") && outside ? target : null;
  byFinger = pointerType !== "mouse";
});

byId("example").addEventListener("change", ({ target }) => {
  if (target.value) perform(["open_example", target.value]);
});
byId("slide-title").addEventListener("keydown", ({ key }) => {
  if (key === "Enter") actions.addSlide();
});

function isPresenting() {
  const last = waiting.findLast(({ words }) => ["present", "stop_presenting"].includes(words[0]));
  return last ? last.words[0] === "present" : has("present") || isUnopened();
}

addEventListener("keydown", (event) => {
  if (!isPresenting() || event.altKey || event.metaKey) return;
  if (document.querySelector("dialog[open]")) return;
  const arrows = event.target.matches("input, select, textarea")
    ? {}
    : { ArrowRight: "forward", ArrowLeft: "back" };
  const name = { PageDown: "forward", PageUp: "back", Escape: "stop_presenting", ...arrows }[
    event.key
  ];
  if (!name) return;
  event.preventDefault();
  dropDrafts();
  perform([name]);
});
