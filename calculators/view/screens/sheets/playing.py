"""The sheet in play: its counters, and one tap to any roll."""

from typing import Any

from calculators.core.screen import screen
from calculators.core.wording import number
from calculators.view.html import Content, Html, tag
from calculators.view.screens.sheets import roster
from calculators.view.screens.sheets.blocks import Counter
from calculators.view.screens.sheets.budgets import breach_link
from calculators.view.screens.sheets.counters import amount_field
from calculators.view.screens.sheets.declaration import Chosen, sheet_of
from calculators.view.screens.sheets.drawing import draw_page, own_links, page_header, screen_link
from calculators.view.screens.sheets.edits import EDITOR_ACTIONS, Edit
from calculators.view.screens.sheets.fields import counter_at
from calculators.view.screens.sheets.paths import value_at
from calculators.view.screens.sheets.saved import addressed, character_action, chosen
from calculators.view.screens.visit import Action, Visit, refusal
from calculators.view.screens.widgets import button, does, element_id, export_button


def counter_of(visit: Visit, character: Any, key: str) -> Counter:
    counter = sheet_of(visit).page(visit.rules, character).counter(key)
    if counter is None:
        raise refusal(f"The sheet has no counter called “{key}” now.")
    return counter


def _moved(visit: Visit, character: Any, counter: Counter, by: int) -> Edit:
    after = counter.change(character, by)
    now = sheet_of(visit).page(visit.rules, after).counter(counter.key)
    steps = f" from {number(counter.value)} to {number(now.value)}" if now else ""
    return after, f"{character.title}'s {counter.label}{steps}"


def _count(visit: Visit, action: Action, character: Any) -> Edit:
    return _moved(visit, character, counter_of(visit, character, action.values["counter"]), action.values["by"])


def _count_amount(visit: Visit, action: Action, character: Any) -> Edit:
    by = action.values["sign"] * action.read(amount_field(visit.rules))
    visit.focus(element_id("figure", action.values["counter"]))
    return _moved(visit, character, counter_of(visit, character, action.values["counter"]), by)


def move_counter(visit: Visit, key: str, by: int) -> None:
    """Moves a counter of the character in hand and says what is left, as a FollowUp may after a roll."""
    identity, character = addressed(visit)
    character = counter_of(visit, character, key).change(character, by)
    visit.store.put(sheet_of(visit).kind, character, identity)
    visit.say(left_text(counter_of(visit, character, key)))


def left_text(counter: Counter) -> str:
    return f"{counter.label}: {number(counter.value)} left."


def _refill(visit: Visit, action: Action, character: Any) -> Edit:
    counter = counter_of(visit, character, action.values["counter"])
    return _moved(visit, character, counter, max((counter.most or 0) - counter.value, 0))


def _count_at(visit: Visit, action: Action, character: Any) -> Edit:
    path = action.values["path"]
    after = counter_at(visit.rules, character, path).change(character, action.values["by"])
    name, old, new = value_at(character, path[:-1]).name, value_at(character, path), value_at(after, path)
    return after, f"{character.title}'s {name} from {number(old)} to {number(new)}"


def _remedy(visit: Visit, action: Action, character: Any) -> Edit:
    label, condition = action.values["label"], sheet_of(visit).page(visit.rules, character).condition
    remedy = condition and condition.remedies.get(label)
    return remedy(character) if remedy else character, f"“{label}” for {character.title}"


# For any screen that shows a character's counters and condition.
COUNTER_ACTIONS = {
    "count": character_action(_count),
    "count_amount": character_action(_count_amount),
    "count_at": character_action(_count_at),
    "refill": character_action(_refill),
    "remedy": character_action(_remedy),
}


@screen("Sheet", name="sheet", tab=0, actions=roster.ACTIONS | EDITOR_ACTIONS | COUNTER_ACTIONS, undo=True)
def play(visit: Visit) -> Content:
    sheet = sheet_of(visit)
    if not visit.query.get("id") and not visit.store.get(sheet.kind, chosen(visit).id):
        return roster.draw_roster(visit)
    identity, character = addressed(visit)
    page = sheet.page(visit.rules, character)
    return (
        page_header(visit, character, screen_link("Edit", "build", identity)),
        draw_page(visit, page, identity),
        breach_link(identity, page),
        _following(visit, identity, character.title),
        tag(
            "div",
            own_links(visit, identity),
            screen_link("Share", "share", identity),
            export_button("Export", sheet.kind.key(identity), character.title),
            tag("button", "Print", type="button", data_print=True),
            button("Duplicate", does("duplicate", id=identity)),
            button("Delete", does("delete", id=identity), class_="danger"),
            class_="buttons",
        ),
    )


def _following(visit: Visit, identity: str, name: str) -> Html:
    if chosen(visit) == Chosen(identity, follow=True):
        text, label, follow = f"The rules pages use {name}'s numbers.", "Stop", False
    else:
        text, label, follow = f"The rules pages can use {name}'s numbers.", "Choose", True
    switch = button(label, does("choose", id=identity, follow=follow), id="following")
    return tag("p", tag("span", text), switch, class_="beside unprinted")
