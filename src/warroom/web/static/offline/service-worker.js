// Keeps every file of the site, so that it works offline. `warroom site` fills in the list.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FILES = ["{{files}}"];
const PREFIX = `warroom ${worker.registration.scope} `;
const CACHE = `${PREFIX}{{version}}`;

worker.addEventListener("install", (event) => {
  const keepAll = async () => {
    const cache = await caches.open(CACHE);
    await Promise.all(
      FILES.map(async (file) => {
        const response = await fetch(file, { cache: "no-cache" });
        if (!response.ok) throw new Error(`${file}: ${response.status}`);
        // Many hosts redirect index.html to its folder, and a browser refuses a page that was
        // stored with a redirect.
        await cache.put(
          file,
          response.redirected
            ? new Response(response.body, { headers: response.headers })
            : response,
        );
      }),
    );
  };
  event.waitUntil(keepAll());
});

// A new version waits until the old one's pages have closed, so no page mixes the two.
worker.addEventListener("activate", (event) => {
  const tidy = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(tidy());
});

worker.addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  const file = origin + pathname.replace(/\/$/, "/index.html");
  if (file === `${worker.registration.scope}play`)
    return event.respondWith(Response.redirect(`${file}/${search}`));
  event.respondWith(
    caches.match(file, { cacheName: CACHE }).then((response) => response ?? fetch(event.request)),
  );
});
