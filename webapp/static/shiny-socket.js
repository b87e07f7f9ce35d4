// Requests out and replies in, over whatever socket Shiny or its host provides.

import { abandonSocket, hasSocket, hasStarted, reconnect } from "./shiny-private.js";

export const DELAYED = "Reconnecting…";
const PING_AFTER = 2000; // all times are in ms
const DEAD_AFTER = 6000;
let open = false;
let owed = null; // the clock of the newest request, until it is answered
let quietSince = performance.now();
let failures = 0;
let retry = null;
let page;

export function connect(listeners) {
  page = listeners;
  Shiny.addCustomMessageHandler("page", (reply) => {
    [quietSince, failures] = [performance.now(), 0];
    if (reply.clock >= owed) owed = null;
    page.replied(reply);
  });
  // Shiny refuses a handler that takes no argument.
  Shiny.addCustomMessageHandler("pong", (_) => (quietSince = performance.now()));
  $(document).on("shiny:sessioninitialized", () => {
    open = true;
    page.opened();
  });
  $(document).on("shiny:disconnected", lose);
  setInterval(watch, 300);
  for (const event of ["online", "visibilitychange"]) addEventListener(event, wake, true);
  addEventListener("offline", abandonSocket);
}

export function view(request) {
  if (owed === null) quietSince = performance.now();
  owed = request.clock;
  Shiny.setInputValue("request", request, { priority: "event" });
}

function lose() {
  if (retry !== null) return;
  [open, owed] = [false, null];
  // The jitter keeps a whole hall from coming back in the same instant.
  retry = setTimeout(tryAgain, Math.min(250 * 2 ** failures++, 3000) * (0.5 + Math.random()));
  page.lost(DELAYED);
}

function tryAgain() {
  clearTimeout(retry);
  [retry, quietSince] = [null, performance.now()];
  reconnect();
}

/** After sleep the socket may be dead without knowing it, and only a request will tell. */
function wake() {
  if (document.hidden) return;
  if (open) page.opened();
  else if (retry !== null) tryAgain();
}

function watch() {
  if (!hasStarted() || (open && owed === null)) return;
  const quiet = performance.now() - quietSince;
  if (quiet > DEAD_AFTER * (1 + Math.min(failures, 3) / 2)) abandonSocket();
  else if (open && quiet > PING_AFTER) Shiny.setInputValue("ping", true, { priority: "event" });
  if (!hasSocket()) lose(); // Shiny says nothing of a socket that never opened
}
