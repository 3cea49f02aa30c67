// The inverted index: for each spelling, where it stands. A large book has half a million words and few distinct
// ones, so each distinct run of characters is cut into words once.

import { words } from "./words.js";

/** @typedef {keyof typeof BOOSTS} Field */

const BOOSTS = { title: 4, aliases: 2.5, context: 1.2, body: 1, aside: 0.5, gameNames: 1 };
const FIELDS = /** @type {Field[]} */ (Object.keys(BOOSTS));
// These repeat words that they were given, so a word counts once in them, and not at all beside the title's own.
const BORROWED = new Set(["aliases", "context", "aside"]);
const HYPHENATED = /(?<!\p{L})\p{L}+-\p{L}+/gu;
// The constants of BM25+.
const SATURATION = 1.2, LENGTH_WEIGHT = 0.5, FLOOR = 0.5;

/**
 * A run of characters between spaces: how often it stands, and the last place in the text that it does.
 * @typedef {{ uses: number, last: number }} Run
 */

export class Postings {
  /** @type {Map<string, Run>} */
  #runs = new Map();
  /** The runs that hold each spelling. @type {Map<string, Run[]>} */
  #runsWith = new Map();
  // Two numbers for each run in the text: its field, and where the same run last stood. A list for each word took
  // twice as long to fill. A field is its entry's id × the number of fields + its own place among those.
  #text = new Int32Array(1 << 16);
  #end = 0;
  /** Of each field, in runs. @type {number[]} */
  #lengths = [];
  #totalLengths = FIELDS.map(() => 0);
  #filled = FIELDS.map(() => 0);

  /**
   * Entries take their ids from the order in which they are added.
   * @param {Record<Field, string>} fields
   */
  add(fields) {
    FIELDS.forEach((name, kind) => {
      const runs = fields[name] ? fields[name].split(" ") : [];
      this.#append(runs, this.#lengths.push(runs.length) - 1);
      this.#totalLengths[kind] += runs.length;
      this.#filled[kind] += Math.sign(runs.length);
    });
  }

  /**
   * @param {string[]} runs
   * @param {number} field
   */
  #append(runs, field) {
    if (this.#end + 2 * runs.length > this.#text.length) {
      const longer = new Int32Array(2 * this.#text.length + 2 * runs.length);
      longer.set(this.#text);
      this.#text = longer;
    }
    for (const characters of runs) {
      const run = this.#runs.get(characters) ?? this.#cut(characters);
      this.#text[this.#end] = field;
      this.#text[this.#end + 1] = run.last;
      run.last = this.#end;
      run.uses++;
      this.#end += 2;
    }
  }

  /** @param {string} characters */
  #cut(characters) {
    const run = { uses: 0, last: -1 }, spellings = words(characters);
    // A hyphenated word is also typed as one.
    if (spellings.length > 1) {
      spellings.push(...(characters.match(HYPHENATED) ?? []).map((word) => words(word).join("")));
    }
    for (const spelling of spellings) {
      if (!this.#runsWith.get(spelling)?.push(run)) this.#runsWith.set(spelling, [run]);
    }
    this.#runs.set(characters, run);
    return run;
  }

  /** @param {(spelling: string, uses: number) => void} take */
  forEachSpelling(take) {
    this.#runsWith.forEach((runs, spelling) => take(spelling, runs.reduce((sum, run) => sum + run.uses, 0)));
  }

  /**
   * The field of each use of these spellings.
   * @param {string[]} spellings
   */
  *#fieldsWith(spellings) {
    for (const run of spellings.flatMap((spelling) => this.#runsWith.get(spelling) ?? [])) {
      for (let at = run.last; at >= 0; at = this.#text[at + 1]) yield this.#text[at];
    }
  }

  /**
   * Whether an entry that has one of these spellings passes the test, which is given its id.
   * @param {string[]} spellings
   * @param {(id: number) => boolean} test
   */
  some(spellings, test) {
    for (const field of this.#fieldsWith(spellings)) if (test(Math.floor(field / FIELDS.length))) return true;
    return false;
  }

  /**
   * Scores every entry that has one of these spellings, which count as one word.
   * @param {string[]} spellings
   */
  scores(spellings) {
    /** @type {Map<number, number>} */
    const counts = new Map();
    for (const field of this.#fieldsWith(spellings)) counts.set(field, (counts.get(field) ?? 0) + 1);
    /** @type {Map<number, { score: number, namesGame: boolean }>} */
    const found = new Map();
    for (const [field, times] of counts) {
      const kind = field % FIELDS.length, id = (field - kind) / FIELDS.length, name = FIELDS[kind];
      if (BORROWED.has(name) && counts.has(field - kind)) continue;
      const count = BORROWED.has(name) ? 1 : times;
      const length = this.#lengths[field] * this.#filled[kind] / this.#totalLengths[kind];
      const damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length);
      const hit = found.get(id) ?? { score: 0, namesGame: false };
      hit.score += BOOSTS[name] * (FLOOR + count * (SATURATION + 1) / (count + damping));
      hit.namesGame ||= name === "gameNames";
      found.set(id, hit);
    }
    return found;
  }
}
