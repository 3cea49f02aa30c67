// Changes page without unloading it, so that Python keeps running. Material's own instant navigation would need
// the site's address at build time, and ignores a link that changes only the query.

import { part } from "./material.js";

/** The address of the top of the site, ending in a slash. */
export const siteRoot = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;

const SWAPPED = [".md-tabs", ".md-content"];
/** @type {((signal: AbortSignal) => void)[]} */
const listeners = [];
let shownPage = pageKey(location.href);
let latestVisit = 0;
let isOutdated = false;
let leaving = new AbortController();
/** How far down each page was when Back left it, as by then its entry in the history cannot be written. */
const leftAt = new Map();

/**
 * Calls `listener` for this page and each later one, with a signal that aborts when the page is left.
 * @param {(signal: AbortSignal) => void} listener
 */
export function onPage(listener) {
  listeners.push(listener);
  listener(leaving.signal);
}

/** For when the site has changed under this page: another version's pages must not meet these scripts. */
export function stopSwappingPages() {
  isOutdated = true;
}

/**
 * The same for every address of one page. Some hosts drop `.html` and `index.html`, and browsers differ in what they
 * escape.
 * @param {string} address
 */
export function pageKey(address) {
  const path = address.replace(/[?#].*/, "").replace(/\.html$/, "").replace(/\/index$/, "/");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/**
 * Another site may lie under this one's path.
 * @param {Document} page
 * @param {URL} url
 */
function isOurs(page, url) {
  const script = page.querySelector("script[src$='assets/tableside.js']")?.getAttribute("src");
  return script && new URL("..", new URL(script, url)).href === siteRoot;
}

/** The header shows that a page is on its way, if it is slow. @param {boolean} isWaiting */
function showWaiting(isWaiting) {
  part(".md-header").classList.toggle("is-waiting", isWaiting);
}

/**
 * @param {URL} url
 * @param {number} [scrollY] Given when going back or forward.
 */
async function show(url, scrollY) {
  const isNew = scrollY === undefined;
  const visit = ++latestVisit;
  showWaiting(true);
  const response = await fetch(new URL(url.pathname, url)).catch(() => null);
  const isPage = response?.ok && response.headers.get("Content-Type")?.includes("html");
  const text = isPage ? await response?.text().catch(() => "") : "";
  if (visit !== latestVisit) return;
  showWaiting(false);
  const next = new DOMParser().parseFromString(text ?? "", "text/html");
  // An author's own script runs only in a page that is loaded in full.
  if (isOutdated || !isOurs(next, url) || next.querySelector(".page script:not([type*=json])")) {
    return isNew ? location.assign(url) : location.reload();
  }
  leaving.abort();
  if (isNew) push(url);
  shownPage = pageKey(url.href);
  swap(next);
  leaving = new AbortController();
  for (const listener of listeners) listener(leaving.signal);
  arrive(url, scrollY);
}

/** @param {Document} next */
function swap(next) {
  document.title = next.title;
  document.documentElement.lang = next.documentElement.lang;
  const { game, hide } = next.body.dataset;
  Object.assign(document.body.dataset, { game, hide });
  for (const selector of SWAPPED) document.querySelector(selector)?.replaceWith(next.querySelector(selector) ?? "");
}

/** Names this entry of the tab's history: the same after a reload or Back, and new when a link is followed. */
export function thisStay() {
  if (!history.state?.stay) history.replaceState({ ...history.state, stay: Math.random().toString(36).slice(2) }, "");
  return String(history.state.stay);
}

/** @param {URL} url */
function push(url) {
  history.replaceState({ ...history.state, scrollY }, "");
  history.pushState(null, "", url);
}

/**
 * @param {URL} url
 * @param {number} [scrollY]
 */
function arrive(url, scrollY) {
  if (scrollY === undefined && url.hash) {
    // Only a real jump sets :target.
    location.replace(url);
    return;
  }
  scrollTo(0, scrollY ?? 0);
  const heading = document.querySelector(".page h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
function follow(event) {
  /** @type {HTMLAnchorElement | null} */
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  const wantsOwnWay = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey || event.defaultPrevented;
  if (!(link instanceof HTMLAnchorElement) || wantsOwnWay || link.target || link.hasAttribute("download")) return;
  const url = new URL(link.href);
  // A page ends in .html, or has no ending if the host has stripped it.
  if (!url.href.startsWith(siteRoot) || !/(\.html|\/[^./]*)$/.test(url.pathname)) return;
  if (pageKey(url.href) !== shownPage) {
    event.preventDefault();
    show(url);
  } else if (url.search !== location.search || url.pathname !== location.pathname || !url.hash) {
    event.preventDefault();
    url.pathname = location.pathname;
    // A link to a heading of this page keeps the question that the address holds.
    if (url.hash && !url.search) url.search = location.search;
    if (url.href !== location.href) push(url);
    else history.replaceState({ ...history.state, stay: "" }, "");
    dispatchEvent(new PopStateEvent("popstate"));
    arrive(url);
  }
}

export function startNavigation() {
  if (location.protocol === "file:") return;
  // These outlive the page that their addresses are relative to.
  /** @type {NodeListOf<HTMLAnchorElement | HTMLLinkElement>} */
  const lasting = document.querySelectorAll("link[href]:not([rel=stylesheet]), :is(.md-header, .md-footer) a[href]");
  for (const link of lasting) link.setAttribute("href", link.href);
  const logo = part(".md-header").querySelector("img");
  logo?.setAttribute("src", logo.src);

  document.addEventListener("click", follow);
  addEventListener("popstate", () => {
    const wanted = pageKey(location.href);
    if (wanted === shownPage) {
      latestVisit++;
      return showWaiting(false);
    }
    leftAt.set(shownPage, scrollY);
    show(new URL(location.href), history.state?.scrollY ?? leftAt.get(wanted) ?? 0);
  });
}
