"""Pools on the table, rolled or real, and how a task's outcome is told."""

from typing import NamedTuple

from calculators import Chart, Face, InputError, Rulebook, Ruling, Stat, Step, Throw, Tone, chart, counted, signed
from calculators.dice import Roller
from calculators.games.hex.mechanics.pools import (
    DIE_SIDES,
    Task,
    average_text,
    can_take_average,
    count_successes,
    degree,
    is_success,
    successes,
)


class Thrown(NamedTuple):
    successes: int
    throw: Throw


class Side(NamedTuple):
    label: str
    pool: int
    shown: int | None
    field: str = "successes"


def dice_text(pool: int) -> str:
    return counted(pool, "die", "dice") if pool > 0 else "no dice"


def successes_text(count: int) -> str:
    return counted(count, "success", "successes")


def throw_pool(
    roller: Roller | None, label: str, pool: int, shown: int | None, field: str = "successes", *, handful: str = ""
) -> Thrown | None:
    """What real dice showed if that is given, else a roll if one is asked for. `handful` defaults to the label."""
    if shown is not None:
        if shown > max(pool, 0):
            raise InputError(field, f"must be at most {max(pool, 0)}, the dice in the pool")
        return Thrown(shown, Throw(label, (), successes_text(shown)))
    if roller is None:
        return None
    faces = roller.roll(handful or label, pool, DIE_SIDES)
    rolled = count_successes(faces)
    drawn = [Face(face, "good" if is_success(face) else "", sides=DIE_SIDES) for face in faces]
    return Thrown(rolled, Throw(label, drawn, successes_text(rolled)))


def throw_both(roller: Roller | None, mine: Side, theirs: Side) -> tuple[Thrown | None, Thrown | None]:
    """Real dice never wait for a side that has none to roll."""
    is_real = mine.shown is not None or theirs.shown is not None
    first, second = (
        throw_pool(roller, label, pool, 0 if is_real and pool <= 0 and shown is None else shown, field)
        for label, pool, shown, field in (mine, theirs)
    )
    return first, second


def awaiting(mine: Thrown | None, theirs: Thrown | None) -> Ruling | None:
    """For an opposed roll that lacks a side."""
    return Ruling("Enter the other side's successes too, or roll for them.") if mine or theirs else None


def task_tone(task: Task, rolled: int) -> Tone:
    return "good" if task.succeeds(rolled) else "worst" if task.fails_critically(rolled) else "bad"


def task_chart(task: Task) -> Chart:
    title = f"Successes on {dice_text(task.pool)}; {task.difficulty} needed"
    return chart(title, successes(task.pool), lambda rolled: task_tone(task, rolled))


def task_ruling(
    rules: Rulebook, task: Task, roller: Roller | None, shown: int | None, on_failure: str = ""
) -> Ruling | None:
    thrown = throw_pool(roller, "Roll", task.pool, shown)
    if thrown is None:
        return None
    rolled = thrown.successes
    made_by = rolled - task.difficulty
    if task.pool <= 0:
        text = "Failure: with no dice there is no roll."
    elif task.fails_critically(rolled):
        text = "Critical failure: no successes at all."
    else:
        margin = f"{'made' if made_by > 0 else 'missed'} by {abs(made_by)}" if made_by else "just made"
        text = f"{degree(rules, made_by)}: {margin}."
    if on_failure and not task.succeeds(rolled):
        text += f" {on_failure}"
    outcome = {"success": task.succeeds(rolled), "critical_failure": task.fails_critically(rolled), "successes": rolled}
    return Ruling(text, task_tone(task, rolled), [thrown.throw], outcome)


def additions(*parts: tuple[int, str, str]) -> list[Step]:
    """A step for each (dice, reason, rule) that is not zero."""
    return [Step(f"{signed(dice)} {reason}", rule) for dice, reason, rule in parts if dice]


def average_stat(rules: Rulebook, task: Task) -> Stat:
    enough = "enough" if can_take_average(rules, task) else "not enough"
    return Stat("", "Average", text=f"{average_text(rules, task.pool)}, {enough}")
