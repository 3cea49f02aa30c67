"""An expression as a tree. The odds, the rolls and the wording all read their rules from here."""

from collections.abc import Callable
from fractions import Fraction
from math import gcd, lcm
from typing import Literal, NamedTuple, TypeAlias

from calculators.dice.distribution import Distribution

# Each takes a numerator and a denominator. Halves round up, as in both programs' JavaScript.
ROUNDINGS: dict[str, Callable[[int, int], int]] = {
    "floor": lambda top, bottom: top // bottom,
    "ceil": lambda top, bottom: -(-top // bottom),
    "round": lambda top, bottom: (2 * top + bottom) // (2 * bottom),
}
LARGEST_NUMBER = 1_000_000
ENDLESS = 10**12


class Reroll(NamedTuple):
    faces: frozenset[int]
    once: bool


class Explosion(NamedTuple):
    """Each of `faces` brings another die, up to `depth` times for one die, or if `is_shared`, for the whole handful."""

    faces: frozenset[int]
    depth: int
    compounds: bool
    penalty: int
    rerolls_extra_dice: bool
    is_shared: bool = False


class Keep(NamedTuple):
    keeps: bool
    highest: bool
    number: int


class Tally(NamedTuple):
    """Which of some values count, and for how much."""

    keeps: tuple[Keep, ...] = ()
    limits: range = range(-ENDLESS, ENDLESS)
    successes: range | None = None
    failures: range = range(0)
    failures_cost: Literal["one", "face"] = "one"

    def window(self, number: int) -> tuple[int, int]:
        """How many of the lowest are dropped, and how many after those are kept."""
        below = 0
        for keeps, highest, amount in self.keeps:
            left = min(amount, number) if keeps else max(number - amount, 0)
            if keeps == highest:
                below += number - left
            number = left
        return below, number

    def score(self, value: int) -> int:
        if value in self.failures:
            return -1 if self.failures_cost == "one" else -value
        if self.successes is not None:
            return int(value in self.successes)
        return value if value in self.limits else min(max(value, self.limits.start), self.limits.stop - 1)


PLAIN = Tally()


class Pool(NamedTuple):
    number: int
    faces: range
    rerolls: tuple[Reroll, ...] = ()
    explosion: Explosion | None = None
    tally: Tally = PLAIN

    def die(self, rerolled: bool = True) -> Distribution:
        """One die, before it explodes."""
        counts = [1] * len(self.faces)
        for faces, once in self.rerolls if rerolled else ():
            again = sum(counts[face - self.faces.start] for face in faces)
            choices = len(self.faces) - (0 if once else len(faces))
            counts = [
                again * once if face in faces else count * choices + again
                for face, count in zip(self.faces, counts, strict=True)
            ]
        common = gcd(*counts)
        return Distribution(self.faces.start, [count // common for count in counts])


class Group(NamedTuple):
    """Whole totals, each with how often it is rolled, that are kept or counted as dice are."""

    members: tuple[tuple["Term", int], ...]
    tally: Tally


class Sum(NamedTuple):
    parts: tuple["Term", ...]


class Product(NamedTuple):
    first: "Term"
    second: "Term"


class Call(NamedTuple):
    """One of ROUNDINGS, or "abs"."""

    function: str
    argument: "Term"


class Test(NamedTuple):
    """1 if the total is among `successes`, and otherwise 0."""

    total: "Term"
    successes: range


# A whole number stays an int, since fractions are slow. Any term with dice in it is a tuple.
Term: TypeAlias = int | Fraction | Pool | Group | Sum | Product | Call | Test


def compared(operator: str, number: int, strict: bool) -> range:
    """The values that pass. Unless `strict`, a lone > or < includes the number, as it does in Roll20."""
    strict = strict and len(operator) == 1
    if ">" in operator:
        return range(number + strict, ENDLESS)
    return range(-ENDLESS, number + 1 - strict) if "<" in operator else range(number, number + 1)


def counts_successes(term: Term) -> bool:
    return isinstance(term, Test) or (isinstance(term, Pool | Group) and term.tally.successes is not None)


def denominator(term: Term) -> int:
    """Any outcome times this is whole. Odds are worked out on those whole numbers."""
    if isinstance(term, Pool):
        return 1
    if not isinstance(term, tuple):
        return term.denominator
    if isinstance(term, Sum):
        return lcm(*map(denominator, term.parts))
    if isinstance(term, Product):
        return denominator(term.first) * denominator(term.second)
    return denominator(term.argument) if isinstance(term, Call) and term.function == "abs" else 1


def called(function: str, value: int | Fraction) -> int | Fraction:
    if function == "abs":
        return -value if value < 0 else value
    return ROUNDINGS[function](value.numerator, value.denominator)
