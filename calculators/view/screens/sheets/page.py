"""One character's sheet as data: its blocks, counters, rolls and breaches."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from calculators.core.fields import Text
from calculators.core.rulebook import Rulebook
from calculators.core.wording import number
from calculators.documents.attributes import Attribute
from calculators.documents.records import attributes_of
from calculators.view.html import fragment
from calculators.view.screens.sheets.blocks import (
    Block,
    Breach,
    Budget,
    Clock,
    Condition,
    Counter,
    Counters,
    Fields,
    Items,
    Notes,
    Roll,
    Rolls,
    Section,
    Ticks,
    Values,
)
from calculators.view.screens.sheets.character import Character
from calculators.view.screens.sheets.fields import counter_at
from calculators.view.screens.sheets.paths import attribute_named

B = TypeVar("B", bound=Block)
# A file and a line in it.
Place = tuple[str, int] | None


class Page:
    """Rolls are listed only when they are first asked for, so that a table of everyone's counters stays quick."""

    def __init__(self, rules: Rulebook, character: Character, layout: Iterable[Block]) -> None:
        self.rules, self.character = rules, character
        self._blocks: list[Block] = []
        self.places: list[Place] = []
        """The file and line that yielded each block, for reporting a mistake in it."""
        if not isinstance(layout, Iterable):
            raise TypeError("a sheet's function must yield its blocks")
        for block in layout:
            self.places.append(yielding_line(layout))
            try:
                self._blocks.append(self._checked(block))
            except (AttributeError, TypeError) as mistake:
                raise placed(mistake, self.places[-1]) from None

    def _checked(self, block: Block) -> Block:
        """The block, with a Counter for each field that it names. A page is drawn many times, so no iterator stays."""
        match block:
            case Counters():
                return type(block)(*(self._counter(block, each) for each in block.counters), title=block.title)
            case Section():
                return block._replace(content=fragment(block.content))
            case Rolls() if isinstance(block.rolls, Roll):
                raise TypeError("Rolls needs a list of rolls, even for one: Rolls(title, [Roll(…)])")
            case Values() if not isinstance(block.values, Mapping):
                raise TypeError("Values needs a title, and then a dictionary: Values(title, {label: value})")
            case Items() if not _lists_named_things(attribute_named(type(self.character), block.field)):
                raise TypeError(f"Items needs records with a `name`, such as tuple[Item, ...], in “{block.field}”")
            case Notes() if not isinstance(attribute_named(type(self.character), block.field).field, Text):
                raise TypeError(f"Notes needs a field of text, and “{block.field}” is not one")
            case Fields():
                for name in block.names:
                    attribute_named(type(self.character), name)
        if not isinstance(block, Block):
            raise TypeError(f"a sheet yields blocks such as Rolls and Counters, and this is a {type(block).__name__}")
        return block

    def _counter(self, block: Counters, named: object) -> Counter:
        if isinstance(named, Counter):
            return named
        if not isinstance(named, str):
            raise TypeError(f'{type(block).__name__} takes the names of fields, as in Counters("health", "luck")')
        return counter_at(self.rules, self.character, named.split("."), is_bounded=isinstance(block, Clock | Ticks))

    def _every(self, kind: type[B]) -> list[B]:
        return [block for block in self._blocks if isinstance(block, kind)]

    @cached_property
    def blocks(self) -> list[Block]:
        """In order, with every roll's key, query and figure filled in."""
        taken: set[str] = set()
        blocks = list(self._blocks)
        for index, block in enumerate(blocks):
            if isinstance(block, Rolls):
                try:
                    blocks[index] = block._replace(rolls=[_completed(roll, taken) for roll in block.rolls])
                except TypeError as mistake:
                    raise placed(mistake, self.places[index]) from None
        return blocks

    @cached_property
    def rolls(self) -> list[Roll]:
        """All that can be rolled."""
        return [roll for block in self.blocks if isinstance(block, Rolls) for roll in block.rolls if roll.calculator]

    @property
    def counters(self) -> list[Counter]:
        """Those at the top of the sheet."""
        return [counter for block in self._every(Counters) if is_on_top(block) for counter in counters_in(block)]

    def counter(self, key: str) -> Counter | None:
        """From anywhere on the sheet."""
        every = (counter for block in self._every(Counters) for counter in counters_in(block))
        return next((counter for counter in every if counter.key == key), None)

    @property
    def condition(self) -> Condition | None:
        return next(iter(self._every(Condition)), None)

    @property
    def budgets(self) -> list[Budget]:
        return self._every(Budget)

    @property
    def breaches(self) -> list[Breach]:
        """Overspent budgets first. Those that are allowed are among them."""
        overspent = filter(None, (budget.breach for budget in self.budgets))
        return list(dict.fromkeys([*overspent, *self._every(Breach)]))

    @property
    def open_breaches(self) -> list[Breach]:
        return [breach for breach in self.breaches if breach.key not in self.character.allowed]


def yielding_line(generator: Iterable[object]) -> Place:
    """Where a generator last yielded."""
    frame = getattr(generator, "gi_frame", None)
    return (frame.f_code.co_filename, frame.f_lineno) if frame else None


def placed(mistake: Exception, place: Place) -> Exception:
    """Notes the line that the build blames if none of the author's code is on the stack. The first one stands."""
    if place:
        vars(mistake).setdefault("place", place)
    return mistake


def _lists_named_things(attribute: Attribute) -> bool:
    return attribute.shape == "list" and attribute.record is not None and "name" in attributes_of(attribute.record)


def is_on_top(block: Block) -> bool:
    return isinstance(block, Condition) or (type(block) is Counters and not block.title)


def counters_in(block: Counters) -> list[Counter]:
    return [each for each in block.counters if isinstance(each, Counter)]


def _completed(roll: Roll, taken: set[str]) -> Roll:
    if not isinstance(roll, Roll):
        raise TypeError(f"Rolls needs a list of Roll(…), and this has a {type(roll).__name__} in it")
    if not isinstance(roll.inputs, Mapping):
        raise TypeError(f'the roll “{roll.label}” needs its inputs as a dictionary, such as {{"score": 14}}')
    key = roll.key or roll.label
    while key in taken:
        key += "+"
    taken.add(key)
    first: Any = next(iter(roll.inputs.values()), "")
    shown = roll.shown or (number(first) if isinstance(first, int) else str(first))
    extras = roll.extras if callable(roll.extras) else tuple(roll.extras)
    return roll._replace(key=key, query=roll.query or {"roll": key}, shown=shown, extras=extras)
