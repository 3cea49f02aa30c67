"""What a screen adds to a calculator's form: a character's own figures, and what they can spend."""

import json
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from calculators.core.calculator import Calculator
from calculators.core.fields import Flag, Numbers


class Extra(NamedTuple):
    """A tick box that adds `value` to the input called `to`: to the sum if it is a number, or to the list."""

    to: str
    label: str
    value: int
    group: str = ""


class Setup(NamedTuple):
    fixed: Mapping[str, object] = MappingProxyType({})
    """Inputs that the screen supplies. They are not drawn."""
    extras: Sequence[Extra] = ()
    purse: Mapping[str, int] = MappingProxyType({})
    """For each input that must be paid for, how much is left to spend."""
    on_roll: str = ""
    """From `does`. Sent when dice fall or their outcome changes, with the values `is_new`, `spent`, `inputs`,
    `outcome` and `text`."""

    @property
    def is_own(self) -> bool:
        """Whether the form is one character's roll, and not open to any figures."""
        return bool(self.fixed)

    def to_json(self) -> str:
        return json.dumps({"fixed": dict(self.fixed), "extras": self.extras, "purse": dict(self.purse)})

    @classmethod
    def from_json(cls, text: str) -> "Setup":
        parts = json.loads(text)
        return cls(parts["fixed"], [Extra(*each) for each in parts["extras"]], parts["purse"])

    def tick_boxes(self, calculator: Calculator) -> dict[str, tuple[Flag, Extra]]:
        boxes = {}
        for place, extra in enumerate(self.extras):
            name = f"{extra.to}+{place}"
            boxes[name] = Flag(extra.label, group=extra.group).bound(name, False, calculator.rules), extra
        return boxes

    def inputs(self, calculator: Calculator, typed: Mapping[str, object]) -> dict[str, Any]:
        """Every input, checked: what the form holds, with the fixed inputs and the ticked extras."""
        boxes = self.tick_boxes(calculator)
        inputs = calculator.parse({name: raw for name, raw in typed.items() if name not in boxes} | dict(self.fixed))
        for name, (box, extra) in boxes.items():
            if box.parse(typed.get(name, False)):
                field, held = calculator.fields[extra.to], inputs[extra.to]
                inputs[extra.to] = field.parse(
                    (*held, extra.value) if isinstance(field, Numbers) else held + extra.value
                )
        return inputs
