// In the page: starts the service worker, looks for updates, and works out what to tell the reader.

import { inflate, INFLATED } from "../inflate.js";
import { siteRoot, stopSwappingPages } from "../navigation.js";
import { isServing } from "../serving.js";
import { showSizes } from "./sizes.js";
import { showStatus } from "./status.js";
import { CacheSection, channel, hashOf } from "./store.js";

/** @import { Question, Reply, Sizes } from "./offline.d.ts" */

// After Python has all its parts, so that the first answers have the device to themselves.
const HEAD_START_MS = 200;
const FIRST_RETRY_MS = 5_000;
const RECHECK_MS = 30 * 60_000;
const PATIENCE_MS = 60_000;
// On a weak signal, the reader may want to install the app before Python has arrived.
const LATEST_INSTALL_CHECK_MS = 4_000;

/** What the build added to start.js. A preview has none. */
const { version = "", sizes } =
  /** @type {{ tablesideOffline?: { version: string, sizes: Sizes } }} */ (globalThis).tablesideOffline ?? {};
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let problem = "";
/** @type {boolean | undefined} Whether the worker in charge is the host's latest, once the host has been asked. */
let isLatest;
let isChecking = false;
let isCheckDue = false;
let retryMs = FIRST_RETRY_MS;
let wantsAll = false;
/** @type {number | undefined} */
let timer;

export async function keepOffline() {
  if (isServing) return showStatus("serving");
  if (location.protocol === "file:") return showStatus("folder");
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  if (!isInstalled && "onbeforeinstallprompt" in globalThis) postponeInstallCheck();
  if (sizes) showSizes(sizes, storeAllLargeFiles);
  if (!navigator.serviceWorker) return showStatus(isSecureContext ? "refused" : "insecure");
  try {
    // The nearest registration may be that of another site, higher up the same path.
    const nearest = await navigator.serviceWorker.getRegistration(siteRoot);
    if (nearest?.scope === siteRoot) registration = nearest;
  } catch {
    return showStatus("refused");
  }
  navigator.serviceWorker.addEventListener("controllerchange", () => registration?.active && report());
  channel(siteRoot).onmessage = ({ data }) => (problem = data);
  // One look-up for now. Every file is accounted for once Python no longer needs the device.
  const versions = new CacheSection(siteRoot, "versions");
  const isStored = registration?.active && await versions.get(version).catch(() => null);
  showStatus(isStored ? "ready" : "saving");

  await pythonSettled();
  await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  // An installed app can stay open for weeks without loading a page.
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  // In a tab, Firefox would interrupt the reader to ask.
  if (isInstalled) navigator.storage?.persist?.();
  // First what is stored, as a weak signal can keep the host's answer waiting.
  if (registration?.active) await report();
  await check();
}

/** Chromium's check of the manifest and its icons slows Python's start. It checks again when the link comes back. */
async function postponeInstallCheck() {
  const link = document.querySelector("link[rel=manifest]");
  if (!link) return;
  link.remove();
  await Promise.race([pythonSettled(), new Promise((resolve) => setTimeout(resolve, LATEST_INSTALL_CHECK_MS))]);
  document.head.append(link);
}

/** Resolves once Python has fetched all that it will. */
function pythonSettled() {
  return new Promise((resolve) => {
    const look = () => (tablesidePython.isComplete || tablesidePython.state === "failed") && resolve(null);
    for (const type of ["change", "complete"]) tablesidePython.addEventListener(type, look);
    look();
  });
}

function storeAllLargeFiles() {
  wantsAll = true;
  if (registration?.active) report();
}

async function check() {
  isCheckDue = isChecking;
  if (isChecking) return;
  isChecking = true;
  clearTimeout(timer);
  isLatest = await install().catch((error) => {
    problem = error.name === "SecurityError" ? error.message : "The host could not be reached.";
    return false;
  });
  const isWhole = await report();
  isChecking = false;
  const wait = isLatest && isWhole ? RECHECK_MS : Math.min(retryMs, RECHECK_MS);
  retryMs = isLatest && isWhole ? FIRST_RETRY_MS : 2 * wait;
  timer = setTimeout(check, isCheckDue ? 0 : wait);
}

/** Resolves, once the host's version has been fetched or has failed, to whether it is the one in charge. */
async function install() {
  problem = "";
  const isFirst = !registration?.active;
  if (isFirst) await handOver().catch(() => {});
  tablesidePython.downloads.clear();
  registration = await navigator.serviceWorker.register(`${siteRoot}service-worker.js`);
  if (!isFirst && !registration.installing) await registration.update();
  const worker = registration.installing ?? registration.waiting;
  if (!worker) return true;
  while (worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker.state === "activated";
}

/** Stores the runtime that this page downloaded, as the browser's own cache may not have kept it. */
async function handOver() {
  const stored = new CacheSection(siteRoot, "files");
  for (const [hash, gzipped] of tablesidePython.downloads) {
    const content = await inflate(gzipped).arrayBuffer();
    if (await hashOf(content) === hash) await stored.put(hash, content, { "Content-Type": INFLATED });
  }
}

/** Shows how things stand, and resolves to whether the whole site is stored. */
async function report() {
  /** @type {Reply} */
  const reply = registration?.active ? await ask(registration.active) : { problem };
  const isWhole = reply.problem === undefined;
  const differs = reply.version !== undefined && reply.version !== version;
  if (differs) stopSwappingPages();
  if (!isWhole) showStatus("incomplete", reply.problem);
  else if (!differs) showStatus("ready");
  else if (reply.isKnown || isLatest) showStatus("updated");
  // This page came straight from the host, and is newer than what is stored.
  else if (isLatest === undefined) showStatus("saving");
  else showStatus("incomplete", problem);
  return isWhole;
}

/**
 * @param {ServiceWorker} worker
 * @returns {Promise<Reply>}
 */
function ask(worker) {
  const { port1, port2 } = new MessageChannel();
  // The first visit's pictures were loaded before there was a worker to see them.
  const seen = performance.getEntriesByType("resource").map(({ name }) => name)
    .filter((address) => address.startsWith(siteRoot));
  /** @type {Question} */
  const question = { version, seen, wantsAll };
  worker.postMessage(question, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, PATIENCE_MS, { problem: "" });
  });
}
