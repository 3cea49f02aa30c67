"""The rules of the games, and all that a game's author needs. Standard library only."""

from functools import cache

from calculators.core.calculator import Calculator, calculator
from calculators.core.charts import chart, curves, progress_chart
from calculators.core.errors import InputError
from calculators.core.fields import Choice, Dice, Flag, Number, Numbers, Text
from calculators.core.handfuls import thrown
from calculators.core.library import Library
from calculators.core.result import (
    CHANCE,
    Bar,
    Block,
    Chart,
    Curves,
    Explanation,
    Face,
    Faces,
    Headline,
    Line,
    Note,
    Result,
    Ruling,
    Stat,
    Stats,
    Step,
    Table,
    Throw,
    Tone,
    Working,
    opposite,
)
from calculators.core.rulebook import Row, Rulebook, band, from_rules
from calculators.core.wording import capitalized, counted, listed, number, percent, signed

__all__ = [
    "CHANCE",
    "Bar",
    "Block",
    "Chart",
    "Choice",
    "Curves",
    "Dice",
    "Explanation",
    "Face",
    "Faces",
    "Flag",
    "Headline",
    "InputError",
    "Line",
    "Note",
    "Number",
    "Numbers",
    "Result",
    "Row",
    "Rulebook",
    "Ruling",
    "Stat",
    "Stats",
    "Step",
    "Table",
    "Text",
    "Throw",
    "Tone",
    "Working",
    "band",
    "calculate",
    "calculator",
    "capitalized",
    "chart",
    "counted",
    "curves",
    "from_rules",
    "listed",
    "number",
    "opposite",
    "percent",
    "progress_chart",
    "signed",
    "thrown",
]


def calculate(name: str, /, *, seed: int | str | None = None, **inputs: object) -> Result:
    """Answers by the published rules: `calculate("game.calculator", input=1).values`.

    With a seed, the dice are rolled too, and the result has a `ruling`.
    """
    return _calculator(name).answer(inputs, seed)


@cache
def _calculator(name: str) -> Calculator:
    return _built_in().calculator(name)


@cache
def _built_in() -> Library:
    from calculators.core.loading import built_in_library

    return built_in_library()
