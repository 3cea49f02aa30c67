"""Roll together: the question, everyone's chances, and what their dice decided."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import prod

from calculators.core.fields import Choice
from calculators.core.wording import listed, percent
from calculators.view.controls import control
from calculators.view.html import Content, Html, tag
from calculators.view.screens.party import results
from calculators.view.screens.party.attempts import GroupDice, Odds, Thrown, all_attempts, odds_of
from calculators.view.screens.party.declaration import Plan
from calculators.view.screens.party.group import Group, member_pages
from calculators.view.screens.party.stored import party_of, remember, remembered
from calculators.view.screens.party.ways import each_rolls
from calculators.view.screens.sheets.page import Page
from calculators.view.screens.visit import Action, Visit
from calculators.view.screens.widgets import button, does, form

# Another task or opponent is another roll, while a changed figure judges the same dice again.
_STARTS_ANOTHER_ROLL = ("way", "task", "against", "their_task")
# Remembered with the answers. No input can have a space in its name.
_SHOWS_REAL_DICE = "real dice"


def current_answers(visit: Visit) -> dict[str, str]:
    """The address outranks what is remembered, so that a link asks its own question."""
    return remembered(visit) | visit.query


def _planned(visit: Visit, pages: Mapping[str, Page]) -> tuple[Group, Plan]:
    group = Group(visit, pages, current_answers(visit))
    ways = party_of(visit).ways or {"": each_rolls}
    first = next(iter(ways))
    way = group.ask("way", Choice("Kind of roll", {label: label for label in ways}), first) if len(ways) > 1 else first
    return group, ways[way](group)


def _ask(visit: Visit, action: Action) -> None:
    group, _ = _planned(visit, member_pages(visit))
    if action.changed not in group.asked:
        return
    field, _ = group.asked[action.changed]
    linked = {name: text for name, text in group.answers().items() if name in visit.query}
    answers = linked | {field.name: field.typed(action.read(field))}
    remember(visit, answers)
    visit.query |= answers
    visit.stay()
    if field.name in _STARTS_ANOTHER_ROLL:
        _clear(visit, action)


def _roll(visit: Visit, action: Action) -> None:
    GroupDice(visit, _planned(visit, member_pages(visit))[1]).roll(action.values["button"])


def _clear(visit: Visit, action: Action) -> None:
    visit.scratch.pop("dice", None)


def _show_real_dice(visit: Visit, action: Action) -> None:
    remember(visit, {_SHOWS_REAL_DICE: "shown" if action.values["shows"] else ""})


def _enter_dice(visit: Visit, action: Action) -> None:
    _, plan = _planned(visit, member_pages(visit))
    for attempt in all_attempts(plan):
        for name, field in results.dice_fields(visit, attempt).items():
            if field.name == action.changed:
                GroupDice(visit, plan).enter(attempt, name, field.typed(action.read(field)))


ACTIONS = {
    "ask": _ask,
    "roll_together": _roll,
    "show_real_dice": _show_real_dice,
    "real_dice": _enter_dice,
    "clear_dice": _clear,
}


def draw_together(visit: Visit, pages: Mapping[str, Page]) -> Html:
    group, plan = _planned(visit, pages)
    odds = {attempt.key: odds_of(visit.library, attempt) for attempt in plan.attempts}
    if plan.headline is None:
        plan = _with_usual_chances(plan, odds)
    stats = [tag("div", tag("dt", label), tag("dd", percent(chance))) for label, chance in plan.stats.items()]
    return tag(
        "section",
        tag("h3", "Roll together"),
        _question(visit, group),
        tag("p", _headline(plan, odds), role="status", id="team", class_="group-headline"),
        _rolls(visit, group, plan, odds),
        bool(stats) and tag("dl", stats, class_="stats"),
        plan.note and tag("p", tag("small", plan.note)),
        id="together",
    )


def _question(visit: Visit, group: Group) -> Content:
    ignored = listed(field.label.lower() for field in group.refused if field.name in visit.query)
    asking = [control(field, value, "task") for field, value in group.asked.values()]
    return (
        ignored and tag("p", f"This link's {ignored} could not be used.", class_="note", data_tone="worst"),
        form(does("ask"), tag("div", asking, class_="fields"), live=True, id="task"),
    )


def _rolls(visit: Visit, group: Group, plan: Plan, odds: Mapping[str, Odds]) -> Content:
    dice = GroupDice(visit, plan)
    thrown = dice.thrown()
    rows = [results.Row(attempt, odds.get(attempt.key), thrown[attempt.key]) for attempt in all_attempts(plan)]
    shows_real = bool(remembered(visit).get(_SHOWS_REAL_DICE))
    drawn = [results.draw_row(row, shows_real and results.draw_real_dice(visit, row.attempt, dice)) for row in rows]
    why_absent = {**plan.left_out, **group.unable}
    absent = [results.draw_absent(group.character(key).title, why) for key, why in why_absent.items()]
    real = button("Real dice", does("show_real_dice", shows=not shows_real), aria_expanded=str(shows_real).lower())
    has_dice = any(each != Thrown() for each in thrown.values())
    clear = has_dice and button("Clear dice", does("clear_dice"), class_="quiet")
    hint = "Enter what anyone's own dice showed, and roll for the others." if shows_real else ""
    status = tag("p", results.tally(rows) or tag("small", hint), role="status", id="tally")
    listing = tag("ul", drawn, absent, class_="attempts", id="chances")
    return (
        tag("div", _roll_buttons(rows, dice), bool(plan.attempts) and real, class_="buttons", id="rolling"),
        tag("div", status, clear, class_="beside"),
        form(does("real_dice"), listing, live=True, id=results.FORM),
    )


def _roll_buttons(rows: list[results.Row], dice: GroupDice) -> Iterator[Html]:
    """One that would replace dice says so."""
    own = [row for row in rows if row.odds]
    for name in dict.fromkeys(row.attempt.button for row in own):
        have_rolled = all(row.thrown.ruling for row in own if row.attempt.button == name)
        label = f"{name} again" if have_rolled and not dice.kept_by(name) else name
        yield button(label, does("roll_together", button=name), class_="primary")


def _with_usual_chances(plan: Plan, odds: Mapping[str, Odds]) -> Plan:
    chances = [each.chance for each in odds.values() if each.chance is not None]
    if len(chances) < max(len(odds), 2):
        return plan
    at_least_one = 1 - Fraction(prod(1 - chance for chance in chances))
    everyone = Fraction(prod(chances))
    return plan._replace(
        headline=(at_least_one, "that at least one succeeds"), stats={"All who roll succeed": everyone}
    )


def _headline(plan: Plan, odds: Mapping[str, Odds]) -> Content:
    if plan.headline:
        figure, sentence = percent(plan.headline[0]), plan.headline[1]
    elif len(odds) == 1:
        [(_, figure, sentence, _)] = odds.values()
    else:
        return not odds and tag("span", "Nobody can roll this.")
    return tag("strong", figure), " ", tag("span", sentence)
