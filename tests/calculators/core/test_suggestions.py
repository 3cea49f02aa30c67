import pytest

from calculators.core.errors import suggest

KNOWN = ["title", "games", "target", "dexterity", "hex.roll", "hex.attack", "hex/calculators/roll.md", "img/cave.png"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("titel", "title"), ("GAME", "games"), ("dex", "dexterity"), ("roll", "hex.roll"), ("hex.atack", "hex.attack")],
)
def test_a_slip_or_a_short_form_gets_its_name(typed, meant):
    assert suggest(typed, KNOWN) == f"Did you mean “{meant}”?"


@pytest.mark.parametrize("typed", ["colour", "x", "", "hex.fly", "hex/calculators/magic.md", "img/orcs.png"])
def test_an_unrelated_name_gets_no_hint(typed):
    assert suggest(typed, KNOWN) == ""
