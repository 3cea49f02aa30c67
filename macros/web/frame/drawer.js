// Where the menu has no room beside the page, its button slides it over the page, with the page's own headings.

import { part } from "../material.js";
import { word } from "../words.js";
import { element } from "./element.js";
import { drawMenu, listsHeadings, revealCurrentPage } from "./menu.js";
import { outline } from "./outline.js";

function openDrawer() {
  const menu = part(".md-nav--primary");
  const icon = element("span", { class: "icon icon-close" });
  const close = element("button", { type: "button", class: "md-header__button", "aria-label": word("Close") }, icon);
  const top = element("div", { class: "drawer-top" }, part(".md-header__title").cloneNode(true), close);
  const drawer = element("dialog", { class: "drawer", "aria-label": word("Menu") }, top, menu);
  const headings = listsHeadings() ? null : outline();
  const current = menu.querySelector("[aria-current=page]")?.parentElement;
  if (headings) current?.insertBefore(headings, current.querySelector("div"));

  drawer.addEventListener("click", ({ target }) => {
    if (target === drawer || /** @type {Element} */ (target).closest("a, .md-header__button")) drawer.close();
  });
  drawer.addEventListener("close", () => {
    headings?.remove();
    part(".md-sidebar--primary").append(menu);
    drawer.remove();
  });
  document.body.append(drawer);
  drawer.showModal();
  close.focus();
  revealCurrentPage();
}

export function startDrawer() {
  const button = /** @type {HTMLAnchorElement} */ (part(".menu-button"));
  button.setAttribute("aria-haspopup", "dialog");
  button.addEventListener("click", (event) => {
    event.preventDefault();
    drawMenu().then(() => document.querySelector(".drawer") ?? openDrawer(), () => location.assign(button.href));
  });
}
