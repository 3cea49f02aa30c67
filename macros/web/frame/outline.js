// The list of a page's own headings, which marks the one being read.

import { part } from "../material.js";
import { word } from "../words.js";
import { element } from "./element.js";
import { hasReached } from "./menu.js";

const MOST_WITH_SUBHEADINGS = 80;
const hasRoom = matchMedia("(min-width: 76.25em)");

function headings() {
  const all = [...document.querySelectorAll(".page > :is(h1, h2, h3, h4)[id]")].slice(1);
  const [upper, lower] = [...new Set(all.map((heading) => heading.tagName))].sort();
  const both = all.filter(({ tagName }) => tagName === upper || tagName === lower);
  return { upper, listed: both.length > MOST_WITH_SUBHEADINGS ? all.filter(({ tagName }) => tagName === upper) : both };
}

/** @param {HTMLElement} heading */
function titleOf(heading) {
  const copy = /** @type {HTMLElement} */ (heading.cloneNode(true));
  copy.querySelector(".headerlink")?.remove();
  return copy.textContent ?? "";
}

/** Links to this page's headings, or null if it has too few to need them. */
export function outline() {
  const { upper, listed } = headings();
  if (listed.length < 2) return null;
  const rows = listed.map((heading) => {
    const link = element("a", { href: `#${encodeURIComponent(heading.id)}` }, titleOf(heading));
    return element("li", { class: heading.tagName !== upper && "is-lower" }, link);
  });
  return element("ul", { class: "outline", "aria-label": word("On this page") }, ...rows);
}

/** @param {AbortSignal} signal */
function drawSidebar(signal) {
  const sidebar = part(".md-sidebar--secondary");
  const list = hasRoom.matches && !document.body.matches("[data-hide~=toc]") && outline();
  if (!list) return sidebar.replaceChildren();
  const title = word("On this page");
  const nav = element("nav", { class: "md-nav md-nav--secondary", "aria-label": title }, element("p", {}, title), list);
  sidebar.replaceChildren(nav);

  const { listed } = headings();
  const links = [...list.querySelectorAll("a")];
  const mark = () => {
    const place = listed.findLastIndex(hasReached);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    links[place]?.setAttribute("aria-current", "true");
  };
  addEventListener("scroll", mark, { signal, passive: true });
}

/** @param {AbortSignal} signal */
export function mountOutline(signal) {
  drawSidebar(signal);
  hasRoom.addEventListener("change", () => drawSidebar(signal), { signal });
}
