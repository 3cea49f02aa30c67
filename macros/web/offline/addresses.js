// In the service worker: which of a version's files an address means.

/** @import { Entry, Version } from "./offline.d.ts" */

export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
export const root = new URL(".", location.href).href;

/** @type {WeakMap<Version, Map<string, Entry>>} */
const indexes = new WeakMap();

/**
 * Every file of a version, by its path in lower case. The build refuses names that differ only by case.
 * @param {Version} version
 */
export function entriesOf(version) {
  const known = indexes.get(version);
  if (known) return known;
  /** @type {Map<string, Entry>} */
  const index = new Map();
  /** @type {(path: string, hash: string, kind: Entry["kind"], type?: string) => void} */
  const add = (path, hash, kind, type) => {
    const key = path.toLowerCase();
    index.set(key, { path, hash, kind, type: type ?? version.types?.[key.slice(key.lastIndexOf(".") + 1)] ?? "" });
  };
  for (const [path, [hash, type]] of Object.entries(version.files)) add(path, hash, "single", type);
  for (const [hash, paths] of Object.entries(version.packs ?? {})) for (const path of paths) add(path, hash, "packed");
  for (const [path, hash] of Object.entries(version.large ?? {})) add(path, hash, "large");
  indexes.set(version, index);
  return index;
}

/**
 * The file that an address means, if any. Some hosts turn Page.html into page, and players share that.
 * @param {string} address
 * @param {Version} version
 */
export function entryAt(address, version) {
  const asked = pathIn(address).toLowerCase();
  const bare = asked.replace(/\/$/, "");
  const spellings = [asked, `${asked}.html`, bare ? `${bare}/index.html` : "index.html", `${bare}.html`];
  return spellings.map((each) => entriesOf(version).get(each)).find(Boolean);
}

/**
 * Whether the page would be shown at another depth than its own, where its relative links would all be wrong.
 * @param {string} address
 * @param {Entry} entry
 */
export function isMisplaced(address, { path }) {
  return path.split("/").length !== pathIn(address).split("/").length;
}

/** @param {string} path */
export function addressOf(path) {
  return root + path.split("/").map(encodeURIComponent).join("/");
}

/** @param {string} address */
function pathIn(address) {
  const path = new URL(address).pathname.slice(new URL(root).pathname.length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
