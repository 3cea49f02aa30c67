"""Running a simulation, and saying how sure its counts are."""

from collections.abc import Generator, Sequence
from math import sqrt
from typing import TypeVar

T = TypeVar("T")

_Z = 1.96


def finished(work: Generator[None, None, T]) -> T:
    """Runs to its end a generator that yields only to let others have a turn, and gives what it returns."""
    while True:
        try:
            next(work)
        except StopIteration as stopped:
            answer: T = stopped.value
            return answer


def interval(count: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for the chance of what was seen `count` times. It stays honest near 0 and 1."""
    middle = (count + _Z * _Z / 2) / (trials + _Z * _Z)
    reach = _Z * sqrt(count * (trials - count) / trials + _Z * _Z / 4) / (trials + _Z * _Z)
    return (middle - reach if count else 0.0), (middle + reach if count < trials else 1.0)


def shown_share(count: int, trials: int) -> float:
    """The share for display, kept off 0 and 1: never seeing a thing does not show that it cannot happen."""
    return min(max(count, 0.5), trials - 0.5) / trials


def mean_and_reach(counts: Sequence[int]) -> tuple[float, float] | None:
    """The mean, and how far its 95% interval reaches, where `counts` has how often 1, 2, 3 and so on were seen."""
    seen = sum(counts)
    if not seen:
        return None
    total = sum(count * value for value, count in enumerate(counts, 1))
    squares = sum(count * value**2 for value, count in enumerate(counts, 1))
    return total / seen, _Z * sqrt((squares * seen - total**2) / max(seen - 1, 1)) / seen
