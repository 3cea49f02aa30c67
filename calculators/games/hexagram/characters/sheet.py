"""A Hexagram character: scores, modifiers, hit points and gear."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Annotated

from calculators import Choice, Number, Row, Rulebook, Text, capitalized, signed
from calculators.games.hexagram.inputs import MOST_SCORE
from calculators.games.hexagram.mechanics import modifier
from calculators.view.screens import (
    Ask,
    Character,
    Counters,
    Extra,
    Item,
    Items,
    Layout,
    Notes,
    Roll,
    Rolls,
    Rows,
    Start,
    Track,
    Values,
    addressed,
    kind_of,
    sheet,
)
from calculators.view.screens.party import LongTasks, Party, as_one, contest, each_rolls

_USUAL_SCORE = 10
_WAYS = {"check": "Check", "opposed": "Opposed", "timed": "Timed task"}
_PARTY = Party(
    {
        "Check": each_rolls,
        "Opposed": contest("hexagram.opposed", "score", "score", "opposing_score"),
        "Timed task": as_one("hexagram.timed", "score", "scores"),
    },
    long_tasks=LongTasks("timed task"),
)


class Adventurer(Character, name="hexagram.character"):
    hit_points: Annotated[Track, Number("Hit points", -99, 999)] = Track()
    scores: Annotated[Mapping[str, int], Number("Scores", 0, MOST_SCORE, each="abilities", default=_USUAL_SCORE)] = (
        MappingProxyType({})
    )
    gear: Annotated[tuple[Item, ...], Rows("Gear", noun="item")] = ()
    notes: Annotated[str, Text("Notes", 10_000, lines=4)] = ""


SAMPLE = Adventurer(
    name="Ysolde Marsh",
    hit_points=Track(7),
    scores={"strength": 9, "dexterity": 14, "constitution": 11, "intelligence": 15, "wisdom": 7, "charisma": 12},
    gear=(Item("Short bow"), Item("Arrows", 12), Item("Torches", 3), Item("Rope")),
    notes="Reads the script of the drowned cities.",
)


def _ability_roll(rules: Rulebook, hero: Adventurer, ability: Row) -> Roll:
    score = hero.scores[ability.key]
    earned = modifier(rules, score)
    check = Roll(ability.name, "hexagram.check", {"score": score}, aside=signed(earned) if earned else "")

    def refine(ask: Ask) -> Roll:
        way = ask("way", Choice("Roll it as", _WAYS), "check")
        if way == "opposed":
            return check._replace(calculator="hexagram.opposed")
        if way == "timed":
            helpers = list(_helpers(ask, ability))
            return check._replace(calculator="hexagram.timed", inputs={"scores": [score]}, extras=helpers)
        return check

    return check._replace(refine=refine, key=ability.key)


def _helpers(ask: Ask, ability: Row) -> Iterator[Extra]:
    """The rest of the party, any of whom may join a timed task."""
    own_id, _ = addressed(ask.visit)
    for identity, other in ask.visit.store.all(kind_of(Adventurer)).items():
        if other.in_party and identity != own_id:
            score = other.scores.get(ability.key, _USUAL_SCORE)
            yield Extra("scores", f"With {other.title}, {score}", score)


def _follow(rules: Rulebook, hero: Adventurer) -> Iterator[Start]:
    scores = {key: hero.scores[key] for key in rules.abilities}
    best = max(scores, key=scores.__getitem__)
    subject = rules.abilities[best].name
    yield Start("hexagram.abilities", scores)
    yield Start("hexagram.check", {"score": scores[best]}, subject)
    yield Start("hexagram.opposed", {"score": scores[best]}, subject)
    yield Start("hexagram.timed", {"scores": [scores[best]]}, subject)


@sheet(Adventurer, sample=SAMPLE, follow=_follow, party=_PARTY)
def adventurer(rules: Rulebook, hero: Adventurer) -> Layout:
    abilities = rules.abilities.values()
    if hero.hit_points.full:
        yield Counters("hit_points")
    yield Rolls("Abilities", [_ability_roll(rules, hero, ability) for ability in abilities], tiles=True)
    modifiers = {ability.modifies or ability.name: modifier(rules, hero.scores[ability.key]) for ability in abilities}
    yield Values("Modifiers", {capitalized(what): signed(amount) for what, amount in modifiers.items() if amount})
    yield Items("gear")
    yield Notes("notes")
