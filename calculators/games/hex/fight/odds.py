"""A simulated fight as an answer, for the calculator and the tracker alike."""

from collections.abc import Mapping, Sequence

from calculators import (
    CHANCE,
    Bar,
    Chart,
    Explanation,
    Headline,
    Note,
    Result,
    Stat,
    Stats,
    Step,
    Table,
    Working,
    counted,
    number,
    percent,
)
from calculators.dice.sampling import interval, mean_and_reach, shown_share
from calculators.games.hex.fight import combat
from calculators.games.hex.fight.battles import LEFT_OUT
from calculators.games.hex.fight.model import Fighter
from calculators.games.hex.fight.simulation import Battle, Tally
from calculators.games.hex.fight.tactics import AIMS, TACTICS
from calculators.games.hex.fight.turns import title
from calculators.games.hex.statblocks import abridged

_MOST_BARS = 12


def _share(count: int, fights: int) -> str:
    return percent(shown_share(count, fights))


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
    found = mean_and_reach(tally.lengths)
    return f"{found[0]:.2f}\u00a0±{max(found[1], 0.01):.2f}" if found else "—"


def odds_result(battle: Battle, tallies: Mapping[str, Tally], tactics: str, notices: Sequence[str] = ()) -> Result:
    """`tallies` has a simulation for each of TACTICS, and `tactics` says which one leads. Names must differ."""
    chosen, names = tallies[tactics], [fighter.name for fighter in battle.fighters]
    other = next(each for each in TACTICS if each != tactics)
    fights, rounds = chosen.fights, mean_and_reach(chosen.lengths)
    values = {
        "win": chosen.wins / fights,
        "win_interval": interval(chosen.wins, fights),
        **{f"win_{each}": tally.wins / fights for each, tally in tallies.items()},
        "lose": chosen.losses / fights,
        "undecided": chosen.undecided / fights,
        "mean_rounds": rounds and rounds[0],
        "mean_rounds_interval": rounds and (rounds[0] - rounds[1], rounds[0] + rounds[1]),
        "falls": {name: count / fights for name, count in zip(names, chosen.falls, strict=True)},
        "dies": {name: count / fights for name, count in zip(names, chosen.deaths, strict=True)},
        "fights": fights,
    }

    def explain() -> Explanation:
        contrast = f"{wins_text(tallies[other])} with {other} fire"
        yield Headline("win", f"that the party wins with {tactics} fire, and {contrast}", text=wins_text(chosen))
        yield from (Note(notice, "mixed") for notice in abridged(notices))
        if weapons := weapons_text(battle):
            yield Note(weapons)
        for each, tally in tallies.items():
            if tally.undecided * 1000 >= fights:
                stopped = f"were undecided when stopped after {counted(len(tally.lengths), 'round')}"
                yield Note(f"{TACTICS[each]}: {percent(tally.undecided / fights)} of fights {stopped}.", "mixed")
        yield _outcome_stats(tallies, chosen)
        yield from (_fates(names, tallies[each], TACTICS[each]) for each in (tactics, other))
        if rounds:
            yield _length_chart(chosen)
        yield _party_stats(battle, chosen)
        yield Working(
            [
                *(Step(f"{TACTICS[each]}: {aim}", "survival#tactics") for each, aim in AIMS.items()),
                Step("Everyone attacks each round; nobody flees or strikes the fallen", "survival#tactics"),
                Step(LEFT_OUT, "survival#what-the-odds-leave-out"),
                Step("± is the reach of the 95% interval, in points", "survival#how-sure-it-is"),
            ]
        )

    return Result(values, explain)


def weapons_text(battle: Battle) -> str:
    """Names the weapon of each who had a choice, as in "Weapons: Rifle for Mina and Otto; Club for Thug ×3."."""
    users: dict[str, list[Fighter]] = {}
    for fighter in battle.fighters:
        if len(fighter.weapons) > 1:
            users.setdefault(combat.wielded(fighter).name, []).append(fighter)
    uses = [f"{weapon} for {title(fighters)}" for weapon, fighters in users.items()]
    return f"Weapons: {'; '.join(uses)}." if uses else ""


def _outcome_stats(tallies: Mapping[str, Tally], chosen: Tally) -> Stats:
    fights, rounds = chosen.fights, mean_and_reach(chosen.lengths)
    return Stats(
        [
            *(Stat(f"win_{each}", TACTICS[each], text=_wins_with_margin(tallies[each])) for each in TACTICS),
            Stat("win_interval", "95% interval", text=" to ".join(map(percent, interval(chosen.wins, fights)))),
            Stat("lose", "Party loses", text=_share(chosen.losses, fights)),
            Stat("undecided", "Undecided", CHANCE, _share(chosen.undecided, fights)),
            Stat("mean_rounds", "Rounds", text=f"{rounds[0]:.1f}" if rounds else "—"),
        ]
    )


def _fates(names: Sequence[str], tally: Tally, tactics_name: str) -> Table:
    fates = zip(names, tally.falls, tally.deaths, strict=True)
    rows = [[name, _share(falls, tally.fights), _share(deaths, tally.fights)] for name, falls, deaths in fates]
    return Table(f"{tactics_name}: {_rounds(tally)} rounds", ["Fighter", "Falls", "Dies"], rows)


def _party_stats(battle: Battle, tally: Tally) -> Stats:
    def mean_of_party(counts: Sequence[int]) -> str:
        total = sum(count for count, each in zip(counts, battle.fighters, strict=True) if each.side == "party")
        return number(max(total, 0.5) / tally.fights)

    return Stats(
        [
            Stat("falls", "Party fallen, mean", text=mean_of_party(tally.falls)),
            Stat("dies", "Party dead, mean", text=mean_of_party(tally.deaths)),
            Stat("mean_rounds_interval", "Rounds, 95%", text=_rounds(tally)),
            Stat("fights", "Fights run"),
        ]
    )


def _length_chart(tally: Tally) -> Chart:
    width = 1
    while sum(tally.lengths[width * _MOST_BARS :]) * 20 > sum(tally.lengths):
        width += 1
    bars = []
    for start in range(0, min(len(tally.lengths), width * _MOST_BARS), width):
        is_tail = start + width == width * _MOST_BARS < len(tally.lengths)
        label = f"{start + 1}+" if is_tail else f"{start + 1}–{start + width}" if width > 1 else str(start + 1)
        ended = sum(tally.lengths[start : None if is_tail else start + width])
        bars.append(Bar(label, shown_share(ended, tally.fights)))
    return Chart("The round in which it ends", bars)
