"""What comes with a pasted roll and is no part of it: labels, chat words and Roll20's templates."""

import re

_FUNCTION_NAME = r"(?:floor|ceil|round|abs|max|min)\b"
# Words in round brackets. With a digit, they might be dice that were meant to count.
ASIDE = rf"\((?! *(?:d[fc]\b|{_FUNCTION_NAME})) *[^\W\d_]{{2}}[^()\d\n]*\)"
LABEL = r"\[[^\[\]\n]*\]|[#\\].*?(?=\]\]|$)|&\{[^{}]*\}|math\.(?=[a-z])"

_BRACKETS = re.compile(r"\[\[|\[[^\[\]\n]*\]|\]\]")
_ADVANTAGE = re.compile(r"\b(?:adv|dis|disadv|(?:dis)?advantage)\b", re.IGNORECASE)
_KEEPS_DICE = re.compile(r"k|\dd[hl]|m(?:ax|in)\(")
_OTHER_BOTS = {
    "Dice Maiden": re.compile(r"(?:i?e|ir|t|b|ul|nr|wng)\d*(?![^\W\d_])", re.IGNORECASE),
    "Avrae": re.compile(r"(?:mi|ma|ra|p[hl]?)\d+", re.IGNORECASE),
}


def inline_rolls_only(text: str) -> str:
    """A Roll20 template with all but its `[[rolls]]` blanked out, and commas between those. Other text is unchanged."""
    if "&{template" not in text or "[[" not in text:
        return text
    kept = [" "] * len(text)
    depth = start = 0
    ends = []
    for bracket in _BRACKETS.finditer(text):
        if bracket[0] == "[[":
            start, depth = start if depth else bracket.start(), depth + 1
        elif bracket[0] == "]]" and depth:
            depth -= 1
            if not depth:
                kept[start : bracket.end()] = text[start : bracket.end()]
                ends.append(bracket.end())
    for end in ends[:-1]:
        kept[end] = "," if kept[end] == " " else kept[end]
    return "".join(kept)


def foreign_word(words: str, code: str) -> str:
    """Why these words after a roll cannot be passed over as a label, or "" if they can."""
    if _ADVANTAGE.search(words) and not _KEEPS_DICE.search(code):
        return "write advantage as 2d20kh1, and disadvantage as 2d20kl1. A label goes in [square brackets]"
    for bot, pattern in _OTHER_BOTS.items():
        if found := pattern.match(words):
            return f"“{found[0]}” is {bot}'s notation, and only Roll20's and Foundry's are read"
    return ""
