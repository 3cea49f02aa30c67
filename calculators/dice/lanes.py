"""Arithmetic on thousands of simulated trials at once.

Each trial is one bit, its lane, of a long integer, so one `&` asks the same question of them all. A *mask* is a
set of lanes. A number that differs from lane to lane is either its *digits*, a mask for each binary digit with the
lowest first, or a *split*, which maps each value to the lanes that have it.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from random import Random
from typing import TypeVar

T = TypeVar("T")
Split = dict[T, int]


def without(mask: int, other: int) -> int:
    """`mask & ~other`, without the cost of a negative number."""
    return mask ^ (mask & other)


def put(split: Split[T], value: T, mask: int) -> None:
    if mask:
        split[value] = split[value] | mask if value in split else mask


def tally(masks: Iterable[int]) -> list[int]:
    """The digits of how many of the masks hold each lane."""
    digits, column = [], [mask for mask in masks if mask]
    while column:
        digit, carries = column.pop(), []
        while column:
            first, second = column.pop(), column.pop() if column else 0
            odd = first ^ second
            if carry := (first & second) | (odd & digit):
                carries.append(carry)
            digit ^= odd
        digits.append(digit)
        column = carries
    return digits


def split_by(digits: Sequence[int], lanes: int) -> Split[int]:
    split = {0: lanes}
    for place in reversed(range(len(digits))):
        for value, mask in list(split.items()):
            if ones := mask & digits[place]:
                split[value + (1 << place)] = ones
                split[value] = mask ^ ones
    return {value: mask for value, mask in split.items() if mask}


def exceeds(first: Sequence[int], second: Sequence[int], on_a_tie: int = 0) -> int:
    """The lanes where the first number is the greater, and those of `on_a_tie` where the two are equal."""
    greater = on_a_tie
    for mine, theirs in zip_longest(first, second, fillvalue=0):
        greater ^= (greater ^ mine) & (mine ^ theirs)
    return greater


class Coins:
    """The same seed gives the same bits in every Python, the browser's included."""

    def __init__(self, lanes: int, seed: int) -> None:
        self.lanes, self._bits = lanes, Random(seed).getrandbits

    def coin(self) -> int:
        return self._bits(self.lanes)

    def heads(self, pools: Split[int]) -> list[int]:
        """The digits of the heads that each lane's pool of coins shows."""
        rolled, rolling = [], 0
        for die in range(max(pools, default=0), 0, -1):
            if die in pools:
                rolling |= pools[die]
            rolled.append(self.coin() & rolling)
        return tally(rolled)

    def pick(self, candidates: Sequence[int]) -> list[int]:
        """In each lane, one of the candidates that hold it, all equally likely."""
        seen, later = 0, []
        for mask in candidates:
            later.append(mask & seen)
            seen |= mask
        place = self._up_to(tally(later))
        picked = []
        for mask in candidates:
            # Count the place down. The candidate that takes it below zero is the one.
            borrow = mask & seen
            for at, digit in enumerate(place):
                place[at] = digit ^ borrow
                borrow &= place[at]
            picked.append(borrow)
            seen ^= borrow
        return picked

    def _up_to(self, highest: Sequence[int]) -> list[int]:
        """A number from 0 to `highest`: draw as many digits as that has, and again wherever it came out too large."""
        needed = list(highest)
        for at in reversed(range(len(needed) - 1)):
            needed[at] |= needed[at + 1]
        drawn, again = [0] * len(needed), needed[0] if needed else 0
        while again:
            drawn = [digit ^ (self.coin() & again & wanted) for digit, wanted in zip(drawn, needed, strict=True)]
            again = exceeds(drawn, highest)
        return drawn
