"""Reads a typed question, such as "7 dice vs 3", as a calculator and its inputs.

A phrase is a run of words with `#` for a number. Each input gets some from its name and label, and a game's
words.toml can add more. A question is read only if every word of it is explained.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from calculators.core.calculator import Calculator
from calculators.core.errors import InputError
from calculators.core.fields import Choice, Field, Flag, Number, Text
from calculators.core.library import Game, Library

LONGEST_QUESTION = 200
ANY_NUMBER, SIGNED_NUMBER = "#", "+#"

_TOKEN = re.compile(r"\+?#|(?<![\w#])[+-]\d+|\d+(?:[.,]\d+)?|[^\W\d_]+|(?<=[\d#])[-+%](?![\w#])|[<>*/+]|(?<=\d)-")
_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—－", "-") | dict.fromkeys("'’"))
_FILLER_WORDS = (
    "a an and are at calc calculate chance chances for how i in is likely make my odds of on probability roll"
)
_FILLER = frozenset([*_FILLER_WORDS.split(), "rolling", "the", "to", "what", "whats", "with"])
_OPENING_FILLER = re.compile(rf"^(?:(?:{'|'.join(_FILLER)}|average)\s+)+", re.IGNORECASE)

Words = tuple[str, ...]


class Wording(NamedTuple):
    """From a game's words.toml: its synonyms, and for a calculator's short name the phrases of each input."""

    synonyms: Mapping[str, Sequence[str]]
    questions: Mapping[str, Mapping[str, Sequence[str]]]


class Reading(NamedTuple):
    """`inputs` are as typed. `is_named` says that the question names the calculator, or is all one input of it."""

    calculator: Calculator
    inputs: dict[str, str]
    is_named: bool


class _Phrase(NamedTuple):
    """`field` is empty for a name of the calculator or of its game. `value` is for a phrase with no number."""

    words: Words
    field: str = ""
    value: str = ""
    names_calculator: bool = False


def tokens(text: str) -> Words:
    return tuple(_TOKEN.findall(text.translate(_DASHES).casefold()))


def without_filler(words: Iterable[str]) -> Words:
    return tuple(word for word in words if word not in _FILLER)


class Phrasebook:
    """The phrases of one calculator."""

    def __init__(self, game: Game, calculator: Calculator, wording: Wording) -> None:
        self.calculator = calculator
        self.is_main = calculator.short_name == game.details.get("main_calculator")
        self._synonyms = {tokens(word): list(map(tokens, said)) for word, said in wording.synonyms.items()}
        own = wording.questions.get(calculator.short_name, {})
        texts = {name for name in own if isinstance(calculator.fields[name], Text)}
        self._patterns = [(name, pattern.casefold()) for name in texts for pattern in own[name]]
        self._names = self._spellings(calculator.short_name, calculator.title)
        asked = [field for field in calculator.fields.values() if not field.real_dice]
        self._first = next((field.name for field in asked[:1] if isinstance(field, Number)), "")
        common = [
            *(_Phrase(tokens(phrase), name) for name in own.keys() - texts for phrase in own[name]),
            *(_Phrase(words, names_calculator=True) for words in self._names),
            *(_Phrase(words) for words in self._spellings(game.name, game.title, game.short_title)),
        ]
        # "attack 7 defense 5" must not be read as "7 defense", so a question has all its numbers on one side.
        self._ways = [
            sorted([*self._from_signature(asked, number_first), *common], key=lambda phrase: -len(phrase.words))
            for number_first in (False, True)
        ]

    def _spellings(self, *names: str) -> list[Words]:
        written = list(dict.fromkeys(filter(None, map(tokens, names))))
        said = (each for name in written for each in self._synonyms.get(name, ()))
        return written + [words for words in said if words and not any(map(_is_number, words))]

    def _from_signature(self, fields: Iterable[Field], number_first: bool) -> Iterator[_Phrase]:
        for field in fields:
            labels = self._spellings(field.name, field.label)
            if isinstance(field, Number):
                number = [(ANY_NUMBER,), tokens(ANY_NUMBER + field.suffix)]
                for label in labels:
                    for value in dict.fromkeys(number):
                        words = value + label if number_first else label + value
                        yield _Phrase(words, field.name, names_calculator=label in self._names)
                if field.suffix and field.name == self._first:
                    yield _Phrase(number[1], field.name)
            elif isinstance(field, Flag):
                yield from (_Phrase(label, field.name, "true") for label in labels)
            elif isinstance(field, Choice):
                for key, title in field.labels.items():
                    for option in self._spellings(key, title):
                        forms = [option, *(option + label for label in labels), *(label + option for label in labels)]
                        yield from (_Phrase(words, field.name, key) for words in forms)

    def read(self, question: str) -> Reading | None:
        """None unless the question names this calculator, or is plainly meant for it."""
        bare = _OPENING_FILLER.sub("", question.strip().removesuffix("?"))
        for name, pattern in self._patterns:
            if fnmatchcase(bare.casefold(), pattern) and self._is_answered({name: bare}):
                return Reading(self.calculator, {name: bare}, is_named=True)
        words = tokens(question)
        reading = self.inputs_in(words) if any(map(_is_number, words)) else None
        if reading is None or reading.is_named:
            return reading
        is_plain = (self.is_main or len(reading.inputs) > 1) and self._first in reading.inputs
        return reading if is_plain and len(without_filler(words)) > 1 else None

    def _is_answered(self, inputs: Mapping[str, str]) -> bool:
        try:
            self.calculator.answer(inputs)
        except InputError:
            return False
        return True

    def inputs_in(self, words: Words, given: Iterable[str] = ()) -> Reading | None:
        """None if any word is left unexplained. The inputs that are `given` cannot be named again."""
        readings = (self._scan(words, phrases, set(given)) for phrases in self._ways)
        return next(filter(None, readings), None)

    def _scan(self, words: Words, phrases: Sequence[_Phrase], taken: set[str]) -> Reading | None:
        inputs: dict[str, str] = {}
        is_named, at = False, 0
        while at < len(words):
            phrase = next((each for each in phrases if each.field not in taken and _fits(each.words, words, at)), None)
            if phrase is None and _is_number(words[at]) and self._first and self._first not in taken:
                phrase = _Phrase((ANY_NUMBER,), self._first)
            if phrase is None and words[at] not in _FILLER:
                return None
            if phrase and phrase.field:
                numbers = (word for word in words[at : at + len(phrase.words)] if _is_number(word))
                inputs[phrase.field] = phrase.value or next(numbers, "true")
                taken.add(phrase.field)
            # A calculator that is called "roll" is not named by every question with that word.
            is_named |= bool(phrase and phrase.names_calculator and without_filler(phrase.words))
            at += len(phrase.words) if phrase else 1
        return Reading(self.calculator, inputs, is_named)


def _is_number(word: str) -> bool:
    return word[-1].isdecimal()


def _fits(phrase: Words, words: Words, at: int) -> bool:
    return len(phrase) <= len(words) - at and all(
        wanted == word or (_is_number(word) and (wanted == ANY_NUMBER or (wanted == SIGNED_NUMBER and word[0] in "+-")))
        for wanted, word in zip(phrase, words[at:], strict=False)
    )


class QuestionReader:
    """`wordings` has each game's synonyms and questions, as its words.toml gives them."""

    def __init__(self, library: Library, wordings: Mapping[str, Mapping[str, Any]]) -> None:
        self.phrasebooks: dict[str, Phrasebook] = {}
        for game in library.games.values():
            written = wordings.get(game.name, {})
            wording = Wording(written.get("synonyms", {}), written.get("questions", {}))
            for calculator in library.calculators_of(game):
                self.phrasebooks[calculator.name] = Phrasebook(game, calculator, wording)

    def readings(self, question: str) -> list[Reading]:
        """One for each game at most: the calculators that the question names, or else main ones, or else any."""
        if len(question) > LONGEST_QUESTION:
            return []
        found = [(reading, book) for book in self.phrasebooks.values() if (reading := book.read(question))]
        named = [reading for reading, _ in found if reading.is_named]
        main = [reading for reading, book in found if book.is_main]
        best: dict[str, Reading] = {}
        for reading in named or main or [reading for reading, _ in found]:
            best.setdefault(reading.calculator.game, reading)
        return list(best.values())
