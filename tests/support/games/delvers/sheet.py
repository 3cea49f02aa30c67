"""A game whose sheet has one of everything that the kit offers."""

from collections.abc import Mapping
from typing import Annotated

from calculators import Choice, Flag, InputError, Number, Result, Ruling, Text, calculator, from_rules
from calculators.view.screens import (
    Breach,
    Budget,
    Character,
    Clock,
    Condition,
    Counters,
    Extra,
    Fields,
    Imported,
    Item,
    Items,
    Notes,
    Record,
    Roll,
    Rolls,
    Rows,
    Section,
    Suggested,
    Ticks,
    Track,
    Values,
    sheet,
    tag,
)


@calculator("Check")
def check(rules, roller, *, score: int = 10, bonus: int = 0, luck: Annotated[int, Number("Luck", 0, 9)] = 0):
    target = score + bonus + luck
    ruling = None
    if roller:
        made = roller.roll("d20", 1, 20)[0] <= target
        ruling = Ruling("Made." if made else "Missed.", outcome={"success": made})
    return Result({"target": target}, (), ruling)


class Rune(Record):
    sign: Annotated[str, Text("Rune", 20)] = ""


class Spell(Record):
    name: Annotated[str, Text("Spell", 20)] = ""
    power: Annotated[int, Number("Power", 1, 9)] = 1
    runes: Annotated[tuple[Rune, ...], Rows("Runes", most=2)] = ()


class Delver(Character, name="delvers.delver"):
    calling: Annotated[str, Choice("Calling", from_rules("callings"))] = "thief"
    home: Annotated[str, Suggested("Home", ("Hills", "Fens"))] = ""
    scores: Annotated[Mapping[str, int], Number("Scores", 3, 18, each="abilities", default=10)]
    hit_points: Annotated[Track, Number("Hit points", -2, 99)] = Track(6)
    luck: Annotated[int, Number("Luck", 0, 9)] = 3
    doom: Annotated[int, Number("Doom", 0, from_rules("most_doom"))] = 0
    stress: Annotated[int, Number("Stress", 0, 4)] = 0
    hungry: Annotated[bool, Flag("Hungry")] = False
    coins: Annotated[int, Number("Coins", 0, 9999)] = 0
    tongues: Annotated[tuple[str, ...], Text("Tongues", 20)] = ()
    spells: Annotated[tuple[Spell, ...], Rows("Spells", most=3)] = ()
    gear: Annotated[tuple[Item, ...], Rows("Gear")] = ()
    notes: Annotated[str, Text("Notes", 50, lines=3)] = ""


def read_names(rules, content):
    if not content.isascii():
        raise InputError("", "That file is damaged.")
    return Imported([Delver(name, coins=5) for name in content.decode().split()], ["Gear was left out."], ["gear"])


SAMPLE = Delver("Wren", scores={"might": 14}, spells=(Spell("Spark", 2), Spell("Spark", 3)), gear=(Item("Torch", 2),))


@sheet(Delver, sample=SAMPLE, describe=lambda rules, delver: delver.calling.title(), formats={".names": read_names})
def delver(rules, hero):
    yield Counters("hit_points", "luck")
    is_up = hero.hit_points.current > 0
    rest = {"Rest": lambda each: each._replace(hit_points=Track(each.hit_points.full))}
    yield Condition("Up" if is_up else "Down", is_up, rest)
    helps = [Extra("bonus", spell.name, spell.power) for spell in hero.spells]
    checks = [
        Roll(row.name, "delvers.check", {"score": hero.scores[key]}, spends={"luck": "luck"}, extras=helps)
        for key, row in rules.abilities.items()
    ]
    yield Rolls("Abilities", checks, tiles=True)
    foci = (Extra("bonus", item.name, 1) for item in hero.gear)
    spells = [Roll(spell.name, "delvers.check", {"score": 5 * spell.power}, extras=foci) for spell in hero.spells]
    yield Rolls("Spells", spells)
    yield Section("Known", (tag("p", f"{spell.name} ({spell.power})") for spell in hero.spells))
    yield Values("Derived", {"Load": sum(item.quantity for item in hero.gear)})
    yield Clock("doom", title="Fate")
    yield Ticks("stress", "hungry", title="Burdens")
    yield Items("gear")
    yield Fields("coins", "calling", "hungry", "hit_points", "scores", title="Purse")
    yield Notes("notes")
    yield Budget("Points", sum(hero.scores.values()), rules.points)
    if hero.calling == "priest" and hero.coins:
        yield Breach("vow", "A priest has no coins.")
