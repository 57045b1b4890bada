// The service worker. The build puts `VERSION` and `FILES` in front of it.
const PREFIX = `retort ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

// Some hosts redirect `printable.html` to `printable`. A browser will not navigate to a response that remembers a redirect.
async function store(cache, request) {
  const response = await fetch(request);
  if (!response.ok) throw new Error(`${request.url} gave ${response.status}`);
  await cache.put(request, new Response(response.body, { headers: response.headers }));
}

self.addEventListener("install", (event) => {
  // Assets are named by their contents; the rest must not come from an older version in the HTTP cache.
  const fresh = FILES.map((file) => new Request(file, { cache: file.startsWith("assets/") ? "default" : "reload" }));
  event.waitUntil(caches.open(CACHE).then((cache) => Promise.all(fresh.map((request) => store(cache, request)))));
});

// A new version takes over only once the old one's tabs are closed, so its files are then free to go.
self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const sweep = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(sweep.then(() => self.clients.claim()));
});

// Workers that share a question wait here for each other's letters, which their page keeps. A browser ends a request
// that takes too long, so after a while there are none, and the worker asks again.
async function letters(query) {
  const pages = await self.clients.matchAll({ type: "window" });
  const found = await new Promise((resolve) => {
    setTimeout(resolve, 10_000, []);
    for (const page of pages) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      page.postMessage({ team: query.get("team"), from: +query.get("from"), after: +query.get("after") }, [port2]);
    }
  });
  return Response.json(found);
}

self.addEventListener("fetch", (event) => {
  const { pathname, searchParams } = new URL(event.request.url);
  if (pathname.endsWith("/assets/letters")) return event.respondWith(letters(searchParams));
  const kept = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
