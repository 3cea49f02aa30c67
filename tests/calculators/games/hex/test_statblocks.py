import json
import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators import InputError, calculate
from calculators.games.hex.mechanics.attributes import SECONDARY
from calculators.games.hex.statblocks import (
    LONGEST_TEXT,
    Skill,
    StatBlock,
    Weapon,
    discrepancies,
    read_block,
    read_blocks,
    write_block,
)
from tests.support.questions import LIBRARY
from tests.support.variants import variant

RULES = LIBRARY.games["hex"].rules
FOLDER = Path(__file__).parents[3] / "cases/statblocks"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
SAMPLES = {name: (FOLDER / name).read_text(encoding="utf-8") for name in EXPECTED}
THUG = "Thug\nBody 3, Dex 2, Str 3, Cha 1, Int 1, Will 2\nSize 0, Move 5, Per 3, Init 3, Def 5, Stun 3, Health 5\n"
THUG_FIGURES = read_block(RULES, THUG).block.attributes

VARIATIONS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: re.sub(" {2,}", "\t", text),
    "single spaces": lambda text: re.sub(" +", " ", text),
    "no indent": lambda text: re.sub("(?m)^ +", "", text),
    "all indented": lambda text: re.sub("(?m)^", "    ", text),
    "upper": str.upper,
    "lower": str.lower,
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "minus": lambda text: re.sub("[-–]", "−", text),
    "em dash": lambda text: re.sub("[-–]", "—", text),
    "byte order mark": lambda text: "\ufeff\n\n" + text,
    "double spaced": lambda text: text.replace("\n", " \n\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "markdown": lambda text: "## " + re.sub(r"([A-Z][a-z]+:)", r"**\1**", text),
    "forum": lambda text: "[quote]" + re.sub(r"([A-Z][a-z]+:)", r"[b]\1[/b]", text) + "[/quote]",
    "quoted reply": lambda text: re.sub("(?m)^", "> ", text),
    "pipes": lambda text: re.sub(r"(?<=\S) {2,}", " | ", text),
}


def read(text):
    block, notices = read_block(RULES, text)
    return block, [str(notice) for notice in notices]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_layout_is_read_without_a_notice(name):
    values = calculate("hex.statblock", text=SAMPLES[name]).values
    assert {key: values[key] for key in EXPECTED[name]} == EXPECTED[name]
    assert values["notices"] == []


@pytest.mark.parametrize("variation", VARIATIONS)
@pytest.mark.parametrize("name", EXPECTED)
def test_ordinary_variations_change_nothing(name, variation):
    assert repr(read(VARIATIONS[variation](SAMPLES[name]))).lower() == repr(read(SAMPLES[name])).lower()


@pytest.mark.parametrize(
    "text",
    [
        "Thug: Body 3 Dex 2 Str 3 Cha 1 Int 1 Will 2 Size 0 Move 5 Per 3 Init 3 Def 5 Stun 3 Health 5",
        "Thug (Body 3; Dex 2; Str 3; Cha 1; Int 1; Will 2)\nSize 0 Move 5 Per 3 Init 3 Def 5 Stun 3 HP 5",
        "Health=5\nName: Thug\nStun=3 Def=5 Init=3 Per=3 Move=5 Size=0 Will=2 Int=1 Cha=1 Str=3 Dex=2 Body=3",
        re.sub(r" (?=\d)", " - ", THUG),
        "Thug\n|Body|Dex|Str|Cha|Int|Will|\n|--|--|--|--|--|--|\n|3|2|3|1|1|2|\n" + THUG.splitlines()[2],
        "Thug\nBody:\n3\nDex:\n2\nStr:\nCha:\n3\n1\nInt\n1\nWill\n2\n" + THUG.splitlines()[2],
        THUG.replace("Def 5", "Passive Defense 3, Active Defense 2, Defense 5"),
        re.sub(r"(\w+) (\d)", r"\2 \1", THUG),
        re.sub(r"(\w+) (\d),?", r"\2 \1", THUG),
        THUG.replace(",", "").replace("Dex 2", "Dex\n2").replace("Int 1", "Int\n1"),
        THUG.replace("\n", "<br>"),
        "Ally 2\n" + THUG.replace("Per 3", "Per\n3"),
        THUG.replace("Body 3", "\x1b[32mBody (BOD):\x1b[0m 3\0").replace("Def 5", "Defense (Active/Passive): 5 (2/3)"),
        THUG.replace("Thug\n", "Thug\nAlly 1\nPrimary Attributes: "),
    ],
)
def test_figures_are_found_by_label(text):
    block, notices = read(text)
    assert (block._replace(grade=""), notices) == (StatBlock("Thug", THUG_FIGURES), [])


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Skills: Brawl 6 Melee 5", [Skill("Brawl", 6), Skill("Melee", 5)]),
        ("Skills: Melee 3+2=5, Pilot/Aircraft 4", [Skill("Melee", 5, 2), Skill("Pilot: Aircraft", 4)]),
        ("Skills: Brawl-6 and Melee–5", [Skill("Brawl", 6), Skill("Melee", 5)]),
        ("Skills: Intimi-\ndation 3, Melee\n5, Con 2", [Skill("Intimidation", 3), Skill("Melee", 5), Skill("Con", 2)]),
        ("Skills: Academics\n(History) 5", [Skill("Academics: History", 5)]),
        ("Skills\nFirearms (Dex) 2 2 4 (2)\nBrawl STR 3 3 6", [Skill("Firearms", 4, 2), Skill("Brawl", 6, 3)]),
        ("Skills: Melee 5 (2+) (Knives 6 (3)), Melee: Knives 6", [Skill("Melee", 5, None, (("Knives", 6),))]),
        ("Brawl: 6; Melee: 5.", [Skill("Brawl", 6), Skill("Melee", 5)]),
        ("Skills: Brawl 6, Animal\n  Handling 4", [Skill("Brawl", 6), Skill("Animal Handling", 4)]),
        ("Skills: Science (Geology) 4, Art 3 (Music)", [Skill("Science: Geology", 4), Skill("Art: Music", 3)]),
        ("Skills: Melee 5 (Knives +1,\nAxes 7)", [Skill("Melee", 5, None, (("Knives", 6), ("Axes", 7)))]),
        ("Skills: Melee 5, Melee: Whips 6", [Skill("Melee", 5, None, (("Whips", 6),))]),
        ("Skills\nBase\nLevels\nRating\n(Average)\nBrawl\n3\n3\n6\n(3)", [Skill("Brawl", 6, 3)]),
        ("Skills Rating Levels Base\nBrawl 7 4 3", [Skill("Brawl", 7, 4)]),
        ("Skills\nBrawl 3 4 7 3+\nMelee 31013(6+)", [Skill("Brawl", 7, 4), Skill("Melee", 13, 10)]),
        ("Skills\n* Empathy 4\n  * Body Language 5", [Skill("Empathy", 4, None, (("Body Language", 5),))]),
        ("Skills\nStealth 2 2 4 (2)*\n*Thugs take a -2 Size penalty on Stealth rolls", [Skill("Stealth", 4, 2)]),
    ],
)
def test_skills(text, skills):
    block, notices = read(THUG + text)
    assert (list(block.skills), notices) == (skills, [])


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Weapons\n.45 Colt M1911 3 L 0 9 L (4+) L", Weapon(".45 Colt M1911", 9, 3)),
        ("Weapons\nRifle, Winchester 3L011L(5+)L", Weapon("Rifle, Winchester", 11, 3)),
        ("WeaponsRatingSizeAttack(Average)\nPunch0N06N(3)N", Weapon("Punch", 6, 0, False)),
        ("Attacks: Bite {3L/-2/11L(5+)}", Weapon("Bite", 11, 3)),
        ("Attacks: Club 8N (2N)", Weapon("Club", 8, 2, False)),
        ("Attacks: Club (2N) 8N", Weapon("Club", 8, 2, False)),
        ("Weapons Attack Damage\nKnife 7 L 1 L", Weapon("Knife", 7, 1)),
        ("Weapons\nKnife\n1 L\n0\n7 L\n(3+) L", Weapon("Knife", 7, 1)),
        ("Attacks: Claw 1L, 8L", Weapon("Claw", 8, 1)),
        ("Attacks: E\u0301pe\u0301e 2L 8L", Weapon("Épée", 8, 2)),
        ("Attacks: Knife 1L 7L 3+", Weapon("Knife", 7, 1)),
        ("Attacks: Knife +1L 7L (3+L)", Weapon("Knife", 7, 1)),
        ("Weapons\nRifle Damage 3L Attack 9L", Weapon("Rifle", 9, 3)),
        ("Weapons\nPistol: Attack 8L, Rating 2L", Weapon("Pistol", 8, 2)),
        ("Weapons\nPistol: Attack: 8 L; Size: 0; Damage: 2 L; Average: 4", Weapon("Pistol", 8, 2)),
        ("Weapons\nRifle\nDamage: 3L\nAttack: 9L (4+)", Weapon("Rifle", 9, 3)),
        ("Weapons: Sap (dmg 1N, attack 7N)", Weapon("Sap", 7, 1, False)),
        ("Weapons: Colt 45 Attack 2L Damage 3", Weapon("Colt 45", 2, 3)),
        ("Weapons: Claw Attack 1L 8L", Weapon("Claw Attack", 8, 1)),
        ("Rifle Damage: 3L Attack: 9L", Weapon("Rifle", 9, 3)),
        ("Weapons: .45 Colt Damage-3L Attack-9L.", Weapon(".45 Colt", 9, 3)),
        ("Weapons: Rifle 9L attack, 3L damage", Weapon("Rifle", 9, 3)),
        ("Weapons: Tail Attack 2L, 9L", Weapon("Tail Attack", 9, 2)),
        ("Knife 1L 7L", Weapon("Knife", 7, 1)),
    ],
)
def test_weapons(text, weapon):
    block, notices = read(THUG + text)
    assert (block.weapons, notices) == ((weapon,), [])


def test_talents_that_mention_figures_change_none():
    block, notices = read(
        THUG + "Talents\nGiant (Size +1, Body +1, Move +1, and\nmore)\nWeapons Expert\nFlaws: Shy, Lame (Move: 2)"
    )
    assert block.talents == ("Giant (Size +1, Body +1, Move +1, and more)", "Weapons Expert")
    assert (block.flaws, block.attributes, notices) == (("Shy", "Lame (Move: 2)"), THUG_FIGURES, [])


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (THUG + "Body 4", "Line 4: Body is given again, as 4. The first, 3, was kept."),
        (THUG.replace("Health 5", "Health 3/5"), "Line 3: “Health 3/5” was read as 3."),
        (THUG.replace("Size 0", "Size - 2"), "Line 3: “Size - 2” was read as −2."),
        (THUG.replace("Body 3", "Body 2.5"), "Line 2: “Body 2.5” was not read"),
        (THUG.replace("Body 3", "Body 3000"), "Line 2: “Body 3000” was not read: figures go up to 200."),
        (THUG.replace("Body 3", "Body: ?"), "Line 2: Body has no figure."),
        (THUG.replace("Cha 1, ", ""), "Missing: Charisma."),
        (THUG.replace(", Health 5", ""), "Not given, so worked out from the formulas: Health 5."),
        (THUG.replace("Size 0, ", ""), "Size is not given"),
        (THUG.replace("Thug\n", ""), "There is no name."),
        (THUG + "He hates cats.", "Line 4: “He hates cats.” was not read."),
        (THUG + "Skills: Sorcery 6", "Line 4: “Sorcery” is not in the skill list."),
        (THUG + "Skills: Brawl +2", "Line 4: “Brawl +2” was not read: give the whole rating"),
        (THUG + "Weapons\nCharacter Background\nHe had 3 L of gin", "Line 6: “He had 3 L of gin” was not read."),
        (THUG + "Skills: Brawl", "Line 4: “Brawl” was not read"),
        (THUG + "Skills: Melee 5 (Knives)", "Line 4: “Knives” has no rating."),
        (THUG + "Skills: Firearms (Rifles) 8", "Line 4: 8 was read as the specialization's rating, so Firearms is 7."),
        (THUG + "Skills: Ride 1111", "Line 4: “Ride 1111” was not read: put spaces"),
        (THUG + "Weapons: Bite 8L", "Line 4: Bite has one figure."),
        (THUG + "Weapons: Bite 2 0 8", "Line 4: Bite is marked neither L nor N."),
        (THUG + "Skills: Brawl 2 (5)", "Line 4: “Brawl 2 (5)” was read as 2 levels and a rating of 5."),
        (THUG + "Skills: Brawl 15(2+)", "Line 4: “Brawl 15(2+)” was read as a rating of 15."),
        (THUG + "Skills: Brawl 6 (.)", "Line 4: “.” was not read."),
        (THUG + "Skills: Brawl -6", "Line 4: “Brawl -6” was read as a rating of −6."),
        (THUG + "Skills: Brawl 3/3/6, Sorcery 5", "Line 4: “Sorcery” is not in the skill list."),
        (THUG + "Weapons: Knife 7L/1L", "Line 4: Knife was read as a rating of 1 and an attack of 7."),
        (THUG + "Weapons: Knife 1L-7L", "Line 4: Knife was read as a rating of 1 and an attack of 7."),
        (THUG + "Weapons: Knife +1L", "Line 4: “Knife +1L” was not read: give the whole attack"),
        (THUG + "Weapons: Knife 1L 7L\n12", "Line 4: “12” was not read."),
        (THUG.replace(" Per 3,", "") + "Talents\nAlert: Perception: +2", "Not given, so worked out"),
        (THUG.replace("Body 3", "Body 2 (3)"), "Line 2: “Body 2 (3)” was read as 2"),
        (THUG.replace("Body 3", "Body 2 [3]"), "Line 2: “Body 2 [3]” was read as 2"),
        (THUG.replace("Def 5", "Def 5 (7 with shield)"), "Line 3: “Defense 5 (7 with shield)” was read as 5"),
        (THUG.replace("Def 5", "Def 5 (4/3)"), "Line 3: “Defense 5 (4/3)” was read as 5"),
        (THUG.replace("Def 5", "Def 5+2"), "Line 3: “Defense 5+2” was read as 5."),
        (THUG.replace("Move 5", "Move 5 (12)"), "Line 3: “Move 5 (12)” was read as 5"),
        ("Thug\nBody Dex\n2 (3) 2", "Line 3: “Body: 2 (3)” was read as 2"),
        (THUG + "Active Defense 4", "Line 4: “Active Defense 4” was not read: the formula gives 2."),
        (THUG + "Skills: Brawl 3 3 6 (8)", "Line 4: Brawl has 8 in brackets"),
        (THUG + "Weapons: Knife 1L 7L (9)", "Line 4: Knife has 9 in brackets"),
        (THUG + "Weapons: Knife 1L 7L (3+) 12", "Line 4: “12” was not read."),
        (THUG + "Weapons: Rifle Damage 3L", "Line 4: “Rifle Damage 3L” was not read: a weapon needs an attack"),
        (
            THUG + "Weapons: Rifle 9L (Damage 3L)",
            "Line 4: Rifle has a figure with no label. It was read as the attack.",
        ),
        (THUG + "Weapons: Rifle Dmg 3L Range 100 ft Attack 9L", "Line 4: “Range 100 ft” was not read."),
        (THUG + "Weapons: Axe Dmg 3L Dmg 4L Attack 9L", "Line 4: “Axe Dmg 3L Dmg 4L Attack 9L” was not read"),
        (THUG + THUG, "Line 4: Another stat block starts here."),
    ],
)
def test_nothing_is_guessed_in_silence(text, notice):
    assert any(each.startswith(notice) for each in read(text)[1]), read(text)[1]


def test_blocks_pasted_together_are_read_apart():
    for order in (list(SAMPLES.values()), list(SAMPLES.values())[::-1]):
        assert read_blocks(RULES, "\n".join(order)) == [read_block(RULES, text) for text in order]


@pytest.mark.parametrize("comma", [",", ""])
@pytest.mark.parametrize(
    "remark", [" in armour", "+2", " + 2", "+", " or 7", " (7 with a shield, but not from behind)"]
)
def test_a_remark_on_one_figure_spares_the_next(remark, comma):
    block, notices = read(THUG.replace("Def 5", f"Def 5{remark}").replace(",", comma))
    assert (block.attributes, len(notices)) == (THUG_FIGURES, 1)


def test_brackets_that_agree_need_no_notice():
    assert (
        read(THUG.replace("Def 5", "Def 5 (2+)").replace("Dex 2", "Dex 2 (1)").replace("Move 5", "Move 5 (10)"))[1]
        == []
    )


@pytest.mark.parametrize("figures", ["3L 9L", "Damage 3L, Attack 9L"])
def test_a_remark_on_an_attack_is_not_the_attack(figures):
    block, notices = read(THUG + f"Weapons: Rifle {figures} (11L with scope)")
    assert (block.weapons, notices) == ((Weapon("Rifle", 9, 3),), ["Line 4: “(11L with scope)” was not read."])


def test_weapons_with_and_without_labels_share_a_line():
    block, notices = read(THUG + "Weapons: Knife 1L 7L, Rifle Damage 3L, Attack 9L, Sap Attack 7N Dmg 1N; Bite 0L 6L")
    expected = Weapon("Knife", 7, 1), Weapon("Rifle", 9, 3), Weapon("Sap", 7, 1, False), Weapon("Bite", 6, 0)
    assert (block.weapons, notices) == (expected, [])


@pytest.mark.parametrize("name", ["Perception", "Style", "Will", "Weapons", "Notes", "Name", "Lore (Old)", "Judo 2"])
@pytest.mark.parametrize("levels", [2, None])
def test_a_house_rules_skill_reads_back_whatever_it_is_called(name, levels):
    rules = variant("hex", skills={name: {"attribute": "body"}}).games["hex"].rules
    block = StatBlock("Thug", THUG_FIGURES, (Skill("Brawl", 6, 3), Skill(name, 5, levels), Skill("Melee", 4, 1)))
    assert read_block(rules, write_block(rules, block)).block == block


def test_a_skill_and_an_attribute_of_one_name_are_told_apart():
    rules = variant("hex", skills={"Perception": {"attribute": "intelligence"}}).games["hex"].rules
    expected = StatBlock("Thug", THUG_FIGURES, (Skill("Perception", 6), Skill("Brawl", 5)))
    top, _, bottom = THUG.partition("Size 0, Move 5, Per 3")
    for text in (
        THUG + "Skills: Perception 6, Brawl 5",
        f"{top}Skills\nPerception: 6\nBrawl: 5\nPerception 3, Size 0, Move 5{bottom}",
    ):
        assert read_block(rules, text) == (expected, ())


def test_a_row_is_read_by_its_name_or_its_key_and_written_by_its_name():
    rules = (
        variant(
            "hex",
            skills={"Brawl": {"attribute": "strength", "name": "Fisticuffs"}},
            attributes={"body": {"name": "Raw Vigour", "short": "Vig"}},
        )
        .games["hex"]
        .rules
    )
    expected = StatBlock("Thug", THUG_FIGURES, (Skill("Brawl", 6),))
    for body, brawl in (("Body", "Skills: Brawl"), ("raw vigour", "Skills: FISTICUFFS"), ("Vig", "Fisticuffs")):
        assert read_block(rules, f"{THUG.replace('Body', body)}{brawl} 6") == (expected, ())
    written = write_block(rules, expected)
    assert ("Raw Vigour: 3" in written, "Fisticuffs" in written, '"' in written) == (True, True, False)


def test_a_description_is_not_taken_for_the_name_above_it():
    text = THUG + "Skills: Brawl 6\n" + THUG.replace("Thug", "Boss\nA big man who hates cats.")
    assert [each.block.name for each in read_blocks(RULES, text)] == ["Thug", "Boss"]


def test_skills_and_attacks_are_checked_too():
    block, _ = read(THUG + "Skills: Brawl 3 3 7, Athletics 6\nWeapons: Knife 1L 12L, Club 2N 9N")
    assert discrepancies(RULES, block) == [("Brawl", 7, 6), ("Knife", 12, None)]


def test_text_with_no_block_or_past_the_limit_is_refused():
    for text in ("", "Dear Sir,", "x" * (LONGEST_TEXT + 1)):
        with pytest.raises(InputError, match="text"):
            calculate("hex.statblock", text=text)


names = st.text(min_size=1, max_size=12) | st.sampled_from(
    ["Body 2", "None", "Skills", "Brawl", "Rifles", "Art: Music", "Bite 3L", '"Doc"', "a, b", "Old Tom", "Wealth 1"]
)
figures = st.integers(-9, 200)
traits = st.lists(names, max_size=2).map(tuple)
skills = st.builds(
    Skill,
    st.sampled_from(list(RULES.skills)) | names,
    figures,
    st.none() | st.integers(0, 20),
    st.lists(st.tuples(names, figures), max_size=2, unique_by=lambda each: each[0]).map(tuple),
)
blocks = st.builds(
    StatBlock,
    names | st.just(""),
    st.dictionaries(st.sampled_from([*RULES.attributes, *SECONDARY, "size"]), st.integers(0, 200))
    | st.fixed_dictionaries({"size": st.integers(-8, 8), "health": figures}),
    st.lists(skills, max_size=4, unique_by=lambda skill: skill.name).map(tuple),
    st.lists(st.builds(Weapon, names, figures, st.none() | figures, st.booleans()), max_size=3).map(tuple),
    names | st.just(""),
    names | st.just(""),
    st.none() | st.integers(0, 20),
    traits,
    traits,
    traits,
    traits,
    st.sampled_from(["", "Ally 2", "Player character"]),
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(blocks)
def test_any_block_reads_back_equal(block):
    assert read_block(RULES, write_block(RULES, block)).block == block


@pytest.mark.parametrize("name", EXPECTED)
def test_an_ordinary_block_is_written_without_quotes(name):
    assert '"' not in write_block(RULES, read_block(RULES, SAMPLES[name]).block)


def mangled(source):
    scraps = [*'()[]{}:,;-–+*/"\\\n\t .0LNſİı²٣', "Skills", "Weapons", "Body ", "9" * 30, '"\\ud800"', "\U000f0000"]
    text = source.choice(list(SAMPLES.values()))
    for _ in range(source.randint(1, 12)):
        at = source.randrange(len(text) + 1)
        text = (
            text[:at]
            + source.choice([*scraps, text[source.randrange(len(text) + 1) :][:30]])
            + text[at + source.randrange(4) :]
        )
    return text


def test_a_mangled_block_is_read_and_what_was_read_writes_back():
    source = Random(1)
    for _ in range(300):
        block = read_block(RULES, mangled(source)).block
        discrepancies(RULES, block)
        assert read_block(RULES, write_block(RULES, block)).block == block
