"""The Party screen, put together from its parts."""

from calculators.core.screen import Screen, screen
from calculators.view.html import Content, tag
from calculators.view.screens.party import grants, long_tasks, members, together
from calculators.view.screens.party.group import member_pages
from calculators.view.screens.party.stored import kinds_for
from calculators.view.screens.sheets.declaration import Sheet
from calculators.view.screens.sheets.playing import COUNTER_ACTIONS
from calculators.view.screens.visit import Visit
from calculators.view.screens.widgets import address

_ACTIONS = COUNTER_ACTIONS | members.ACTIONS | grants.ACTIONS | together.ACTIONS | long_tasks.ACTIONS


def party_screen(sheet: Sheet) -> Screen:
    return screen("Party", name="party", tab=2, actions=_ACTIONS, keeps=kinds_for(sheet), undo=True)(_draw)


def _draw(visit: Visit) -> Content:
    pages = member_pages(visit)
    heading = tag("h2", "The party", class_="unseen")
    if not pages:
        roster = tag("a", "roster", href=address("roster"))
        empty = tag("p", "Nobody is in the party yet. Make characters in the ", roster, ".")
        return heading, empty, members.draw_membership(visit)
    return heading, tag(
        "div",
        tag(
            "section",
            tag("h3", "Everyone"),
            members.draw_members(visit, pages),
            grants.draw_grants(visit, pages),
            id="everyone",
        ),
        together.draw_together(visit, pages),
        tag("div", long_tasks.draw_long_tasks(visit, pages), members.draw_membership(visit)),
        class_="party",
    )
