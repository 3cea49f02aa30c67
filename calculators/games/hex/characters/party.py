"""What is HEX's own about a party: any task for anyone, teamwork, awards, healing and extended actions."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from calculators import Choice, Flag, Number, Rulebook, Text, listed
from calculators.games.hex.characters import changes
from calculators.games.hex.characters.model import AWARD, LONGEST_NAME, MOST_AWARD, MOST_STYLE, Character, Entry
from calculators.games.hex.characters.ratings import Ratings, family
from calculators.games.hex.characters.teams import Member, Test, best_team, member_for, tests_for
from calculators.games.hex.inputs import MOST_DICE
from calculators.games.hex.mechanics import pools
from calculators.games.hex.throws import dice_text
from calculators.view.screens.party import Attempt, Grant, Group, LongTasks, Opposition, Party, Plan

_DIFFICULTY = "difficulty"
_USUAL_TASK = "Perception"
_LEFT_OUT = "The chances count wounds. They leave out Style, synergy, chance dice and a fight's tags."


def _ask_test(group: Group, name: str, label: str, characters: Sequence[Character]) -> Test:
    tests = tests_for(group.rules, characters)
    return tests[group.ask(name, Choice(label, {key: title for key, (title, _) in tests.items()}), _USUAL_TASK)][1]


def _ask_task(group: Group) -> Test:
    test = _ask_test(group, "task", "Task", list(map(group.character, group.members)))
    if family(test.skill) != test.skill:
        test = test._replace(related=group.ask("related", Flag("Other disciplines are related to this one"), False))
    return test


def _members(group: Group, test: Test) -> list[Member]:
    """Those who can roll it, with the largest pool first."""
    modifier = group.ask_input("hex.skill", "modifier")
    members = (member_for(Ratings(group.rules, group.character(key)), key, test, modifier) for key in group.able)
    return sorted(filter(None, members), key=lambda member: -member.pool)


def _ask_opponent(group: Group) -> Attempt | None:
    others = group.others()
    choices = {_DIFFICULTY: "A difficulty", **{identity: each.title for identity, each in others.items()}}
    opponent = others.get(group.ask("against", Choice("Against", choices), _DIFFICULTY)) if others else None
    if opponent is None:
        return None
    test = _ask_test(group, "their_task", "Their roll", [opponent])
    ratings = Ratings(group.rules, opponent)
    rolling = ratings.state == "conscious" and member_for(ratings, "", test)
    pool = rolling.pool if rolling else 0
    detail = f"{test.title(group.rules)}, against everyone"
    return Attempt("opponent", opponent.title, "hex.roll", {"pool": pool}, dice_text(pool), detail)


def _plan(group: Group, test: Test, opponent: Attempt | None) -> Plan:
    """Everyone alone, and the best team. The headline is whichever way is likelier to get it done."""
    members = _members(group, test)
    if opponent:
        # Beating their successes is meeting a difficulty of one more.
        theirs = pools.successes(opponent.inputs["pool"])
        difficulties = {count + 1: theirs.exactly(count) for count in range(theirs.high + 1)}
        calculator, against = "hex.opposed", {"opposing_pool": opponent.inputs["pool"]}
    else:
        difficulty = group.ask_input("hex.roll", _DIFFICULTY)
        difficulties, calculator, against = {difficulty: Fraction(1)}, "hex.roll", {_DIFFICULTY: difficulty}

    def name(member: Member) -> str:
        return group.able[member.id].character.title

    def attempt(key: str, title: str, pool: int, who: str = "") -> Attempt:
        is_certain = not opponent and pools.can_take_average(group.rules, pools.Task(pool, against[_DIFFICULTY]))
        detail = " · ".join(filter(None, (who, "Can take the average" if is_certain else "")))
        return Attempt(key, title, calculator, {"pool": pool, **against}, dice_text(pool), detail)

    attempts = [attempt(member.id, name(member), member.pool) for member in members]
    rolling = {member.id for member in members}
    left_out = {identity: "Cannot roll it" for identity in group.able if identity not in rolling}
    # Teamwork is a rule for skills.
    team = best_team(group.rules, members if test.skill else members[:1])
    if team is None:
        return Plan([], left_out)
    who = f"{name(team.leader)}, " + (f"helped by {listed(map(name, team.helpers))}" if team.helpers else "alone")
    as_team, _ = _chances([team.pool], difficulties)
    at_least_one, everyone = _chances([member.pool for member in members], difficulties)
    headline = as_team, f"at best: {who}, with {dice_text(team.pool)}"
    if at_least_one > as_team:
        headline = at_least_one, "at best: everyone rolls, and at least one succeeds"
    if team.helpers:
        attempts.append(attempt("team", "Best team", team.pool, who)._replace(button="Best team rolls"))
    stats = {"At least one succeeds": at_least_one, "All who roll succeed": everyone}
    opposition = Opposition(opponent, "successes", "opposing_successes") if opponent else None
    return Plan(attempts, left_out, headline, stats if len(members) > 1 else {}, opposition, _LEFT_OUT)


def _chances(dice: Sequence[int], difficulties: Mapping[int, Fraction]) -> tuple[Fraction, Fraction]:
    """That at least one pool succeeds, and that all do, where all face one difficulty with the given chances."""
    at_least_one = everyone = Fraction(0)
    for difficulty, likelihood in difficulties.items():
        alike = [(pools.Task(pool, difficulty).chance(), count) for pool, count in Counter(dice).items()]
        at_least_one += likelihood * (1 - prod((1 - chance) ** count for chance, count in alike))
        everyone += likelihood * prod(chance**count for chance, count in alike)
    return at_least_one, everyone


def _roll_together(group: Group) -> Plan:
    return _plan(group, _ask_task(group), _ask_opponent(group))


def _extended_action(group: Group) -> Plan:
    return _plan(group, _ask_task(group), None)


def _gain(inputs: Mapping[str, int], outcome: Mapping[str, int]) -> int:
    return pools.extended_gain(outcome["successes"], inputs[_DIFFICULTY])


def _experience(rules: Rulebook, character: Character, points: int, note: str) -> Character:
    return character._replace(ledger=(*character.ledger, Entry(AWARD, points=points, note=note)))


def _style(rules: Rulebook, character: Character, points: int) -> Character:
    return character._replace(style=min(character.style + points, MOST_STYLE))


def _heal(rules: Rulebook, character: Character, points: int) -> Character:
    return character if Ratings(rules, character).state == "dead" else changes.healed(rules, character, points)


def _new_evening(rules: Rulebook, character: Character, style: int | None, heals: bool) -> Character:
    if Ratings(rules, character).state == "dead":
        return character
    awake = changes.rested(character) if heals else character._replace(knocked_out_minutes=0)
    return awake if style is None else awake._replace(style=style)


_GRANTS = (
    Grant(
        "Award experience",
        "{points} experience",
        _experience,
        {"points": Number("Points each", 1, MOST_AWARD, default=1), "note": Text("For", 2 * LONGEST_NAME, default="")},
    ),
    Grant("Award Style", "{points} Style", _style, {"points": Number("Style each", 1, MOST_STYLE, default=1)}),
    Grant(
        "Heal",
        "up to {points} Health",
        _heal,
        {"points": Number("Health each", 1, MOST_DICE, default=1)},
        "The rules give no healing rates, so the amount is yours to choose. The dead do not heal.",
    ),
    Grant(
        "New evening",
        "a new evening",
        _new_evening,
        {
            "style": Number("Style to start with", 0, MOST_STYLE, hint="Leave it empty to keep what they have"),
            "heals": Flag("Heal everyone in full", default=False),
        },
        "Anyone who was knocked out wakes.",
    ),
)

PARTY = Party(
    {"Task": _roll_together},
    _GRANTS,
    LongTasks("extended action", _extended_action, _gain, "Each roll adds its successes above the difficulty."),
    counters=("health", "style"),
)
