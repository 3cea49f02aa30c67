// Loads the search's code and its index, which no page needs until the box is opened.

import { load } from "../load.js";
import { siteRoot } from "../navigation.js";
import { parsed } from "../screens/backup.js";
import { theSession } from "../screens/session.js";

/** The stored texts of each game's choice of character, and of those characters. */
async function chosenCharacters() {
  await theSession().settled();
  const stored = [...theSession().documents.texts];
  const choices = stored.filter(([key]) => key.includes(".choice_of_"));
  const keys = choices.map(([key, text]) => key.replace("choice_of_", "") + parsed(text)?.id);
  return Object.fromEntries([...choices, ...stored.filter(([key]) => keys.includes(key))]);
}

/**
 * Resolves to a function that fills `status` and `list` with the results for a query.
 * It rejects if a file cannot be loaded, and may then be called again.
 * @param {{ status: HTMLElement, list: HTMLElement }} box
 */
export async function loadSearch(box) {
  /** @type {[typeof import("../lazy/search.js"), import("./entries.js").Index]} */
  const [{ startResults }, index] = await Promise.all([
    load(`${siteRoot}assets/lazy/search.js`),
    load(`${siteRoot}assets/search/index.js`),
  ]);
  return startResults(box, index, { siteRoot, chosenCharacters });
}
