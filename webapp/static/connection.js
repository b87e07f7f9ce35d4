// Requests out and replies in, over Shiny, through a network that may fail at any moment.

import "./jquery.js";
import "./shiny.js";
import { notify } from "./render.js";
import { request } from "./request.js";
import { change, writeAddress } from "./state.js";

const MOST_IN_FLIGHT = 4; // 60 pictures a second through a 60 ms round trip
const LEAST_GAP = 6; // all times are in ms
const STALE_AFTER = 1200;
const DEAD_AFTER = 6000;

let socket = null;
let ready = false;
let waiting = false; // there is a change that has not been sent
let inFlight = [];
let lastSent = 0;
let quietSince = performance.now();
let failures = 0;
let pacing, retry;

export const isSettled = () => !waiting && !inFlight.length;

export function send() {
  if (isSettled() && ready) quietSince = performance.now();
  waiting = true;
  pump();
}

function pump() {
  if (!waiting || !ready || inFlight.length >= MOST_IN_FLIGHT) return;
  clearTimeout(pacing);
  const early = lastSent + LEAST_GAP - performance.now();
  if (early > 0) return void (pacing = setTimeout(pump, early));
  const next = request();
  waiting = false;
  lastSent = performance.now();
  inFlight.push(next.clock);
  Shiny.setInputValue("request", next, { priority: "event" });
}

/** Start Shiny, and hand each reply to `show`. */
export function connect(show) {
  Shiny.addCustomMessageHandler("page", (reply) => {
    quietSince = performance.now();
    failures = 0;
    inFlight = inFlight.filter((clock) => clock > reply.clock);
    markTrouble(false);
    show(reply);
    pump();
  });
  // Shiny's stock bindings would send each of our controls a second time.
  Shiny.inputBindings.getBindings = () => [];
  Shiny.createSocket = openSocket;
  setInterval(watch, 300);
  for (const event of ["online", "visibilitychange"]) addEventListener(event, wake, true);
  addEventListener("offline", () => socket && lose());
}

function openSocket() {
  const url = new URL("websocket/", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const mine = (socket = new WebSocket(url));
  quietSince = performance.now();
  // The first message comes after Shiny has sent its opening one.
  mine.addEventListener("message", () => (ready = mine === socket) && change({}), { once: true });
  mine.addEventListener("close", () => mine === socket && lose());
  return mine;
}

function lose() {
  const lost = socket;
  [socket, ready] = [null, false];
  waiting ||= inFlight.length > 0;
  inFlight = [];
  // A dead network never confirms a close, so tell Shiny now.
  const { onclose } = lost;
  lost.onopen = lost.onmessage = lost.onclose = null;
  lost.close();
  onclose({});
  markTrouble(true);
  // The jitter keeps a whole hall from coming back in the same instant.
  retry = setTimeout(reconnect, Math.min(250 * 2 ** failures++, 3000) * (0.5 + Math.random()));
}

function reconnect() {
  clearTimeout(retry);
  if (!socket) Shiny.shinyapp.reconnect();
}

function wake() {
  if (document.hidden) return;
  if (ready)
    change({}); // after sleep the socket may be dead without knowing it
  else if (failures) reconnect();
}

function watch() {
  if (ready && isSettled()) return;
  const quiet = performance.now() - quietSince;
  if (socket && quiet > DEAD_AFTER * (1 + Math.min(failures, 3) / 2)) lose();
  else if (failures || (quiet > STALE_AFTER && !isSettled())) markTrouble(true);
}

let troubled = false;

function markTrouble(now) {
  const stale = now && !isSettled();
  if (now || troubled) {
    document.documentElement.classList.toggle("stale", stale);
    notify(now ? `Reconnecting…${stale ? " The plot and numbers are out of date." : ""}` : "");
  }
  if (stale) writeAddress();
  troubled = now;
}
