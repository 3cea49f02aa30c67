"""The answers that the search box shows above its pages."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from calculators.core.calculator import Calculator
from calculators.core.errors import InputError
from calculators.core.fields import Choice, Field, Flag, Number
from calculators.core.library import Library
from calculators.core.phrases import QuestionReader
from calculators.core.result import CHANCE, Chart, Note, Result, Stats
from calculators.core.wording import number
from calculators.dice.rolling import fresh_seed
from calculators.view.answer import answer_html, block_html
from calculators.view.html import Content, Html, fragment, tag

_MOST_ANSWERS = 2
_MOST_NOTES = 2


class Asked(NamedTuple):
    """A question as it was read. `address` is from the top of the site, and `subject` says whose roll it is.

    The page's script adds `query` to the address.
    """

    calculator: Calculator
    inputs: Mapping[str, Any]
    address: str
    query: Mapping[str, str]
    subject: str = ""
    may_roll: bool = True


def answer_question(library: Library, request: Mapping[str, Any]) -> dict[str, Any]:
    """Gives the HTML of each answer to `question`, which for most searches is none.

    `wordings` is JSON text with each game's words, `game` the one being read, and `root` the site's address.
    `documents` holds the chosen characters, and `roll` is the place of the answer whose dice to roll.
    """
    reader = _reader(library, request["wordings"])
    found = [*_own_rolls(library, reader, request), *_sums(reader, request["question"])]
    found = [each for each in found if each.calculator.game == request.get("game")] or found
    shown = found[:_MOST_ANSWERS]
    return {
        "answers": [
            _drawn(library, asked, request["root"], fresh_seed() if place == request.get("roll") else None)
            for place, asked in enumerate(shown)
        ]
    }


@lru_cache(maxsize=1)
def _reader(library: Library, wordings: str) -> QuestionReader:
    return QuestionReader(library, json.loads(wordings))


def _own_rolls(library: Library, reader: QuestionReader, request: Mapping[str, Any]) -> list[Asked]:
    if not request.get("documents"):
        return []
    from calculators.view.screens.sheets.finding import rolls_named

    return list(rolls_named(library, reader, request["documents"], request["question"]))


def _sums(reader: QuestionReader, question: str) -> Iterator[Asked]:
    for calculator, inputs, _ in reader.readings(question):
        yield Asked(calculator, inputs, f"{calculator.game}/calculators/{calculator.short_name}.html", inputs)


def _drawn(library: Library, asked: Asked, root: str, seed: str | None) -> Html:
    calculator = asked.calculator
    game = library.games[calculator.game]
    title = tag(
        "a",
        asked.subject or calculator.title,
        href=root + asked.address,
        data_query=json.dumps(asked.query),
        class_="title",
    )
    place = tag("span", game.short_title, class_="place")
    try:
        parsed = calculator.parse(asked.inputs)
        result = calculator.answer(asked.inputs, seed)
    except InputError as error:
        field = calculator.fields.get(error.field)
        body: Content = tag("p", f"{field.label if field else 'That'} {error.problem.rstrip('.')}.", class_="note")
    else:
        answer = answer_html(result, root + game.name)
        can_roll = calculator.rolls and asked.may_roll
        body = (
            tag("p", answer.headline, class_="figure"),
            tag("p", "Read as ", _as_read(asked, parsed), class_="read-as"),
            _summary(result, root + game.name),
            can_roll and tag("button", "Roll again" if seed else "Roll", type="button", class_="primary"),
            tag("div", answer.ruling, role="status"),
        )
    return tag("div", tag("p", title, " ", place, class_="heading"), body, class_="md-typeset", data_game=game.name)


def _as_read(asked: Asked, parsed: Mapping[str, Any]) -> Html:
    """The inputs that were given, in bold, and the usual ones that have been assumed."""
    parts = []
    for name, field in asked.calculator.fields.items():
        is_given = name in asked.inputs and (parsed[name] or parsed[name] != field.default or not asked.subject)
        if is_given or (parsed[name] and not field.rare):
            text = _labelled(field, parsed[name])
            parts.append(tag("b", text) if is_given else text)
    return fragment([", " if place else "", part] for place, part in enumerate(parts))


def _labelled(field: Field, value: Any) -> str:
    if isinstance(field, Flag):
        return field.label if value else f"{field.label}: no"
    if isinstance(field, Choice):
        return f"{field.label}: {field.labels.get(value, 'none')}"
    text = number(value) + field.suffix if isinstance(field, Number) and isinstance(value, int) else field.typed(value)
    return f"{field.label} {text}"


def _summary(result: Result, game_folder: str) -> Html:
    """A chance is a whole answer. Any other figure gets the chart or the row of figures that follows it."""
    headline, blocks = result.blocks()
    if headline and headline.unit == CHANCE:
        return Html()
    notes = [block for block in blocks if isinstance(block, Note)][:_MOST_NOTES]
    first = [block for block in blocks if isinstance(block, Chart | Stats)][:1]
    return fragment(block_html(block, result.values, game_folder) for block in (*notes, *first))
