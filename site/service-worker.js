/**
 * @file The service worker, which keeps one whole version of the site for use offline.
 *
 * A version's files are in a folder named after their content, and index.html names that folder.
 * So a page loads files of one version only, and a new one takes over once all of it has arrived.
 */

// scripts/build_site.sh fills these in.
const VERSION = "@VERSION@";
const FILES = "@FILES@".split(" ");

const { scope } = self.registration;
/** Another copy of the site may be on the same host. */
const PREFIX = `killer-batch ${scope} `;

/** A host may answer for a file that it lacks with a page. */
async function fetched(name) {
  const response = await fetch(name, { cache: "no-cache" });
  const isPage = /html/.test(response.headers.get("Content-Type"));
  if (!response.ok || (isPage && name !== "index.html")) throw new Error(`${name} is missing`);
  const body = await response.blob();
  if (name === "index.html" && !(await body.text()).includes(`${VERSION}/`)) {
    throw new Error("index.html is of another version");
  }
  return new Response(body, { headers: { "Content-Type": body.type } });
}

async function install() {
  const responses = await Promise.all(FILES.map(fetched));
  const cache = await caches.open(PREFIX + VERSION);
  await Promise.all(FILES.map((name, i) => cache.put(name, responses[i])));
  await self.skipWaiting();
}

/** The last version stays, as a page of it may be loading at this moment. */
async function takeOver() {
  const isOld = (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  const old = (await caches.keys()).filter(isOld);
  await Promise.all(old.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request) {
  const address = request.url.split(/[?#]/)[0];
  const file = address === scope ? `${scope}index.html` : address;
  const isVersioned = file.slice(scope.length).includes("/");
  const kept = await caches.match(file, isVersioned ? {} : { cacheName: PREFIX + VERSION });
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(respond(event.request));
});
