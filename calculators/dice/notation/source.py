"""Text as it was pasted, cut down to the notation, with a way back to each character's place."""

import re

from calculators.dice.notation.cleaning import ASIDE, LABEL, foreign_word, inline_rolls_only

MOST_CHARACTERS = 500
_CONTEXT = 14
_SPELLINGS = {
    **dict.fromkeys("−‐‑‒–—", "-"),
    **dict.fromkeys("×·∗", "*"),
    "÷": "/",
    "≥": ">=",
    "≤": "<=",
    "[[": "(",
    "]]": ")",
    ";": ",",
    # What an East Asian keyboard types.
    **{chr(code + 0xFEE0): chr(code).lower() for code in range(0x21, 0x7F)},
}
_COMMAND = r"/(?:(?:gm|blind|self|public)?roll|(?:gm|[gbsp])?r)(?![a-z])"
# "vs 15" and "DC 15" at the end of a roll. The code has AGAINST for them, which no typed sign is spelled as.
AGAINST = "≥"
BEFORE_A_TARGET = r"(?<=[\d)%f] )(?:(?:versus|vs\.?|against)(?: (?:dc|ac|tn))?|dc|tn)(?= ?\d+ *(?:$|[,;]))"
_WORD = r"[^\W\d_]+"
_PIECES = re.compile(
    rf"(?P<command>{_COMMAND})"
    rf"|(?P<label>{LABEL})|(?P<aside>{ASIDE})"
    rf"|(?P<against>{BEFORE_A_TARGET})"
    r"|(?P<versus>(?<![a-z])(?:versus|vs\.?))"
    r"|(?P<space>[\s`\u200b-\u200f\u2060\ufeff])"
    r"|\[\[|\]\]|.",
    re.IGNORECASE | re.MULTILINE,
)
_JOINING_WORDS = {"against": AGAINST, "versus": ","}
_CLEAN = re.compile(r"[0-9a-ux+*!<>=%-]*")
_CHATTER = re.compile(rf"{_WORD}(?:[ ']+{_WORD})*[.!]?[ \t\r]*$", re.MULTILINE)
_THOUSANDS = re.compile(r"(?<=[0-9]),[0-9]{3}(?![0-9])(?P<dice>[dD])?")


class NotationError(ValueError):
    """`position` counts from 0 in `text`. The message shows that place, and says what is wrong there."""

    def __init__(self, text: str, position: int, problem: str) -> None:
        super().__init__(text, position, problem)
        self.text, self.position, self.problem = text, position, problem

    def __str__(self) -> str:
        start, end = max(self.position - _CONTEXT, 0), self.position + _CONTEXT
        excerpt = f"{self.text[start : self.position]}▸{self.text[self.position : end]}"
        excerpt = "".join(each if each.isprintable() else " " for each in excerpt)
        excerpt = ("…" if start else "") + excerpt + ("…" if end < len(self.text) else "")
        return f"at character {self.position + 1}, “{excerpt}”: {self.problem}"


def _is_in_a_number(text: str, comma: int) -> bool:
    """As in 1,500d6 or d1,000. In d20,100d6 the comma is between two rolls."""
    found = _THOUSANDS.match(text, comma)
    ends_dice = text[:comma].rstrip("0123456789").endswith(("d", "D"))
    return found is not None and not (ends_dice and found["dice"])


class Source:
    """`code` is in lower case, without commands, labels or spaces, but for a space between two numbers."""

    def __init__(self, text: str) -> None:
        if len(text) > MOST_CHARACTERS:
            raise NotationError(text, MOST_CHARACTERS, f"an expression has at most {MOST_CHARACTERS} characters")
        self.text = text
        self.is_chat = False
        self.at = 0
        self.code, self.places = text, list(range(len(text) + 1))
        if not _CLEAN.fullmatch(text):
            self._clean()

    def _clean(self) -> None:
        text, gap = self.text, ""
        self.code, self.places = "", []
        for piece in _PIECES.finditer(inline_rolls_only(text)):
            kind, typed = piece.lastgroup, piece[0]
            if kind == "aside" and (problem := foreign_word(typed[1:], self.code)):
                raise NotationError(text, piece.start(), problem)
            if kind in ("command", "label", "aside", "space"):
                self.is_chat |= kind == "command"
                gap += typed
                continue
            if typed == "," and _is_in_a_number(text, piece.start()):
                problem = "write a number without commas, or put a space after the comma to compare two rolls"
                raise NotationError(text, piece.start(), problem)
            spelled = _JOINING_WORDS.get(kind or "") or _SPELLINGS.get(typed) or typed.lower()
            if gap and self.code:
                spelled = self._joint(gap, spelled) + spelled
            gap = ""
            self.code += spelled
            self.places += [piece.start()] * len(spelled)
        self.places.append(len(text.rstrip()))

    def _joint(self, gap: str, following: str) -> str:
        if "\n" in gap and self.code[-1] not in "+-*/({," and following not in "+-*/)},":
            return ","
        return " " if self.code[-1].isdigit() and following.isdigit() else ""

    def peek(self) -> str:
        """The next character, or "" at the end."""
        return self.code[self.at : self.at + 1]

    def take(self, characters: str) -> str:
        """Moves past whichever of these comes next, if any does."""
        found = self.code[self.at : self.at + 1]
        if found not in characters:
            return ""
        self.at += len(found)
        return found

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.code, self.at):
            self.at = found.end()
        return found

    def chatter(self) -> str:
        """The words that end a chat command, as in "/r d20+5 for initiative", if they come next."""
        if not self.is_chat:
            return ""
        found = self.follows_space() and _CHATTER.match(self.text, self.places[self.at])
        return found[0].strip() if found else ""

    def follows_space(self) -> bool:
        place = self.places[self.at]
        return self.text[place - 1 : place] == " "

    def refuse_foreign_word(self) -> None:
        """Raises if what comes next is another program's notation, which a label would hide."""
        if not self.peek().isalpha():
            return
        rest = self.text[self.places[self.at] :].partition("\n")[0]
        if problem := foreign_word(rest, self.code[: self.at]):
            raise self.error(self.at, problem)

    def skip(self, words: str) -> None:
        end = self.places[self.at] + len(words)
        while self.at < len(self.code) and self.places[self.at] < end:
            self.at += 1

    def as_typed(self, start: int, end: int) -> str:
        """A stretch of the code as it was typed, with a label that follows it."""
        if self.code == self.text:
            return self.text[start:end]
        last = self.places[end - 1] + (2 if self.text.startswith("]]", self.places[end - 1]) else 1)
        label = re.match(r" *\[[^\[\]\n]*\]", self.text[last:]) if "[" in self.text else None
        return " ".join(self.text[self.places[start] : last + (label.end() if label else 0)].split())

    def error(self, at: int, problem: str) -> NotationError:
        return NotationError(self.text, self.places[at], problem)
