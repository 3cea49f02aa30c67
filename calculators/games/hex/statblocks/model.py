"""A stat block holds what was printed, whether or not the formulas agree."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

LONGEST_TEXT = 20_000
LARGEST_FIGURE = 200
PLAYER = "Player character"
NON_PLAYER = "Non-player character"


class Skill(NamedTuple):
    """A discipline is named as in "Science: Geology". Ratings are as printed, so Stealth includes Size."""

    name: str
    rating: int
    levels: int | None = None
    specializations: tuple[tuple[str, int], ...] = ()
    """Each one's name, and its whole rating."""


class Weapon(NamedTuple):
    """`pool` is the printed attack: skill, the weapon's `rating` and Size, whatever the damage rule."""

    name: str
    pool: int
    rating: int | None = None
    lethal: bool = True


class StatBlock(NamedTuple):
    """`attributes` has those that were printed, among the six primary ones, "size" and SECONDARY."""

    name: str = ""
    attributes: Mapping[str, int] = MappingProxyType({})
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    archetype: str = ""
    motivation: str = ""
    style: int | None = None
    talents: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    grade: str = ""
    """The line under the name that says who plays it: PLAYER, NON_PLAYER, or a book's own, such as "Ally 2"."""


class Notice(NamedTuple):
    """Something missing, ambiguous or left unread. `line` counts from 1, and is 0 for the block as a whole."""

    line: int
    text: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}" if self.line else self.text


def abridged(notices: Sequence[str], most: int = 10) -> list[str]:
    more = len(notices) - most
    return [*notices[:most], f"And {more:,} more notices."] if more > 1 else list(notices)


class Reading(NamedTuple):
    block: StatBlock
    notices: tuple[Notice, ...]
