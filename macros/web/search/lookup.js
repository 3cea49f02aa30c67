// Finds the entries for each word of a query, however it is spelt.

import SearchableMap from "minisearch/SearchableMap";
import { Postings } from "./postings.js";
import { relatedTo } from "./related.js";
import { american, isNotation, stem, term, words } from "./words.js";

/**
 * @typedef {import("./entries.js").Entry} Entry
 * @typedef {{ score: number, trust: number, namesGame: boolean }} Hit
 * @typedef {object} Sought One word of a query.
 * @property {string} word
 * @property {Map<string, number>} readings The terms that it may stand for, and the trust in each.
 * @property {Map<number, Hit>} hits By the entry's id.
 */

// How far each reading of a word is trusted, beside the word as typed.
const TRUST = { shape: 0.15, beginning: 0.7, beginningOfAnother: 0.3, joined: 1, twoSlips: 0.6, related: 0.6 };
const MOST_COMPLETIONS = 12;
// Few English words of this many letters are one slip from another.
const SURELY_A_SLIP = 7;

/** @param {Entry} entry */
export const isHelp = ({ page }) => page.kind === "help" || page.kind === "manual";

export class Lookup {
  #postings = new Postings();
  /** How often each spelling stands. @type {SearchableMap<number>} */
  #uses = new SearchableMap();
  /** The spellings of each term. Notation is under its shape too, after a tilde. @type {Map<string, string[]>} */
  #forms = new Map();
  /** @type {Set<string>} */
  #gameWords = new Set();
  /** An entry's id is its place here. @type {Entry[]} */
  entries = [];

  /** @param {Entry} entry */
  add(entry) {
    this.entries.push(entry);
    this.#postings.add(entry.fields);
  }

  finish() {
    this.#postings.forEachSpelling((spelling, uses) => {
      this.#uses.set(spelling, uses);
      for (const key of isNotation(spelling) ? [spelling, `~${stem(spelling)}`] : [stem(spelling)]) {
        if (!this.#forms.get(key)?.push(spelling)) this.#forms.set(key, [spelling]);
      }
    });
    this.#gameWords = new Set([...new Set(this.entries.map((entry) => entry.fields.gameNames))].flatMap(words));
  }

  /**
   * @param {string[]} typed
   * @param {boolean} isUnfinished Whether the last word may still be being typed.
   * @param {boolean} isSentence A sentence has everyday words that no page has. They are seldom slips.
   * @returns {Sought[]}
   */
  find(typed, isUnfinished, isSentence) {
    const query = isSentence ? typed : typed.flatMap((word) => this.#split(word));
    return query.map((word, at) => {
      const readings = this.#readings(word, isUnfinished && at === query.length - 1);
      if (isSentence && !isNotation(word) && !this.#knows(word) && word.length < SURELY_A_SLIP) {
        for (const [key, trust] of readings) readings.set(key, trust * TRUST.beginningOfAnother);
      }
      for (const key of relatedTo(word).filter((each) => this.#knows(each)).map(stem)) {
        readings.set(key, Math.max(TRUST.related, readings.get(key) ?? 0));
      }
      for (const joined of [query[at - 1] + word, word + query[at + 1]]) {
        if (!isNotation(joined) && this.#knows(joined)) readings.set(stem(joined), TRUST.joined);
      }
      return { word, readings, hits: this.#hits(readings) };
    });
  }

  /** @param {string} word */
  #knows(word) {
    return this.#forms.has(stem(word));
  }

  /**
   * The manual shows code names and mistakes, which must not hide the rule that they resemble.
   * @param {string} word
   */
  #isInRules = (word) => this.#postings.some(this.#forms.get(stem(word)) ?? [], (id) => !isHelp(this.entries[id]));

  /** @param {string} word */
  #completions(word) {
    const found = new Map([...this.#uses.atPrefix(word), ...this.#uses.atPrefix(american(word))]);
    return [...found].sort((one, other) => other[1] - one[1]).slice(0, MOST_COMPLETIONS).map(([spelling]) => spelling);
  }

  /**
   * Reads "hitpoints" as two words, if it is neither a word of the rules, nor the start of one, nor a slip for one.
   * @param {string} word
   */
  #split(word) {
    if (isNotation(word) || this.#isInRules(word)) return [word];
    if ([...this.#completions(word), ...this.#slips(word)].some(this.#isInRules)) return [word];
    for (let at = word.length - 3; at > 0; at--) {
      const halves = [word.slice(0, at), word.slice(at)];
      if (this.#uses.has(halves[0]) && halves.every(this.#isInRules) && (at > 2 || !this.#knows(word))) return halves;
    }
    return [word];
  }

  /**
   * The words that are one slip away. Swapping two letters is one slip, though edit distance counts two.
   * @param {string} word
   */
  #slips(word) {
    const swaps = Array.from(
      word.slice(1),
      (_, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2),
    );
    const near = word.length > 3 ? this.#uses.fuzzyGet(word, 1).keys() : [];
    return [...swaps.filter((swap) => word.length > 2 && this.#knows(swap)), ...near];
  }

  /**
   * @param {string} word
   * @param {boolean} isUnfinished
   */
  #readings(word, isUnfinished) {
    /** @type {Map<string, number>} */
    const readings = new Map();
    /** @type {(spellings: Iterable<string>, trust: number) => void} */
    const read = (spellings, trust) => {
      for (const each of spellings) readings.set(term(each), Math.max(trust, readings.get(term(each)) ?? 0));
    };
    if (isNotation(word)) {
      readings.set(word, 1).set(`~${stem(word)}`, this.#uses.has(word) ? TRUST.shape : 1);
      if (isUnfinished && /^\d+$/.test(word)) read(this.#completions(`${word}d`), TRUST.beginningOfAnother);
      return readings;
    }
    if (this.#knows(word)) {
      read([word], 1);
      // A short word is one slip from too many others.
      if (!this.#isInRules(word) && word.length > 4) {
        read([...this.#completions(word), ...this.#slips(word)], TRUST.twoSlips);
      }
      const mayGoOn = (isUnfinished || word.length > 2) && !this.#gameWords.has(word);
      if (mayGoOn) read(this.#completions(word), word.length < 3 ? TRUST.beginning : TRUST.beginningOfAnother);
      return readings;
    }
    read(this.#completions(word), 1);
    read(this.#slips(word), readings.size ? TRUST.beginningOfAnother : 1);
    if (!readings.size && word.length > 5) read(this.#uses.fuzzyGet(word, 2).keys(), TRUST.twoSlips);
    if (!readings.size && word.length > 8) read(this.#uses.fuzzyGet(word, 3).keys(), TRUST.twoSlips);
    if (!readings.size && word.length > 4) read(this.#mistypedBeginnings(word), TRUST.twoSlips);
    return readings;
  }

  /**
   * For a slip in a word that is still being typed.
   * @param {string} word
   */
  #mistypedBeginnings(word) {
    /** @type {SearchableMap<string[]>} */
    const beginnings = new SearchableMap();
    for (const spelling of this.#uses.atPrefix(word[0]).keys()) {
      for (const length of [word.length, word.length + 1]) {
        beginnings.fetch(spelling.slice(0, length), () => []).push(spelling);
      }
    }
    return [...beginnings.fuzzyGet(word, 1).values()].flatMap(([spellings]) => spellings);
  }

  /**
   * Rarity plays no part here, so that a rare misreading cannot beat the common word that was meant.
   * @param {Map<string, number>} readings
   */
  #hits(readings) {
    /** @type {Map<number, Hit>} */
    const hits = new Map();
    for (const [key, trust] of readings) {
      for (const [id, { score, namesGame }] of this.#postings.scores(this.#forms.get(key) ?? [])) {
        const scaled = trust * Math.sqrt(score);
        if (scaled > (hits.get(id)?.score ?? 0)) hits.set(id, { score: scaled, trust, namesGame });
      }
    }
    return hits;
  }
}
