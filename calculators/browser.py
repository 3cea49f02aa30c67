"""What the page's worker calls: JSON text in, JSON text out."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from calculators.core.library import Library
from calculators.view.asking import answer_form

if TYPE_CHECKING:
    from calculators.view.screens.session import Session

Message = dict[str, Any]

_library = Library([])


def start(exported: str) -> None:
    global _library
    _library = Library.restore(json.loads(exported))


def handle(request: str) -> str:
    message = json.loads(request)
    return json.dumps(_ANSWERS[message["ask"]](message))


def _calculate(request: Message) -> Message:
    return answer_form(_library, request)


def _roll(request: Message) -> Message:
    from calculators.view.inline import answer_roll

    return answer_roll(request)


def _question(request: Message) -> Message:
    from calculators.view.questions import answer_question

    return answer_question(_library, request)


def _screen(request: Message) -> Message:
    return _session(_library).answer(request)


@lru_cache(maxsize=1)
def _session(library: Library) -> "Session":
    from calculators.view.screens.session import Session

    return Session(library)


_ANSWERS: dict[str, Callable[[Message], Message]] = {
    "calculate": _calculate,
    "question": _question,
    "roll": _roll,
    "screen": _screen,
}
