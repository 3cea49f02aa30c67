// The home page's offers to go back to a fight or a character. They need no Python, and only a few small reads.

import { parsed } from "./backup.js";
import { Database, finished, siteName } from "./database.js";

/**
 * The label and query of each offer for one game.
 * @param {IDBObjectStore} table
 * @param {string} game
 */
async function offersOf(table, game) {
  const read = async (/** @type {string} */ key) => parsed(await finished(table.get(key)));
  const choices = `${game}.choice_of_`;
  const [fight, choiceKey] = await Promise.all([
    read(`${game}.fight/`),
    finished(table.getKey(IDBKeyRange.bound(choices, `${choices}\uffff`))),
  ]);
  const offers = [];
  if (fight?.round > 0) offers.push({ label: `Resume the fight: round ${fight.round}`, query: "?view=fight" });
  const id = choiceKey && (await read(choiceKey))?.id;
  const character = id && await read(choiceKey.replace(choices, `${game}.`) + id);
  if (character?.version) {
    offers.push({
      label: `Open ${character.name || "my character"}`,
      query: `?view=sheet&id=${encodeURIComponent(id)}`,
    });
  }
  return offers.map((offer) => ({ ...offer, game }));
}

/** @param {HTMLElement} slot */
export async function offerToResume(slot) {
  const links = [...document.querySelectorAll("a")].filter((link) => link.dataset.table);
  const pages = new Map(links.map((link) => [link.dataset.table ?? "", link.href]));
  const database = new Database(siteName());
  const offers = await database
    .transact("readonly", (table) => Promise.all([...pages.keys()].map((game) => offersOf(table, game))))
    // Where storage fails there is nothing to offer, and the table's own page says why.
    .catch(() => []);
  database.close();
  slot.replaceChildren(
    ...offers.flat().map(({ game, label, query }) => {
      const link = Object.assign(document.createElement("a"), { href: pages.get(game) + query, textContent: label });
      link.dataset.game = game;
      return link;
    }),
  );
  slot.hidden = !slot.firstChild;
}
