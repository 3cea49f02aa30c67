"""How long a term's odds would take, judged from its size before any of the work is done.

Work is counted in steps of a simple Python loop, and MOST_WORK of them take a browser up to a second. Each
formula follows one loop of `odds`, and errs on the slow side.
"""

from math import comb, log2, prod
from typing import NamedTuple

from calculators.dice.counting import is_worth_packing, width_for
from calculators.dice.notation.terms import (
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
    denominator,
)

MOST_WORK = 2_300_000
_MOST_OUTCOMES = 200_000
_LARGEST_TOTAL = 10**9
_MOST_BITS_IN_MEMORY = 700_000_000


class Size(NamedTuple):
    """Bounds on a distribution: its outcomes, the bits of its total, and the work to reach it."""

    low: int
    high: int
    bits: float
    work: float = 0

    @property
    def length(self) -> int:
        return self.high - self.low + 1


class _TooLargeError(Exception):
    pass


def work(term: Term) -> float:
    """Includes summing the counts for a mean and a chart."""
    try:
        size = _size(term)
    except _TooLargeError:
        return float("inf")
    return size.work + size.length * (2 + size.bits / 500) + _times(size.bits, size.bits) * 150


def _sized(low: int, high: int, bits: float, work: float) -> Size:
    fits = high - low <= _MOST_OUTCOMES and (high - low) * bits <= _MOST_BITS_IN_MEMORY
    if not fits or high > _LARGEST_TOTAL or -low > _LARGEST_TOTAL or work > MOST_WORK:
        raise _TooLargeError
    return Size(low, high, bits, work + (high - low + 1) * (0.2 + bits / 5000))


def _times(bits: float, other_bits: float) -> float:
    """One multiplication and addition. Python turns to Karatsuba's method at 70 digits of 30 bits."""
    short, long = (bits, other_bits) if bits < other_bits else (other_bits, bits)
    digits = short / 30 + 1
    return 0.3 + 0.004 * (long / 30 + 1) * (digits if digits < 110 else 7 * float(digits**0.585))


def _slot(bits: float) -> int:
    return 8 * width_for(int(bits))


def _size(term: Term) -> Size:
    match term:
        case Pool():
            return _pool(term)
        case Sum():
            common, bonus, rolls = denominator(term), 0, []
            for part in term.parts:
                if isinstance(part, tuple):
                    rolls.append(_scaled(part, common))
                else:
                    bonus += int(part * common)
            low, high, bits, spent = _sum(rolls)
            return _sized(low + bonus, high + bonus, bits, spent)
        case Group(members, tally):
            sizes = [(_size(member), times) for member, times in members]
            rolling = sum(times * (100 + min(size.work, 2000)) for size, times in sizes)
            return _plus_work(_tallied(sizes, tally, None), rolling)
        case Product(first, second):
            return _product(_size(first), _size(second))
        case Test(total, successes):
            return _scored(_size(total), Tally(successes=successes))
        case Call(function, argument):
            low, high, bits, spent = size = _size(argument)
            bottom = denominator(argument)
            low, high = (0, max(-low, high)) if function == "abs" else (low // bottom, -(-high // bottom))
            return _sized(low, high, bits, spent + size.length)
    return _sized(term.numerator, term.numerator, 0, 0)


def _plus_work(size: Size, more: float) -> Size:
    return size._replace(work=size.work + more)


def _scaled(term: Term, common: int) -> Size:
    return _size(term if common == 1 else Product(term, common // denominator(term)))


def _product(first: Size, second: Size) -> Size:
    ends = [mine * theirs for mine in first[:2] for theirs in second[:2]]
    spent = first.length * second.length * (0.4 + _times(first.bits, second.bits)) + (max(ends) - min(ends)) * 0.3
    return _sized(min(ends), max(ends), first.bits + second.bits, first.work + second.work + spent)


def _sum(sizes: list[Size]) -> Size:
    total, *rest = sizes
    for size in rest:
        bits, shorter = total.bits + size.bits, min(total.length, size.length)
        if is_worth_packing(shorter, max(total.length, size.length), total.bits, size.bits):
            spent = _times(total.length * _slot(bits), size.length * _slot(bits)) + 2 * (total.length + size.length)
        else:
            spent = total.length * size.length * _times(total.bits, size.bits)
        total = _sized(total.low + size.low, total.high + size.high, bits, total.work + size.work + spent)
    return total


def _repeated(size: Size, times: int, steps: int) -> Size:
    """`steps` is how often neighbouring counts differ."""
    if times <= 2:
        return _sum([size, size._replace(work=0)][:times] or [Size(0, 0, 0, size.work)])
    bits = size.bits * times
    spent = size.length * times * (min(2 * steps, size.length) + 4) * _times(bits, size.bits + 30)
    return _sized(size.low * times, size.high * times, bits, size.work + spent)


def _scored(size: Size, tally: Tally) -> Size:
    if tally.successes is not None:
        low, high = -bool(tally.failures), 1
    elif tally.failures:
        high = max(-size.low, size.high, 1)
        low = -high if tally.failures_cost == "face" else min(size.low, -1)
    else:
        low, high = tally.score(size.low), tally.score(size.high)
    return _sized(low, high, size.bits, size.work + 2 * size.length)


def _pool(pool: Pool) -> Size:
    number, faces, rerolls, explosion, tally = pool
    sides = len(faces)
    rolling = 8 * number * (1 + len(rerolls)) * (1 + (explosion.depth / 10 if explosion else 0))
    if not rerolls and not explosion and tally == PLAIN:
        bits = number * log2(sides)
        return _sized(number * faces[0], number * faces[-1], bits, rolling + number * sides * (0.5 + bits / 1500))
    bits = log2(pool.die().total if rerolls else sides)
    die = Size(faces[0], faces[-1], bits, rolling + sides * (1 + 3 * len(rerolls)))
    changed = frozenset().union(*(each.faces for each in (*rerolls, *([explosion] if explosion else ()))))
    steps = 2 + 2 * sum(face - 1 not in changed for face in changed) * max(len(rerolls), 1)
    if not explosion:
        return _tallied([(die, number)], tally, steps + 4 * (tally != PLAIN))
    if explosion.is_shared:
        return _sharing_explosions(_scored(die, tally), number, explosion.depth)
    if not explosion.rerolls_extra_dice:
        die = die._replace(bits=max(bits, log2(sides)))
    # With one exploding face, each explosion adds a copy of the die's counts. With more, the copies blur.
    steps = steps * (explosion.depth + 1) // 2 if len(explosion.faces) == 1 and tally == PLAIN else _MOST_OUTCOMES
    if explosion.compounds:
        return _tallied([(_chain(die, explosion, PLAIN), number)], tally, steps)
    if not tally.keeps:
        return _repeated(_chain(die, explosion, tally), number, steps)
    return _kept_after_exploding(die, pool, explosion)


def _sharing_explosions(die: Size, number: int, cap: int) -> Size:
    """Each of `number + cap` endings is a sum of three handfuls."""
    ending = _sum([_repeated(die, times, die.length) for times in (cap, number // 2, number - number // 2)])
    return _sized(min(ending.low, die.low * number), ending.high, ending.bits, (number + cap) * ending.work)


def _chain(die: Size, explosion: Explosion, tally: Tally) -> Size:
    link = _scored(die._replace(low=die.low - explosion.penalty), tally)
    links = explosion.depth + 1
    low, high, bits = min(link.low, link.low * links), max(link.high, link.high * links), link.bits * links
    exploding = min(max(len(explosion.faces), 1), link.length) if not tally.failures else link.length
    spent = links * (high - low + 1) / 2 * (2 + exploding * _times(bits, link.bits))
    return _sized(low, high, bits, link.work + 6 * die.length + spent)


def _tallied(rolls: list[tuple[Size, int]], tally: Tally, steps: int | None) -> Size:
    number = sum(times for _, times in rolls)
    below, keep = tally.window(number)
    if keep == number:
        return _sum([_repeated(_scored(size, tally), times, steps or size.length) for size, times in rolls])
    dealt = min(below + keep, number - below)
    hands = min(prod(times + 1 for _, times in rolls), comb(dealt + len(rolls) - 1, len(rolls)))
    deals = sum(size.length * hands * (1 + min(times, dealt / (len(rolls) + 1))) for size, times in rolls)
    ends = Size(min(size.low for size, _ in rolls), max(size.high for size, _ in rolls), 0)
    bits = sum(size.bits * times for size, times in rolls)
    faces = sum(size.length for size, _ in rolls)
    weight_bits = (
        dealt / 3 * (max(size.bits - log2(size.length) for size, _ in rolls) + log2(1 + 3 * number / dealt))
        if dealt
        else 0
    )
    spent = sum(size.work for size, _ in rolls) + faces * hands * len(rolls)
    return _plus_work(_kept(_scored(ends, tally), keep, bits, deals, faces * min(hands, deals), weight_bits), spent)


def _kept_after_exploding(die: Size, pool: Pool, explosion: Explosion) -> Size:
    number, exploding = pool.number, len(explosion.faces)
    most = number * (explosion.depth + 1)
    hands = (number + 1) * (most + 2) // 2
    windows = [(size, *pool.tally.window(size)) for size in (number, most)]
    keep = max(keep for _, _, keep in windows)
    dealt = min(max(below + keep for _, below, keep in windows), max(size - below for size, below, _ in windows))
    # When the exploding faces are the highest and are dealt first, the hands that go on soon become alike.
    merges = windows[1][1] > most / 2 and min(explosion.faces, default=0) > die.high - exploding
    # A lone exploding face is dealt in one way. Each of several may find any number of the dice dealt already.
    rows_per_face = dealt if exploding > 1 else min(dealt, 1)
    rows = hands * max(exploding * rows_per_face, 1)
    rows += (die.length - exploding) * (number + 1 if merges else hands) * min(dealt, number + 1)
    bits = die.bits * most
    size = _kept(_scored(die, pool.tally), keep, bits, rows * (1 + dealt / 2), rows, dealt * (1 + die.bits) / 2)
    return _plus_work(size, die.work + hands * (10 + (explosion.depth + 4) * _times(bits, 60) + 3 * _times(bits, bits)))


def _kept(score: Size, keep: int, bits: float, deals: float, finishes: float, weight_bits: float) -> Size:
    low, high = min(score.low * keep, score.low), max(score.high * keep, score.high)
    row_bits = (high - low + 1) * _slot(bits)
    spent = deals * (1.5 + _times(row_bits / 4, weight_bits) + _times(bits, bits) / 2)
    spent += finishes * (4 + _times(row_bits / 4 * (keep > 1), bits) + _times(row_bits / 2, 0))
    return _sized(low, high, bits, spent + 2 * (high - low))
