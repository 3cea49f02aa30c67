"""Tags such as "grappled, −2, two rounds": a name, modifiers to a game's rolls, and a round in which it ends."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from calculators.core.errors import InputError
from calculators.core.fields import Number, Text
from calculators.core.wording import capitalized, counted, listed, signed
from calculators.documents.attributes import EMPTY_MAPPING, Rows
from calculators.documents.records import Record

TAG_EXAMPLE = "grappled, −2, two rounds"
LONGEST_TAG = 120
MOST_TAGS = 20
_LARGEST_MODIFIER = 100
_MOST_ROUNDS = 999

_NUMBERS = {"a": 1} | {
    word: number
    for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1)
}
_MINUSES = "−‐‑‒–—-"
_DURATION = re.compile(
    rf"(?:\bfor )?(?<![+{_MINUSES}])\b(\d+|{'|'.join(_NUMBERS)}) ?(?:more )?(?:rounds?|turns?|rds?)\b", re.I
)
_UNREAD = re.compile(r"\d+|\b(?:rounds?|turns?|minutes?|hours?)\b", re.I)


class Tag(Record):
    """`modifiers` are by the name of a roll. With no `last_round`, it stays until it is removed."""

    name: Annotated[str, Text("", LONGEST_TAG)]
    modifiers: Annotated[Mapping[str, int], Number("", -_LARGEST_MODIFIER, _LARGEST_MODIFIER)] = EMPTY_MAPPING
    last_round: int | None = None


Tags = Annotated[tuple[Tag, ...], Rows(most=MOST_TAGS)]


class Tagging:
    """How one game reads and words its tags.

    `rolls` maps the name of each roll that a tag may change to the words for it, of which the first is shown.
    `usual` names those that a modifier changes when the tag names none.
    `fixed` has words for figures that no tag changes, so that "+2 damage" is refused and not taken for a usual +2.
    """

    def __init__(self, rolls: Mapping[str, Sequence[str]], usual: Sequence[str], fixed: Sequence[str] = ()) -> None:
        self.rolls, self.usual = rolls, usual
        self._by_word = {word.lower(): roll for roll, words in rolls.items() for word in words}
        self._word = re.compile(rf"\b({'|'.join(map(re.escape, self._by_word))})s?\b", re.I)
        self._figure = re.compile(rf"\b(?:{'|'.join(map(re.escape, [*self._by_word, *fixed]))})s?\b", re.I)
        some_rolls = rf"{self._word.pattern}(?: ?(?:and|&|/) ?{self._word.pattern})*"
        amount = rf"(?<![^\s,;:(])([+{_MINUSES}]) ?(\d+)(?: di?c?e\b)?"
        self._amount = re.compile(amount)
        self._modifier = re.compile(rf"{amount}(?: (?:to |on )?{some_rolls})?|{some_rolls}:? {amount}", re.I)

    def read(self, text: str, first_round: int, field: str = "tag") -> Tag:
        """A tag as people write it. Its rounds are counted from `first_round`."""
        text = " ".join(text.split())
        last_round = None
        if duration := _DURATION.search(text):
            rounds = _NUMBERS.get(duration[1].lower()) or int(duration[1])
            if not 0 < rounds <= _MOST_ROUNDS:
                raise InputError(field, f"must last from 1 to {_MOST_ROUNDS} rounds")
            last_round = first_round + rounds - 1
            text = _DURATION.sub(",", text, count=1)
        modifiers = self._modifiers(text, field)
        parts = re.split(r"[,;:()]", self._modifier.sub(",", text))
        name = ", ".join(filter(None, (part.strip(f" .{_MINUSES}") for part in parts)))
        if unread := _UNREAD.search(name):
            raise InputError(field, f"has “{unread[0]}”, which is no modifier or length. Write “{TAG_EXAMPLE}”")
        is_for_usual = any(not self._word.search(found[0]) for found in self._modifier.finditer(text))
        if is_for_usual and (figure := self._figure.search(name)):
            rolls = listed((words[0] for words in self.rolls.values()), "or")
            raise InputError(field, f"has a modifier and “{figure[0]}”. Follow the modifier with {rolls}, or nothing")
        if not name and not modifiers:
            raise InputError(field, f"needs a name, as in “{TAG_EXAMPLE}”")
        return Tag(capitalized(name), modifiers, last_round)

    def _modifiers(self, text: str, field: str) -> dict[str, int]:
        modifiers: dict[str, int] = {}
        for found in self._modifier.finditer(text):
            sign, digits = self._amount.findall(found[0])[0]
            if int(digits) > _LARGEST_MODIFIER:
                raise InputError(field, f"has a modifier past {_LARGEST_MODIFIER}")
            named = [self._by_word[word.lower()] for word in self._word.findall(found[0])]
            for roll in named or self.usual:
                if roll in modifiers:
                    raise InputError(field, f"changes {self.rolls[roll][0]} twice. Give each modifier its own tag")
                modifiers[roll] = int(digits) if sign == "+" else -int(digits)
        return modifiers

    def describe(self, tag: Tag, first_round: int) -> str:
        """As in "Grappled −2, 2 rounds", where the rounds left are counted from `first_round`."""
        rolls_by_amount: dict[int, list[str]] = {}
        for roll, amount in tag.modifiers.items():
            rolls_by_amount.setdefault(amount, []).append(roll)
        changes = ", ".join(self._change(amount, rolls) for amount, rolls in rolls_by_amount.items())
        text = f"{tag.name} {changes}".strip()
        if tag.last_round is None:
            return text
        left = tag.last_round - first_round + 1
        return f"{text}, {counted(left, 'round') if left > 0 else 'ending'}"

    def _change(self, amount: int, rolls: Sequence[str]) -> str:
        if set(rolls) == set(self.usual):
            return signed(amount)
        return f"{signed(amount)} {listed(self.rolls.get(roll, [roll])[0] for roll in rolls)}"


def tag_modifier(tags: Tags, roll: str) -> int:
    """What the tags add to one roll."""
    return sum(tag.modifiers.get(roll, 0) for tag in tags)


def unexpired(tags: Tags, this_round: int) -> Tags:
    return tuple(tag for tag in tags if tag.last_round is None or tag.last_round >= this_round)
