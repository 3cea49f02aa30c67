"""What the page's worker calls: JSON text in, JSON text out."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from calculators.core.calculator import Calculator
from calculators.core.errors import InputError
from calculators.core.library import Library
from calculators.core.result import Ruling
from calculators.core.wording import capitalized
from calculators.dice.rolling import fresh_seed
from calculators.view.answer import answer_html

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
    """`root` is the site's address. `roll` asks for new dice, and `seed` keeps those of an earlier reply."""
    calculator = _library.calculator(request["calculator"])
    seed = fresh_seed() if request.get("roll") else request.get("seed")
    try:
        result = calculator.answer(request["inputs"], seed)
        parts = answer_html(result, request["root"] + calculator.game)
    except InputError as error:
        return {"problems": _problems(calculator, request["inputs"], error)}
    typed = {name: calculator.fields[name].typed(value) for name, value in calculator.parse(request["inputs"]).items()}
    return {"parts": parts._asdict(), "seed": seed, "ruling": _in_brief(result.ruling), "typed": typed}


def _in_brief(ruling: Ruling | None) -> str | None:
    """For the list of earlier rolls. A ruling without an outcome only asks for the rest of the dice."""
    if ruling is None or not ruling.outcome:
        return None
    totals = " · ".join(throw.total for throw in ruling.throws[-2:])
    return f"{ruling.text} ({totals})" if totals else ruling.text


def _problems(calculator: Calculator, typed: Message, first: InputError) -> dict[str, str]:
    errors = [first]
    for name, raw in typed.items():
        try:
            calculator.parse({name: raw})
        except InputError as error:
            errors.append(error)
    return {error.field: capitalized(error.problem).rstrip(".") + "." for error in errors}


def _roll(request: Message) -> Message:
    from calculators.view.inline import answer_roll

    return answer_roll(request)


def _screen(request: Message) -> Message:
    return _session(_library).answer(request)


@lru_cache(maxsize=1)
def _session(library: Library) -> "Session":
    from calculators.view.screens.session import Session

    return Session(library)


_ANSWERS: dict[str, Callable[[Message], Message]] = {"calculate": _calculate, "roll": _roll, "screen": _screen}
