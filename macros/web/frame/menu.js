// The menu, drawn from one file that all pages share. Only open sections are drawn, and a long one in parts.

import { load } from "../load.js";
import { part } from "../material.js";
import { pageKey, siteRoot } from "../navigation.js";
import { word } from "../words.js";
import { element } from "./element.js";

/** @typedef {[title: string, address: string, children?: Entry[]]} Entry */

const PART = 100;
const LONG_ENOUGH_TO_FILTER = 30;

/** The entries from the top of the menu down to the page being read. @type {Entry[]} */
let trail = [];
/** @type {Set<Entry>} */
const opened = new Set();
/** Each page's trails. A book in one file has one for each heading. @type {Map<string, Entry[][]>} */
const trails = new Map();

/** @param {string} address */
function href(address) {
  return /^https?:/.test(address) ? address : siteRoot + address;
}

/**
 * @param {Entry[]} entries
 * @param {Entry[]} above
 */
function findTrails(entries, above = []) {
  for (const entry of entries) {
    const [, address, children] = entry;
    if (address) {
      const key = pageKey(href(address));
      if (!trails.has(key)) trails.set(key, []);
      trails.get(key)?.push([...above, entry]);
    }
    if (children) findTrails(children, [...above, entry]);
  }
}

/** The trails to this page's headings. */
function headingTrails() {
  return trails.get(pageKey(location.href))?.filter((each) => each.at(-1)?.[1].includes("#")) ?? [];
}

/** The trail to the heading being read, if the menu lists it, or else to the page. */
function currentTrail() {
  const passed = headingTrails().findLast((each) => {
    const heading = document.getElementById(decodeURIComponent(each.at(-1)?.[1].split("#")[1] ?? ""));
    return heading && hasReached(heading);
  });
  return passed ?? trails.get(pageKey(location.href))?.[0] ?? [];
}

/** Whether the menu has this page's headings, so that it needs no outline. */
export function listsHeadings() {
  return headingTrails().length > 1;
}

/** Whether the reader has scrolled to this heading, or past it. @param {Element} heading */
export function hasReached(heading) {
  return heading.getBoundingClientRect().top < innerHeight / 4;
}

/** @param {Entry} entry */
function item(entry) {
  const [title, address, children] = entry;
  const link = address &&
    element("a", { href: href(address), "aria-current": entry === trail.at(-1) && "page" }, title);
  const row = element("li", { class: trail.includes(entry) && "is-on-trail" }, link);
  if (!children) return row;

  const toggle = element("button", { type: "button", "aria-label": Boolean(link) && title }, link ? "" : title);
  const inside = element("div", {});
  const draw = () => {
    toggle.setAttribute("aria-expanded", String(opened.has(entry)));
    inside.replaceChildren(...(opened.has(entry) ? section(children) : []));
  };
  toggle.addEventListener("click", () => {
    if (!opened.delete(entry)) opened.add(entry);
    draw();
  });
  draw();
  row.append(toggle, inside);
  return row;
}

/**
 * The part of `entries` that holds the page being read, with buttons for the parts before and after it.
 * @param {Entry[]} entries
 */
function list(entries) {
  const here = Math.max(0, entries.findIndex((entry) => trail.includes(entry)));
  const start = here - here % PART;
  /** @param {number} from @param {number} step @returns {HTMLElement[]} */
  const more = (from, step) => {
    if (from < 0 || from >= entries.length) return [];
    const count = Math.min(PART, entries.length - from);
    const button = element("button", { type: "button", class: "more" }, word("Show {count} more", { count }));
    const row = element("li", {}, button);
    button.addEventListener("click", () => {
      const rows = entries.slice(from, from + PART).map(item);
      const further = more(from + step, step);
      row.replaceWith(...(step < 0 ? [...further, ...rows] : [...rows, ...further]));
      rows.at(step < 0 ? -1 : 0)?.querySelector("a, button")?.focus();
    });
    return [row];
  };
  const rows = entries.slice(start, start + PART).map(item);
  return element("ul", {}, ...more(start - PART, -PART), ...rows, ...more(start + PART, PART));
}

/** Without case or accents. @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {Entry[]} entries */
function section(entries) {
  let shown = list(entries);
  if (entries.length < LONG_ENOUGH_TO_FILTER) return [shown];
  const filter = element("input", { type: "search", placeholder: word("Filter"), "aria-label": word("Filter") });
  filter.addEventListener("input", () => {
    const wanted = folded(filter.value.trim());
    const matching = list(entries.filter(([title]) => folded(title).includes(wanted)));
    shown.replaceWith(matching);
    shown = matching;
  });
  return [filter, shown];
}

/** Brings the page being read into view, with its headings if they are listed. Scrolls the menu, and never the page. */
export function revealCurrentPage() {
  const menu = part(".md-nav--primary");
  const link = menu.querySelector("[aria-current=page]");
  if (!link) return;
  const { top } = link.getBoundingClientRect();
  const { bottom } = (menu.querySelector(".outline") ?? link).getBoundingClientRect();
  const frame = menu.getBoundingClientRect();
  if (top < frame.top || bottom > Math.min(frame.bottom, innerHeight)) {
    menu.scrollTop += top - frame.top - frame.height / 4;
  }
}

/** Draws the menu for the page being read. Rejects if the menu's file cannot be loaded. */
export async function drawMenu() {
  /** @type {Entry[]} */
  const entries = await load(`${siteRoot}assets/menu.js`);
  if (!trails.size) findTrails(entries);
  const before = trail;
  trail = currentTrail();
  const menu = part(".md-nav--primary");
  if (trail === before && menu.hasChildNodes()) return;
  if (trail[0] !== before[0]) opened.clear();
  for (const entry of trail) opened.add(entry);
  const { scrollTop } = menu;
  menu.replaceChildren(...section(entries));
  menu.scrollTop = scrollTop;
  if (menu.offsetParent) revealCurrentPage();
}
