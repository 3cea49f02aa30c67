"""The reply to a form's question: its answer as HTML, or a message for each bad field."""

from collections.abc import Mapping
from typing import Any

from calculators.core.calculator import Calculator
from calculators.core.errors import InputError
from calculators.core.library import Library
from calculators.core.result import Ruling
from calculators.core.table_dice import Question, TableDice
from calculators.core.wording import capitalized, listed
from calculators.view.answer import answer_html
from calculators.view.setup import Setup
from calculators.view.values import plain


def answer_form(library: Library, request: Mapping[str, Any]) -> dict[str, Any]:
    """`inputs` are as typed, `root` is the site's address, and `dice` comes from the reply before.

    `act` is what the reader did with the dice, and `setup` what a screen added to the form. With `elsewhere`,
    `dice` come from another form. With `resumed`, the screen is new to them, and is told their outcome again.
    """
    calculator, typed = library.calculator(request["calculator"]), request["inputs"]
    setup = Setup.from_json(request["setup"]) if request.get("setup") else Setup()
    dice = TableDice(request.get("dice"))
    blanks = {name: field.default for name, field in calculator.fields.items() if field.real_dice}
    if request.get("act") == "clear":
        typed = {name: raw for name, raw in typed.items() if name not in blanks}
    try:
        inputs = setup.inputs(calculator, typed)
        if blanks or calculator.rolls:
            question = Question(calculator.run, inputs, blanks, setup.purse, setup.is_own)
            if request.get("elsewhere"):
                dice.move_to(question)
            result = dice.answer(question, request.get("act", ""))
        else:
            result = calculator.run(inputs, None)
        parts = answer_html(result, request["root"] + calculator.game)
    except InputError as error:
        return {"problems": _problems(calculator, typed, error)}

    if dice.cleared:
        inputs |= blanks
    spending = listed(f"{inputs[name]} {name.title()}" for name in setup.purse if inputs[name])
    reply = {
        "parts": parts._asdict(),
        "typed": {name: calculator.fields[name].typed(value) for name, value in inputs.items()},
        "dice": dice.saved(),
        "button": f"{dice.button} for {spending}" if spending and dice.button != "Roll the rest" else dice.button,
        "cleared": list(blanks) if dice.cleared else [],
    }
    if dice.has_news or (request.get("resumed") and result.ruling):
        ruling = result.ruling or Ruling("")
        news = {"is_new": dice.is_new_roll, "spent": dice.spent, "outcome": ruling.outcome, "text": ruling.text}
        reply["roll"] = plain({**news, "inputs": inputs})
    return reply


def _problems(calculator: Calculator, typed: Mapping[str, object], first: InputError) -> dict[str, str]:
    errors = [first]
    for name, field in calculator.fields.items():
        try:
            field.parse(typed.get(name, field.default))
        except InputError as error:
            errors.append(error)
    return {error.field: capitalized(error.problem).rstrip(".") + "." for error in errors}
