"""Terms in words, so that a player can check that they were read as meant."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from calculators.dice.notation.supplies import sides_text
from calculators.dice.notation.terms import (
    ENDLESS,
    PLAIN,
    Call,
    Explosion,
    Group,
    Pool,
    Product,
    Sum,
    Tally,
    Term,
    Test,
)

_FAR = ENDLESS // 2


def describe(term: Term) -> Iterator[str]:
    match term:
        case Pool():
            yield f"{name_of(term)}: {', '.join([*_rolling(term), *_tallying(term.tally)])}"
        case Group(members, tally):
            for member, times in members:
                yield from (step + (f" ({times} times)" if times > 1 else "") for step in describe(member))
            yield f"The group of {sum(times for _, times in members)}: {', '.join(_tallying(tally))}"
        case Sum(parts):
            for part in parts:
                yield from describe(part)
        case Product(first, second):
            yield from describe(first)
            yield from describe(second)
        case Test(total, successes):
            yield from describe(total)
            yield f"The total counts as 1 if it is {values_text(successes)}, and otherwise as 0"
        case Call(_, argument):
            yield from describe(argument)


def name_of(pool: Pool) -> str:
    return f"{pool.number}d{sides_text(pool.faces)}"


def values_text(values: range) -> str:
    if values.step == 2:
        return "an odd number" if values.start % 2 else "an even number"
    least, most = _number(values.start), _number(values.stop - 1)
    if values.stop > _FAR:
        return f"{least} or more"
    if values.start < -_FAR:
        return f"{most} or less"
    return least if least == most else f"{least} to {most}"


def cut_off_remark(pool: Pool, depth: int, chance: Fraction) -> str:
    """`chance` is that of one die being stopped."""
    rolls = chance.denominator // chance.numerator if chance else ENDLESS
    if rolls >= 10**9 - 1:
        often = "no more than 1 die in a billion"
    else:
        often = f"1 die in {rolls:,}" if rolls >= 100 else f"about {min(round(100 * chance), 99)}% of dice"
    explosions = "1 explosion" if depth == 1 else f"{depth} explosions"
    return f"A d{sides_text(pool.faces)} is cut off after {explosions}, in the odds and in rolls. That stops {often}."


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def _faces_text(faces: frozenset[int]) -> str:
    runs = [[face for _, face in run] for _, run in groupby(enumerate(sorted(faces)), lambda pair: pair[1] - pair[0])]
    return " or ".join(values_text(range(run[0], run[-1] + 1)) for run in runs) or "no face"


def _rolling(pool: Pool) -> Iterator[str]:
    for faces, once in pool.rerolls:
        yield f"reroll {_faces_text(faces)} {'once' if once else 'as often as it comes up'}"
    if explosion := pool.explosion:
        result = "add another roll to that die" if explosion.compounds else "roll an extra die"
        penalty = " at −1" if explosion.penalty else ""
        yield f"on {_faces_text(explosion.faces)} {result}{penalty}{_how_often(explosion)}"


def _how_often(explosion: Explosion) -> str:
    if explosion.is_shared:
        return f", up to {explosion.depth} in all"
    return " once" if explosion.depth == 1 else ""


def _tallying(tally: Tally) -> Iterator[str]:
    for keeps, highest, number in tally.keeps:
        choice = f"{'keep' if keeps else 'drop'} the {'highest' if highest else 'lowest'}"
        yield choice if number == 1 else f"{choice} {number}"
    if tally.limits != PLAIN.limits:
        yield f"treat each as {values_text(tally.limits)}"
    yield "add up" if tally.successes is None else f"count each that shows {values_text(tally.successes)}"
    if tally.failures:
        cost = "−1" if tally.failures_cost == "one" else "negative"
        yield f"with each {values_text(tally.failures)} as {cost}"
