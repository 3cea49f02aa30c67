"""`tableside calc`: a calculator's flags come from its fields."""

import json
import re
import sys
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Sequence
from typing import Any

from calculators import Flag, InputError, Numbers, Text
from calculators.core.calculator import Calculator
from calculators.core.errors import TablesideError, suggest
from calculators.core.fields import Field
from calculators.core.library import Library
from calculators.dice.rolling import fresh_seed
from calculators.view.text import aligned, answer_text
from calculators.view.values import plain


def calc(library: Library, words: Sequence[str]) -> str:
    if not words or words[0].startswith("-") or words[0] in library.games:
        named = library.games.get(words[0]) if words else None
        rows = [
            (each.name, each.summary or each.title)
            for game in ([named] if named else library.games.values())
            for each in library.calculators_of(game)
        ]
        return "\n".join([*aligned(rows), "", "`tableside calc NAME --help` lists a calculator's inputs."])
    calculator = library.calculator(words[0])
    typed = _read_flags(calculator, words[1:])
    as_json, roll, seed = (typed.pop(name, None) for name in ("json", "roll", "seed"))
    if roll and seed is None:
        seed = fresh_seed()[:10]
    try:
        result = calculator.answer(typed, seed)
    except InputError as error:
        raise TablesideError(f"{_flag(error.field)} {error.problem}") from None
    if not as_json:
        return answer_text(result) + (f"\n\nRepeat this roll with --seed {seed}" if roll else "")
    reply = {"calculator": calculator.name, "inputs": calculator.parse(typed), "values": result.values}
    if ruling := result.ruling:
        throws = [
            {"label": each.label, "faces": [face.number for face in each.faces], "total": each.total}
            for each in ruling.throws
        ]
        reply |= {"seed": seed, "ruling": {"text": ruling.text, "outcome": ruling.outcome, "throws": throws}}
    return json.dumps(plain(reply))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-").replace(" ", "-")


def _read_flags(calculator: Calculator, words: Sequence[str]) -> dict[str, Any]:
    parser = ArgumentParser(
        f"tableside calc {calculator.name}",
        description=calculator.summary,
        argument_default=SUPPRESS,
        allow_abbrev=False,
    )
    for field in calculator.fields.values():
        _add_field(parser, field)
    parser.add_argument("--json", action="store_true", help="print the exact values")
    if calculator.rolls:
        parser.add_argument("--roll", action="store_true", help="roll the dice too")
        parser.add_argument("--seed", help="roll, and get the same dice for the same seed")
    flags = [_flag(name) for name in calculator.fields]
    # argparse would take a value such as -d4 or -2,3 for a flag. A leading space is harmless to every field.
    shielded = [f" {word}" if re.match("-(?!-|h$).", word) else word for word in words]
    known, unknown = parser.parse_known_args(shielded)
    if unknown:
        raise TablesideError(f"{calculator.name} does not take “{unknown[0].strip()}”. {suggest(unknown[0], flags)}")
    typed = vars(known)
    for name, raw in typed.items():
        if isinstance(raw, list):
            typed[name] = " ".join(raw)
        elif raw == "-" and isinstance(calculator.fields.get(name), Text):
            typed[name] = _standard_input()
    return typed


def _standard_input() -> str:
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise TablesideError("standard input must be UTF-8 text") from None


def _add_field(parser: ArgumentParser, field: Field) -> None:
    default = field.typed(field.default).partition("\n")[0][:40]
    told = f"{field.label}: {field.allows()}" + (f" (default {default})" if default else "")
    options: dict[str, Any] = {"dest": field.name, "help": told.replace("%", "%%"), "metavar": "VALUE"}
    if isinstance(field, Flag):
        options |= {"nargs": "?", "const": True}
        parser.add_argument(_flag(f"no_{field.name}"), dest=field.name, action="store_false", help=SUPPRESS)
    elif isinstance(field, Numbers):
        options |= {"nargs": "*", "action": "extend"}
    parser.add_argument(_flag(field.name), **options)
