"""What a calculator gives back: exact values, and the blocks that explain them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from calculators.core.wording import label_for

# Colours by meaning, from the roller's side. Words always say the same, for those who cannot see them.
Tone = Literal["", "best", "good", "mixed", "bad", "worst"]
CHANCE = "%"
_OPPOSITES: dict[Tone, Tone] = {"best": "worst", "good": "bad", "bad": "good", "worst": "best"}


def opposite(tone: Tone) -> Tone:
    """The same tone as the other side sees it."""
    return _OPPOSITES.get(tone, tone)


class Headline(NamedTuple):
    """The one large number, `values[name]`, and its sentence. `text` replaces the number's usual form."""

    name: str
    sentence: str
    unit: str = ""
    text: str = ""


class Stat(NamedTuple):
    name: str
    label: str
    unit: str = ""
    text: str = ""


class Stats(NamedTuple):
    stats: Sequence[Stat]


class Note(NamedTuple):
    text: str
    tone: Tone = ""


class Bar(NamedTuple):
    label: str
    chance: Fraction | float
    tone: Tone = ""


class Chart(NamedTuple):
    """`name` is the value that it draws, if it stands for one."""

    title: str
    bars: Sequence[Bar]
    name: str = ""


class Line(NamedTuple):
    label: str
    chances: Sequence[float]


class Curves(NamedTuple):
    """Each line has a chance for each of `totals`, which rise. `marked` is the total asked about."""

    title: str
    totals: Sequence[int]
    lines: Sequence[Line]
    marked: int | None = None


class Table(NamedTuple):
    """`marked` is the row that matches the question. `names` are the values that it shows, if any."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: int | None = None
    names: Sequence[str] = ()


class Step(NamedTuple):
    """`rule` is a page of the same game, as "page" or "page#heading"."""

    text: str
    rule: str = ""


class Working(NamedTuple):
    steps: Sequence[Step]


class Face(NamedTuple):
    """With `sides`, it is drawn in that die's shape."""

    number: int | str
    tone: Tone = ""
    meaning: str = ""
    sides: int = 0


class Faces(NamedTuple):
    """Every face of a die, coloured by what it would mean."""

    title: str
    faces: Sequence[Face]


Block = Headline | Stats | Note | Chart | Curves | Table | Working | Faces
# Named once, as Python 3.11 would work the annotation out again at each call of a calculator.
Explanation = Iterator[Block]


class Throw(NamedTuple):
    """A handful of dice. Real dice may come with a total and no faces."""

    label: str
    faces: Sequence[Face]
    total: str


class Ruling(NamedTuple):
    """What the dice decided. `outcome` says what happened under the names that `values` gives the odds of."""

    text: str
    tone: Tone = ""
    throws: Sequence[Throw] = ()
    outcome: Mapping[str, Any] = MappingProxyType({})


class Result(NamedTuple):
    """`explanation` may be a function, so that a caller who wants only the values never pays for a chart."""

    values: Mapping[str, Any]
    explanation: Sequence[Block] | Callable[[], Iterable[Block]] = ()
    ruling: Ruling | None = None

    def blocks(self) -> tuple[Headline | None, list[Block]]:
        """The headline and the rest. Values that the explanation leaves out are listed, so none is hidden.

        A calculator that only rolls or generates has no values, and needs no headline.
        """
        blocks = list(self.explanation() if callable(self.explanation) else self.explanation)
        headline = next((block for block in blocks if isinstance(block, Headline)), None)
        if headline is None and self.values:
            first = next(iter(self.values))
            headline = Headline(first, label_for(first))
        rest: list[Block] = [block for block in blocks if not isinstance(block, Headline)]
        shown = {headline.name} if headline else set()
        shown.update(stat.name for block in rest if isinstance(block, Stats) for stat in block.stats)
        shown.update(block.name for block in rest if isinstance(block, Chart))
        shown.update(name for block in rest if isinstance(block, Table) for name in block.names)
        if unshown := [Stat(name, label_for(name)) for name in self.values if name not in shown]:
            rest.insert(0, Stats(unshown))
        return headline, rest
