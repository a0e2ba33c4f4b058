// Keeps a copy of the site, so that a second visit is quick and practice works offline.
//
// Each build has a folder of its own, whose files never change. The page that names that folder is
// asked of the network first, so one reload gets a new version, and two are never mixed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const BUILD = "__BUILD__";
/** Other sites may share the origin, as on GitHub Pages. */
const CACHE_PREFIX = `bankshot ${worker.registration.scope} `;
const CACHE = CACHE_PREFIX + BUILD;
/** After this long, a network that hangs counts as none. */
const PATIENCE_MS = 3000;

async function install() {
  /** @type {string[]} */
  const files = await (await fetch(`${BUILD}/files.json`)).json();
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(BUILD)) throw new Error("the site is being replaced");
  const cache = await caches.open(CACHE);
  await cache.addAll(files);
  await cache.put("./", page);
  await worker.skipWaiting();
}

async function dropOlderBuilds() {
  const isOlder = (/** @type {string} */ name) => name.startsWith(CACHE_PREFIX) && name !== CACHE;
  await Promise.all((await caches.keys()).filter(isOlder).map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const path = new URL(request.url).pathname.replace(/index\.html$/, "");
  if (path !== new URL(worker.registration.scope).pathname) {
    return (await cache.match(request)) ?? fetch(request);
  }
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const fresh = await fetch("./", { cache: "no-cache", signal }).catch(() => undefined);
  return fresh?.ok ? fresh : ((await cache.match("./")) ?? fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
worker.addEventListener("fetch", (event) => {
  // Relays and name servers are none of its business.
  const isOwn = event.request.url.startsWith(worker.registration.scope);
  if (isOwn && event.request.method === "GET") event.respondWith(answer(event.request));
});
