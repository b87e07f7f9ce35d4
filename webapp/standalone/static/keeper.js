// A service worker that keeps the site, so that a second visit needs no network.
// The build puts VERSION and FILES above this. A new build takes over on the visit after it is seen.

const { scope } = self.registration;
const SHELF = `${scope} ${VERSION}`;

/** A visit can come in the middle of an upload. A host may add to the page, but not to a part. */
async function isWhole(file, content) {
  if (file === "index.html") {
    const page = await content.text();
    return [...FILES, "</html>"].every((piece) => page.includes(piece));
  }
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  const hex = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.startsWith(file.match(/(\w+)\.bin$/)[1]);
}

async function keep(shelf, file) {
  // A part's name follows its content, so the copy just downloaded may do. The page's does not.
  // A host's dates go by the second, so it may call an unfinished copy unchanged.
  for (const cache of [FILES.includes(file) ? "force-cache" : "no-cache", "reload"]) {
    const content = await (await fetch(file, { cache })).blob();
    // Some hosts redirect index.html, and a page may not be answered with a redirect.
    if (await isWhole(file, content)) return shelf.put(file, new Response(content));
  }
  throw new Error(`${file} is missing or unfinished`);
}

self.addEventListener("install", (event) => {
  const keepAll = (shelf) => Promise.all(["index.html", ...FILES].map((file) => keep(shelf, file)));
  event.waitUntil(
    caches
      .open(SHELF)
      .then(keepAll)
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => {
  const older = (name) => name.startsWith(`${scope} `) && name !== SHELF;
  const dropOlder = (names) => Promise.all(names.filter(older).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOlder));
});

self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const file = address === scope ? "index.html" : address.slice(scope.length);
  if (!address.startsWith(scope) || !["index.html", ...FILES].includes(file)) return;
  const kept = caches.match(scope + file, { cacheName: SHELF });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
