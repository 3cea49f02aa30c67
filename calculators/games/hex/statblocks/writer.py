"""A stat block as text that reads back equal."""

from collections.abc import Callable, Iterator, Sequence

from calculators import Rulebook, capitalized
from calculators.games.hex.characters.names import figure_title, skill_title
from calculators.games.hex.mechanics.attributes import SECONDARY, size_modifier
from calculators.games.hex.mechanics.pools import average_text
from calculators.games.hex.statblocks.formulas import skill_attribute
from calculators.games.hex.statblocks.labels import TRAITS
from calculators.games.hex.statblocks.lines import quoted
from calculators.games.hex.statblocks.model import LONGEST_TEXT, Skill, StatBlock
from calculators.games.hex.statblocks.reader import read_block

Spelling = Callable[[str], str]
_PER_LINE = 3


def write_block(rules: Rulebook, block: StatBlock) -> str:
    """Names are put in quotes only if one would be misread, as a Talent called "Body 2" would."""
    plain = "\n".join(_lines(rules, block, str)) + "\n"
    if len(plain) <= LONGEST_TEXT and read_block(rules, plain).block == block:
        return plain
    return "\n".join(_lines(rules, block, quoted)) + "\n"


def _lines(rules: Rulebook, block: StatBlock, spell: Spelling) -> Iterator[str]:
    if block.name:
        yield spell(block.name)
    if block.grade:
        yield block.grade
    for label, text in (("Archetype", block.archetype), ("Motivation", block.motivation)):
        if text:
            yield f"{label}: {spell(text)}"
    if block.style is not None:
        yield f"Style: {block.style}"
    for heading, names in (("Primary", rules.attributes), ("Secondary", ("size", *SECONDARY))):
        if cells := [f"{_label(rules, name)}: {block.attributes[name]}" for name in names if name in block.attributes]:
            yield f"\n{heading} Attributes"
            yield from _aligned([cells[at : at + _PER_LINE] for at in range(0, len(cells), _PER_LINE)])
    if block.skills:
        yield ""
        yield from _aligned([["Skills", "Base", "Levels", "Rating", "(Average)"], *_skills(rules, block, spell)])
    for heading, traits in zip(TRAITS, (block.talents, block.resources, block.flaws), strict=True):
        if traits:
            yield f"\n{capitalized(heading)}"
            yield from map(spell, traits)
    if block.weapons:
        yield ""
        yield from _aligned([["Weapons", "Rating", "Size", "Attack", "(Average)"], *_weapons(rules, block, spell)])
    if block.equipment:
        yield "\nEquipment"
        yield from map(spell, block.equipment)


def _label(rules: Rulebook, key: str) -> str:
    """The usual label stands in for a name that would be misread."""
    title, usual = figure_title(rules, key), capitalized(key)
    return title if title == usual or read_block(rules, f"{title}: 1").block.attributes == {key: 1} else usual


def _skill_name(rules: Rulebook, name: str, spell: Spelling) -> str:
    """What stands in quotes is read letter for letter, so there it is the key."""
    title = skill_title(rules, name)
    if spell is not quoted:
        return title
    is_plain = name in rules.skills and read_block(rules, f"Skills\n{title}  1").block.skills == (Skill(name, 1),)
    return title if is_plain else quoted(name)


def _skills(rules: Rulebook, block: StatBlock, spell: Spelling) -> Iterator[list[str]]:
    def rated(rating: int) -> list[str]:
        return [str(rating), f"({average_text(rules, rating)})"]

    for skill in block.skills:
        working = ["", ""]
        if skill.levels is not None:
            base = block.attributes.get(skill_attribute(rules, skill.name), skill.rating - skill.levels)
            working = [str(base), str(skill.levels)]
        yield [_skill_name(rules, skill.name, spell), *working, *rated(skill.rating)]
        for name, rating in skill.specializations:
            yield [f"  {spell(name)}", "", "", *rated(rating)]


def _weapons(rules: Rulebook, block: StatBlock, spell: Spelling) -> Iterator[list[str]]:
    size_dice = size_modifier(block.attributes.get("size", 0))
    for weapon in block.weapons:
        kind = "L" if weapon.lethal else "N"
        working = ["", ""] if weapon.rating is None else [f"{weapon.rating} {kind}", str(size_dice)]
        yield [spell(weapon.name), *working, f"{weapon.pool} {kind}", f"({average_text(rules, weapon.pool)}) {kind}"]


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(len(row[column]) for row in rows if column < len(row)) for column in range(len(rows[0]))]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False)).rstrip()
