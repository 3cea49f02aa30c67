// The service worker. It takes over only when it holds every page. From then on, each page that is loaded belongs
// to its version.

import { addressOf, entryAt, isMisplaced, root, worker } from "./addresses.js";
import { essentialsOf, keepAll, responseFor, stored } from "./files.js";
import { fetchAndKeep, keepWanted } from "./large.js";
import { inRange } from "./ranges.js";
import { channel, explain } from "./store.js";
import { dropUnusedFiles, forgetClosedTabs, FROM_HOST, pin, pinOf, rememberVersion, versionNamed } from "./tabs.js";

/** @import { Entry, Question, Reply } from "./offline.d.ts" */

const RUNTIME_PART = /\/assets\/runtime\/hosted\/[^/]+\.(\w+)\.bin$/;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(report(event)));
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(root)) return;
  event.respondWith(mode === "navigate" ? openPage(event) : answer(event).catch(() => fetch(event.request)));
});

async function install() {
  try {
    await keepSite();
  } catch (error) {
    channel(root).postMessage(explain(error));
    throw error;
  }
  worker.skipWaiting();
}

function activate() {
  return dropUnusedFiles().finally(() => worker.clients.claim());
}

async function keepSite() {
  await keepAll(essentialsOf(BUILD));
  await rememberVersion();
}

/** @param {FetchEvent} event */
async function openPage(event) {
  const { url } = event.request;
  const entry = entryAt(url, BUILD);
  if (entry && isMisplaced(url, entry)) return Response.redirect(addressOf(entry.path) + new URL(url).search);
  const ours = entry && await fileFor(event, entry).catch(() => null);
  const response = ours ?? await fetch(event.request).catch(notFound);
  event.waitUntil(pin(event.resultingClientId, ours || response.status === 404 ? BUILD.version : FROM_HOST));
  return response;
}

async function notFound() {
  const entry = entryAt(`${root}404.html`, BUILD);
  if (!entry) return Response.error();
  const { body, headers } = await responseFor(entry);
  return new Response(body, { status: 404, headers });
}

/**
 * Rejects to leave the request to the host.
 * @param {FetchEvent} event
 */
async function answer(event) {
  const { request } = event;
  // Python's worker is a client that no version is pinned to, but a part's name holds its hash.
  const hash = request.url.match(RUNTIME_PART)?.[1];
  const part = hash && await stored.get(hash);
  if (part) return part;

  const name = await pinOf(event.clientId) ?? BUILD.version;
  // A worker that an author's script starts is a client of its own.
  event.waitUntil(pin(event.resultingClientId, name));
  const version = await versionNamed(name);
  const entry = entryAt(request.url, version ?? BUILD);
  if (!entry) return fetch(request);
  if (version) return fileFor(event, entry);
  // The browser's cache may still hold an older version's scripts.
  return request.cache === "default" && entry.kind !== "large" ? fetch(request, { cache: "reload" }) : fetch(request);
}

/**
 * @param {FetchEvent} event
 * @param {Entry} entry
 */
async function fileFor(event, entry) {
  if (entry.kind === "large" && !await stored.get(entry.hash)) return fetchAndKeep(event, entry);
  return inRange(event.request, await responseFor(entry));
}

/**
 * A page names its version, and hears whether the site is whole. Files that were cleared are fetched again.
 * @param {ExtendableMessageEvent} event
 */
async function report({ data, source, ports: [port] }) {
  if (!port) return;
  /** @type {Question} */
  const question = data;
  /** @type {Reply} */
  const reply = { version: BUILD.version };
  try {
    reply.isKnown = Boolean(await versionNamed(question.version));
    if (reply.isKnown) await pin(/** @type {Client} */ (source).id, question.version);
    await keepSite();
    await forgetClosedTabs();
  } catch (error) {
    reply.problem = explain(error);
  }
  port.postMessage(reply);
  await keepWanted(question);
}
