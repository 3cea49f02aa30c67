// How text and queries alike are cut into words, and which words count as the same.

import { stem as porter } from "porter2";

// Dice (3d6, d20), a signed number (-2), a target (11-, 4+), a number, or letters.
const WORD = /(?<!\p{L})\d*d\d+|(?<![\d+-])[+-]\d+(?!\d*d\d)|\d+[+-](?![\p{L}\d])|\d+(?:\.\d+)?|\p{L}+/gu;
const ONE_PLAIN_WORD = /^[("]?([a-z]+)[.,;:!?)"]*$/i;

// The words that a question is wrapped in.
const FILLER = new Set(
  `a about actually allowed am an and any anyone anything are as at be been being but by can cant could did didnt do
  does doesnt doing dont else even ever every exactly for from get gets getting got had happen happens has have having
  he her him his how i id if ill im in instead into is isnt it its ive just kind let many may me mean means might much
  must my myself need needs of on or our per please really s she should so some somebody someone something supposed
  than that the their them then there these they thing this those to us use very want was way we were what whats when
  where whether which while who why will with wont work works would you your`.split(/\s+/),
);

// English forms that no ending explains, each after the form that stands for it.
const IRREGULAR = new Map(
  `dead death dying died dies, hide hid hidden, shoot shot, fall fell fallen, throw threw thrown, run ran, swim swam,
  buy bought, fight fought, spend spent, lose lost, lie lying, send sent, give gave given, win won, tie tied tying,
  fail failure, succeed success successes successful, defend defense, strong stronger strongest, big bigger biggest,
  fast faster fastest, hard harder hardest, easy easier easiest, far farther further, knife knives, thief thieves,
  steal stole stolen, take took taken, make made, wake woke awake, teach taught, catch caught, break broke broken,
  choose chose chosen choice, foot feet ft, dark darkness, injure injury injuries, recover recovery, elf elves, dwarf
  dwarves, wolf wolves`.split(",")
    .flatMap((line) => line.trim().split(/\s+/).map((form, _, forms) => [form, forms[0]])),
);

/** @param {string} text */
export function words(text) {
  const simple = ONE_PLAIN_WORD.exec(text);
  if (simple) return [simple[1].toLowerCase()];
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}|['’]s\b|['’]/gu, "").replace(/[−–—‐‑]/g, "-");
  return (plain.replace(/\bnon[- ](?=\p{L})/gu, "non").match(WORD) ?? []).map((word) =>
    word.startsWith("1d") ? word.slice(1) : word
  );
}

/**
 * The words of a text without filler, unless there are no others.
 * @param {string} text
 */
export function keyWords(text) {
  const all = words(text);
  const kept = all.filter((word) => !FILLER.has(word));
  return kept.length ? kept : all;
}

/** @param {string} word */
export function isNotation(word) {
  return /\d/.test(word);
}

/**
 * The American spelling, also of an unfinished word. Queries and text both pass through it, so it may overreach.
 * @param {string} word
 */
export function american(word) {
  if (!/our|fenc|[iy]s|oeuv|[tbv]re/.test(word)) return word;
  return word
    .replace(/(?<=...)our/, "or")
    .replace(/(?<=..)fenc/, "fens")
    .replace(/(?<=...)([iy])s(?=e|a|ing|$)/, "$1z")
    .replace(/oeuv/, "euv")
    .replace(/(?<=..[tbv])re(?=s?$)/, "er");
}

/** @type {Map<string, string>} */
const stems = new Map();

/**
 * What a word shares with its other forms and spellings. For notation it is the shape: 9- is like 11-.
 * @param {string} word
 */
export function stem(word) {
  let found = stems.get(word);
  if (found === undefined) stems.set(word, found = isNotation(word) ? shape(word) : root(american(word)));
  return found;
}

/** @param {string} word */
function root(word) {
  return porter(IRREGULAR.get(word) ?? word);
}

/** @param {string} notation */
function shape(notation) {
  return /d|-$/.test(notation) ? notation.replace(/^\d*d\d+/, "#d#").replace(/\d+/, "#") : notation.replace("+", "");
}

/**
 * What a word is indexed under: its stem, or notation as it is written.
 * @param {string} word
 */
export function term(word) {
  return isNotation(word) ? word : stem(word);
}

/**
 * The terms of a text, filler and all, between spaces. One phrase is in another if its text is.
 * @param {string} text
 */
export function phrase(text) {
  return ` ${words(text).map(term).join(" ")} `;
}
