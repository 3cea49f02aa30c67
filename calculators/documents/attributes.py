"""One attribute of a declared record: its shape and limits, read from its annotation."""

from collections.abc import Callable, Mapping
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from calculators.core.fields import Choice, Field, Flag, Number, Text
from calculators.core.rulebook import FromRules
from calculators.documents.kinds import Reader

# Reading needs no rulebook, so that no house rule can make a document unreadable. These stand in for its limits.
_LARGEST_NUMBER = 1_000_000_000
_LONGEST_KEY = 100

Shape = Literal["value", "mapping", "list"]
NO_DEFAULT: Any = object()
EMPTY_MAPPING: Mapping[str, Any] = MappingProxyType({})


class Rows(NamedTuple):
    """Describes a tuple or a mapping: its heading, and how many entries it may hold.

    `noun` names one row, as in "Add a weapon". `key` is the field that no two rows may share.
    """

    label: str = ""
    most: int = 100
    noun: str = ""
    key: str = ""


class Attribute(NamedTuple):
    """`field` checks a plain value, or each of several. `record` is the class of a nested one, or None."""

    name: str
    shape: Shape
    field: Field | None
    record: Any
    rows: Rows
    default: Any
    is_optional: bool
    is_labelled: bool
    """Whether its annotation gives a label, which is what puts it in the editor."""


def attribute_for(name: str, hint: Any, default: Any, is_record: Callable[[Any], bool]) -> Attribute | None:
    """None for a type that cannot be stored."""
    hint, notes = _unwrapped(hint)
    is_optional = get_origin(hint) in (Union, UnionType)
    if is_optional:
        hint, inner_notes = _unwrapped(next(each for each in get_args(hint) if each is not NoneType))
        notes = inner_notes + notes
    shape: Shape = "value"
    if get_origin(hint) is tuple and get_args(hint)[1:] == (...,):
        shape, hint = "list", get_args(hint)[0]
    elif get_origin(hint) in (dict, Mapping) and get_args(hint) == (str, int):
        shape, hint = "mapping", int
    given = next((each for each in reversed(notes) if isinstance(each, Field)), None)
    rows = next((each for each in notes if isinstance(each, Rows)), Rows())
    record = hint if is_record(hint) else None
    field = given if record else _field_for(hint, given)
    has_stray_note = not all(isinstance(each, Field | Rows) for each in notes)
    if not (record or field) or has_stray_note or (shape == "list" and isinstance(field, Flag)):
        return None
    if default is NO_DEFAULT:
        default = None if is_optional else _blank(shape, field, record)
    is_labelled = bool(rows.label or (given and given.label))
    return Attribute(name, shape, field, record, rows, default, is_optional, is_labelled)


def _unwrapped(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return (get_args(hint)[0], get_args(hint)[1:]) if get_origin(hint) is Annotated else (hint, ())


def _field_for(hint: Any, given: Field | None) -> Field | None:
    if get_origin(hint) is Literal:
        return given or Choice(options=get_args(hint))
    if hint is int and isinstance(given, Number | None):
        return given or Number("", -_LARGEST_NUMBER, _LARGEST_NUMBER)
    if hint is bool and isinstance(given, Flag | None):
        return given or Flag()
    if hint is str and not isinstance(given, Number | Flag):
        return given or Text()
    return None


def _blank(shape: Shape, field: Field | None, record: Any) -> Any:
    if shape != "value":
        return () if shape == "list" else EMPTY_MAPPING
    if record:
        return record()
    if isinstance(field, Number):
        low, high = _limits(field)
        return min(max(0, low), high)
    if isinstance(field, Choice) and not isinstance(field.options, FromRules):
        return next(iter(field.options))
    return False if isinstance(field, Flag) else ""


def _limits(field: Number) -> tuple[int, int]:
    low = -_LARGEST_NUMBER if isinstance(field.low, FromRules) else field.low
    high = _LARGEST_NUMBER if isinstance(field.high, FromRules) else field.high
    return low, high


def plain_reader(attribute: Attribute) -> Callable[[Reader], Any]:
    """How to take an attribute that holds no records from stored JSON, within its field's limits."""
    name, field, most = attribute.name, attribute.field, attribute.rows.most
    if isinstance(field, Number):
        low, high = _limits(field)
        if attribute.shape == "mapping":
            return lambda reader: reader.numbers(name, low, high, most)
        if attribute.shape == "list":
            return lambda reader: reader.number_list(name, low, high, most)
        return lambda reader: reader.number(name, low, high)
    if isinstance(field, Flag):
        return lambda reader: reader.flag(name)
    longest = getattr(field, "longest", _LONGEST_KEY)
    if attribute.shape == "list":
        return lambda reader: reader.texts(name, longest, most)
    if isinstance(field, Choice) and not isinstance(field.options, FromRules):
        options = tuple(field.options)
        return lambda reader: reader.choice(name, options)
    return lambda reader: reader.text(name, longest)
