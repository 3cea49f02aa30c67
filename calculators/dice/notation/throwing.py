"""One roll of a term."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import prod
from typing import Literal, NamedTuple

from calculators.dice.notation.describing import name_of
from calculators.dice.notation.terms import Call, Group, Pool, Product, Sum, Tally, Term, Test, called

Fate = Literal["", "rerolled", "dropped", "exploded", "success", "failure"]

Supply = Callable[[str, range, frozenset[int]], Iterator[int]]
"""Gives an endless run of faces, from the run's name, the die's faces, and those of them that are rolled past."""


class Die(NamedTuple):
    value: int
    fate: Fate = ""


class Handful(NamedTuple):
    label: str
    dice: Sequence[Die]
    total: int
    sides: int = 0
    """0 for a group of totals, and for dice that are not numbered from 1."""


class Rolled(NamedTuple):
    total: int
    handfuls: Sequence[Handful]


def throw(term: Term, supply: Supply, name: str) -> Rolled:
    table = _Table(supply, name)
    return Rolled(int(table.value(term)), table.handfuls)


class _Table:
    def __init__(self, supply: Supply, name: str) -> None:
        self.supply, self.name = supply, name
        self.handfuls: list[Handful] = []

    def value(self, term: Term) -> int | Fraction:
        match term:
            case Pool(_, faces):
                sides = len(faces) if faces.start == 1 else 0
                return self._settle(name_of(term), list(self._dice(term)), term.tally, sides)
            case Group(members, tally):
                totals = [Die(int(self.value(member))) for member, times in members for _ in range(times)]
                return self._settle("Group", totals, tally)
            case Sum(parts):
                return sum(map(self.value, parts))
            case Product():
                return prod(map(self.value, term))
            case Test(total, successes):
                return int(int(self.value(total)) in successes)
            case Call(function, argument):
                return called(function, self.value(argument))
        return term

    def _dice(self, pool: Pool) -> Iterator[Die]:
        """The first dice and each kind of later roll have a run of their own, so a new modifier keeps the dice."""
        name, explosion = f"{self.name}/{len(self.handfuls)}", pool.explosion

        def run(purpose: str, passed: frozenset[int] = frozenset()) -> Iterator[int]:
            return self.supply(f"{name}/{purpose}", pool.faces, passed)

        extra = run("extra")
        rerolls = [
            (faces, run(f"again {place}", frozenset() if once else faces))
            for place, (faces, once) in enumerate(pool.rerolls)
        ]
        allowed = explosion.depth if explosion else 0
        # The whole handful falls before any die is rolled again, which is the order that real dice are typed in.
        for first in list(islice(run("first"), pool.number)):
            compounded = 0
            for link in range(allowed + 1):
                face = next(extra) if link else first
                for faces, again in rerolls if not link or (explosion and explosion.rerolls_extra_dice) else ():
                    if face in faces:
                        yield Die(face, "rerolled")
                        face = next(again)
                value = compounded + face - (explosion.penalty if explosion and link else 0)
                if not explosion or face not in explosion.faces or link == allowed:
                    yield Die(value, "exploded" if link and explosion and explosion.compounds else "")
                    break
                if explosion.compounds:
                    compounded = value
                else:
                    yield Die(value, "exploded")
            if explosion and explosion.is_shared:
                allowed -= link

    def _settle(self, label: str, dice: list[Die], tally: Tally, sides: int = 0) -> int:
        ranked = sorted((die.value, place) for place, die in enumerate(dice) if die.fate != "rerolled")
        below, kept = tally.window(len(ranked))
        total = 0
        for rank, (value, place) in enumerate(ranked):
            if not below <= rank < below + kept:
                dice[place] = Die(value, "dropped")
                continue
            total += tally.score(value)
            if value in tally.failures:
                dice[place] = Die(value, "failure")
            elif tally.successes is not None and value in tally.successes:
                dice[place] = Die(value, "success")
        self.handfuls.append(Handful(label, dice, total, sides))
        return total
