// Draws the list of results. It is loaded when the search box is first opened.

import { word } from "../words.js";
import { Answers } from "./answers.js";
import { element } from "./element.js";
import { entries } from "./entries.js";
import { Lookup } from "./lookup.js";
import { search } from "./ranking.js";
import { words } from "./words.js";

/** @typedef {(piece: string) => boolean} IsMatch */

const MOST_SHOWN = 20;
const TEASER_LENGTH = 170;
const SLICE_MS = 50;

/**
 * Resolves to a function that shows the results for a query, given the game whose page is being read.
 * @param {{ status: HTMLElement, list: HTMLElement }} box
 * @param {import("./entries.js").Index} index
 * @param {import("./answers.js").Site} site
 * @returns {Promise<(query: string, game: string) => void>}
 */
export async function startResults({ status, list }, index, site) {
  const answers = new Answers(list, index.games, site);
  const lookup = await indexed(index);
  let shown = "";
  return (query, game) => {
    const language = (document.querySelector(".page")?.closest("[lang]") ?? document.documentElement).lang;
    // A character may have changed since the same search was last made.
    answers.ask(query, game);
    if (shown === `${game} ${language} ${query}`) return;
    shown = `${game} ${language} ${query}`;
    const { hits, missing, matches } = search(lookup, query, { game, language });
    const without = hits.length && missing.length ? `, ${word("without “{words}”", { words: missing.join(" ") })}` : "";
    status.textContent = query.trim() ? counted(hits.length) + without : word("Type to start searching");
    const verdicts = new Map();
    /** @type {IsMatch} */
    const isMatch = (piece) => verdicts.get(piece) ?? verdicts.set(piece, words(piece).some(matches)).get(piece);
    for (const old of [...list.children]) if (!answers.has(old)) old.remove();
    list.append(...hits.slice(0, MOST_SHOWN).map((entry) => item(entry, isMatch, site.siteRoot)));
  };
}

/**
 * Indexes in slices, so that typing stays smooth on a large site.
 * @param {import("./entries.js").Index} index
 */
async function indexed(index) {
  const lookup = new Lookup();
  let sliceEnds = performance.now() + SLICE_MS;
  for (const entry of entries(index)) {
    lookup.add(entry);
    if (lookup.entries.length % 64 || performance.now() < sliceEnds) continue;
    await new Promise((resolve) => setTimeout(resolve));
    sliceEnds = performance.now() + SLICE_MS;
  }
  lookup.finish();
  return lookup;
}

/** @param {number} count */
function counted(count) {
  if (count > MOST_SHOWN) return word("The best {count} results", { count: MOST_SHOWN });
  return count > 1 ? word("{count} results", { count }) : count ? word("1 result") : word("No results");
}

/**
 * @param {import("./entries.js").Entry} entry
 * @param {IsMatch} isMatch
 * @param {string} siteRoot
 */
function item({ page, anchor, shownTitle, label, trail, teaser }, isMatch, siteRoot) {
  const href = siteRoot + page.path.split("/").map(encodeURIComponent).join("/") + (anchor && `#${anchor}`);
  const text = teaser();
  const link = element(
    "a",
    { className: "search-result md-search-result__link", href },
    element("b", { className: "title" }, ...marked(shownTitle, isMatch)),
    element("span", { className: "place" }, element("b", {}, label), ["", ...trail].slice(label ? 0 : 1).join(" › ")),
    text && element("span", { className: "teaser" }, ...marked(excerpt(text, isMatch), isMatch)),
  );
  return element("li", {}, link);
}

/** @param {string} text */
const pieces = (text) => text.split(/([\s,;:()“”"]+|\.(?!\d))/);

/** @type {(text: string, isMatch: IsMatch) => (string | HTMLElement)[]} */
function marked(text, isMatch) {
  const children = [];
  let plain = "";
  for (const piece of pieces(text)) {
    if (isMatch(piece)) {
      children.push(plain, element("mark", {}, piece));
      plain = "";
    } else plain += piece;
  }
  return [...children, plain];
}

/**
 * The opening, which is the rule itself, unless the first match lies beyond it.
 * @param {string} text
 * @param {IsMatch} isMatch
 */
function excerpt(text, isMatch) {
  let start = 0;
  for (const piece of pieces(text)) {
    if (isMatch(piece)) break;
    start += piece.length;
  }
  const isFar = start > TEASER_LENGTH - 20 && start < text.length;
  const rest = isFar ? `… ${text.slice(text.lastIndexOf(" ", start - 50) + 1)}` : text;
  return rest.length > TEASER_LENGTH ? `${rest.slice(0, TEASER_LENGTH).replace(/\s+\S*$/, "")} …` : rest;
}
