"""The table of everyone's counters and condition, and the choice of who is in the party."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from calculators.core.wording import number
from calculators.view.controls import stepper
from calculators.view.html import Content, Html, tag
from calculators.view.screens.party.group import MOST_MEMBERS, by_name
from calculators.view.screens.party.stored import party_of
from calculators.view.screens.sheets.blocks import Counter
from calculators.view.screens.sheets.counters import amount_form, counting
from calculators.view.screens.sheets.editor import Editor
from calculators.view.screens.sheets.edits import EDITOR_ACTIONS
from calculators.view.screens.sheets.page import Page
from calculators.view.screens.sheets.saved import character_action
from calculators.view.screens.visit import Action, Visit
from calculators.view.screens.widgets import address, button, does


def _enlist(visit: Visit, action: Action, character: Any) -> tuple[Any, str]:
    joins = action.values["joins"]
    return character._replace(in_party=joins), f"{character.title} {'joining' if joins else 'leaving'} the party"


ACTIONS = {"enlist": character_action(_enlist), "fold": EDITOR_ACTIONS["fold"]}


def draw_members(visit: Visit, pages: Mapping[str, Page]) -> Content:
    labels = {counter.key: counter.label for page in pages.values() for counter in page.counters}
    if wanted := party_of(visit).counters:
        labels = {key: labels[key] for key in wanted if key in labels}
    headings = [tag("th", label, scope="col") for label in ("Who", *labels.values())]
    columns = tuple(labels.items())
    rows = [
        (_row(identity, page, columns), _amount_row(visit, identity, page, len(headings)))
        for identity, page in pages.items()
    ]
    size = len(by_name(visit, in_party=True))
    return (
        tag("table", tag("thead", tag("tr", headings)), tag("tbody", rows), class_="members", id="party-table"),
        size > MOST_MEMBERS
        and tag("p", f"Of the {size:,} in the party, only the first {MOST_MEMBERS} show and roll.", class_="note"),
    )


# A page is the same object until its character changes.
@lru_cache(maxsize=2 * MOST_MEMBERS)
def _row(identity: str, page: Page, columns: tuple[tuple[str, str], ...]) -> Html:
    name, condition = page.character.title, page.condition
    state: Content = None
    if condition:
        label = "" if condition.is_able else next(iter(condition.remedies), "")
        remedy = label and button(label, does("remedy", id=identity, label=label), aria_label=f"{label}: {name}")
        state = tag("small", condition.text, data_tone=None if condition.is_able else "worst"), remedy
    who = tag("th", tag("div", tag("a", name, href=address("sheet", id=identity)), " ", state), scope="row")
    counters = {counter.key: counter for counter in page.counters}
    cells = [
        tag("td", key in counters and _stepper(identity, name, counters[key]), data_label=label)
        for key, label in columns
    ]
    return tag("tr", who, cells, id=f"member-{identity}")


def _fold_of(identity: str, counter: Counter) -> list[str]:
    return ["amount", counter.key, identity]


def _amount_row(visit: Visit, identity: str, page: Page, width: int) -> Html | None:
    """The sheet's form for many steps at once, if it was opened from one of this member's figures."""
    for counter in page.counters:
        if visit.scratch.get("open") == _fold_of(identity, counter):
            moving = amount_form(Editor(visit, identity, page.character), counter)
            return tag("tr", tag("td", moving, colspan=width), id="member-amount")
    return None


def _stepper(identity: str, name: str, counter: Counter) -> Html:
    shown = tag("b", number(counter.value)), counter.most is not None and tag("small", f"/{number(counter.most)}")
    lower, higher = counting(identity, counter, -1), counting(identity, counter, 1)
    opening = does("fold", key=_fold_of(identity, counter), focus="by-amount")
    figure = button(shown, opening, title=f"Change {name}'s {counter.label} by several", class_="figure")
    return stepper(f"{name}'s {counter.label}", figure, lower=lower, higher=higher)


def draw_membership(visit: Visit) -> Html | None:
    switches = [
        button(
            each.title,
            does("enlist", id=identity, joins=not each.in_party),
            aria_pressed="true" if each.in_party else "false",
        )
        for identity, each in by_name(visit).items()
    ]
    listing = tag("div", switches, class_="buttons")
    return tag("details", tag("summary", "Who is in the party"), listing, id="members") if switches else None
