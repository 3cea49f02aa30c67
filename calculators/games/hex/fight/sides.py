"""Fighters from text: a short line each, or pasted stat blocks, or both."""

from typing import NamedTuple

from calculators import InputError, Rulebook, capitalized, counted, listed
from calculators.documents.copies import looks_counted, name_and_copies, with_times_signs
from calculators.games.hex.fight.model import (
    LARGEST,
    LONGEST_NAME,
    MOST_FIGHTERS,
    MOST_WEAPONS,
    Entrant,
    Fighter,
    Side,
    Weapon,
    as_details,
)
from calculators.games.hex.fight.shorthand import EXAMPLE, NEEDED, short_fighters
from calculators.games.hex.mechanics.attacks import attack_pool
from calculators.games.hex.mechanics.attributes import size_modifier
from calculators.games.hex.mechanics.skills import skill_rating
from calculators.games.hex.statblocks import StatBlock, full_attributes, read_blocks, sort_equipment
from calculators.games.hex.statblocks.lines import Source

_FIGHTING_SKILLS = ("Archery", "Brawl", "Firearms", "Melee")


class Pasted(NamedTuple):
    entrants: list[Entrant]
    notices: list[str]


def read_side(rules: Rulebook, text: str, field: str, side: Side) -> Pasted:
    """Reads the fighters in `text`. Whatever leaves one unable to fight is an InputError at `field`."""
    blocks, remarks = _blocks(rules, with_times_signs(text), field)
    entrants: list[Entrant] = []
    notices: list[str] = []
    room = MOST_FIGHTERS
    for block in blocks:
        name, copies = name_and_copies(block.name or "Fighter")
        name = name[:LONGEST_NAME]
        if not 0 < copies <= room:
            raise InputError(field, f"must have from 1 to {MOST_FIGHTERS} fighters, and “{name}” has {copies:,}")
        room -= copies
        if looks_counted(name):
            notices.append(f"“{name}” was read as a name, for {counted(copies, 'fighter')}. “Thug x3” makes three.")
        fighter = _fighter(rules, block._replace(name=name), field, notices)
        entrants.append(Entrant(fighter._replace(side=side), copies))
    # A long list is cut short, so what changes the fight comes first.
    return Pasted(entrants, notices + remarks)


def _blocks(rules: Rulebook, text: str, field: str) -> tuple[list[StatBlock], list[str]]:
    source, rest = Source(text), text.splitlines()
    remarks: list[str] = []
    blocks: list[StatBlock] = []
    for lines, block in short_fighters(source, field):
        blocks.append(block)
        for line in lines:
            rest[line.number - 1] = ""
    if left := [line for line in source.lines if rest[line.number - 1]]:
        for block, notices in read_blocks(rules, "\n".join(rest)):
            if not block.attributes:
                problem = f"line {left[0].number}, {source.excerpt(left[0].text)}, is no fighter"
                raise InputError(field, f"{problem}. Paste a stat block, or write “{EXAMPLE}”")
            blocks.append(block)
            remarks += [f"{block.name or 'Fighter'}: {notice}" for notice in notices]
    if not blocks:
        raise InputError(field, f"needs a fighter. Paste a stat block, or write “{EXAMPLE}”")
    return blocks, remarks


def _fighter(rules: Rulebook, block: StatBlock, field: str, notices: list[str]) -> Fighter:
    figures = full_attributes(rules, block)
    weapons = _weapons(block)
    if not weapons and (weapons := _bare_skills(rules, block, figures)):
        skills = listed(weapon.name for weapon in weapons)
        notices.append(f"{block.name} has no weapon listed, so fights with {skills} alone.")
    if missing := [*([] if weapons else ["attack"]), *(name for name in NEEDED if name not in figures)]:
        raise InputError(field, f"“{block.name}” lacks {listed(map(capitalized, missing))}, as in “{EXAMPLE}”")
    if "initiative" not in figures:
        notices.append(f"{block.name} has no Initiative, so it counts as 0.")
    if rules.damage_rule == "flat" and any(weapon.rating is None for weapon in block.weapons):
        notices.append(f"{block.name} has a weapon with no rating, so it adds no flat damage. Add “weapon 2”, say.")
    # Stun is Body, so the rest of Defense, Size aside, is the Active part.
    active = figures.get("dexterity", max(figures["defense"] - figures["stun"] - size_modifier(figures["size"]), 0))
    fighter = Fighter(
        name=block.name,
        weapons=weapons,
        defense=figures["defense"],
        active_defense=active,
        stun=figures["stun"],
        full_health=figures["health"],
        initiative=figures.get("initiative", 0),
        strength=figures.get("strength"),
        move=figures.get("move"),
        talents=as_details(block.talents),
        skills=as_details([f"{skill.name} {skill.rating}" for skill in block.skills]),
        style=block.style or 0,
    )
    return fighter.unhurt()


def _weapons(block: StatBlock) -> tuple[Weapon, ...]:
    """A short line's shots are a full load. A stat block's equipment is all that there is, so nothing refills it."""
    printed = block.weapons[:MOST_WEAPONS]
    ammunition = sort_equipment(block.equipment, [each.name for each in printed]).ammunition
    weapons = []
    for place, each in enumerate(printed):
        load = block.attributes.get("shots")
        shots = min(ammunition[place], LARGEST) if place in ammunition else load
        weapons.append(Weapon(each.name[:LONGEST_NAME], each.pool, each.rating or 0, each.lethal, shots, load))
    return tuple(weapons)


def _bare_skills(rules: Rulebook, block: StatBlock, figures: dict[str, int]) -> tuple[Weapon, ...]:
    ratings = {skill.name: skill.rating for skill in block.skills if skill.name in _FIGHTING_SKILLS}
    if not ratings and "strength" in figures:
        ratings = {"Brawl": skill_rating(rules, figures["strength"], 0)}
    return tuple(
        Weapon(name, attack_pool(rating, 0, figures["size"], "published"), lethal=name != "Brawl")
        for name, rating in ratings.items()
    )
