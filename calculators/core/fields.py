"""The kinds of input. Each reads a value as people type it, or says what it allows."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, TypedDict, Unpack

from calculators import dice
from calculators.core.errors import InputError, RulebookError
from calculators.core.rulebook import FromRules, Row, Rulebook, RuleTable
from calculators.core.wording import label_for, listed, number

_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—－", "-") | {"＋": "+"} | dict.fromkeys("\u200b\u200e\u200f\ufeff"))
_LONGEST_NUMBER = 40
_LONGEST_DICE = 60
_YES = ("true", "yes", "y", "on", "1")
_NO = ("false", "no", "n", "off", "0")


class Placement(TypedDict, total=False):
    hint: str
    """A few words under the field."""
    group: str
    """The heading that neighbouring fields share."""
    rare: bool
    """Folded away until asked for."""
    real_dice: bool
    """What real dice showed. It sits beside the Roll button."""
    each: str
    """On `**keywords`: one such field for each row of this table, named by the row's key."""
    default: object
    """On `**keywords`, which cannot have a default of their own."""


class Field:
    """Any setting may be `from_rules(...)`. A field whose default is None may be left empty."""

    name = ""
    hint = ""
    group = ""
    rare = False
    real_dice = False
    each = ""
    default: Any = None

    def __init__(self, label: str = "", **placement: Unpack[Placement]) -> None:
        self.label = label
        vars(self).update(placement)

    def bound(self, name: str, default: object, rules: Rulebook) -> Self:
        """A copy for one parameter, with the rulebook's figures filled in."""
        field = object.__new__(type(self))
        for key, value in {**vars(self), "name": name, "default": default}.items():
            setattr(field, key, value.read(rules) if isinstance(value, FromRules) else value)
        field.label = field.label or label_for(name)
        field.settle()
        return field

    def settle(self) -> None:
        """Finish what had to wait for the rulebook."""

    def allows(self) -> str:
        raise NotImplementedError

    def read(self, raw: object) -> Any:
        raise NotImplementedError

    def whole_numbers(self) -> range:
        """Those that `parse` would give back unchanged, so that a caller can skip it."""
        return range(0)

    def parse(self, raw: object) -> Any:
        if self.default is None and (raw is None or (isinstance(raw, str) and not raw.strip())):
            return None
        return self.read(raw)

    def typed(self, value: Any) -> str:
        """The text that reads back as `value`."""
        return "" if value is None else str(value)

    def refusal(self) -> InputError:
        return InputError(self.name, f"must be {self.allows()}")


class Number(Field):
    """A whole number. `suffix` may follow it, as in 11-; `presets` is a table keyed by numbers worth one tap."""

    def __init__(
        self,
        label: str = "",
        low: int = -100,
        high: int = 100,
        *,
        step: int = 1,
        suffix: str = "",
        presets: Mapping[str, Row] | None = None,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, **placement)
        self.low, self.high, self.step, self.suffix, self.presets = low, high, step, suffix, presets

    def span(self) -> str:
        steps = f" in steps of {self.step}" if self.step != 1 else ""
        return f"from {number(self.low)} to {number(self.high)}{steps}"

    def allows(self) -> str:
        return f"a whole number {self.span()}"

    def whole_numbers(self) -> range:
        return range(self.low, self.high + 1, self.step) if type(self).read is Number.read else range(0)

    def read(self, raw: object) -> Any:
        value = raw if type(raw) is int else self._spelled(raw)
        if not self.low <= value <= self.high or (value - self.low) % self.step:
            raise self.refusal()
        return value

    def _spelled(self, raw: object) -> int:
        if isinstance(raw, int) and not isinstance(raw, bool):
            return int(raw)
        text = str(raw).translate(_DASHES).strip().removesuffix(self.suffix).rstrip()
        sign = text[:1] if text[:1] in "+-" else ""
        digits, _, decimals = text[len(sign) :].lstrip().partition(".")
        # One zero is a spreadsheet's 2.0; three could be a thousand.
        if not digits.isdecimal() or decimals not in ("", "0", "00") or len(digits) > _LONGEST_NUMBER:
            raise self.refusal()
        return int(sign + digits)


class Numbers(Number):
    """Up to `most` whole numbers, apart by commas or spaces."""

    def __init__(
        self,
        label: str = "",
        low: int = -100,
        high: int = 100,
        *,
        least: int = 0,
        most: int = 20,
        suffix: str = "",
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, low, high, suffix=suffix, **placement)
        self.least, self.most = least, most

    def allows(self) -> str:
        amount = "up to " if not self.least else "" if self.least == self.most else f"{self.least} to "
        return f"{amount}{self.most} whole numbers {self.span()}, with commas or spaces between"

    def read(self, raw: object) -> Any:
        if isinstance(raw, str):
            words = raw.strip().strip("[]()").replace(",", " ").replace(";", " ").split(maxsplit=2 * self.most)
            raw = [word for word in words if not self.suffix or word.translate(_DASHES) != self.suffix]
        parts = raw if isinstance(raw, list | tuple) else [raw]
        if not self.least <= len(parts) <= self.most:
            raise self.refusal()
        return tuple([Number.read(self, part) for part in parts])

    def typed(self, value: Any) -> str:
        return ", ".join(map(str, value or ()))


class Choice(Field):
    """One of some keys. `options` lists them, or maps each to its label or to a table's row.

    `notes` has a few characters to show beside an option, such as its modifier.
    """

    def __init__(
        self,
        label: str = "",
        options: Sequence[str] | Mapping[str, object] = (),
        *,
        notes: Mapping[str, str] | None = None,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, **placement)
        self.options, self.notes = options, notes or {}

    def settle(self) -> None:
        named = self.options if isinstance(self.options, Mapping) else dict.fromkeys(self.options)
        self.labels: dict[str, str] = {
            key: option.name if isinstance(option, Row) else option if isinstance(option, str) else label_for(key)
            for key, option in named.items()
        }
        if self.default and isinstance(self.options, RuleTable) and self.options.default:
            self.default = self.options.default
        if self.default and self.default not in self.labels:
            advice = "If a house rule removes that row, put `default = true` in the row that takes its place"
            raise RulebookError(
                f"“{self.label}” starts from “{self.default}”, which is not among its choices. {advice}"
            )
        if self.default == "" and "" not in self.labels:
            self.default = next(iter(self.labels))

    def allows(self) -> str:
        return f"one of {listed(self.labels, 'or')}"

    def read(self, raw: object) -> Any:
        if isinstance(raw, str) and raw in self.labels:
            return raw
        wanted = _loosely(str(raw))
        for spellings in (self.labels.keys(), self.labels.values()):
            for key, spelling in zip(self.labels, spellings, strict=True):
                if _loosely(spelling) == wanted:
                    return key
        raise self.refusal()


def _loosely(text: str) -> list[str]:
    return text.translate(_DASHES).casefold().replace("_", " ").replace("-", " ").split()


class Flag(Field):
    def allows(self) -> str:
        return "true or false"

    def read(self, raw: object) -> Any:
        word = str(raw).strip().lower()
        if word not in _YES + _NO:
            raise self.refusal()
        return word in _YES

    def typed(self, value: Any) -> str:
        return "true" if value else "false"


class Text(Field):
    def __init__(self, label: str = "", longest: int = 200, *, lines: int = 1, **placement: Unpack[Placement]) -> None:
        super().__init__(label, **placement)
        self.longest, self.lines = longest, lines

    def allows(self) -> str:
        return f"text of at most {self.longest:,} characters"

    def read(self, raw: object) -> Any:
        if not isinstance(raw, str) or len(raw) > self.longest:
            raise self.refusal()
        return raw


class Dice(Text):
    """A whole number, or dice such as 1d8+2, that can come to at most `high`. Its value is text for `parse`."""

    def __init__(self, label: str = "", high: int = 9999, **placement: Unpack[Placement]) -> None:
        super().__init__(label, _LONGEST_DICE, **placement)
        self.high = high

    def allows(self) -> str:
        return f"a whole number from 0 to {number(self.high)}, or dice such as 1d8+2"

    def read(self, raw: object) -> Any:
        text = super().read(str(raw) if isinstance(raw, int | float) else raw).strip()
        if not text and self.default == "":
            return text
        try:
            if "d" not in text.lower():
                return str(Number("", 0, self.high).read(text))
            highest = dice.parse(text).odds().high
        except InputError:
            raise self.refusal() from None
        except dice.NotationError as error:
            raise InputError(self.name, str(error)) from None
        if highest > self.high:
            raise InputError(self.name, f"must come to at most {number(self.high)}, and can reach {number(highest)}")
        return text
