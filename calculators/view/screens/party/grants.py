"""Awards, healing and the like, for the whole party in one step."""

from collections.abc import Mapping
from typing import Any

from calculators.core.fields import Field, Number
from calculators.core.rulebook import Rulebook
from calculators.core.wording import capitalized, counted, listed
from calculators.view.controls import controls
from calculators.view.html import Content, tag
from calculators.view.screens.party.declaration import Grant
from calculators.view.screens.party.group import by_name, member_pages
from calculators.view.screens.party.stored import party_of
from calculators.view.screens.sheets.blocks import Counter
from calculators.view.screens.sheets.declaration import Sheet, sheet_of
from calculators.view.screens.sheets.page import Page
from calculators.view.screens.visit import Action, Visit, refusal
from calculators.view.screens.widgets import button, does, element_id, form

_MOST_AMOUNT = 999
_MOST_NAMED = 6


def _grants(visit: Visit, pages: Mapping[str, Page]) -> dict[str, Grant]:
    return {grant.label: grant for grant in party_of(visit).grants or _usual_grants(sheet_of(visit), pages)}


def _usual_grants(sheet: Sheet, pages: Mapping[str, Page]) -> list[Grant]:
    """One for each counter, and a new evening that fills those that run down."""
    counters = {counter.key: counter for page in pages.values() for counter in page.counters}
    tracks = [counter for counter in counters.values() if counter.most is not None]

    def adding(counter: Counter) -> Grant:
        def change(rules: Rulebook, character: Any, amount: int) -> Any:
            own = sheet.page(rules, character).counter(counter.key)
            return own.change(character, amount) if own else character

        label = f"{'Award' if counter.most is None else 'Restore'} {counter.label}"
        # The label is the game's text, and must not be read as a place for a value.
        given = "{amount} " + counter.label.replace("{", "{{").replace("}", "}}")
        return Grant(label, given, change, {"amount": Number("For each", 1, _MOST_AMOUNT, default=1)})

    def refilled(rules: Rulebook, character: Any) -> Any:
        for track in tracks:
            own = sheet.page(rules, character).counter(track.key)
            if own and own.most is not None and own.value < own.most:
                character = own.change(character, own.most - own.value)
        return character

    about = f"Everyone's {listed(track.label for track in tracks)} will be full again."
    evening = [Grant("New evening", "a new evening", refilled, about=about)] if tracks else []
    return [*map(adding, counters.values()), *evening]


def _fields(visit: Visit, grant: Grant) -> list[Field]:
    return [field.bound(name, field.default, visit.rules) for name, field in grant.fields.items()]


def _open(visit: Visit, action: Action) -> None:
    visit.scratch["grant"] = action.values["label"]
    visit.focus(element_id("grant", action.values["label"]))


def _grant(visit: Visit, action: Action) -> None:
    grant = _grants(visit, member_pages(visit)).get(action.values["label"])
    if grant is None:
        raise refusal("Nobody in the party can have that.")
    values = {field.name: action.read(field) for field in _fields(visit, grant)}
    names = []
    for identity, before in by_name(visit, in_party=True).items():
        after = grant.change(visit.rules, before, **values)
        if after != before:
            visit.store.put(sheet_of(visit).kind, after, identity)
            names.append(after.title)
    who = listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "member")
    told = f"{grant.given.format(**values)} for {who}"
    visit.did(told)
    visit.say(f"{capitalized(told)}." if names else "That changes nobody.")
    visit.scratch.pop("grant", None)


ACTIONS = {"open_grant": _open, "grant": _grant}


def draw_grants(visit: Visit, pages: Mapping[str, Page]) -> Content:
    grants, opened = _grants(visit, pages), visit.scratch.get("grant")
    openers = [
        button(
            label,
            does("open_grant", label="" if label == opened else label),
            aria_expanded="true" if label == opened else "false",
        )
        for label in grants
    ]
    return tag("div", openers, class_="buttons", id="grants"), opened in grants and _form(visit, grants[opened])


def _form(visit: Visit, grant: Grant) -> Content:
    form_id = element_id("grant", grant.label)
    return form(
        does("grant", label=grant.label),
        grant.about and tag("p", grant.about),
        controls(_fields(visit, grant), {}, form_id),
        tag("button", "Apply to everyone", class_="primary"),
        id=form_id,
        class_="card",
        aria_label=grant.label,
        tabindex=-1,
    )
