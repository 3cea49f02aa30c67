// Orders the entries that the words of a query were found in.

import { isHelp } from "./lookup.js";
import { isNotation, keyWords, phrase, stem, term, words } from "./words.js";

/**
 * @typedef {import("./entries.js").Entry} Entry
 * @typedef {import("./lookup.js").Sought} Sought
 * @typedef {{ game: string, language: string }} Reading The game and the language of the page being read.
 * @typedef {object} Candidate
 * @property {number} id
 * @property {Entry} entry
 * @property {number} score
 * @property {number} covered The summed rarity of the query's words that it has.
 * @property {number} words How many of them it has in their likeliest reading.
 * @property {boolean} isWhole Whether that is all of them.
 * @property {number} fit How nearly the query is its name, from 0 to 1.
 */

const MOST_WORDS = 12;
const SHORTLIST = 150;
const ROWS_PER_TABLE = 3;
const READING_BOOST = 2;
const NAME_BOOST = 1.5;
const PAIR_BOOST = 0.5;
const TRIPLE_BOOST = 2;
const TRANSLATION_WEIGHT = 0.3;
const OTHER_GAME_WEIGHT = 0.1;
// Of the rules that have a word, the share that must be one game's for the word to be only its name.
const SHARE_OF_A_NAME = 0.75;
// A word that few entries have may be there by chance, so rarity counts only up to here.
const RAREST = 4.5;
// The score of a word that stands once in a text of the usual length. A fainter hit covers less of the query.
const FIRM_HIT = 1.2;
// Of the best score. Below it, a hit is noise.
const FAINTEST = 0.04;

/**
 * Gives `hits`, best first; the `missing` words, found nowhere; and `matches`, which tells a word that was sought.
 * @param {import("./lookup.js").Lookup} lookup
 * @param {string} query
 * @param {Reading} reading
 */
export function search(lookup, query, reading) {
  const typed = [...new Set(keyWords(query))].slice(0, MOST_WORDS);
  const asked = lookup.find(typed, !/\s$/.test(query), words(query).length > 2);
  const found = asked.filter(({ hits }) => hits.size);
  const shortlist = gather(lookup.entries, found, reading).sort(byScore).slice(0, SHORTLIST);
  const pairs = wordRuns(query, 2), triples = wordRuns(query, 3);
  for (const hit of shortlist) {
    hit.fit = nameFit(hit, found);
    hit.score *= (1 + NAME_BOOST * hit.fit) * (1 + PAIR_BOOST * runsIn(hit.entry, pairs));
    hit.score *= 1 + TRIPLE_BOOST * runsIn(hit.entry, triples);
  }
  shortlist.sort(byScore);
  const clear = shortlist.filter((hit) => hit.score >= FAINTEST * shortlist[0].score);
  return {
    hits: withFewRows(inTiers(clear, reading)).map((hit) => hit.entry),
    missing: asked.filter(({ hits }) => !hits.size).map(({ word }) => word),
    /** @param {string} word */
    matches: (word) => found.some(({ readings }) => readings.has(term(word))),
  };
}

/** @type {(one: Candidate, other: Candidate) => number} */
const byScore = (one, other) => other.score - one.score || one.id - other.id;

/** @type {(entry: Entry, reading: Reading) => boolean} */
const isTranslation = ({ page }, { language }) => (page.language ?? language).slice(0, 2) !== language.slice(0, 2);

/**
 * A rare word counts for more, and an entry that lacks some of the words counts for much less.
 * @param {Entry[]} entries
 * @param {Sought[]} found
 * @param {Reading} reading
 */
function gather(entries, found, reading) {
  const likeliest = found.map(({ hits }) => [...hits.values()].reduce((most, { trust }) => Math.max(most, trust), 0));
  const rarities = found.map(({ hits }, at) => {
    const having = [...hits.values()].filter(({ trust }) => trust === likeliest[at]).length;
    return Math.min(Math.log(1 + entries.length / having), RAREST) * likeliest[at];
  });
  const whole = rarities.reduce((sum, rarity) => sum + rarity, 0);
  /** @type {Map<number, Candidate>} */
  const gathered = new Map();
  found.forEach(({ hits }, at) => {
    for (const [id, { score, trust, namesGame }] of hits) {
      const hit = gathered.get(id) ??
        { id, entry: entries[id], score: 0, covered: 0, words: 0, isWhole: false, fit: 0 };
      gathered.set(id, hit);
      // Beside other words, a game's name only says where to look.
      hit.score += (namesGame && found.length > 1 ? trust : score) * rarities[at];
      hit.covered += rarities[at] * Math.min(1, score / likeliest[at] / FIRM_HIT);
      hit.words += Number(trust === likeliest[at]);
    }
  });
  const naming = found.length > 1 ? found.filter((sought) => isGameName(sought, entries)) : [];
  for (const hit of gathered.values()) {
    hit.isWhole = hit.words === found.length;
    hit.score *= hit.entry.weight * (hit.covered / whole) ** 2;
    if (naming.length && !naming.some(({ hits }) => hits.has(hit.id))) hit.score *= OTHER_GAME_WEIGHT;
    if (hit.isWhole && hit.entry.page.game === reading.game) hit.score *= READING_BOOST;
    if (isTranslation(hit.entry, reading)) hit.score *= TRANSLATION_WEIGHT;
  }
  return [...gathered.values()];
}

/**
 * Whether the word is a game's name, and not also a plain word of the other games, as "dice" is.
 * @param {Sought} sought
 * @param {Entry[]} entries
 */
function isGameName({ word, hits }, entries) {
  const rules = [...hits.keys()].map((id) => entries[id]).filter((entry) => !isHelp(entry));
  const named = rules.filter(({ page, label }) => page.game && label.toLowerCase() === word);
  return named.length > SHARE_OF_A_NAME * rules.length;
}

/**
 * From 0 to 1: how nearly the query, apart from a game's name, is the entry's title or a synonym of it.
 * @param {Candidate} candidate
 * @param {Sought[]} found
 */
function nameFit({ id, entry }, found) {
  let best = 0;
  for (const name of entry.names.map(keyWords)) {
    const trusts = name.map((word) => Math.max(0, ...found.map((each) => trustIn(each, word))));
    const said = trusts.reduce((sum, trust) => sum + trust, 0) / (name.length || 1);
    const explained = found.filter((each) => name.some((word) => trustIn(each, word)) || each.hits.get(id)?.namesGame);
    best = Math.max(best, said ** 2 * explained.length / found.length);
  }
  return best;
}

/** @type {(sought: Sought, word: string) => number} */
function trustIn({ readings }, word) {
  return readings.get(term(word)) ?? (isNotation(word) ? readings.get(`~${stem(word)}`) : 0) ?? 0;
}

/**
 * Each run of so many words with a key word among them. Here filler counts: "have to roll" says more than "roll".
 * @param {string} query
 * @param {number} length
 */
function wordRuns(query, length) {
  const all = words(query).slice(0, 2 * MOST_WORDS), keys = keyWords(query);
  const runs = all.slice(length - 1).map((_, at) => all.slice(at, at + length));
  return runs.filter((run) => run.some((word) => keys.includes(word))).map((run) => phrase(run.join(" ")));
}

/**
 * From 0 to 2: the share of the runs of words that the entry has. One in a name counts double.
 * @param {Entry} entry
 * @param {string[]} runs
 */
function runsIn(entry, runs) {
  if (!runs.length) return 0;
  entry.phrases ??= { names: entry.names.map(phrase).join(""), opening: phrase(entry.fields.body.slice(0, 600)) };
  const { names, opening } = entry.phrases;
  return runs.reduce((sum, run) => sum + (names.includes(run) ? 2 : Number(opening.includes(run))), 0) / runs.length;
}

/**
 * A book's page that the query names leads, or else the game being read if it has every word. Rulings and help wait
 * for all the rules that have every word.
 * @param {Candidate[]} hits
 * @param {Reading} reading
 */
function inTiers(hits, reading) {
  /** @param {Candidate} hit */
  const waits = ({ entry }) => isHelp(entry) || entry.page.kind === "ruling" || isTranslation(entry, reading);
  const named = hits.filter((hit) => hit.fit === 1 && !hit.entry.anchor && !hit.entry.page.game && !waits(hit));
  const ofThisGame = hits.filter((hit) => hit.isWhole && hit.entry.page.game === reading.game);
  const leader = ofThisGame.find((hit) => !waits(hit)) ?? ofThisGame[0];
  const early = hits.slice(0, hits.findLastIndex((hit) => hit.isWhole && !waits(hit)) + 1);
  return [...new Set([...leader ? [leader] : [], ...named, ...early.filter((hit) => !waits(hit)), ...hits])];
}

/** @param {Candidate[]} hits */
function withFewRows(hits) {
  const shown = new Map();
  return hits.filter(({ entry: { table } }) => {
    shown.set(table, (shown.get(table) ?? 0) + 1);
    return !table || shown.get(table) <= ROWS_PER_TABLE;
  });
}
