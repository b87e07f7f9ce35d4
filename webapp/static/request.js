// What Python is asked: the state, the edits since, and what it must know of the screen.

import { boot, clock, dragging, known, waiting } from "./state.js";

const MOST_CHARACTERS = 30000; // of edits; any more go with the next request

/** Set by plots.js and data.js. */
export const screen = { sizes: {}, file: null, showsTab: true };

export function request() {
  let size = 0;
  const edits = waiting
    .slice(0, boot.mostEdits)
    .filter(({ words }, k) => (size += words.join().length) < MOST_CHARACTERS || k === 0);
  const inDrag = dragging && waiting.every((one) => one.dragging);
  const summaryWillDo = inDrag && !known.flags.includes("draws-values");
  return {
    clock: edits.length < waiting.length ? edits.at(-1).clock : clock,
    state: inDrag ? { ...known.state, kept: "" } : known.state,
    edits: edits.map((one) => one.words),
    dragging: inDrag,
    tab_unseen: inDrag && !screen.showsTab,
    sizes: screen.sizes,
    held: known.held,
    file: screen.file && summaryWillDo ? { ...screen.file, detail: null } : screen.file,
  };
}
