// Shows a term's definition beside it. A mouse or the keyboard follows the term's link; a finger's tap previews it.

import { load } from "../load.js";
import { headerHeight, pageContainer } from "../material.js";
import { onPage, siteRoot } from "../navigation.js";
import { word } from "../words.js";
import { element } from "./element.js";

/** @typedef {{ title: string, formula: string, paragraphs: string[], table: string[][] }} Definition */

const HOVER_MS = 200;
const MARGIN = 8;

/** @type {HTMLAnchorElement | null} */
let term = null;
/** @type {HTMLElement | null} */
let card = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let isTouch = false;

function hide() {
  clearTimeout(timer);
  term?.removeAttribute("aria-describedby");
  card?.remove();
  term = card = null;
}

/** @param {HTMLAnchorElement} wanted */
async function show(wanted, { orFollow = false } = {}) {
  clearTimeout(timer);
  if (wanted === term) return;
  hide();
  term = wanted;
  /** @type {Record<string, Definition>} */
  const definitions = await load(`${siteRoot}assets/search/definitions.js`).catch(() => ({}));
  const definition = definitions[wanted.dataset.term ?? ""];
  if (term !== wanted || card) return;
  if (!definition) {
    hide();
    if (orFollow) location.assign(wanted.href);
    return;
  }
  card = drawn(definition, wanted.href);
  pageContainer().append(card);
  wanted.setAttribute("aria-describedby", card.id);
  place();
}

/** @type {(definition: Definition, href: string) => HTMLElement} */
function drawn({ title, formula, paragraphs, table }, href) {
  /** @type {(cells: string[], at: number) => HTMLElement} */
  const row = (cells, at) => element("tr", {}, ...cells.map((cell) => element(at ? "td" : "th", {}, cell)));
  const made = element(
    "div",
    { id: "term-preview", className: "term-preview md-typeset" },
    element("strong", {}, title),
    formula && element("p", { className: "formula" }, formula),
    ...paragraphs.map((text) => element("p", {}, text)),
    table.length > 0 && element("table", { className: "figures" }, ...table.map(row)),
    element("a", { href }, word("Read the rule")),
  );
  made.setAttribute("role", "tooltip");
  return made;
}

/** Below the term, or above it if only there it fits. */
function place() {
  if (!card || !term) return;
  const { left, top, bottom } = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const roomAbove = top - headerHeight();
  const isAbove = bottom + height + MARGIN > innerHeight && roomAbove > height + MARGIN;
  const rightmost = document.documentElement.clientWidth - width - MARGIN;
  card.style.left = `${scrollX + Math.max(MARGIN, Math.min(left, rightmost))}px`;
  card.style.top = `${scrollY + (isAbove ? top - height - MARGIN / 2 : bottom + MARGIN / 2)}px`;
  if (isTouch) card.scrollIntoView({ block: "nearest" });
}

/** @type {(event: Event, selector?: string) => HTMLAnchorElement | null} */
const termAt = ({ target }, selector = "a[data-term]") => target instanceof Element ? target.closest(selector) : null;

/** @param {Event} event */
const isInCard = ({ target }) => target instanceof Node && card?.contains(target);

export function startPreviews() {
  // Safari calls every click a mouse's, so the kind is taken from the press.
  document.addEventListener("pointerdown", ({ pointerType }) => isTouch = pointerType !== "mouse", true);
  document.addEventListener("keydown", ({ key }) => {
    isTouch = false;
    if (key === "Escape") hide();
  }, true);
  document.addEventListener("pointerover", (event) => {
    if (event.pointerType !== "mouse") return;
    const hovered = termAt(event);
    clearTimeout(timer);
    if (hovered) timer = setTimeout(show, HOVER_MS, hovered);
    else if (term && term !== document.activeElement && !isInCard(event)) {
      timer = setTimeout(hide, HOVER_MS);
    }
  });
  addEventListener("focusin", (event) => {
    const focused = termAt(event);
    if (focused?.matches(":focus-visible")) show(focused);
    else if (event.target !== term && !isInCard(event)) hide();
  });
  // Capturing, to come before the navigation.
  addEventListener("click", (event) => {
    const tapped = isTouch && termAt(event);
    // A second tap follows the link, which is a screen reader's way on.
    if (tapped && !(tapped === term && card)) {
      event.preventDefault();
      show(tapped, { orFollow: true });
    } else if (!isInCard(event)) hide();
    // A link that is taken out of the page during its click is not followed.
    else if (termAt(event, "a")) timer = setTimeout(hide);
  }, true);
  // Safari sends no click for a tap on plain text.
  addEventListener("pointerup", (event) => termAt(event) || isInCard(event) || hide());
  addEventListener("resize", place);
  onPage(hide);
}
