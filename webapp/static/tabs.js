// On a phone the tabs are below the sliders, where the open one could go unseen.

import { all } from "./render.js";
import { whenAnswered } from "./state.js";

const LEAST_SEEN = 160; // px, with the row of tabs itself

/** If less than `least` of them shows. scrollIntoView would also scroll a framing course page. */
export function bringUpTabs(least, behavior) {
  const [stage, panels] = all(".stage, .panels").map((part) => part.getBoundingClientRect());
  const covered = stage.left < panels.right ? stage.height : 0; // by the plot, which sticks
  const isCutOff = panels.bottom > innerHeight && panels.top + least > innerHeight;
  if (isCutOff) scrollBy({ top: panels.top - covered, behavior });
}

all(".tabs")[0].addEventListener("click", ({ target }) => {
  if (target.matches("button")) setTimeout(() => whenAnswered().then(bringUp));
});
const bringUp = () => bringUpTabs(LEAST_SEEN, "smooth");
