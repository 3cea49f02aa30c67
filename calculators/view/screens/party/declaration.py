"""What a game can say about its party. All of it is optional."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple

from calculators.core.fields import Field
from calculators.view.screens.party.group import Group

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Grant(NamedTuple):
    """Something done to every member in one step, such as an award.

    `change(rules, character, **values)` gives the changed character, with a value for each of `fields`.
    `given` says what each got, and may name those values: "{points} experience".
    """

    label: str
    given: str
    change: Callable[..., Any]
    fields: Mapping[str, Field] = _NOTHING
    about: str = ""


class Attempt(NamedTuple):
    """One row of a group roll: a calculator, with all its inputs but the dice. `key` is unique among the rows."""

    key: str
    title: str
    calculator: str
    inputs: Mapping[str, Any]
    shown: str = ""
    """The figure that is rolled, such as "7 dice"."""
    detail: str = ""
    button: str = "Everyone rolls"
    """The attempts that share a button are rolled together."""
    real_dice: Sequence[str] = ()
    """The inputs that real dice can be typed into. It defaults to the calculator's first."""


class Opposition(NamedTuple):
    """One roll that all the attempts are set against. Its outcome's value `result` becomes their input `into`."""

    attempt: Attempt
    result: str
    into: str


class Plan(NamedTuple):
    """A group roll before any dice fall. `headline` is a chance and its sentence, and `stats` are further chances.

    Without a headline, the chances that at least one succeeds and that all do are worked out for you.
    """

    attempts: Sequence[Attempt]
    left_out: Mapping[str, str] = _NOTHING
    """By id, why a member who is able to act does not roll."""
    headline: tuple[Fraction, str] | None = None
    stats: Mapping[str, Fraction] = _NOTHING
    opposition: Opposition | None = None
    note: str = ""
    """What the chances leave out."""


Way = Callable[[Group], Plan]


class LongTasks(NamedTuple):
    """Saved tasks that take many rolls. `gain(inputs, outcome)` is what one roll adds; by default, 1 for a success."""

    noun: str = "long task"
    way: Way | None = None
    gain: Callable[[Mapping[str, Any], Mapping[str, Any]], int] | None = None
    about: str = "Each success adds one."


class Party(NamedTuple):
    """`ways` are the kinds of group roll, by label. By default, each member rolls one thing from their sheet.

    `counters` are the keys of those that the table shows, by default all at the top of the sheet. `grants` default
    to one for each counter there.
    """

    ways: Mapping[str, Way] = _NOTHING
    grants: Sequence[Grant] = ()
    long_tasks: LongTasks = LongTasks()
    counters: Sequence[str] = ()
