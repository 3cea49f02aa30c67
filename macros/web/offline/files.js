// In the service worker: gets the site's files from the host, checks them, and hands them out.

import { inflate, INFLATED } from "../inflate.js";
import { unpack } from "../runtime/archive.js";
import { addressOf, entriesOf, root } from "./addresses.js";
import { CacheSection, hashOf } from "./store.js";

/** @import { Entry, Version } from "./offline.d.ts" */
/** @typedef {{ address: string, cache: RequestCache, isGzipped: boolean }} Source */

export const stored = new CacheSection(root, "files");

const AT_ONCE = 6;

/**
 * The places to try, in order. What the browser has already loaded costs nothing, and its hash shows if it is stale.
 * @param {Entry} entry
 * @returns {Source[]}
 */
function sourcesOf({ path, hash, kind, type }) {
  const address = addressOf(path);
  /** @type {Source} */
  const pack = { address: `${root}assets/packs/${hash}.bin`, cache: "reload", isGzipped: true };
  if (kind === "packed") return [pack];
  const isPart = kind === "single" && type === INFLATED;
  if (kind === "single" && !isPart) return [{ address, cache: "only-if-cached", isGzipped: false }, pack];
  return [
    { address, cache: "force-cache", isGzipped: isPart },
    { address: `${address}?${hash}`, cache: "reload", isGzipped: isPart },
  ];
}

/**
 * Resolves to the bytes that are stored under this entry's hash: the file, or its whole pack.
 * @param {Entry} entry
 */
async function download(entry) {
  let problem = "";
  for (const { address, cache, isGzipped } of sourcesOf(entry)) {
    const received = await fetch(address, { cache, mode: "same-origin" }).then((reply) => reply.blob())
      .catch(() => null);
    const content = received && await (isGzipped ? inflate(received) : received).arrayBuffer().catch(() => null);
    if (content && await hashOf(content) === entry.hash) return content;
    const path = address.slice(root.length).split("?")[0];
    problem = received ? `The host's ${path} is missing or out of date.` : "The connection was lost.";
  }
  throw new Error(problem);
}

/**
 * Stores each of these that is not yet stored. What arrives is kept even if it then rejects, so the next try resumes.
 * @param {Entry[]} entries
 * @param {() => Promise<void>} [onEach]
 */
export async function keepAll(entries, onEach) {
  const have = new Set(await stored.names());
  const missing = new Map(entries.filter(({ hash }) => !have.has(hash)).map((entry) => [entry.hash, entry])).values();
  // The lanes share one iterator.
  const lanes = await Promise.allSettled(Array.from({ length: AT_ONCE }, async () => {
    for (const entry of missing) {
      await keep(entry, await download(entry));
      await onEach?.();
    }
  }));
  const failure = lanes.find((lane) => lane.status === "rejected");
  if (failure) throw failure.reason;
}

/**
 * @param {Entry} entry
 * @param {ArrayBuffer} content Already checked against the entry's hash.
 */
export function keep(entry, content) {
  return stored.put(entry.hash, content, entry.kind === "packed" ? {} : headersFor(entry));
}

/** @param {Version} version */
export function essentialsOf(version) {
  return [...entriesOf(version).values()].filter(({ kind }) => kind !== "large");
}

/**
 * Rejects if the file was cleared from storage and the host no longer has it.
 * @param {Entry} entry
 */
export async function responseFor(entry) {
  const [found, headers] = [await stored.get(entry.hash), headersFor(entry)];
  if (entry.kind !== "packed") {
    // Handed over as it is, a script keeps its compiled code. Only equal files of two types need more.
    if (found && found.headers.get("Content-Type") === headers.get("Content-Type")) return found;
    return new Response(found?.body ?? await download(entry), { headers });
  }
  const pack = new Uint8Array(await (found?.arrayBuffer() ?? download(entry)));
  for (const [path, content] of unpack(pack)) if (path === entry.path) return new Response(content, { headers });
  throw new Error(`${entry.path} is not in its pack`);
}

/** @param {Entry} entry */
function headersFor({ type }) {
  return new Headers(type ? { "Content-Type": type.startsWith("text/") ? `${type}; charset=utf-8` : type } : {});
}
