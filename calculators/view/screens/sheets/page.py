"""One character's sheet as data: its blocks, counters, rolls and breaches."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeVar

from calculators.core.rulebook import Rulebook
from calculators.core.wording import number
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
    Ticks,
)
from calculators.view.screens.sheets.character import Character
from calculators.view.screens.sheets.fields import counter_at
from calculators.view.screens.sheets.paths import attribute_named

B = TypeVar("B", bound=Block)


class Page:
    """Rolls are listed only when they are first asked for, so that a table of everyone's counters stays quick."""

    def __init__(self, rules: Rulebook, character: Character, layout: Iterable[Block]) -> None:
        self.rules, self.character = rules, character
        self._blocks: list[Block] = []
        self.places: list[tuple[str, int] | None] = []
        """The file and line that yielded each block, for reporting a mistake in it."""
        for block in layout:
            frame = getattr(layout, "gi_frame", None)
            self.places.append(frame and (frame.f_code.co_filename, frame.f_lineno))
            try:
                self._blocks.append(self._checked(block))
            except (AttributeError, TypeError) as mistake:
                raise placed(mistake, self.places[-1]) from None

    def _checked(self, block: Block) -> Block:
        """The block, with a Counter for each field that it names."""
        match block:
            case Counters():
                is_bounded = isinstance(block, Clock | Ticks)
                counters = (
                    counter_at(self.rules, self.character, each.split("."), is_bounded)
                    if isinstance(each, str)
                    else each
                    for each in block.counters
                )
                return type(block)(*counters, title=block.title)
            case Items() if attribute_named(type(self.character), block.field).record is None:
                raise TypeError(f"Items needs a tuple of records, such as tuple[Item, ...], in “{block.field}”")
            case Notes() | Fields():
                for name in block.names if isinstance(block, Fields) else [block.field]:
                    attribute_named(type(self.character), name)
        if not isinstance(block, Block):
            raise TypeError(f"a sheet yields blocks such as Rolls and Counters, and this is a {type(block).__name__}")
        return block

    def _every(self, kind: type[B]) -> list[B]:
        return [block for block in self._blocks if isinstance(block, kind)]

    @cached_property
    def blocks(self) -> list[Block]:
        """In order, with every roll's key, query and figure filled in."""
        taken: set[str] = set()
        return [
            block._replace(rolls=[_completed(roll, taken) for roll in block.rolls])
            if isinstance(block, Rolls)
            else block
            for block in self._blocks
        ]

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


def placed(mistake: Exception, place: tuple[str, int] | None) -> Exception:
    """Notes the author's line on an error that was raised with none of their code on the stack."""
    if place:
        vars(mistake)["place"] = place
    return mistake


def is_on_top(block: Block) -> bool:
    return isinstance(block, Condition) or (type(block) is Counters and not block.title)


def counters_in(block: Counters) -> list[Counter]:
    return [each for each in block.counters if isinstance(each, Counter)]


def _completed(roll: Roll, taken: set[str]) -> Roll:
    key = roll.key or roll.label
    while key in taken:
        key += "+"
    taken.add(key)
    first: Any = next(iter(roll.inputs.values()), "")
    shown = roll.shown or (number(first) if isinstance(first, int) else str(first))
    return roll._replace(key=key, query=roll.query or {"roll": key}, shown=shown)
