// The service worker. The build puts VERSION and FILES before these lines.
//
// All but the pages lie in a folder named after the version, so a page can never get a file of
// another. A new version is used only once all of it has arrived.

const SITE = `shutbox ${location.pathname.replace(/[^/]*$/, "")} `;
const CACHE = SITE + VERSION;

const numpyOf = (cacheName) => `${cacheName.slice(SITE.length)}/numpy.packed`;
const otherVersions = async () => (await caches.keys()).filter((name) => name.startsWith(SITE) && name !== CACHE);

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function install() {
  const cache = await caches.open(CACHE);
  // Whoever had the race odds offline still has them after an update.
  const had = await Promise.all((await otherVersions()).map((name) => caches.match(numpyOf(name))));
  const files = had.some(Boolean) ? [...FILES, numpyOf(CACHE)] : FILES;
  await Promise.all(files.map(async (file) => (await cache.match(file)) ?? cache.put(file, await download(file))));
  await skipWaiting();
}

async function download(file) {
  const isPage = !file.startsWith(VERSION);
  const response = await fetch(file, { cache: isPage ? "no-cache" : "default" });
  // A server that is being updated may still have the page of the last version.
  if (!response.ok || (isPage && !(await response.clone().text()).includes(VERSION))) {
    throw new Error(`${file} is not of ${VERSION}`);
  }
  // Some servers redirect, and a browser will not show a kept answer that says so.
  return new Response(response.body, response);
}

/** A tab that is open may still need the version that it began with, so that one stays too. */
async function activate() {
  await Promise.all((await otherVersions()).slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const isPage = request.mode === "navigate";
  return (await caches.match(url, isPage ? { cacheName: CACHE } : {})) ?? fetch(request);
}
