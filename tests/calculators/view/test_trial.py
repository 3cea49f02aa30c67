"""An author's slips in a sheet or a screen, each of which must stop the build at its line."""

import traceback

import pytest

from calculators.core.library import Library
from calculators.core.loading import built_in_games, built_in_library, games_in
from calculators.view.screens.trial import try_screens
from tests.support.sheets import SheetTab, delvers
from tests.support.sites import write_files

RULES = """
[game]
title = "Tide"

[stats]
wind = {}
salt = {}
"""
SHEET = """
from collections.abc import Mapping
from typing import Annotated

from calculators import *
from calculators.view.screens import *


@calculator("Haul")
def haul(rules, roller, *, pool: Annotated[int, Number("Pool", 1, 9)] = 2, luck: int = 0):
    return Result({"pool": pool + luck}, (), roller and Ruling("Ouch.", outcome={"harm": 1}))


class Sailor(Character, name="tide.sailor"):
    stats: Annotated[Mapping[str, int], Number("Stats", 1, 6, each="stats", default=2)]
    best: Annotated[str, Choice("Best", from_rules("stats"))] = "wind"
    grit: Annotated[Track, Number("Grit", 0, 12)] = Track(6)
    luck: Annotated[int, Number("Luck", 0, 5)] = 2
    gear: Annotated[tuple[Item, ...], Rows("Gear")] = ()
    notes: Annotated[str, Text("Notes")] = ""


def rested(sailor):
    return sailor._replace(grit=Track(sailor.grit.full))


def wound(outcome):
    harm = outcome["harm"]
    return FollowUp("Take it", lambda visit: move_counter(visit, "grit", -harm))


def hauling(key, pool):
    def refine(ask):
        if ask("way", Choice("Way", ["alone", "helped"]), "alone") == "helped":
            return roll._replace(inputs={"pool": pool + 1})
        return roll

    roll = Roll(key, "tide.haul", {"pool": pool}, refine=refine, follow_up=wound)
    return roll


def follow(rules, sailor):
    yield Start("tide.haul", {"pool": sailor.stats["wind"]})
    yield Mark("stats", sailor.best)


def edit(editor):
    def item(path, row):
        return editor.fields("quantity", at=path)

    return editor.rows("gear", body=item), editor.adder("gear")


@sheet(Sailor, sample=Sailor("Mo", luck=3), follow=follow, editor=edit, links={"Log": "log"})
def sailor_sheet(rules, sailor):
    yield Counters("grit", "luck")
    yield Condition("Afloat", True, {"Rest": rested})
    yield Rolls("Stats", [hauling(key, pool) for key, pool in sailor.stats.items()])
    yield Rolls("", [Roll("Pray", "tide.haul", {"pool": 3}, spends={"luck": "luck"}, extras=[Extra("luck", "X", 1)])])
    yield Rolls("Harm", [Roll("Cutlass", "dice.odds", {"expression": "1d6"})])
    yield Values("Derived", {"Speed": 2 * sailor.luck})
    yield Items("gear")
    yield Notes("notes")


def hail(visit, action):
    visit.say(action.values["words"])


@screen("Log", actions={"hail": hail})
def log(visit):
    return button("Hail", does("hail", words="Ahoy"))
"""
# As the manual of the first release gave it.
TALLY = """
from calculators.view.screens import Kind, Reader, button, does, screen, tag

TALLY = Kind(
    "tide.tally",
    read=lambda data: Reader(data).number("count", 0, 99),
    write=lambda count: {"count": count},
    single=True,
)


def add(visit, action):
    count = (visit.store.get(TALLY) or 0) + action.values["by"]
    visit.store.put(TALLY, min(count, 99))
    visit.did("adding to the tally")


@screen("Tally", tab=0, actions={"add": add}, keeps=[TALLY], undo=True)
def tally(visit):
    return tag("h2", visit.store.get(TALLY) or 0), button("Add", does("add", by=1))
"""
CLASS, DECORATOR = "class Sailor", "@sheet"


@pytest.fixture
def tried(tmp_path, monkeypatch):
    def tried(source):
        monkeypatch.syspath_prepend(tmp_path)
        folder = write_files(tmp_path / tmp_path.name, {"tide/sheet.py": source, "tide/rules.toml": RULES})
        library = Library([*games_in(folder, tmp_path.name), *built_in_games()])
        try_screens(library, "tide")
        return SheetTab(library=library, game="tide").open()

    return tried


def blamed_line(mistake):
    """As the build finds it."""
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(mistake.__traceback__)]
    places = [getattr(mistake, "place", ("", 0)), *frames]
    return [line for file, line in places if file.endswith("sheet.py")][-1]


def test_sound_sheets_pass():
    try_screens(delvers(), "delvers")
    for game in ("hero", "hexagram", "hexidecimate"):
        try_screens(built_in_library(), game)


def test_a_sheet_can_roll_another_games_calculator(tried):
    tab = tried(SHEET).tap("Try the sample").visit("Cutlass")
    assert "3.5" in tab.calculate()["parts"]["headline"]
    assert not [each for _, each in tab.elements if each.get("href", "").startswith("tide/")]


def test_a_screen_written_by_hand_needs_no_sheet(tried):
    assert "Undo 1 Add" in tried(TALLY).tap("Add").tap("Add").tap("Undo").text


SLIPS = [
    ('luck: Annotated[int, Number("Luck", 0, 5)] = 2', 'luck: int = Number("Luck", 0, 5)', "as `luck: Annot", CLASS),
    ('luck: Annotated[int, Number("Luck", 0, 5)] = 2', 'luck = Number("Luck", 0, 5)', "as `luck: Annot", CLASS),
    ('Number("Luck", 0, 5)', '"Luck"', "“luck” cannot be stored", CLASS),
    ('Number("Luck", 0, 5)', 'Number("Luck", 3, 5)', "default of Sailor's field: luck", CLASS),
    ("tuple[Item, ...]", "list[Item]", "“gear” cannot be stored", CLASS),
    ("= Track(6)", "= 6", "grit: must be a Track", CLASS),
    ('each="stats"', 'each="stat"', "Did you mean “stats”", CLASS),
    ('from_rules("stats")', 'from_rules("stat")', "stat", CLASS),
    ('= "wind"', '= "wynd"', "not among its choices", CLASS),
    (', name="tide.sailor"', "", "needs a name", CLASS),
    ('"tide.sailor"', '"mygame.sailor"', 'must start with "tide."', CLASS),
    ("sample=", "smaple=", "Did you mean “sample”", DECORATOR),
    ("luck=3", "luck=9", "“Mo” cannot be saved: luck", DECORATOR),
    ("luck=3", "lucks=3", "Did you mean “luck”", DECORATOR),
    ("@sheet(Sailor, ", "@sheet  # ", r"write @sheet\(Hero\)", DECORATOR),
    ('"Log": "log"', '"Log": "logs"', "no screen called “logs”", DECORATOR),
    ("sailor_sheet(rules, sailor)", "sailor_sheet(sailor)", "takes 1 positional", DECORATOR),
    ('Counters("grit", "luck")', 'Counters("grits")', "Did you mean “grit”", ""),
    ('Counters("grit", "luck")', 'Counters(["grit", "luck"])', "takes the names of fields", ""),
    ('Counters("grit", "luck")', 'Clock("notes")', "cannot be counted", ""),
    ('Items("gear")', 'Items("luck")', "records with a `name`", ""),
    ('Notes("notes")', 'Notes("luck")', "needs a field of text", ""),
    ('Notes("notes")', 'Fields("gear")', "holds records", ""),
    ('yield Notes("notes")', 'yield "notes"', "this is a str", ""),
    ('{"Speed": 2 * sailor.luck}', '[("Speed", 2)]', "a dictionary", ""),
    ("2 * sailor.luck", "2 * sailor.lucky", "lucky", ""),
    ('[Roll("Cutlass", "dice.odds", {"expression": "1d6"})]', 'Roll("Cutlass")', "a list of rolls", ""),
    ('{"expression": "1d6"}', '"1d6"', "as a dictionary", ""),
    ('"Pray", "tide.haul"', '"Pray", "haul"', "Did you mean “tide.haul”", ""),
    ('{"pool": 3}', '{"pools": 3}', "Did you mean “pool”", ""),
    ('{"pool": 3}', '{"pool": 30}', "the roll “Pray”: pool: must be a whole number from 1 to 9", ""),
    ('{"luck": "luck"}', '{"luck": "fate"}', "“fate” must be among the sheet's Counters", ""),
    ('{"luck": "luck"}', '{"fate": "luck"}', "no input of tide.haul called “fate”", ""),
    ('Extra("luck"', 'Extra("lock"', "no input of tide.haul called “lock”", ""),
    ("pool + 1", "pool + one", "one", ""),
    ('outcome["harm"]', 'outcome["hurt"]', "hurt", ""),
    ('visit, "grit"', 'visit, "grid"', "“grid”", ""),
    ("sailor.grit.full", "sailor.grit.most", "most", ""),
    ('Start("tide.haul"', 'Start("tide.hall"', "Did you mean “tide.haul”", ""),
    ('{"pool": sailor', '{"dice": sailor', "no input of tide.haul called “dice”", ""),
    ('Mark("stats"', 'Mark("stat"', "Did you mean “stats”", ""),
    ('fields("quantity"', 'fields("quantiy"', "Did you mean “quantity”", ""),
    ('values["words"]', 'values["word"]', "word", ""),
    ('does("hail"', 'does("hale"', "no action of the screen “log” called “hale”", "@screen"),
]


@pytest.mark.parametrize(("right", "wrong", "message", "line_starts"), SLIPS)
def test_a_slip_in_a_sheet_fails_at_its_line(tried, right, wrong, message, line_starts):
    assert SHEET.count(right) == 1
    source = SHEET.replace(right, wrong)
    with pytest.raises(Exception, match=message) as mistake:
        tried(source)
    line = source.splitlines()[blamed_line(mistake.value) - 1]
    assert line.startswith(line_starts) if line_starts else wrong in line


def test_a_slip_in_the_action_of_a_screen_written_by_hand_fails_at_its_line(tried):
    source = TALLY.replace("visit.did(", "visit.done(")
    with pytest.raises(AttributeError, match="done") as mistake:
        tried(source)
    assert "visit.done" in source.splitlines()[blamed_line(mistake.value) - 1]
