"""A HERO character's sheet: Characteristics, and Skills with their rolls and costs."""

from collections.abc import Iterator, Sequence

from calculators import Choice, Rulebook, counted, number, signed
from calculators.games.hero.characters.editor import cost_text, edit_hero
from calculators.games.hero.characters.hdc import import_hdc
from calculators.games.hero.characters.model import Hero, RatedSkill, Skill, SkillLevel
from calculators.games.hero.mechanics import characteristic_roll
from calculators.games.hero.skill_rolls import roll_text
from calculators.view.screens import (
    Ask,
    Budget,
    Counters,
    Extra,
    Layout,
    Notes,
    Roll,
    Rolls,
    Start,
    Track,
    Values,
    sheet,
)
from calculators.view.screens.party import Party, contest, each_rolls

_FIGHT_FIGURES = (("ocv", "dcv"), ("pd", "ed"), ("spd",), ("omcv", "dmcv"), ("rec",))
_WAYS = {"alone": "Skill Roll", "first": "Contest: I act", "second": "Contest: I react"}
_PARTY = Party({"Skill Roll": each_rolls, "Contest": contest("hero.contest", "target", "first", "second")})

SAMPLE = Hero(
    name="Ines Calloway",
    characteristics={"str": 10, "dex": 16, "con": 12, "int": 18, "ego": 11, "pre": 13},
    stun=Track(24),
    body=Track(10),
    end=Track(25),
    ocv=4,
    dcv=5,
    spd=3,
    skills=(
        Skill("Lockpicking", characteristic="dex", raises=1),
        Skill("Stealth", characteristic="dex"),
        Skill("Forgery"),
        Skill("Deduction"),
        Skill("Persuasion", characteristic="pre"),
        Skill("KS: City hall", "background", raises=1),
        Skill("Demolitions", "familiarity"),
        Skill("Climbing", "everyman"),
        Skill("PS: Clerk", "everyman_profession"),
        Skill("Language: Portuguese", "unrolled", price=2),
    ),
    levels=(SkillLevel("Forgery and Lockpicking", 1, 3),),
    notes="The prices of her language and her Skill Level are examples.",
)


def _characteristic_rolls(rules: Rulebook, hero: Hero) -> list[RatedSkill]:
    rolls = [
        RatedSkill(row.name, characteristic_roll(rules, hero.characteristic(key)), takes_levels=True)
        for key, row in rules.characteristics.items()
    ]
    return [*rolls, RatedSkill("PER", hero.perception_roll(rules), takes_levels=True)]


def _roll(hero: Hero, rated: RatedSkill, everything: Sequence[RatedSkill], aside: str) -> Roll:
    """`everything` is all that has a roll, any of which may be complementary to this one."""
    if rated.roll is None:
        return Roll(rated.name, aside=aside)

    def levels(to: str) -> Iterator[Extra]:
        for level in hero.levels if rated.takes_levels else ():
            yield Extra(to, f"{signed(level.levels)} {level.name}", level.levels, "Skill Levels")

    def extras() -> Iterator[Extra]:
        yield from levels("modifier")
        for other in everything:
            if other is not rated and other.roll is not None and other.roll >= 0:
                label = f"{other.name} {roll_text(other.roll)}"
                yield Extra("complementary", label, other.roll, "Complementary Skills")

    shown = roll_text(rated.roll)
    alone = Roll(rated.name, "hero.roll", {"target": rated.roll}, shown, rated.basis, aside, extras=extras)

    def refine(ask: Ask) -> Roll:
        side = ask("way", Choice("Roll it as", _WAYS), "alone")
        if side == "alone":
            return alone
        # The roll is left open to change, as a contest has no field for a modifier.
        told, starts = {"for_second": side == "second"}, {side: rated.roll}
        return alone._replace(calculator="hero.contest", inputs=told, starts=starts, extras=list(levels(side)))

    return alone._replace(refine=refine)


def _fight_figures(hero: Hero) -> Iterator[tuple[str, str]]:
    """Those that are filled in, in pairs so that the rolls stay on a phone's first screen."""
    for names in _FIGHT_FIGURES:
        if known := {name.upper(): value for name in names if (value := getattr(hero, name)) is not None}:
            yield " / ".join(known), " / ".join(map(number, known.values()))


def _describe(rules: Rulebook, hero: Hero) -> str:
    return counted(len(hero.skills), "Skill") if hero.skills else ""


def _follow(rules: Rulebook, hero: Hero) -> Iterator[Start]:
    skills = hero.rated_skills(rules)
    rolled = [each for each in skills if each.roll is not None] or _characteristic_rolls(rules, hero)
    best = max(rolled, key=lambda each: each.roll or 0)
    yield Start("hero.roll", {"target": best.roll, "modifier": 0}, best.name)
    yield Start("hero.contest", {"first": best.roll}, best.name)
    for skill, rated in zip(hero.skills, skills, strict=True):
        if rated is best:
            bought = {"kind": skill.kind, "raises": skill.raises, "enhancer": skill.enhanced, "skill_levels": 0}
            inputs = {**bought, "characteristic": hero.characteristic(skill.characteristic), "modifier": 0}
            remark = "" if skill.price is None else f"This is the usual cost. The sheet has {cost_text(rated.cost)}."
            yield Start("hero.skill", inputs, best.name, remark)


@sheet(
    Hero,
    sample=SAMPLE,
    describe=_describe,
    editor=edit_hero,
    follow=_follow,
    party=_PARTY,
    formats={".hdc": import_hdc},
)
def hero_sheet(rules: Rulebook, hero: Hero) -> Layout:
    yield Counters(*(name for name in ("stun", "body", "end") if getattr(hero, name).full))
    yield Values("", dict(_fight_figures(hero)))

    skills, characteristics = hero.rated_skills(rules), _characteristic_rolls(rules, hero)
    everything = [*skills, *characteristics]
    values = {row.name: f"({hero.characteristic(key)})" for key, row in rules.characteristics.items()}
    tiles = [_roll(hero, each, everything, values.get(each.name, "")) for each in characteristics]
    yield Rolls("Characteristics", tiles, tiles=True)
    rolled_first = sorted(skills, key=lambda each: each.roll is None)
    yield Rolls("Skills", [_roll(hero, each, everything, cost_text(each.cost)) for each in rolled_first])
    levels = [Roll(level.name, shown=signed(level.levels), aside=cost_text(level.cost)) for level in hero.levels]
    yield Rolls("Skill Levels", levels)

    costs = [*(each.cost for each in skills), *(level.cost for level in hero.levels)]
    total = sum(cost or 0 for cost in costs)
    unpriced = {"Without a price": costs.count(None)} if None in costs else {}
    yield Values("Points", {"Total for Skills": total, **unpriced})
    yield Budget("Points for Skills", total, hero.points, can_be_saved=True)
    yield Notes("notes")
