// The words that we put on a page, which a site can replace. They are listed in macros/theme/words.py.

/** A site that replaces any has a script that leaves them here. */
const site = /** @type {{ tablesideWords?: Record<string, string> }} */ (globalThis);

/**
 * This site's wording of an English phrase, with each `{name}` in it filled from `values`.
 * @param {string} english
 * @param {Record<string, string | number>} [values]
 */
export function word(english, values = {}) {
  const phrase = site.tablesideWords?.[english] ?? english;
  return phrase.replace(/\{(\w+)\}/g, (gap, name) => String(values[name] ?? gap));
}
