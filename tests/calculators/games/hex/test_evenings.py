"""Random evenings at two tabs, with reloads and undo. The sheet, the party table and the tracker always agree."""

import re
from collections import Counter
from random import Random

import pytest

from calculators.games.hex.characters.model import CHARACTER
from tests.support.monkey import Offers
from tests.support.screens import Drawing, Tab, own_documents
from tests.support.tracker import hero

HEROES = {"ann": hero("Ann", style=3), "bo": hero("Bo", style=1, lethal=3), "cy": hero("Cy", nonlethal=4)}
FOES = "Ogre x2: attack 13N, defense 5, stun 4, health 20, init 6\nRaptor x2: attack 9, defense 5, stun 3, health 9"
STEPS = 120
# What the players do most. Any other button that a screen offers is tapped now and then.
USUAL = {"choose_target": 20, "roll": 400, "next_round": 200, "grant": 100, "count": 8, "remedy": 8, "open_grant": 4}
AVOIDED = {"delete", "duplicate", "undo", "end_fight"}


def words(html):
    return " ".join("".join(Drawing(html).words).split())


def part(tab, element, identity):
    found = re.search(rf'<{element}\b[^>]* id="{identity}".*?</{element}>', tab.reply["html"], re.DOTALL)
    return found and found[0]


def on_the_sheet(tab, identity):
    tab.open("sheet", id=identity)
    health, style = (
        re.search(r"<output>(.*?)</output>", part(tab, "div", f"counter-{key}"))[1] for key in ("health", "style")
    )
    condition = re.search(r'aria-label="Condition">(.*?)<', tab.reply["html"])[1]
    name = words(re.search("<h2>.*?</h2>", tab.reply["html"])[0])
    return name, words(health).replace(" of ", "/"), words(style), condition


def in_the_party(tab, identity):
    row = part(tab, "tr", f"member-{identity}")
    if row is None:
        return None
    health, style = re.findall("<output>.*?</output>", row)
    return tuple(map(words, (re.search("<a .*?</a>", row)[0], health, style, re.search("<small.*?</small>", row)[0])))


def in_the_tracker(tab, number):
    row = part(tab, "button", f"fighter-{number}-name")
    name, health = (words(re.search(pattern, row)[0]) for pattern in ("<b>.*?</b>", "<span.*?</span>"))
    style = re.search(r"Style (\d+)", row)
    condition = re.search(r"<mark>(Dead|Unconscious|Knocked out[^<]*?) ?</mark>", row)
    return name, health, style[1] if style else "0", condition[1] if condition else "Conscious"


def check_agreement(watcher):
    """Gives each hero's name, Health, Style and condition."""
    sheets = {identity: on_the_sheet(watcher, identity) for identity in HEROES}
    watcher.open("party")
    for identity, sheet in sheets.items():
        assert in_the_party(watcher, identity) == (sheet if watcher.character(identity).in_party else None)
    watcher.open("fight")
    for field, fighter in own_documents(watcher.stored).get("hex.fight/", {}).items():
        if field.startswith("fighters ") and fighter.get("character") in sheets and not fighter.get("is_copy"):
            assert in_the_tracker(watcher, field.split()[1]) == sheets[fighter["character"]]
    return sheets


def play(tab, source):
    """Taps something that the screen offers, with its form as it stands or with a small number typed."""
    offers = [each for each in Offers(tab.reply["html"]).actions if each[0] not in AVOIDED]
    [(name, values, controls, is_live)] = source.choices(offers, [USUAL.get(each[0], 1) for each in offers])
    typed = {field: source.choice(options) if "true" in options else options[0] for field, options in controls.items()}
    changed = source.choice(list(typed)) if is_live and typed else ""
    if changed:
        typed[changed] = str(source.randint(0, 4))
    return tab.ask(action={"name": name, "values": typed | values, "changed": changed})


@pytest.mark.parametrize("seed", range(2))
def test_the_sheet_the_party_and_the_tracker_agree_all_evening(seed):
    source = Random(seed)
    stored = {CHARACTER.key(identity): CHARACTER.text(each) for identity, each in HEROES.items()}
    master, player, watcher = Tab(stored), Tab(stored), Tab(stored)
    master.open("fight").do("add_party").do("add_pasted", text=FOES)
    seen, before = Counter(), check_agreement(watcher)
    for step in range(STEPS):
        identity, luck = source.choice(list(HEROES)), source.random()
        tab = master if luck < 0.7 else player
        if luck < 0.04:
            tab.reload()
            assert check_agreement(watcher) == before
        elif luck < 0.7:
            play(tab.ask(), source)
        elif luck < 0.97:
            view = source.choice(["sheet", "party"])
            play(tab.ask() if tab.query.get("view") == view == "party" else tab.open(view, id=identity), source)
        else:
            tab.reload().open("build", id=identity).edit("edit", "value", f"Hero {step}", id=identity, path=["name"])
        after = check_agreement(watcher) if tab.reply["writes"] else before
        if after != before and source.random() < 0.3:
            tab.reload().do("undo", back=True)
            assert check_agreement(watcher) == before
            tab.do("undo", back=False)
            assert check_agreement(watcher) == after
            seen["undone"] += 1
        seen[tab.query["view"]] += after != before
        before = after
    assert all(seen[what] >= 2 for what in ("fight", "party", "sheet", "undone")), seen
