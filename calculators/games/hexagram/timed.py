"""A task that takes several successes, from one character or many."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Annotated

from calculators import (
    Explanation,
    Headline,
    Number,
    Numbers,
    Result,
    Rulebook,
    Ruling,
    Stat,
    Stats,
    Step,
    Throw,
    Working,
    calculator,
    counted,
    number,
    progress_chart,
)
from calculators.dice import Progress, Roller
from calculators.dice.d20 import SIDES
from calculators.dice.progress import MOST_ROLLS
from calculators.games.hexagram.inputs import MOST_SCORE, Adjustment, d20s
from calculators.games.hexagram.mechanics import passing_faces, successes_in_a_round
from calculators.games.hexagram.scores import drawn_face

_MOST_CONTRIBUTORS = 20
_MOST_NEEDED = 50
_MOST_FACES = 200
_MOST_FACES_ROLLED = 2000
_ROUNDS_SHOWN = 8
_CONFIDENCES = {"Half the time within": Fraction(1, 2), "Nine times in ten within": Fraction(9, 10)}
_RULE = "timed-tasks#the-rule"

Scores = Annotated[
    Sequence[int], Numbers("Scores", 0, MOST_SCORE, least=1, most=_MOST_CONTRIBUTORS, hint="One for each contributor")
]
ShownFaces = Annotated[
    Sequence[int],
    Numbers("d20s", 1, SIDES, most=_MOST_FACES, real_dice=True, hint="Round by round, in the order of the scores"),
]


@calculator("Timed task", "How many rounds a task takes, alone or together.", rule=_RULE)
def timed(
    rules: Rulebook,
    roller: Roller | None,
    *,
    scores: Scores = (12, 9),
    needed: Annotated[int, Number("Successes needed", 1, _MOST_NEEDED)] = 3,
    adjustment: Adjustment = 0,
    faces: ShownFaces = (),
) -> Result:
    targets = [score + adjustment for score in scores]
    gain = successes_in_a_round(targets)
    progress = Progress(gain, needed)
    mean = progress.mean_rolls()

    def explain() -> Explanation:
        if mean is None:
            yield Headline("mean_rounds", "Nobody can pass this check.", text="Never")
            return
        unit = "round" if number(mean) == "1" else "rounds"
        yield Headline("mean_rounds", f"{unit} on average to gather {counted(needed, 'success', 'successes')}")
        within = {label: progress.rolls_for(confidence) for label, confidence in _CONFIDENCES.items()}
        beyond = f"Over {MOST_ROLLS:,} rounds"
        yield Stats(
            [Stat("", label, text=counted(each, "round") if each else beyond) for label, each in within.items()]
        )
        *_, safe = within.values()
        if safe:
            yield progress_chart("Finished within this many rounds", progress, safe + 1)
        checks = counted(len(scores), "check")
        yield Working([Step(f"{checks} a round, of which {number(gain.mean())} pass on average", _RULE)])

    ruling = None
    if mean is None and (roller or faces):
        ruling = Ruling("It is never finished: nobody can pass the check.", "bad", (), {"mean_rounds": None})
    elif roller or faces:
        ruling = _ruling(targets, needed, islice(d20s(roller, "Checks", faces), _MOST_FACES_ROLLED))
    return Result({"mean_rounds": mean}, explain, ruling)


def _ruling(targets: Sequence[int], needed: int, faces: Iterator[int]) -> Ruling:
    rounds: list[tuple[int, list[tuple[int, int]], int]] = []
    gathered = 0
    while gathered < needed and (checks := list(zip(targets, faces, strict=False))):
        gathered += sum([face in passing_faces(target) for target, face in checks])
        rounds.append((len(rounds) + 1, checks, gathered))
    throws = [
        Throw(f"Round {place}", [drawn_face(*check) for check in checks], f"{so_far} of {needed}")
        for place, checks, so_far in rounds[-_ROUNDS_SHOWN:]
    ]
    if gathered >= needed:
        return Ruling(f"Finished in {counted(len(rounds), 'round')}.", "good", throws, {"mean_rounds": len(rounds)})
    is_partway = len(rounds[-1][1]) < len(targets)
    when = f"partway through round {len(rounds)}" if is_partway else f"after {counted(len(rounds), 'round')}"
    return Ruling(f"{gathered} of {needed} {when}: {needed - gathered} to go.", "mixed", throws, {"mean_rounds": None})
