"""Exact odds of any rule of a handful's sorted faces: pairs, straights, matching sets, highest against highest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import product
from math import comb, prod

from calculators.dice.distribution import Distribution, TooManyDiceError, dice

MOST_HANDS = 300_000
_MOST_DICE = 100
_WIDEST_RESULT = 1_000_000

Hands = dict[tuple[int, ...], int]
"""The ways to roll each sorted tuple of faces."""


def by_faces(rule: Callable[..., int], *handfuls: Iterable[int | Distribution]) -> Distribution:
    """The distribution of `rule(faces, …)`, which gets a tuple for each handful, lowest face first.

    A handful lists its dice, each as a number of sides or a Distribution. The rule gives a whole number, or True
    or False for 1 or 0. It is asked once for each different hand, so more than MOST_HANDS raise TooManyDiceError.
    """
    kinds = [_kinds(handful) for handful in handfuls]
    if prod(map(_most_hands, kinds)) > MOST_HANDS:
        raise _too_many()
    ways: dict[int, int] = defaultdict(int)
    *others, last = [_hands(each).items() for each in kinds]
    for combination in product(*others):
        hands, weight = [hand for hand, _ in combination], prod(count for _, count in combination)
        for hand, count in last:
            ways[rule(*hands, hand)] += weight * count
    if not all(isinstance(result, int) for result in ways) or max(ways) - min(ways) > _WIDEST_RESULT:
        raise TypeError(f"the rule must give whole numbers, at most {_WIDEST_RESULT:,} apart")
    return Distribution.of({int(result): count for result, count in ways.items()})


Faces = tuple[tuple[int, int], ...]
"""A kind of die: each face, with the ways to roll it."""


def _too_many() -> TooManyDiceError:
    return TooManyDiceError(f"these dice can fall in over {MOST_HANDS:,} different ways. Use fewer, or smaller ones")


def _kinds(handful: Iterable[int | Distribution]) -> list[tuple[Faces, int]]:
    """Each kind of die with how many there are, smallest first."""
    counted = Counter(handful)
    if counted.total() > _MOST_DICE or any(isinstance(die, int) and die > MOST_HANDS for die in counted):
        raise _too_many()
    kinds: Counter[Faces] = Counter()
    for die, number in counted.items():
        if isinstance(die, int) and die < 1:
            raise ValueError(f"a die cannot have {die} sides")
        kinds[tuple((dice(1, die) if isinstance(die, int) else die).items())] += number
    return sorted(kinds.items(), key=lambda kind: len(kind[0]))


def _most_hands(kinds: list[tuple[Faces, int]]) -> int:
    """A bound on the different hands, which also refuses a handful that would take too long to list."""
    hands, number = 1, 0
    seen: set[int] = set()
    for faces, more in kinds:
        combinations = hands * comb(len(faces) + more - 1, more)
        if combinations > 2 * MOST_HANDS:
            raise _too_many()
        number += more
        seen.update(face for face, _ in faces)
        hands = min(combinations, comb(len(seen) + number - 1, number))
    return hands


def _hands(kinds: list[tuple[Faces, int]]) -> Hands:
    hands: Hands = {(): 1}
    for place, (faces, number) in enumerate(kinds):
        alike = _alike(faces, number)
        if not place:
            hands = alike
            continue
        merged: Hands = defaultdict(int)
        for hand, ways in hands.items():
            for more, weight in alike.items():
                merged[tuple(sorted(hand + more))] += ways * weight
        hands = merged
    return hands


def _alike(faces: Faces, number: int) -> Hands:
    """The hands of one kind of die, made by dealing each face in turn to any number of the dice that are left."""
    # By how many dice they hold so far.
    partial: list[list[tuple[tuple[int, ...], int]]] = [[((), 1)], *([] for _ in range(number))]
    for place, (face, weight) in enumerate(faces, 1):
        for held in reversed(range(number)):
            left = number - held
            # The last face must fill the hand.
            for showing in range(left if place == len(faces) else 1, left + 1):
                run, ways = (face,) * showing, comb(left, showing) * weight**showing
                partial[held + showing] += [(hand + run, count * ways) for hand, count in partial[held]]
    return dict(partial[number])
