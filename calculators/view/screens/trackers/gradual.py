"""Slow answers that fill in while the reader goes on tapping and typing."""

from collections.abc import Callable, Generator, Hashable
from time import perf_counter
from typing import Any, TypeVar

from calculators.view.screens.visit import Visit

T = TypeVar("T")
Work = Generator[None, None, T]

_SECONDS_A_DRAWING = 0.03
_MOST_REMEMBERED = 400


class _Job:
    def __init__(self, work: Work[Any]) -> None:
        self.work, self.is_done = work, False
        self.answer: Any = None

    def run_until(self, deadline: float) -> None:
        try:
            while perf_counter() < deadline:
                next(self.work)
        except StopIteration as finished:
            self.answer, self.is_done = finished.value, True


# The one that was asked for longest ago comes first.
_jobs: dict[Hashable, _Job] = {}


class Gradual:
    """One drawing's share of time for slow work. Those that are asked for first are finished first."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._deadline: float | None = None

    def answer(self, work: Callable[..., Work[T]], *arguments: Hashable) -> T | None:
        """What the generator `work(*arguments)` returns, or None until a later drawing has finished it.

        It must yield every few milliseconds, and depend on nothing but its arguments.
        """
        key = work, arguments
        job = _jobs.pop(key, None) or _Job(work(*arguments))
        if not job.is_done and self.visit.is_idle:
            self._deadline = self._deadline or perf_counter() + _SECONDS_A_DRAWING
            job.run_until(self._deadline)
        _jobs[key] = job
        if len(_jobs) > _MOST_REMEMBERED:
            del _jobs[next(iter(_jobs))]
        if not job.is_done:
            self.visit.draw_again()
        answer: T | None = job.answer
        return answer
