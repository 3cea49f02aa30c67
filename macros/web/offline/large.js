// In the service worker: large pictures and downloads, which are stored when first seen, or all at once on request.
// What is wanted is recorded by path, so that a picture which the author changes is fetched again.

import { entriesOf, entryAt, root } from "./addresses.js";
import { keep, keepAll, stored } from "./files.js";
import { CacheSection, channel, explain, hashOf } from "./store.js";

/** @import { Entry, LargeProgress, Question } from "./offline.d.ts" */

// No encoded path is spelt so.
const EVERYTHING = "@all";

const wanted = new CacheSection(root, "wanted");
const progress = channel(root, "large");
/** @type {Promise<unknown>} One run at a time, so that no file is fetched twice. */
let running = Promise.resolve();

/**
 * Answers from the host at once, and stores the file meanwhile.
 * @param {FetchEvent} event
 * @param {Entry} entry
 */
export async function fetchAndKeep(event, entry) {
  const response = await fetch(event.request);
  const copy = response.status === 200 ? response.clone() : null;
  const storing = async () => {
    await wanted.put(encodeURIComponent(entry.path), "");
    const content = await copy?.arrayBuffer();
    if (content && await hashOf(content) === entry.hash) await keep(entry, content);
    else await inTurn(() => keepAll([entry]));
  };
  event.waitUntil(storing().catch(() => {}));
  return response;
}

/**
 * Stores what a page has seen or asks for, and whatever earlier pages did. The pages hear how it goes.
 * @param {Question} question
 */
export async function keepWanted({ seen = [], wantsAll }) {
  const large = [...entriesOf(BUILD).values()].filter(({ kind }) => kind === "large");
  if (!large.length) return;
  const tell = async (/** @type {Omit<LargeProgress, "stored">} */ news) => {
    const have = new Set(await stored.names());
    progress.postMessage({ ...news, stored: large.filter(({ hash }) => have.has(hash)).length });
  };
  try {
    if (wantsAll) await wanted.put(EVERYTHING, "");
    for (const entry of seen.map((address) => entryAt(address, BUILD))) {
      if (entry?.kind === "large") await wanted.put(encodeURIComponent(entry.path), "");
    }
    const names = new Set(await wanted.names());
    const due = large.filter(({ path }) => names.has(EVERYTHING) || names.has(encodeURIComponent(path)));
    await inTurn(() => keepAll(due, () => tell({ isStoring: true })));
    await tell({ isStoring: false });
  } catch (error) {
    await tell({ isStoring: false, problem: explain(error) });
  }
}

/** @param {() => Promise<void>} job */
function inTurn(job) {
  const done = running.then(job);
  running = done.catch(() => {});
  return done;
}
