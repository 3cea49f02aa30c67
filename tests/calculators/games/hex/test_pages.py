"""HEX's rules pages say what is true, in whole words, under house rules."""

import re
from html import unescape

import pytest

from macros.project import Project
from tests.support.pages import render_pages
from tests.support.sites import CHECKOUT

ZEROED = (
    "untrained_modifier",
    "related_discipline_modifier",
    "extra_attacker_modifier",
    "total_attack_dice",
    "synergy_dice",
)
ONES = ("chance_dice_per_difficulty", "max_chance_dice", "max_style_dice", "attribute_roll_multiple", "turn_seconds")


def prose(folder, house_rules, *names):
    """The pages' text, without their calculators and the marks of house rules."""
    (folder / "house_rules.toml").write_text(house_rules, encoding="utf-8")
    sources = {f"hex/{name}.md": (CHECKOUT / f"docs/hex/{name}.md").read_text("utf-8") for name in names}
    texts = {path: re.sub(r"(?m)^\{\{ calculator\(.*", "", text) for path, text in sources.items()}
    html = " ".join(page.html for page in render_pages(texts, Project(folder)).values())
    return " ".join(unescape(re.sub(r"<sup>.*?</sup>|<[^>]*>", "", html)).split())


def test_a_modifier_of_nothing_is_never_a_bare_zero(tmp_path):
    text = prose(
        tmp_path, "\n".join(["[hex]", *(f"{key} = 0" for key in ZEROED)]), "skills", "combat", "quick-reference"
    )
    assert "your rating is the attribute alone" in text
    assert not re.search(
        r"(?i)(attribute|discipline( at)?|Total Attack|first:|applies,) 0|(?<![+\d])0 (Defense|to attack|for)", text
    )


@pytest.mark.parametrize(("untrained", "related"), [(-3, -5), (-10, -10)])
def test_no_example_rolls_one_dice_or_fewer_than_none(tmp_path, untrained, related):
    figures = [
        *(f"{key} = 1" for key in ONES),
        f"untrained_modifier = {untrained}",
        f"related_discipline_modifier = {related}",
    ]
    text = prose(tmp_path, "\n".join(["[hex]", *figures]), "skills", "rolls", "attributes", "combat", "quick-reference")
    assert not re.search(r"(?<![\d.])1 (dice|seconds)|−\d+ dic?e", text)


def test_examples_follow_a_skill_that_is_moved_renamed_or_removed(tmp_path):
    house_rules = """
        [hex.skills]
        Medicine = { attribute = "willpower", name = "Doctoring" }
        Drive = { specialized = true }
        Pilot = false
        Firearms = false
    """
    text = prose(tmp_path, house_rules, "skills", "combat")
    assert "Mina, with Willpower 2, has never studied Doctoring" in text
    assert not re.search("Medicine|Pilot|in a truck|Firearms 6|such as Brawl, Firearms", text)


def test_formulas_use_a_renamed_attribute(tmp_path):
    pages = "secondary-attributes", "quick-reference", "attributes", "size"
    text = prose(tmp_path, '[hex.attributes]\nbody = { name = "Vigor" }', *pages)
    assert "Health = Vigor + Willpower + Size" in text
    assert "Body" not in text
