"""What the Party screen keeps: the answers that it remembers, and the long tasks."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, NamedTuple

from calculators.core.fields import Number, Text
from calculators.documents.attributes import Rows
from calculators.documents.kinds import Kind, Reader
from calculators.documents.names import LONGEST_NAME
from calculators.documents.records import Record, checked_json, read_record
from calculators.view.screens.party.declaration import Party
from calculators.view.screens.sheets.declaration import Sheet, sheet_of
from calculators.view.screens.visit import Visit

MOST_NEEDED = 999
LONGEST_TEXT = 1000
_MOST_ANSWERS = 50
_MOST_COUNTED = 10**9
_MOST_LONG_TASKS = 20


class Answer(Record):
    """A control's name, and its value as typed."""

    name: Annotated[str, Text(longest=LONGEST_NAME)] = ""
    value: Annotated[str, Text(longest=LONGEST_TEXT)] = ""


class Answers(Record):
    answers: Annotated[tuple[Answer, ...], Rows(most=_MOST_ANSWERS)] = ()


class LongTask(Record):
    """`answers` say what is rolled, and `last` what the last roll did."""

    name: Annotated[str, Text("Name", LONGEST_NAME)] = ""
    needed: Annotated[int, Number("Total needed", 1, MOST_NEEDED)] = 5
    gathered: Annotated[int, Number("", 0, _MOST_COUNTED)] = 0
    rolls: Annotated[int, Number("", 0, _MOST_COUNTED)] = 0
    last: Annotated[str, Text(longest=LONGEST_TEXT)] = ""
    answers: Annotated[tuple[Answer, ...], Rows(most=_MOST_ANSWERS)] = ()

    @property
    def is_finished(self) -> bool:
        return self.gathered >= self.needed


class Kinds(NamedTuple):
    answers: Kind[Answers]
    long_task: Kind[LongTask]


@cache
def kinds_for(sheet: Sheet) -> Kinds:
    game = sheet.kind.name.rpartition(".")[0]
    return Kinds(
        Kind(f"{game}.group_roll", lambda data: read_record(Answers, Reader(data)), checked_json, single=True),
        Kind(
            f"{game}.long_task", lambda data: read_record(LongTask, Reader(data)), checked_json, most=_MOST_LONG_TASKS
        ),
    )


def party_of(visit: Visit) -> Party:
    return sheet_of(visit).party or Party()


def as_records(answers: Mapping[str, str]) -> tuple[Answer, ...]:
    return tuple(Answer(name=name, value=value) for name, value in answers.items())[-_MOST_ANSWERS:]


def as_mapping(answers: tuple[Answer, ...]) -> dict[str, str]:
    return {answer.name: answer.value for answer in answers}


def remembered(visit: Visit) -> dict[str, str]:
    saved = visit.store.get(kinds_for(sheet_of(visit)).answers)
    return as_mapping(saved.answers) if saved else {}


def remember(visit: Visit, answers: Mapping[str, str]) -> None:
    """It is no step of undo, as nothing about a character changes."""
    kind = kinds_for(sheet_of(visit)).answers
    if not visit.store.faults(kind):
        saved = visit.store.get(kind) or Answers()
        visit.store.put(kind, saved._replace(answers=as_records({**remembered(visit), **answers})))
