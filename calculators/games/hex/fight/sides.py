"""Fighters from text: a short line each, or pasted stat blocks, or both."""

from typing import NamedTuple

from calculators import InputError, Rulebook, capitalized, counted, listed
from calculators.games.hex.fight.copies import looks_counted, name_and_copies, with_times_signs
from calculators.games.hex.fight.model import LONGEST_NAME, MOST_FIGHTERS, MOST_WEAPONS, Arm, Fighter, best_arm
from calculators.games.hex.fight.shorthand import EXAMPLE, NEEDED, short_fighters
from calculators.games.hex.mechanics.attacks import attack_pool
from calculators.games.hex.mechanics.attributes import size_modifier
from calculators.games.hex.mechanics.injuries import Health
from calculators.games.hex.mechanics.skills import skill_rating
from calculators.games.hex.statblocks import StatBlock, full_attributes, read_blocks
from calculators.games.hex.statblocks.lines import Source

_FIGHTING_SKILLS = ("Archery", "Brawl", "Firearms", "Melee")


class Side(NamedTuple):
    fighters: list[Fighter]
    notices: list[str]


def read_side(rules: Rulebook, text: str, field: str, side: str) -> Side:
    """Whatever leaves a fighter unable to fight is an InputError at `field`."""
    blocks, remarks = _blocks(rules, with_times_signs(text), field)
    fighters: list[Fighter] = []
    notices: list[str] = []
    for block in blocks:
        name, copies = name_and_copies(block.name or "Fighter")
        # Room is left for the number that tells copies apart.
        name = name[: LONGEST_NAME - 20]
        if not 0 < copies <= MOST_FIGHTERS - len(fighters):
            raise InputError(field, f"must have from 1 to {MOST_FIGHTERS} fighters, and “{name}” has {copies:,}")
        if looks_counted(name):
            notices.append(f"“{name}” was read as a name, for {counted(copies, 'fighter')}. “Thug x3” makes three.")
        fighters += [_fighter(rules, block._replace(name=name), field, notices)._replace(side=side)] * copies
    # A long list is cut short, so what changes the fight comes first.
    return Side(fighters, notices + remarks)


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
    arms = tuple(Arm(name[:LONGEST_NAME], pool, rating or 0, lethal) for name, pool, rating, lethal in block.weapons)
    if not arms and (arms := _bare_skills(rules, block, figures)):
        notices.append(f"{block.name} has no weapon listed, so fights with {listed(arm.name for arm in arms)} alone.")
    if missing := [*([] if arms else ["attack"]), *(name for name in NEEDED if name not in figures)]:
        raise InputError(field, f"“{block.name}” lacks {listed(map(capitalized, missing))}, as in “{EXAMPLE}”")
    if "initiative" not in figures:
        notices.append(f"{block.name} has no Initiative, so it counts as 0.")
    if rules.damage_rule == "flat" and any(weapon.rating is None for weapon in block.weapons):
        notices.append(f"{block.name} has a weapon with no rating, so it adds no flat damage. Add “weapon 2”, say.")
    # Stun is Body, so the rest of Defense, Size aside, is the Active part.
    active = figures.get("dexterity", max(figures["defense"] - figures["stun"] - size_modifier(figures["size"]), 0))
    return Fighter(
        block.name,
        arms[:MOST_WEAPONS],
        figures["defense"],
        figures["stun"],
        figures["health"],
        Health(figures["health"]),
        figures.get("initiative", 0),
        active,
        figures.get("strength"),
        style=block.style or 0,
        wielding=best_arm(arms[:MOST_WEAPONS]),
    )


def _bare_skills(rules: Rulebook, block: StatBlock, figures: dict[str, int]) -> tuple[Arm, ...]:
    ratings = {skill.name: skill.rating for skill in block.skills if skill.name in _FIGHTING_SKILLS}
    if not ratings and "strength" in figures:
        ratings = {"Brawl": skill_rating(rules, figures["strength"], 0)}
    return tuple(
        Arm(name, attack_pool(rating, 0, figures["size"], "published"), 0, name != "Brawl")
        for name, rating in ratings.items()
    )
