"""One typed function, from which the form, the checks, the link keys and the flags all follow."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from calculators.core.errors import InputError, suggest
from calculators.core.result import Result
from calculators.core.rulebook import Rulebook
from calculators.core.signature import read_fields, takes_roller
from calculators.dice import Roller, TooManyDiceError

Function = Callable[..., Result]


class Definition(NamedTuple):
    function: Function
    name: str
    title: str
    summary: str
    rule: str


def calculator(title: str, summary: str = "", *, rule: str = "", name: str = "") -> Callable[[Function], Definition]:
    """Declares `function(rules, *, inputs…) -> Result`, or `function(rules, roller, *, inputs…)` if it rolls.

    `roller` is None when only the odds are asked for. `rule` is the game's page that explains it, as
    "page" or "page#heading". The summary is given here since the browser's bytecode keeps no docstrings.
    """
    return lambda function: Definition(function, name or function.__name__, title, summary, rule)


class Calculator:
    """A definition joined to one rulebook."""

    def __init__(self, game: str, definition: Definition, rules: Rulebook) -> None:
        self.game = game
        self.function, self.short_name, self.title, self.summary, self.rule = definition
        self.name = f"{game}.{self.short_name}"
        self.rules = rules
        self.fields = read_fields(self.function, rules)
        self.rolls = takes_roller(self.function)
        self.defaults = {name: field.default for name, field in self.fields.items()}
        self._whole_numbers = {name: field.whole_numbers() for name, field in self.fields.items()}

    def parse(self, typed: Mapping[str, object]) -> dict[str, Any]:
        """Every input, checked, with defaults for those not given."""
        inputs = self.defaults.copy()
        for name, raw in typed.items():
            if name not in inputs:
                raise InputError(name, f"is no input of {self.name}. {suggest(name, self.fields)}")
            is_clean = type(raw) is int and raw in self._whole_numbers[name]
            inputs[name] = raw if is_clean else self.fields[name].parse(raw)
        return inputs

    def answer(self, typed: Mapping[str, object], seed: int | str | None = None) -> Result:
        """With a seed, the dice are rolled too."""
        return self.run(self.parse(typed), None if seed is None else Roller(seed))

    def run(self, inputs: Mapping[str, Any], roller: Roller | None) -> Result:
        """The result for inputs that `parse` has checked."""
        try:
            return self.function(self.rules, roller, **inputs) if self.rolls else self.function(self.rules, **inputs)
        except TooManyDiceError as error:
            raise InputError("", str(error)) from None
