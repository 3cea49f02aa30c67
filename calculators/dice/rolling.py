"""Rolled dice that stay on the table while the question changes."""

import os
from collections.abc import Iterator
from itertools import islice


def fresh_seed() -> str:
    """From the system's source: after a restored snapshot, the `random` module would repeat itself."""
    return os.urandom(16).hex()


class Roller:
    """One throw of all the dice that a question needs.

    Each named handful is its own endless run of faces, fixed by the seed. So a pool that grows by one keeps
    the dice that it had, and changing the attack leaves the defence dice as they fell.
    """

    def __init__(self, seed: int | str | None = None) -> None:
        self.seed = fresh_seed() if seed is None else str(seed)
        self.handfuls: set[str] = set()
        """The names of those that a face has been taken from."""

    def faces(self, name: str, sides: int) -> Iterator[int]:
        """The same name gives the same faces again: number the names of repeated rolls."""
        from random import Random

        self.handfuls.add(name)
        source = Random(f"{self.seed}/{name}")
        while True:
            yield source.randrange(sides) + 1

    def roll(self, name: str, count: int, sides: int) -> tuple[int, ...]:
        return tuple(islice(self.faces(name, sides), max(count, 0)))


def after(name: str, real_dice: object) -> str:
    """The name for a handful that follows on from real dice, so that it is rolled afresh when they change."""
    return f"{name} after {real_dice}" if real_dice else name
