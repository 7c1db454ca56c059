// Keeps the site for use offline.
//
// Every file but the page is in a folder named for its version, so no cache can mix two versions. The page is asked of
// the network first, so a new version shows at once, and takes over offline only when all its files have come.

/** The build puts in this version's folder, and each of its files with its checksum. @type {{folder: string, files: Record<string, string>}} */
const VERSION = { folder: "", files: {} };

/** After so many milliseconds without the network's page, the stored one is shown. */
const NETWORK_TIME = 2000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = new URL("./", location.href).href;
const PAGE = `${SITE}index.html`;
const CACHE = new URL(`${VERSION.folder}/`, SITE).href;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(Promise.all([worker.clients.claim(), dropOldVersions()])));
worker.addEventListener("fetch", (event) => {
  const address = new URL(event.request.url);
  if ([SITE, PAGE].includes(address.origin + address.pathname)) {
    event.respondWith(page(event.request));
    event.waitUntil(dropOldVersions());
  } else if (isInVersion(address.href)) {
    event.respondWith(caches.match(event.request, { ignoreVary: true }).then((stored) => stored ?? fetch(event.request)));
  }
});

/**
 * Other sites may share the origin, and even the folder.
 * @param {string} address
 */
function isInVersion(address) {
  return address.startsWith(SITE) && /^taquin-[0-9a-f]+\//.test(address.slice(SITE.length));
}

async function install() {
  const files = Object.entries(VERSION.files).map(async ([file, integrity]) => {
    // A host that is half-way through an update fails a check, and the browser tries again later.
    return /** @type {const} */ ([file, await fetch(file, { integrity })]);
  });
  // Hosts add to pages, so this one has no checksum. It is copied, as a page that came by a redirect cannot be shown.
  const home = await fetch(PAGE, { cache: "no-cache" });
  const html = await home.text();
  if (!html.includes(VERSION.folder)) throw new Error("the page is of another version");
  const responses = [...(await Promise.all(files)), /** @type {const} */ ([PAGE, new Response(html, { headers: home.headers })])];

  // Caches are listed by age, and this must be the youngest even if it is a version that has come back.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await Promise.all(responses.map(([file, response]) => cache.put(file, response)));
  await worker.skipWaiting();
}

/** @param {Request} request */
async function page(request) {
  const stored = await caches.match(PAGE, { cacheName: CACHE, ignoreVary: true });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!stored) return fresh;
  const isUsable = (/** @type {Response} */ response) => response.ok || response.type === "opaqueredirect";
  const late = new Promise((resolve) => setTimeout(resolve, NETWORK_TIME, stored));
  return Promise.race([fresh.then((response) => (isUsable(response) ? response : stored), () => stored), late]);
}

async function dropOldVersions() {
  const { held = [] } = await navigator.locks.query();
  const names = await caches.keys();
  const older = names.slice(0, Math.max(names.indexOf(CACHE), 0)).filter(isInVersion);
  await Promise.all(older.filter((name) => !held.some((lock) => lock.name === name)).map((name) => caches.delete(name)));
}
