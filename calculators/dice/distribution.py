"""Exact odds: whole-number counts over a total, with fractions made on demand."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, compress, repeat
from math import comb, gcd, prod
from typing import TypeVar

from calculators.dice.counting import even_power, power, product, unpacked, width_for

Verdict = TypeVar("Verdict")
# Up to here, Python reads a binomial from a table.
_SHORT_ROW = 40


class TooManyDiceError(ValueError):
    """A question whose exact odds would take too long. Its message can be shown to a reader."""


class Distribution:
    """How many of `total` equally likely ways give each whole number from `low` up."""

    __slots__ = ("counts", "low", "total")

    def __init__(self, low: int, counts: Sequence[int]) -> None:
        self.low = low
        self.counts = tuple(counts)
        self.total = sum(counts)

    @classmethod
    def of(cls, ways: Mapping[int, int]) -> "Distribution":
        low = min(ways)
        return cls(low, tuple(map(ways.get, range(low, max(ways) + 1), repeat(0))))

    @property
    def high(self) -> int:
        return self.low + len(self.counts) - 1

    def items(self) -> Iterator[tuple[int, int]]:
        """Each possible outcome with its count, lowest first."""
        return ((outcome, count) for outcome, count in enumerate(self.counts, self.low) if count)

    def chance(self, holds: Callable[[int], object]) -> Fraction:
        outcomes = range(self.low, self.low + len(self.counts))
        return Fraction(sum(compress(self.counts, map(holds, outcomes))), self.total)

    def chance_from(self, holds: Callable[[int], bool]) -> Fraction:
        """`chance`, asking only a few times, for a rule that holds for every outcome above one that it holds for."""
        place = bisect_left(range(self.low, self.low + len(self.counts)), True, key=holds)
        return Fraction(sum(self.counts[place:]), self.total)

    def bands(self, rule: Callable[[int], Verdict]) -> dict[Verdict, int]:
        """The ways to get each verdict, for a rule that never comes back to a verdict as the outcome rises.

        It is asked only enough to find where each band ends.
        """
        low, counts = self.low, self.counts
        ways = {}
        start = known = 0
        verdict = rule(low)
        ahead = [(len(counts) - 1, rule(low + len(counts) - 1))]
        while ahead:
            place, other = ahead[-1]
            if other != verdict:
                if place > known + 1:
                    middle = (known + place) // 2
                    ahead.append((middle, rule(low + middle)))
                    continue
                ways[verdict] = sum(counts[start:place])
                start, verdict = place, other
            known = ahead.pop()[0]
        ways[verdict] = sum(counts[start:])
        return ways

    def at_least(self, outcome: int) -> Fraction:
        return Fraction(sum(self.counts[outcome - self.low :]) if outcome > self.low else self.total, self.total)

    def at_most(self, outcome: int) -> Fraction:
        return Fraction(sum(self.counts[: outcome - self.low + 1]) if outcome >= self.low else 0, self.total)

    def exactly(self, outcome: int) -> Fraction:
        place = outcome - self.low
        return Fraction(self.counts[place] if 0 <= place < len(self.counts) else 0, self.total)

    def mean(self) -> Fraction:
        # The running totals add up to how far the outcomes fall short of one past the highest.
        return Fraction((self.high + 1) * self.total - sum(accumulate(self.counts)), self.total)

    def quantiles(self, shares: Iterable[Fraction]) -> list[int]:
        """For each share above 0, the lowest outcome that so many rolls do not pass."""
        running = list(accumulate(self.counts))
        return [self.low + bisect_left(running, -(-self.total * each.numerator // each.denominator)) for each in shares]

    def roughly_at_least(self, outcomes: Iterable[int]) -> list[float]:
        """For charts, which need many. Each is 0 or 1 only when that is exactly so."""
        reaching = [0, *accumulate(reversed(self.counts))]
        ways = [reaching[min(max(self.high + 1 - outcome, 0), len(self.counts))] for outcome in outcomes]
        return [
            min(max(each / self.total, 1e-9), 1 - 1e-9) if each % self.total else each // self.total for each in ways
        ]

    def spacing(self) -> int:
        """The step from `low` on which every outcome falls: 10 for a roll that is multiplied by 10."""
        return gcd(*compress(range(len(self.counts)), self.counts)) or 1

    def map(self, rule: Callable[[int], int]) -> "Distribution":
        """The distribution of `rule(outcome)`."""
        ways: dict[int, int] = {}
        for outcome, count in enumerate(self.counts, self.low):
            if count:
                result = rule(outcome)
                ways[result] = ways.get(result, 0) + count
        return Distribution.of(ways)

    def __add__(self, other: "Distribution | int") -> "Distribution":
        """The sum of two independent rolls, so `d + d` is two dice, not one doubled."""
        if isinstance(other, int):
            return Distribution(self.low + other, self.counts)
        return Distribution(self.low + other.low, product(self.counts, other.counts))

    def repeated(self, times: int) -> "Distribution":
        """The sum of this many independent rolls."""
        if times <= 0:
            return Distribution(0, [1])
        if times <= 2:
            return self if times == 1 else self + self
        roll = self.trimmed()
        return Distribution(roll.low * times, power(roll.counts, times))

    def trimmed(self) -> "Distribution":
        """Without impossible outcomes at either end, so that `low` and `high` can both be rolled."""
        if self.counts[0] and self.counts[-1]:
            return self
        possible = list(compress(range(len(self.counts)), self.counts))
        return Distribution(self.low + possible[0], self.counts[possible[0] : possible[-1] + 1])

    def __neg__(self) -> "Distribution":
        return Distribution(-self.high, self.counts[::-1])

    def __sub__(self, other: "Distribution | int") -> "Distribution":
        return self + -other


def coins(count: int) -> Distribution:
    """The heads among `count` fair coins: one row of Pascal's triangle."""
    if 0 <= count <= _SHORT_ROW:
        return Distribution(0, tuple(map(comb, repeat(count), range(count + 1))))
    row, ways = [1], 1
    for heads in range(count // 2):
        ways = ways * (count - heads) // (heads + 1)
        row.append(ways)
    return Distribution(0, row + row[: (count + 1) // 2][::-1] if count > 0 else row)


def summed(rolls: Sequence[Distribution]) -> Distribution:
    """Many small rolls added in one go, which is quicker than adding them in turn."""
    width = width_for(prod([roll.total for roll in rolls]).bit_length())
    row, low, length = 1, 0, 1
    for roll in rolls:
        # Multiplying by each count in turn skips the padding between them.
        before, row = row, 0
        for count in reversed(roll.counts):
            row = (row << 8 * width) + before * count
        low, length = low + roll.low, length + len(roll.counts) - 1
    return Distribution(low, unpacked(row, width, length))


def dice(count: int, sides: int) -> Distribution:
    """The sum of `count` dice numbered from 1 to `sides`."""
    if count == 1:
        return Distribution(1, (1,) * sides)
    return Distribution(count, even_power(sides, count)) if count > 0 else Distribution(0, [1])
