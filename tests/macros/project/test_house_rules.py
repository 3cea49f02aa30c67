import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators.core.errors import TablesideError
from calculators.core.house_rules import RefusedKeyError, columns_of, overlay, rule_keys
from calculators.core.rulebook import Rulebook
from macros.project import Project
from macros.project.description import check_description
from tests.support.questions import LIBRARY
from tests.support.sites import write_files


@pytest.fixture
def library(tmp_path):
    return lambda text: Project(write_files(tmp_path, {"house_rules.toml": text})).library


def test_figures_and_switches_reach_the_answers(library):
    changed = library(
        '[hexidecimate]\ntarget = 14\nties = "reroll"\n[hex]\ndamage_rule = "flat"\nnonlethal_kills = true'
    )
    assert changed.calculate("hexidecimate.check", bonus=0, difficulty="difficult").values["need"] == 14
    assert changed.calculate("hexidecimate.contest", bonus=0, opposing_bonus=0).values["win"] == Fraction(1, 2)
    assert changed.calculate("hex.attack").values["hit"] == Fraction(1, 2)
    assert changed.calculate("hex.damage", damage=10, health=5, lethal=False).values["state"] == "dead"


def test_rows_can_be_added_changed_and_removed(library):
    changed = library(
        "[hex.sizes.3]\nmax_body_strength = 9\n"
        '[hex.skills]\nSailing = { attribute = "dexterity" }\nGunnery = false\nbrawl.attribute = "body"\n'
        '[hexagram.abilities.perception]\nmodifies = "surprise"'
    )
    rules = changed.games["hex"].rules
    assert list(rules.sizes)[:4] == ["8", "4", "3", "2"]
    assert changed.calculate("hex.size", size=3).values["max_body_strength"] == 9
    assert ("Sailing" in rules.skills, "Gunnery" in rules.skills, rules.skills["Brawl"].attribute) == (
        True,
        False,
        "body",
    )
    assert changed.calculate("hexagram.abilities", perception=15).values["perception"] == 1


@pytest.mark.parametrize("row", ["animal_handling", "AnimalHandling", '" animal-handling"', '"ANIMAL HANDLING"'])
def test_a_row_is_found_however_its_name_is_written(library, row):
    skills = library(f'[hex.skills.{row}]\nattribute = "willpower"').games["hex"].rules.skills
    assert list(skills) == list(LIBRARY.games["hex"].rules.skills)
    assert skills["Animal Handling"].attribute == "willpower"


def test_a_row_is_found_by_the_name_that_it_shows(library):
    changed = library('[hexidecimate.difficulties."Somewhat difficult"]\nmodifier = 5')
    assert changed.games["hexidecimate"].rules.difficulties["somewhat"].modifier == 5


def test_a_new_rows_key_is_written_as_the_others_are(library):
    changed = library(
        '[hexagram.abilities."Second Sight"]\n[hex.skills]\nsea_lore.attribute = "intelligence"\n'
        'Arts = { attribute = "charisma", name = "Arts" }'
    )
    assert changed.calculate("hexagram.abilities", second_sight=15).values["second_sight"] == 1
    assert changed.games["hexagram"].rules.abilities["second_sight"].name == "Second Sight"
    assert {"Sea lore", "Art", "Arts"} <= changed.games["hex"].rules.skills.keys()


def test_a_new_row_takes_its_place_in_a_ladder(library):
    changed = library(
        '[hex.attitudes]\nwary = { dice = -1, after = "Unfriendly" }\nnemesis = { dice = -4, before = "enemy" }\n'
        "[hexidecimate.difficulties]\ntrivial.modifier = 8\nstiff.modifier = -1\nmythic.modifier = -9"
    )
    assert list(changed.games["hex"].rules.attitudes)[:6] == [
        "nemesis",
        "enemy",
        "hostile",
        "unfriendly",
        "wary",
        "neutral",
    ]
    assert changed.calculate("hex.influence", attitude="loyal").values["improve"] == 0
    ladder = changed.games["hexidecimate"].rules.difficulties
    assert [row.modifier for row in ladder.values()] == [0, 0, 8, 6, 4, 2, 0, -1, -2, -4, -6, -9, 0]


def test_a_file_from_notepad(library):
    assert library(b"\xef\xbb\xbf# caf\xc3\xa9\r\n[hex]\r\ndead_at = -8").games["hex"].rules.dead_at == -8
    with pytest.raises(TablesideError, match=r"house_rules\.toml: save this file as UTF-8"):
        library("[hex]".encode("utf-16"))


def test_a_file_that_notepad_named_txt_is_not_passed_over(tmp_path):
    with pytest.raises(TablesideError, match="rename this"):
        _ = Project(write_files(tmp_path, {"house_rules.toml.txt": ""})).library


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[hexadecimate]\ntarget = 14",
            ":1: hexadecimate must be a game of this site, in square brackets. Did you mean “hexidecimate”?",
        ),
        ("target = 14", ":1: target must be a game"),
        (
            "[hexidecimate]\n# targt\ntargt = 14",
            ":3: hexidecimate.targt is no rule of this game. Did you mean “target”?",
        ),
        ('[hexidecimate]\ntarget = "14"', ":2: hexidecimate.target must be a whole number"),
        ("[hexidecimate]\ntarget = 14.5", "must be a whole number"),
        ("[hexidecimate]\ntarget = true", "must be a whole number"),
        ('[hex]\ndamage_rule = "flatt"', "Did you mean “flat”?"),
        ("[hex]\nslow_move_divisor = 0", "must be a whole number from 1 to 10, not 0"),
        ("[hex]\nstanding_jump_share = nan", "must be a number from 0 to 1"),
        ("[hex]\ndead_at = 0", "hex.dead_at is impossible"),
        ("[hex]\nchance_dice_per_difficulty = 3", "hex.chance_dice_per_difficulty is impossible"),
        ("[hex]\nattribute_points = 40", "hex.attribute_points is impossible"),
        ("[hex]\nsizes = 3", "hex.sizes is a table"),
        ("[hex.sizes.big]\nmax_body_strength = 9", "hex.sizes.big must be a whole number"),
        ("[hex.sizes.3]", "is a new row, so it needs max_body_strength"),
        (
            "[hex.sizes.2]\nmax_body = 9",
            ":2: hex.sizes.2.max_body is no column of this table. Did you mean “max_body_strength”?",
        ),
        ("[hex.sizes.2]\nhealth = 3", "Health follow from the Size itself"),
        ("[hex.move.3]\nfeet = 3", "Did you mean “feet_per_move”?"),
        ('[hex.skills.Firearm]\nattribute = "strength"', "hex.skills.Firearm is no row. Did you mean “Firearms”?"),
        ("[hex.cover.halff]\ndice = 3", "Did you mean “half”?"),
        ("[hexidecimate.difficulties.easy]\nmodifier = 8", 'nothing unless this row also has result = "roll"'),
        ("[hex.attitudes.wary]\ndice = -1", "needs one place among enemy, hostile"),
        ('[hex.attitudes.wary]\ndice = -1\nafter = "hostle"', "wary.after must be a row of this table. Did you mean"),
        ('[hex.skills.Sailing]\nattribute = "dex"', "Did you mean “dexterity”?"),
        ("[hex.skills]\nGunery = false", "Did you mean “Gunnery”?"),
        ("[hex.attributes]\nbody = false", "cannot be added or removed"),
        ("[hex.wealth]\n1 = false\n2 = false\n3 = false", "must keep from 1"),
        ("[hex]\ngame = 1", "is no rule"),
        ("[hex]\ndead_at = −5", "line 2"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_nearest_name(library, text, message):
    with pytest.raises(TablesideError, match=rf"house_rules\.toml.*{re.escape(message)}"):
        library(text)


@given(st.data())
def test_any_overlay_is_refused_or_gives_a_rulebook(data):
    original = data.draw(st.sampled_from(list(LIBRARY.games.values())).filter(lambda game: rule_keys(game.data))).data
    key = data.draw(st.sampled_from(rule_keys(original)))
    names = [*original[key], *columns_of(original, key), "3"] if isinstance(original[key], dict) else ["x"]
    scalars = st.integers(-3, 30) | st.floats() | st.booleans() | st.text(max_size=3) | st.dates()
    value = st.recursive(
        scalars, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(names), inner, max_size=3)
    )
    try:
        changed, changes = overlay(original, {key: data.draw(value)})
    except RefusedKeyError:
        return
    assert vars(Rulebook(changed)).keys() == set(rule_keys(original))
    assert bool(changes) == (changed != original)


@pytest.mark.parametrize("game", LIBRARY.games.values(), ids=LIBRARY.games)
def test_a_built_in_game_describes_every_key_as_an_author_would(game):
    check_description(game.data, game.name)
    assert all(game.data["about"][key]["text"] for key in rule_keys(game.data))


@pytest.mark.parametrize(
    ("table", "usual", "successor", "calculator", "field"),
    [
        ("hex.ranges", "within", "double", "hex.attack", "range"),
        ("hex.attitudes", "neutral", "friendly", "hex.influence", "attitude"),
        ("hexidecimate.difficulties", "difficult", "somewhat", "hexidecimate.check", "difficulty"),
    ],
)
def test_the_default_row_goes_only_if_its_successor_is_named(library, table, usual, successor, calculator, field):
    removal = f"[{table}]\n{usual} = false\n"
    with pytest.raises(TablesideError, match="default = true"):
        library(removal).calculator(calculator)
    assert library(f"{removal}{successor}.default = true").calculator(calculator).defaults[field] == successor


def test_a_table_has_one_default(library):
    with pytest.raises(TablesideError, match="is this table's default"):
        library("[hex.cover]\nhalf.default = true\nfull.default = true")
