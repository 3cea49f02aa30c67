// Turns the built index into entries: one for each section, table row and calculator.

import { phrase } from "./words.js";

/**
 * What macros/publish/search/index.py writes.
 * @typedef {[id: string, cells: string[], isSignpost: number]} Row
 * @typedef {{ id?: string, title?: string, above?: string, text?: string, aside?: string, terms?: string[],
 *   tables?: [headings: string[], rows: Row[]][] }} Section
 * @typedef {{ path: string, kind: keyof typeof PAGE_WEIGHTS, game?: string, label?: string, trail?: string[],
 *   language?: string, aliases?: string[], tags?: string[], sections: Section[] }} Page
 * @typedef {{ label: string, title: string, synonyms: Record<string, string[]> }} Game
 * @typedef {{ games: Record<string, Game>, pages: Page[] }} Index
 */

/**
 * @typedef {object} Entry
 * @property {Page} page
 * @property {string} anchor Empty for the section that opens its page.
 * @property {string} shownTitle
 * @property {string} label The game or tab that it is under.
 * @property {string[]} trail
 * @property {() => string} teaser
 * @property {string[]} names Its title, and all else that it is called.
 * @property {Record<import("./postings.js").Field, string>} fields
 * @property {number} weight
 * @property {Section} [table] For a row, the section that holds its table.
 * @property {{ names: string, opening: string }} [phrases] Kept by the ranking, once it has needed them.
 */

// A rule comes before its calculator, and both before a ruling, a summary or a pointer to it.
const PAGE_WEIGHTS = { rule: 1, calculator: 0.8, ruling: 0.6, sheet: 0.45, help: 0.3, manual: 0.25 };
const WEIGHTS = { row: 0.8, signpost: 0.4, defining: 1.25 };

/**
 * @param {Index} index
 * @returns {Generator<Entry>}
 */
export function* entries({ games, pages }) {
  const thesauri = new Map(Object.entries(games).map(([name, game]) => [name, thesaurus(game.synonyms)]));
  for (const page of pages) {
    const game = games[page.game ?? ""];
    const label = game?.label ?? page.label ?? "";
    const synonymsIn = thesauri.get(page.game ?? "");
    const gameNames = game && synonymsIn ? [label, game.title, ...synonymsIn(game.title, true)].join(" ") : "";
    for (const entry of entriesOf(page, label)) {
      const { fields, names } = entry;
      if (synonymsIn) {
        if (fields.title.startsWith(`${label} `)) names[0] = fields.title = fields.title.slice(label.length);
        // The synonyms of a whole title are titles too. Those of a word in it, or in the text, count for less.
        names.push(...names.flatMap((name) => synonymsIn(name, true)));
        if (!entry.anchor && page.path === `${page.game}/index.html`) names.push(label, game.title);
        fields.context += ` ${synonymsIn(fields.title).join(" ")}`;
        fields.aside += ` ${synonymsIn(fields.body).join(" ")}`;
        fields.gameNames = gameNames;
      }
      if (names.length > 1) fields.aliases = names.slice(1).join(" ");
      yield entry;
    }
  }
}

/**
 * Gives a function from a text to the synonyms of the phrases in it, or of the whole of it.
 * @param {Game["synonyms"]} synonyms
 * @returns {(text: string, whole?: boolean) => string[]}
 */
function thesaurus(synonyms) {
  const known = Object.entries(synonyms).map(([written, said]) => ({ written: phrase(written), said }));
  return (text, whole) => {
    const found = phrase(text);
    return known.flatMap(({ written, said }) => (whole ? found === written : found.includes(written)) ? said : []);
  };
}

/**
 * @param {Page} page
 * @param {string} label
 * @returns {Generator<Entry>}
 */
function* entriesOf(page, label) {
  const pageTitle = page.sections[0].title ?? "";
  const isCalculator = page.kind === "calculator";
  const folders = page.trail ?? [];
  for (const section of page.sections) {
    const { id = "", title = "", above = "", text = "", aside = "", terms, tables = [] } = section;
    const trail = isCalculator ? ["Calculator"] : id ? [...folders, pageTitle] : folders;
    const context = id ? `${pageTitle} ${above}` : [...folders, ...page.tags ?? []].join(" ");
    yield {
      page,
      anchor: id,
      shownTitle: title,
      label,
      trail,
      teaser: () => text || tables.flatMap(([, rows]) => rows.map(([, cells]) => cells.join(" "))).join(" · "),
      names: [title, ...terms ?? [], ...(id ? [] : page.aliases ?? [])],
      fields: {
        title,
        aliases: "",
        context: isCalculator ? "calculator calc odds chance probability" : context,
        body: tables.length ? [text, ...tables.flatMap(([headings]) => headings)].join(" ") : text,
        aside,
        gameNames: "",
      },
      weight: PAGE_WEIGHTS[page.kind] * (terms ? WEIGHTS.defining : 1),
    };
    for (const [headings, rows] of tables) {
      const rowTrail = id || isCalculator ? [...trail, title] : [...folders, title];
      for (const row of rows) yield rowEntry({ page, label, section, headings, trail: rowTrail }, row);
    }
  }
}

/**
 * @param {{ page: Page, label: string, section: Section, headings: string[], trail: string[] }} table
 * @param {Row} row
 * @returns {Entry}
 */
function rowEntry({ page, label, section, headings, trail }, [anchor, [caption, ...cells], isSignpost]) {
  const first = caption.replace(" (house rule)", "");
  // A bare number means nothing without its column.
  const title = /\p{L}{3}/u.test(first) ? first : `${headings[0]} ${first}`;
  const labelled = () => cells.map((cell, at) => cell && [headings[at + 1], cell].filter(Boolean).join(": "));
  return {
    page,
    anchor,
    shownTitle: title,
    label,
    trail: first === caption ? trail : [...trail, "House rule"],
    teaser: () => labelled().filter(Boolean).join(" · "),
    names: [title],
    fields: {
      title,
      aliases: "",
      context: `${section.title ?? ""} ${headings[0]}`,
      body: cells.join(", "),
      aside: "",
      gameNames: "",
    },
    table: section,
    weight: PAGE_WEIGHTS[page.kind] * (isSignpost || page.kind === "sheet" ? WEIGHTS.signpost : WEIGHTS.row),
  };
}
