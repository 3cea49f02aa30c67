"""A pasted stat block, read and checked against the formulas."""

from typing import Annotated

from calculators import (
    Explanation,
    Headline,
    InputError,
    Note,
    Result,
    Rulebook,
    Stat,
    Stats,
    Table,
    Text,
    calculator,
    capitalized,
    counted,
    listed,
    number,
)
from calculators.games.hex.characters.names import figure_title, skill_title
from calculators.games.hex.mechanics.attributes import SECONDARY
from calculators.games.hex.statblocks import (
    LONGEST_TEXT,
    StatBlock,
    abridged,
    discrepancies,
    full_attributes,
    read_block,
)

_MOST_NOTICES = 20
_EXAMPLE = """Cave Raptor
Body 3, Dex 4, Str 3, Cha 0, Int 0, Will 3
Size 0, Move 7, Perception 5, Initiative 4
Defense 7, Stun 3, Health 6
Skills: Brawl 7 (Kicking 8), Stealth 6
Weapons: Bite 1L 8L, Talon 2L 10L"""


@calculator("Stat block", "Paste a creature or a character: it is read, and its sums are checked.", rule="stat-blocks")
def statblock(rules: Rulebook, *, text: Annotated[str, Text("Stat block", LONGEST_TEXT, lines=8)] = _EXAMPLE) -> Result:
    block, notices = read_block(rules, text)
    if not (block.attributes or block.skills or block.weapons):
        raise InputError("text", "has no stat block in it. One has labels and figures, such as “Body 3, Dexterity 2”")
    attributes, odd = full_attributes(rules, block), discrepancies(rules, block)
    figures = {name: attributes.get(name) for name in (*rules.attributes, "size", *SECONDARY)}
    details = {
        "archetype": block.archetype,
        "motivation": block.motivation,
        "style": block.style,
        "skills": {skill.name: skill.rating for skill in block.skills},
        "specializations": {
            f"{skill.name}: {name}": rating for skill in block.skills for name, rating in skill.specializations
        },
        "talents": list(block.talents),
        "resources": list(block.resources),
        "flaws": list(block.flaws),
        "equipment": list(block.equipment),
    }
    values = {
        "name": block.name,
        **figures,
        **details,
        "attacks": _attacks(block),
        "discrepancies": [each.name for each in odd],
        "notices": [str(notice) for notice in notices],
    }

    def explain() -> Explanation:
        to_check = len(odd) + len(notices)
        verdict = (
            f"has {counted(to_check, 'thing')} to check" if to_check else "was read in full, and its sums are right"
        )
        yield Headline("name", verdict, text=block.name or "This block")
        for remarks in (list(map(str, notices)), [each.text(rules) for each in odd]):
            yield from (Note(each, "mixed") for each in abridged(remarks, _MOST_NOTICES))
        yield Stats([Stat(name, figure_title(rules, name)) for name in figures])
        if block.skills:
            rows = [
                [
                    skill_title(rules, skill.name),
                    number(skill.rating),
                    ", ".join(f"{name} {number(rating)}" for name, rating in skill.specializations),
                ]
                for skill in block.skills
            ]
            yield Table("Skills", ["Skill", "Rating", "Specializations"], rows)
        if block.weapons:
            rows = [
                [name, number(pool), "—" if rating is None else number(rating), "Lethal" if lethal else "Non-lethal"]
                for name, pool, rating, lethal in block.weapons
            ]
            yield Table("Weapons", ["Weapon", "Attack", "Rating", "Damage"], rows)
        yield Stats(
            [
                *(Stat(name, capitalized(name), text=_in_brief(value)) for name, value in details.items()),
                Stat("attacks", "Weapons", text=number(len(block.weapons))),
                Stat("discrepancies", "Not by the formulas", text=listed(each.title(rules) for each in odd)),
                Stat("notices", "Unclear parts", text=number(len(notices))),
            ]
        )

    return Result(values, explain)


def _in_brief(value: object) -> str:
    """What has a table of its own is only counted, and a name is shown as it was typed."""
    if isinstance(value, dict):
        return number(len(value))
    return (", ".join(value) if isinstance(value, list) else "" if value is None else str(value)) or "—"


def _attacks(block: StatBlock) -> dict[str, dict[str, int | None]]:
    attacks: dict[str, dict[str, int | None]] = {}
    for place, weapon in enumerate(block.weapons, 1):
        name = f"{weapon.name} ({place})" if weapon.name in attacks else weapon.name
        attacks[name] = {"pool": weapon.pool, "weapon": weapon.rating, "lethal": weapon.lethal}
    return attacks
