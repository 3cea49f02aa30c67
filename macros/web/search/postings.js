// The inverted index: for each spelling, where it stands. A large book has half a million words and few distinct
// ones, so each distinct run of characters is cut into words once.

import { words } from "./words.js";

/** @typedef {keyof typeof BOOSTS} Field */

const BOOSTS = { title: 4, aliases: 3.5, context: 1.2, body: 1, aside: 0.5, gameNames: 1 };
const FIELDS = /** @type {Field[]} */ (Object.keys(BOOSTS));
// These repeat words that they were given, so a word counts once in them, and not at all beside the title's own.
const BORROWED = new Set(["aliases", "context", "aside"]);
const HYPHENATED = /(?<!\p{L})\p{L}+-\p{L}+/gu;
// The constants of BM25+.
const SATURATION = 1.2, LENGTH_WEIGHT = 0.5, FLOOR = 0.5;

export class Postings {
  /**
   * For each spelling, a number for each time it stands: the entry's id × the number of fields + the field's place.
   * @type {Map<string, number[]>}
   */
  places = new Map();
  /** @type {Map<string, number[][]>} */
  #listsOfRun = new Map();
  /** @type {number[]} */
  #lengths = [];
  #totalLengths = FIELDS.map(() => 0);
  #filled = FIELDS.map(() => 0);

  /**
   * Entries take their ids from the order in which they are added.
   * @param {Record<Field, string>} fields
   */
  add(fields) {
    for (let field = 0; field < FIELDS.length; field++) {
      const text = fields[FIELDS[field]], place = this.#lengths.length;
      const runs = text ? text.split(" ") : [];
      this.#lengths.push(runs.length);
      if (!text) continue;
      this.#totalLengths[field] += runs.length;
      this.#filled[field]++;
      for (let at = 0; at < runs.length; at++) {
        const lists = this.#listsOfRun.get(runs[at]) ?? this.#cut(runs[at]);
        for (let each = 0; each < lists.length; each++) lists[each].push(place);
      }
    }
  }

  /** @param {string} run */
  #cut(run) {
    const spellings = words(run);
    // A hyphenated word is also typed as one.
    if (spellings.length > 1) spellings.push(...(run.match(HYPHENATED) ?? []).map((word) => words(word).join("")));
    const lists = spellings.map((spelling) => {
      const list = this.places.get(spelling) ?? [];
      this.places.set(spelling, list);
      return list;
    });
    this.#listsOfRun.set(run, lists);
    return lists;
  }

  /**
   * The ids of the entries that have this spelling, with repeats.
   * @param {string} spelling
   */
  *entriesWith(spelling) {
    for (const place of this.places.get(spelling) ?? []) yield Math.floor(place / FIELDS.length);
  }

  /**
   * Scores every entry that has one of these spellings, which count as one word.
   * @param {string[]} spellings
   */
  scores(spellings) {
    /** @type {Map<number, number>} */
    const counts = new Map();
    for (const spelling of spellings) {
      for (const place of this.places.get(spelling) ?? []) counts.set(place, (counts.get(place) ?? 0) + 1);
    }
    /** @type {Map<number, { score: number, namesGame: boolean }>} */
    const found = new Map();
    for (const [place, times] of counts) {
      const field = place % FIELDS.length, id = (place - field) / FIELDS.length, name = FIELDS[field];
      if (BORROWED.has(name) && counts.has(place - field)) continue;
      const count = BORROWED.has(name) ? 1 : times;
      const length = this.#lengths[place] * this.#filled[field] / this.#totalLengths[field];
      const damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length);
      const hit = found.get(id) ?? { score: 0, namesGame: false };
      hit.score += BOOSTS[name] * (FLOOR + count * (SATURATION + 1) / (count + damping));
      hit.namesGame ||= name === "gameNames";
      found.set(id, hit);
    }
    return found;
  }
}
