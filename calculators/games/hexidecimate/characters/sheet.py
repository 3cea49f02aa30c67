"""A Hexidecimate character: the checks, weapons, armour and deflection. The player supplies every figure."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Annotated, Any

from calculators import Choice, Dice, Flag, Number, Row, Rulebook, Text, from_rules, signed
from calculators.games.hexidecimate.inputs import MOST_BONUS, MOST_DAMAGE, MOST_DEFLECT
from calculators.view.screens import (
    Ask,
    Character,
    Counters,
    FollowUp,
    Item,
    Items,
    Layout,
    Notes,
    Record,
    Roll,
    Rolls,
    Rows,
    Start,
    Track,
    move_counter,
    sheet,
)
from calculators.view.screens.party import Party, contest, each_rolls

_WAYS = {"check": "Check", "contest": "Contest"}
_PARTY = Party({"Check": each_rolls, "Contest": contest("hexidecimate.contest", "bonus", "bonus", "opposing_bonus")})


class Weapon(Record):
    name: Annotated[str, Text("Weapon", 100)] = ""
    check: Annotated[str, Choice("Attacks with", from_rules("checks"))] = "steadfast"
    bonus: Annotated[int, Number("Its own bonus", -MOST_BONUS, MOST_BONUS)] = 0
    damage: Annotated[str, Dice("Damage", MOST_DAMAGE, hint="Such as 7 or 1d8+2")] = ""
    telling_damage: Annotated[str, Dice("Telling blow's damage", MOST_DAMAGE)] = ""


class Adventurer(Character, name="hexidecimate.character"):
    checks: Annotated[Mapping[str, int], Number("Checks", -MOST_BONUS, MOST_BONUS, each="checks", default=0)] = (
        MappingProxyType({})
    )
    hit_points: Annotated[Track, Number("Hit points", -99, 999, group="Defence")] = Track()
    deflect: Annotated[int | None, Number("Deflects on", 1, MOST_DEFLECT, group="Defence", hint="If unusual")] = None
    armour: Annotated[int, Number("Armour stops", 0, MOST_DAMAGE, group="Defence")] = 0
    resistance: Annotated[int, Number("Resistance stops", 0, MOST_DAMAGE, group="Defence")] = 0
    large: Annotated[bool, Flag("Large", group="Defence")] = False
    weapons: Annotated[tuple[Weapon, ...], Rows("Weapons")] = ()
    gear: Annotated[tuple[Item, ...], Rows("Gear", noun="item")] = ()
    notes: Annotated[str, Text("Notes", 10_000, lines=4)] = ""

    def attack_bonus(self, weapon: Weapon) -> int:
        return self.checks.get(weapon.check, 0) + weapon.bonus

    def defence(self, rules: Rulebook) -> dict[str, int]:
        return {"deflect": self.deflect or rules.deflect, "armour": self.armour, "resistance": self.resistance}


SAMPLE = Adventurer(
    name="Sable",
    checks={"steadfast": 2, "agility": 4, "constitution": 1, "will": 3, "life": 1},
    hit_points=Track(14),
    armour=1,
    weapons=(Weapon("Longbow", "agility", damage="1d8+2", telling_damage="2d8+2"), Weapon("Knife", damage="1d4")),
    gear=(Item("Arrows", 20), Item("Bedroll")),
    notes="These figures are an example: the rules give none for weapons, armour or hit points.",
)


def _bonus_text(bonus: int) -> str:
    return signed(bonus) if bonus else "+0"


def _check_roll(hero: Adventurer, kind: Row) -> Roll:
    bonus = hero.checks[kind.key]
    check = Roll(kind.name, "hexidecimate.check", {"bonus": bonus, "kind": kind.key}, _bonus_text(bonus))

    def refine(ask: Ask) -> Roll:
        if ask("way", Choice("Roll it as", _WAYS), "check") == "contest":
            return check._replace(calculator="hexidecimate.contest", inputs={"bonus": bonus})
        return check

    return check._replace(refine=refine, key=kind.key)


def _attack_roll(rules: Rulebook, hero: Adventurer, weapon: Weapon) -> Roll:
    bonus = hero.attack_bonus(weapon)
    inputs: dict[str, Any] = {"bonus": bonus, "steadfast": hero.checks.get("steadfast", 0), "large": hero.large}
    # A damage that the sheet lacks is left for the form to ask.
    inputs |= {name: getattr(weapon, name) for name in ("damage", "telling_damage") if getattr(weapon, name)}
    check = rules.checks[weapon.check].name if weapon.check in rules.checks else ""
    roll = Roll(weapon.name or "Weapon", "hexidecimate.attack", inputs, _bonus_text(bonus), check, weapon.damage)
    parts = [(check, bonus - weapon.bonus), (roll.label, weapon.bonus)]
    return roll._replace(parts=parts) if weapon.bonus else roll


def _deflect_roll(rules: Rulebook, hero: Adventurer) -> Roll:
    stops = {"armour": hero.armour, "resistance": hero.resistance}
    detail = ", ".join(f"{what} {amount}" for what, amount in stops.items() if amount)
    follow_up = _wound if hero.hit_points.full else None
    return Roll("Deflect", "hexidecimate.deflect", hero.defence(rules), detail=detail, follow_up=follow_up)


def _wound(outcome: Mapping[str, Any]) -> FollowUp | None:
    damage = outcome["mean_damage"]
    if not damage:
        return None
    return FollowUp(f"Take {damage} damage", lambda visit: move_counter(visit, "hit_points", -damage))


def _follow(rules: Rulebook, hero: Adventurer) -> Iterator[Start]:
    best = rules.checks[max(rules.checks, key=hero.checks.__getitem__)]
    yield Start("hexidecimate.check", {"bonus": hero.checks[best.key]}, best.name)
    yield Start("hexidecimate.contest", {"bonus": hero.checks[best.key]}, best.name)
    yield Start("hexidecimate.deflect", hero.defence(rules))
    if hero.weapons:
        attack = _attack_roll(rules, hero, max(hero.weapons, key=hero.attack_bonus))
        yield Start(attack.calculator, {"damage": None, "telling_damage": None, **attack.inputs}, attack.label)


@sheet(Adventurer, sample=SAMPLE, follow=_follow, party=_PARTY)
def adventurer(rules: Rulebook, hero: Adventurer) -> Layout:
    if hero.hit_points.full:
        yield Counters("hit_points")
    attacks = [_attack_roll(rules, hero, weapon) for weapon in hero.weapons]
    yield Rolls("In a fight", [*attacks, _deflect_roll(rules, hero)])
    yield Rolls("Checks", [_check_roll(hero, kind) for kind in rules.checks.values()], tiles=True)
    yield Items("gear")
    yield Notes("notes")
