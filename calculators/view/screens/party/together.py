"""Roll together: the question, everyone's chances, and what their dice decided."""

from collections.abc import Mapping
from fractions import Fraction
from math import prod

from calculators.core.fields import Choice, Field
from calculators.core.wording import listed, percent
from calculators.view.answer import ruling_html
from calculators.view.controls import control, field_groups
from calculators.view.html import Content, Html, tag
from calculators.view.screens.party.attempts import GroupDice, Odds, Thrown, all_attempts, odds_of, real_dice_of
from calculators.view.screens.party.declaration import Attempt, Plan
from calculators.view.screens.party.group import Group, member_pages
from calculators.view.screens.party.stored import party_of, remember, remembered
from calculators.view.screens.party.ways import each_rolls
from calculators.view.screens.sheets.page import Page
from calculators.view.screens.visit import Action, Visit
from calculators.view.screens.widgets import button, does, form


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
    # Another task or opponent is another roll. A changed figure judges the same dice again.
    if isinstance(field, Choice) and field.name in ("way", "task", "against", "their_task"):
        _clear(visit, action)


def _roll(visit: Visit, action: Action) -> None:
    GroupDice(visit, _planned(visit, member_pages(visit))[1]).roll(action.values["button"])


def _clear(visit: Visit, action: Action) -> None:
    visit.scratch.pop("dice", None)


def _dice_fields(visit: Visit, plan: Plan) -> dict[str, tuple[Attempt, str, Field]]:
    """By the name of its control: each attempt's input for real dice, and that input named for the attempt."""
    found = {}
    for attempt in all_attempts(plan):
        for field in real_dice_of(visit.library, attempt):
            own = field.bound(f"{attempt.key}.{field.name}", field.default, visit.rules)
            own.label = f"{attempt.title}: {field.label}"
            found[own.name] = attempt, field.name, own
    return found


def _enter_dice(visit: Visit, action: Action) -> None:
    _, plan = _planned(visit, member_pages(visit))
    if entered := _dice_fields(visit, plan).get(action.changed):
        attempt, name, field = entered
        GroupDice(visit, plan).enter(attempt, name, field.typed(action.read(field)))


ACTIONS = {"ask": _ask, "roll_together": _roll, "real_dice": _enter_dice, "clear_dice": _clear}


def draw_together(visit: Visit, pages: Mapping[str, Page]) -> Html:
    group, plan = _planned(visit, pages)
    dice = GroupDice(visit, plan)
    thrown = dice.thrown()
    odds = {attempt.key: odds_of(visit.library, attempt) for attempt in plan.attempts}
    unable = {
        identity: page.condition.text
        for identity, page in pages.items()
        if page.condition and not page.condition.is_able
    }
    absent = {**plan.left_out, **unable}
    if plan.headline is None:
        plan = _with_usual_chances(plan, odds)
    ignored = [field.label.lower() for field in group.refused if field.name in visit.query]
    values = {name: value for name, (_, value) in group.asked.items()}
    asking = [control(field, values[name], "task") for name, (field, _) in group.asked.items()]
    stats = [tag("div", tag("dt", label), tag("dd", percent(chance))) for label, chance in plan.stats.items()]
    has_dice = any(each != Thrown() for each in thrown.values())
    clear = has_dice and button("Clear dice", does("clear_dice"), class_="quiet")
    return tag(
        "section",
        tag("h3", "Roll together"),
        bool(ignored)
        and tag("p", f"This link's {listed(ignored)} could not be used.", class_="note", data_tone="worst"),
        form(does("ask"), tag("div", asking, class_="fields"), live=True, id="task"),
        tag("p", _headline(plan, odds), role="status", id="team", class_="group-headline"),
        _buttons(plan),
        tag("div", tag("p", _tally(plan, odds, thrown), role="status", id="tally"), clear, class_="beside"),
        tag(
            "ul",
            [_row(attempt, odds.get(attempt.key), thrown[attempt.key]) for attempt in all_attempts(plan)],
            [_absent_row(pages[identity].character.title, why) for identity, why in absent.items()],
            class_="attempts",
            id="chances",
        ),
        bool(stats) and tag("dl", stats, class_="stats"),
        _real_dice(visit, plan, dice),
        id="together",
    )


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


def _buttons(plan: Plan) -> Html:
    labels = dict.fromkeys(attempt.button for attempt in plan.attempts)
    rolling = [button(label, does("roll_together", button=label), class_="primary") for label in labels]
    return tag("div", rolling, class_="buttons", id="rolling")


def _tally(plan: Plan, odds: Mapping[str, Odds], thrown: Mapping[str, Thrown]) -> str:
    """Names those who succeeded, among several who have rolled."""
    judged = [
        (attempt.title, ruling.outcome[odds[attempt.key].name])
        for attempt in plan.attempts
        if (ruling := thrown[attempt.key].ruling)
        and odds[attempt.key].chance is not None
        and odds[attempt.key].name in ruling.outcome
    ]
    winners = [title for title, has_succeeded in judged if has_succeeded]
    if len(judged) <= 1:
        return ""
    if len(winners) == len(judged):
        return f"All {len(judged)} succeed."
    if not winners:
        return f"None of the {len(judged)} succeeds."
    return f"{len(winners)} of {len(judged)} {'succeeds' if len(winners) == 1 else 'succeed'}: {listed(winners)}."


def _row(attempt: Attempt, odds: Odds | None, thrown: Thrown) -> Html:
    """The opposition has no `odds`, and its dice are shown without a verdict."""
    ruling = thrown.ruling if odds or thrown.ruling is None else thrown.ruling._replace(text="", tone="")
    problem = thrown.problem or (odds.sentence if odds and not odds.name else "")
    return tag(
        "li",
        tag("span", tag("b", attempt.title), " ", tag("small", attempt.detail)),
        " ",
        tag("span", attempt.shown),
        " ",
        tag("b", odds and odds.text, class_="chance"),
        problem and tag("p", problem, class_="note", data_tone="worst"),
        ruling and ruling_html(ruling),
        id=f"attempt-{attempt.key}",
    )


def _absent_row(name: str, why: str) -> Html:
    return tag("li", tag("span", tag("b", name)), " ", tag("small", why), class_="absent")


def _real_dice(visit: Visit, plan: Plan, dice: GroupDice) -> Html | None:
    entries = _dice_fields(visit, plan).values()
    if not plan.attempts or not entries:
        return None
    values = {
        field.name: field.parse(dice.typed(attempt)[name])
        for attempt, name, field in entries
        if name in dice.typed(attempt)
    }
    fields = field_groups([field for _, _, field in entries], values, "real")
    hint = tag("p", "Enter what anyone's own dice showed. A Roll button rolls for the others.")
    typing = form(does("real_dice"), fields, live=True, id="real")
    return tag("details", tag("summary", "Real dice"), hint, typing, id="real-dice")
