// Under `tableside serve`, this replaces a service worker that would go on showing a built site.

const retiring = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

retiring.addEventListener("install", () => retiring.skipWaiting());
retiring.addEventListener("activate", (event) => event.waitUntil(retire()));

async function retire() {
  await retiring.registration.unregister();
  for (const client of await retiring.clients.matchAll({ type: "window" })) client.navigate(client.url);
}
