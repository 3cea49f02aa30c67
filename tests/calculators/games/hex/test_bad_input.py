"""Seeded fuzzing of all that a player pastes, imports or taps."""

import re
import textwrap
from contextlib import suppress
from random import Random

import pytest

from calculators import InputError
from calculators.dice import Roller
from calculators.documents.links import to_link
from calculators.games.hex.characters.blocks import from_block, to_block
from calculators.games.hex.characters.model import CHARACTER
from calculators.games.hex.fight.lineup import join
from calculators.games.hex.fight.model import FIGHT, Fight
from calculators.games.hex.fight.sides import read_side
from calculators.games.hex.mechanics.attributes import SECONDARY
from calculators.games.hex.statblocks import Skill, StatBlock, Weapon, read_block
from tests.support.characters import MINA, RULES
from tests.support.monkey import wander
from tests.support.screens import Tab, stat_block

SKILLS = ["Brawl", "Animal Handling", "Stealth", "Athletics", "Melee", "Science: Geology", "Pilot: Aircraft"]


def invented(source, lowest_rating=1):
    attributes = {name: source.randint(0, 12) for name in (*RULES.attributes, *SECONDARY)}
    skills = []
    for name in source.sample(SKILLS, 3):
        rating = source.randint(lowest_rating, 20)
        skills.append(Skill(name, rating, None, (("Night Work", rating + 1),) * source.randrange(2)))
    weapons = [
        Weapon(name, source.randint(5, 16), source.randint(0, 4), source.random() < 0.5)
        for name in source.sample(["Bite", "Colt .45", "Tommy Gun", "Luger P08"], 2)
    ]
    return StatBlock("Cave Bear", attributes | {"size": source.randint(-2, 4)}, tuple(skills), tuple(weapons))


def as_posted(block, source):
    """In one of the ways that people set a block out, and wrapped as a narrow column wraps it."""
    leader, comma, gap = (source.choice(each) for each in ([" ", ": ", ":", " = "], [", ", "; "], [" ", ""]))

    def skill(each):
        return f"{each.name} {each.rating}" + "".join(f" ({name} {rating})" for name, rating in each.specializations)

    def weapon(each):
        kind = gap + "NL"[each.lethal]
        return f"{each.name} {each.rating}{kind} {each.pool}{kind}"

    paragraphs = [
        comma.join(f"{name.title()}{leader}{value}" for name, value in block.attributes.items()),
        "Skills: " + comma.join(map(skill, block.skills)),
        "Weapons: " + comma.join(map(weapon, block.weapons)),
    ]
    width = source.randint(24, 90)
    return "\n".join([block.name, *(textwrap.fill(each, width, break_on_hyphens=False) for each in paragraphs)])


def ratings(block):
    skills = [(each.name, each.rating, each.specializations) for each in block.skills]
    return block.attributes, skills, block.weapons


def test_a_block_reads_the_same_wherever_its_lines_wrap():
    source = Random(1)
    for _ in range(200):
        # A rating no higher than its attribute may be a level, and gets a notice.
        block = invented(source, lowest_rating=15)
        text = as_posted(block, source)
        assert read_block(RULES, text) == (block, ()), text


def test_a_pasted_character_keeps_every_printed_rating():
    source = Random(2)
    for _ in range(200):
        block = invented(source)
        assert ratings(to_block(RULES, from_block(RULES, block))) == ratings(block)


def test_a_block_too_large_for_a_sheet_is_named():
    tab = (
        Tab().open("roster").do("paste", text=stat_block("table") + stat_block("compact").replace("body 3", "body 60"))
    )
    assert re.search(r"DOCK THUG .*body: must be a whole number from 0 to 50", tab.said)
    assert not tab.stored


def mangled(text, source):
    scraps = [*'()/:,;-–+*"\n\t .0LNxſİK²٣\ud800', "x3", " 999", "9" * 30, "attack ", "weapon -", "Body ", "Skills"]
    for _ in range(source.randint(1, 5)):
        at = source.randrange(len(text) + 1)
        text = text[:at] + source.choice(scraps) + text[at + source.randrange(3) :]
    return text


def test_mangled_fighters_are_refused_or_can_be_saved():
    source = Random(3)
    texts = ["Thug x3: attack 6N, defense 5, stun 3, health 5, init 3", "2 Apes 9/4/2/3/3\nIda 10/6/3/5/6"]
    for _ in range(400):
        text = mangled(source.choice([*texts, as_posted(invented(source), source)]), source)
        try:
            fight = join(RULES, Fight(), read_side(RULES, text, "text", "foes").entrants, Roller(1))
        except InputError:
            continue
        assert FIGHT.parse(FIGHT.text(fight)) == fight
        with suppress(InputError):
            CHARACTER.text(from_block(RULES, read_block(RULES, text).block))


def test_a_mangled_link_gives_the_character_or_a_message():
    source, link = Random(4), to_link(CHARACTER, MINA)
    for _ in range(60):
        tab = Tab().open("shared", fragment=mangled(link, source)).do("keep")
        assert "damaged" in tab.said or tab.character(tab.query["id"]) == MINA


@pytest.mark.parametrize("harm", [0, 0.3])
@pytest.mark.parametrize("seed", range(4))
def test_any_taps_and_typing_leave_a_page_and_readable_documents(seed, harm):
    wander(Random(seed), 60, harm)
