"""A simulated fight as an answer, for the calculator and the tracker alike."""

from collections.abc import Sequence
from math import sqrt

from calculators import (
    CHANCE,
    Bar,
    Chart,
    Explanation,
    Headline,
    InputError,
    Note,
    Result,
    Rulebook,
    Stat,
    Stats,
    Step,
    Table,
    Working,
    counted,
    number,
    percent,
)
from calculators.games.hex.fight.model import Fighter
from calculators.games.hex.fight.simulation import TACTICS, Tally, simulate
from calculators.games.hex.statblocks import abridged

MOST_SIMULATED = 70
MOST_HEALTH = 700
FIGHTS = 10_000
# The work grows with the square of the crowd and of its Health, so a large one gets fewer fights.
CROWD, CROWD_HEALTH, CROWD_FIGHTS = 16, 200, 2_000
_Z = 1.96
_MOST_BARS = 12
_AIMS = {"focused": "each side gangs up on the frailest enemy", "scattered": "each attack picks an enemy at random"}


def interval(count: int, fights: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    middle = (count + _Z * _Z / 2) / (fights + _Z * _Z)
    reach = _Z * sqrt(count * (fights - count) / fights + _Z * _Z / 4) / (fights + _Z * _Z)
    return (middle - reach if count else 0.0), (middle + reach if count < fights else 1.0)


def length(tally: Tally) -> tuple[float, float] | None:
    """The mean rounds of the fights that ended, and how far its 95% interval reaches."""
    ended, first, second = (
        sum(count * rounds**power for rounds, count in enumerate(tally.lengths, 1)) for power in range(3)
    )
    if not ended:
        return None
    return first / ended, _Z * sqrt((second * ended - first * first) / max(ended - 1, 1)) / ended


def _seen(count: int, fights: int) -> float:
    """For display only: never seeing a thing does not show that it cannot happen."""
    return min(max(count, 0.5), fights - 0.5) / fights


def _share(count: int, fights: int) -> str:
    return percent(_seen(count, fights))


def _with_margin(count: int, fights: int) -> str:
    if count in (0, fights):
        return _share(count, fights)
    margin = max(abs(end - count / fights) for end in interval(count, fights))
    return f"{_share(count, fights)}\u00a0±{max(100 * margin, 0.1):.1f}"


def wins_text(tally: Tally) -> str:
    """A range, where the simulation had to stop with fights still open."""
    if tally.is_cut_short:
        return f"{_share(tally.wins, tally.fights)} to {_share(tally.fights - tally.losses, tally.fights)}"
    return _share(tally.wins, tally.fights)


def _wins_with_margin(tally: Tally) -> str:
    return wins_text(tally) if tally.is_cut_short else _with_margin(tally.wins, tally.fights)


def _rounds(tally: Tally) -> str:
    found = length(tally)
    return f"{found[0]:.2f}\u00a0±{max(found[1], 0.01):.2f}" if found else "—"


def _all_health(fighters: Sequence[Fighter]) -> int:
    return sum(max(fighter.health.current, 0) for fighter in fighters)


def check_size(fighters: Sequence[Fighter]) -> None:
    """Refuses a fight that would take too long to simulate."""
    if len(fighters) > MOST_SIMULATED:
        problem = f"the odds take at most {MOST_SIMULATED} fighters in all, and there are {len(fighters)}"
        raise InputError("foes", problem)
    if (health := _all_health(fighters)) > MOST_HEALTH:
        problem = f"the odds take at most {MOST_HEALTH} Health, both sides together, and there is {health:,}"
        raise InputError("foes", problem)


def encounter_odds(rules: Rulebook, fighters: Sequence[Fighter], tactics: str, notices: Sequence[str] = ()) -> Result:
    """Names must differ. Both tactics are simulated, and `tactics` says which one leads."""
    check_size(fighters)
    fights = FIGHTS if len(fighters) <= CROWD and _all_health(fighters) <= CROWD_HEALTH else CROWD_FIGHTS
    tallies = {each: simulate(rules, fighters, each, fights) for each in TACTICS}
    chosen = tallies[tactics]
    other = next(each for each in TACTICS if each != tactics)
    rounds = length(chosen)
    values = {
        "win": chosen.wins / fights,
        "win_interval": interval(chosen.wins, fights),
        **{f"win_{each}": tally.wins / fights for each, tally in tallies.items()},
        "lose": chosen.losses / fights,
        "undecided": chosen.undecided / fights,
        "mean_rounds": rounds and rounds[0],
        "mean_rounds_interval": rounds and (rounds[0] - rounds[1], rounds[0] + rounds[1]),
        "falls": {fighter.name: count / fights for fighter, count in zip(fighters, chosen.falls, strict=True)},
        "dies": {fighter.name: count / fights for fighter, count in zip(fighters, chosen.deaths, strict=True)},
        "fights": fights,
    }

    def explain() -> Explanation:
        contrast = f"{wins_text(tallies[other])} with {other} fire"
        yield Headline("win", f"that the party wins with {tactics} fire, and {contrast}", text=wins_text(chosen))
        yield from (Note(notice, "mixed") for notice in abridged(notices))
        for each, tally in tallies.items():
            if tally.undecided * 1000 >= fights:
                stopped = f"were undecided when stopped after {counted(len(tally.lengths), 'round')}"
                yield Note(f"{TACTICS[each]}: {percent(tally.undecided / fights)} of fights {stopped}.", "mixed")
        yield Stats(
            [
                *(Stat(f"win_{each}", TACTICS[each], text=_wins_with_margin(tallies[each])) for each in TACTICS),
                Stat(
                    "win_interval",
                    "95% interval",
                    text=" to ".join(map(percent, interval(chosen.wins, fights))),
                ),
                Stat("lose", "Party loses", text=_share(chosen.losses, fights)),
                Stat("undecided", "Undecided", CHANCE, _share(chosen.undecided, fights)),
                Stat("mean_rounds", "Rounds", text=f"{rounds[0]:.1f}" if rounds else "—"),
            ]
        )
        for each in (tactics, other):
            tally = tallies[each]
            rows = [
                [fighter.name, _with_margin(falls, fights), _with_margin(deaths, fights)]
                for fighter, falls, deaths in zip(fighters, tally.falls, tally.deaths, strict=True)
            ]
            yield Table(f"{TACTICS[each]}: {_rounds(tally)} rounds", ["Fighter", "Falls", "Dies"], rows)
        if rounds:
            yield _length_chart(chosen)
        party = [at for at, fighter in enumerate(fighters) if fighter.side == "party"]
        yield Stats(
            [
                *(
                    Stat(name, label, text=number(max(sum(counts[at] for at in party), 0.5) / fights))
                    for name, label, counts in (
                        ("falls", "Party fallen, mean", chosen.falls),
                        ("dies", "Party dead, mean", chosen.deaths),
                    )
                ),
                Stat("mean_rounds_interval", "Rounds, 95%", text=_rounds(chosen)),
                Stat("fights", "Fights run"),
            ]
        )
        yield Working(
            [
                *(Step(f"{TACTICS[each]}: {aim}", "survival#tactics") for each, aim in _AIMS.items()),
                Step(
                    "Everyone attacks each round; nobody spends Style, flees or strikes the fallen", "survival#tactics"
                ),
                Step("± is the reach of the 95% interval, in points", "survival#how-sure-it-is"),
            ]
        )

    return Result(values, explain)


def _length_chart(tally: Tally) -> Chart:
    width = 1
    while sum(tally.lengths[width * _MOST_BARS :]) * 20 > sum(tally.lengths):
        width += 1
    bars = []
    for start in range(0, min(len(tally.lengths), width * _MOST_BARS), width):
        is_tail = start + width == width * _MOST_BARS < len(tally.lengths)
        label = f"{start + 1}+" if is_tail else f"{start + 1}–{start + width}" if width > 1 else str(start + 1)
        ended = sum(tally.lengths[start : None if is_tail else start + width])
        bars.append(Bar(label, _seen(ended, tally.fights)))
    return Chart("The round in which it ends", bars)
