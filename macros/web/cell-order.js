// The order of a table's cells: by the number that they start with, then as words, and blanks last.

const FRACTIONS = { "¼": " 1/4", "½": " 1/2", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3", "⅛": " 1/8" };
// A comma, point or space before exactly three digits groups thousands; but 1.250 is a decimal where the point is one.
const WHOLE = String.raw`[1-9]\d{0,2}(?:[,\u00a0\u202f ]\d{3})+(?!\d)|\d+`;
const NUMBER = new RegExp(
  String
    .raw`^[~≈<>≤≥\p{Sc}×x ]*(?<sign>[-+−–]?) ?\p{Sc}?(?=\.?\d)(?:(?<whole>${WHOLE})(?![\d/])(?:[.,](?<decimals>\d+))?|\.(?<bare>\d+))? ?(?:(?<top>\d+)/(?<bottom>[1-9]\d*))?`,
  "u",
);
const BLANK = /^[-–—−]*$/;

/**
 * The number that a text starts with, such as −2, 1,000 gp or 1½; NaN if it has none.
 * @param {string} text
 */
export function leadingNumber(text) {
  const plain = text.replace(/[¼½¾⅓⅔⅛]/, (sign) => FRACTIONS[/** @type {keyof FRACTIONS} */ (sign)]);
  const found = NUMBER.exec(plain)?.groups;
  if (!found) return NaN;
  const { sign, whole = "0", decimals, bare, top = "0", bottom = "1" } = found;
  const size = Number(`${whole.replace(/\D/g, "")}.${decimals ?? bare ?? 0}`) + Number(top) / Number(bottom);
  return sign && sign !== "+" ? -size : size;
}

/**
 * `items` in the order of their texts. Those that tie keep their order.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} textOf
 * @param {number} [direction] 1, or -1 for the reverse
 * @param {string} [language]
 */
export function inOrder(items, textOf, direction = 1, language = undefined) {
  const collator = new Intl.Collator(language, { numeric: true, sensitivity: "base" });
  const keys = items.map((item) => {
    const text = textOf(item);
    return { item, text, number: leadingNumber(text), isBlank: BLANK.test(text) };
  });
  keys.sort((first, second) => {
    const byKind = Number(isNaN(first.number)) - Number(isNaN(second.number));
    const ascending = byKind || first.number - second.number || collator.compare(first.text, second.text);
    return Number(first.isBlank) - Number(second.isBlank) || direction * ascending;
  });
  return keys.map((key) => key.item);
}
