// In the service worker: which version each open page belongs to. A page is given that version's files for as long
// as it lives, so a new version can take over at once without mixing with an old one.

import { entriesOf, root, worker } from "./addresses.js";
import { stored } from "./files.js";
import { CacheSection } from "./store.js";

/** @import { Version } from "./offline.d.ts" */

/** For a page that came from the host, and may be newer than anything stored. */
export const FROM_HOST = "host";

// A page that is still loading is not yet listed among the clients.
const LOADING_MS = 60_000;

const versions = new CacheSection(root, "versions");
const tabs = new CacheSection(root, "tabs");
/** @type {Map<string, string>} Saves reading the cache, which is what outlasts this worker. */
const known = new Map();

export function rememberVersion() {
  return versions.put(BUILD.version, JSON.stringify(BUILD));
}

/**
 * @param {string} client
 * @param {string} version
 */
export async function pin(client, version) {
  if (!client) return;
  known.set(client, version);
  // With storage full, the page must still open.
  await tabs.put(client, JSON.stringify({ version, since: Date.now() })).catch(() => {});
}

/**
 * @param {string} client
 * @returns {Promise<string | undefined>}
 */
export async function pinOf(client) {
  return known.get(client) ?? (await (await tabs.get(client))?.json())?.version;
}

/**
 * @param {string} name
 * @returns {Promise<Version | undefined>}
 */
export async function versionNamed(name) {
  return name === BUILD.version ? BUILD : (await versions.get(name))?.json();
}

/** Resolves to the versions that open pages still use. */
export async function forgetClosedTabs() {
  const clients = await worker.clients.matchAll({ type: "all", includeUncontrolled: true });
  const open = new Set(clients.map(({ id }) => id));
  /** @type {Set<string>} */
  const used = new Set();
  for (const client of await tabs.names()) {
    const tab = await (await tabs.get(client))?.json();
    if (tab && (open.has(client) || Date.now() - tab.since < LOADING_MS)) used.add(tab.version);
    else await tabs.delete(client);
  }
  return used;
}

export async function dropUnusedFiles() {
  const used = (await forgetClosedTabs()).add(BUILD.version);
  const inUse = await Promise.all([...used].map(versionNamed));
  // A still newer version is arriving, and will tidy up in its turn.
  if (worker.registration.installing || worker.registration.waiting) return;
  await versions.keepOnly(used);
  const entries = inUse.flatMap((version) => version ? [...entriesOf(version).values()] : []);
  await stored.keepOnly(new Set(entries.map(({ hash }) => hash)));
}
