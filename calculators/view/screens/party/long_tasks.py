"""Long tasks: saved progress bars that any member adds to, one roll at a time."""

from collections.abc import Mapping, Sequence

from calculators.core.errors import InputError
from calculators.core.fields import Choice, Field, Flag, Number, Text
from calculators.core.wording import capitalized, counted, number
from calculators.dice.rolling import fresh_seed
from calculators.documents.kinds import Kind
from calculators.documents.names import LONGEST_NAME
from calculators.view.controls import control, field_groups
from calculators.view.html import Content, Html, tag
from calculators.view.screens.party.attempts import odds_of, real_dice_of
from calculators.view.screens.party.declaration import Attempt
from calculators.view.screens.party.group import Group, member_pages
from calculators.view.screens.party.stored import (
    LONGEST_TEXT,
    MOST_NEEDED,
    LongTask,
    as_mapping,
    as_records,
    kinds_for,
    party_of,
)
from calculators.view.screens.party.together import current_answers
from calculators.view.screens.party.ways import each_rolls
from calculators.view.screens.sheets.declaration import sheet_of
from calculators.view.screens.sheets.page import Page
from calculators.view.screens.visit import Action, Visit, refusal
from calculators.view.screens.widgets import button, does, element_id, form


def _kind(visit: Visit) -> Kind[LongTask]:
    return kinds_for(sheet_of(visit)).long_task


def _planned(visit: Visit, pages: Mapping[str, Page], answers: Mapping[str, str]) -> tuple[Group, Sequence[Attempt]]:
    group = Group(visit, pages, answers)
    return group, (party_of(visit).long_tasks.way or each_rolls)(group).attempts


def _attempts(visit: Visit, pages: Mapping[str, Page], task: LongTask) -> tuple[str, Sequence[Attempt]]:
    """What the task rolls, in words, and who can. Nobody can once the party or the rules no longer have that roll."""
    answers = as_mapping(task.answers)
    group, attempts = _planned(visit, pages, answers)
    return (answers.get("task", ""), ()) if group.refused else (_in_words(group), attempts)


def _in_words(group: Group) -> str:
    words = []
    for field, value in group.asked.values():
        if isinstance(field, Choice) and value:
            words.append(field.labels[value])
        elif value:
            figure = "" if isinstance(field, Flag) else f" {number(value) if isinstance(value, int) else value}"
            words.append(field.label.lower() + figure)
    return ", ".join(words)


def _start_fields(visit: Visit) -> list[Field]:
    name, needed = Text("What is being done", LONGEST_NAME), Number("Total needed", 1, MOST_NEEDED)
    return [name.bound("task_name", "", visit.rules), needed.bound("total_needed", LongTask().needed, visit.rules)]


def _start(visit: Visit, action: Action) -> None:
    group, _ = _planned(visit, member_pages(visit), {**current_answers(visit), **action.values})
    for field in group.refused:
        # What was typed into this form is refused at its field, where a remembered answer only gives way.
        action.read(field)
    name, needed = map(action.read, _start_fields(visit))
    name = name.strip() or capitalized(party_of(visit).long_tasks.noun)
    identity = visit.store.add(_kind(visit), LongTask(name=name, needed=needed, answers=as_records(group.answers())))
    visit.did(f"starting “{name}”")
    visit.focus(f"long-{identity}")
    visit.scratch.pop("is_starting", None)


def _open(visit: Visit, action: Action) -> None:
    visit.scratch["is_starting"] = action.values["opens"]
    visit.focus("start")


def _found(visit: Visit, identity: str) -> LongTask:
    task = visit.store.get(_kind(visit), identity)
    if task is None:
        raise refusal(f"That {party_of(visit).long_tasks.noun} has been removed.")
    return task


def _contribute(visit: Visit, action: Action) -> None:
    """One roll by `who`, with real dice if they were typed, or one each by all who share the first button."""
    identity, who = action.values["id"], action.values.get("who")
    task = _found(visit, identity)
    _, attempts = _attempts(visit, member_pages(visit), task)
    rolling = [each for each in attempts if (each.key == who if who else each.button == attempts[0].button)]
    if task.is_finished or not rolling:
        raise refusal(f"“{task.name}” is finished." if task.is_finished else "They cannot roll for that now.")
    typed = _typed_dice(visit, action, rolling[0])
    if typed and len(rolling) > 1:
        raise InputError(next(iter(typed)), "Tap the name of whoever rolled this")
    gains = [_gain(visit, attempt, typed) for attempt in rolling]
    last = " ".join(
        f"{attempt.title} adds {gain} ({dice})." for attempt, (gain, dice) in zip(rolling, gains, strict=True)
    )
    gathered = task.gathered + sum(gain for gain, _ in gains)
    task = task._replace(gathered=gathered, rolls=task.rolls + len(rolling), last=last[:LONGEST_TEXT])
    visit.store.put(_kind(visit), task, identity)
    visit.did(f"{f'{rolling[0].title}’s' if who else 'everyone’s'} roll for “{task.name}”")


def _typed_dice(visit: Visit, action: Action, attempt: Attempt) -> dict[str, object]:
    fields = real_dice_of(visit.library, attempt)
    return {field.name: value for field in fields if (value := action.read(field)) != field.default}


def _gain(visit: Visit, attempt: Attempt, typed: Mapping[str, object]) -> tuple[int, str]:
    """What one roll adds, and what its dice showed."""
    ruling = visit.library.calculator(attempt.calculator).answer({**attempt.inputs, **typed}, fresh_seed()).ruling
    if ruling is None:
        return 0, "no roll"
    rule = party_of(visit).long_tasks.gain
    has_succeeded = ruling.outcome.get(odds_of(visit.library, attempt).name) is True
    totals = [throw.total for throw in ruling.throws]
    # A fumble may cost more than the roll's time.
    verdict = [ruling.text.removesuffix(".")] if ruling.tone == "worst" or not totals else []
    dice = " · ".join(totals + verdict)
    return rule(attempt.inputs, ruling.outcome) if rule else int(has_succeeded), dice


def _remove(visit: Visit, action: Action) -> None:
    task = _found(visit, action.values["id"])
    visit.store.delete(_kind(visit), action.values["id"])
    visit.did(f"removing “{task.name}”")


ACTIONS = {"open_long_task": _open, "start_long_task": _start, "contribute": _contribute, "remove_long_task": _remove}


def draw_long_tasks(visit: Visit, pages: Mapping[str, Page]) -> Html:
    noun = party_of(visit).long_tasks.noun
    tasks = sorted(visit.store.all(_kind(visit)).items(), key=lambda pair: (pair[1].name.casefold(), pair[0]))
    is_starting = bool(visit.scratch.get("is_starting"))
    opener = button(
        f"New {noun}", does("open_long_task", opens=not is_starting), aria_expanded="true" if is_starting else "false"
    )
    return tag(
        "section",
        tag("h3", f"{capitalized(noun)}s"),
        [_card(visit, pages, identity, task) for identity, task in tasks],
        tag("div", opener, class_="buttons"),
        is_starting and _start_form(visit, pages),
        id="long-tasks",
    )


def _start_form(visit: Visit, pages: Mapping[str, Page]) -> Html:
    group, _ = _planned(visit, pages, current_answers(visit))
    return form(
        does("start_long_task"),
        tag("p", party_of(visit).long_tasks.about),
        field_groups(_start_fields(visit), {}, "start"),
        tag("div", [control(field, value, "start") for field, value in group.asked.values()], class_="fields"),
        tag("button", "Start", class_="primary"),
        id="start",
        tabindex=-1,
        class_="card",
    )


def _card(visit: Visit, pages: Mapping[str, Page], identity: str, task: LongTask) -> Html:
    rolled, attempts = ("Finished", ()) if task.is_finished else _attempts(visit, pages, task)
    remove = button("Remove", does("remove_long_task", id=identity), class_="quiet", aria_label=f"Remove {task.name}")
    standing = f"{task.gathered:,} of {task.needed} after {counted(task.rolls, 'roll')}."
    return tag(
        "div",
        tag("p", tag("span", tag("b", task.name), " ", tag("small", rolled)), remove, class_="beside"),
        tag("progress", value=min(task.gathered, task.needed), max=task.needed, aria_label=task.name),
        not task.is_finished and _roll_form(visit, identity, task, attempts),
        tag("p", tag("b", standing), " ", task.last, role="status"),
        class_="card long-task",
        id=f"long-{identity}",
        tabindex=-1,
    )


def _roll_form(visit: Visit, identity: str, task: LongTask, attempts: Sequence[Attempt]) -> Content:
    if not attempts:
        return tag("p", "Nobody in the party can roll this now.")
    buttons = [
        button((each.title, " ", tag("small", each.shown)), does("contribute", id=identity, who=each.key))
        for each in attempts
    ]
    everyone = len(attempts) > 1 and button("Everyone", does("contribute", id=identity))
    # The id changes with each roll, so that the next roller does not find the last one's dice.
    form_id = element_id("contribute", identity, str(task.rolls))
    dice = field_groups(real_dice_of(visit.library, attempts[0]), {}, form_id)
    typing = tag("summary", "Real dice"), tag("p", "Enter the dice, and then tap who rolled them."), dice
    return tag(
        "form",
        tag("div", buttons, everyone, class_="buttons"),
        tag("details", typing, id=element_id("dice", identity)),
        id=form_id,
    )
