"""A document's fields joined to a rulebook: the controls that edit them, and the counters that move them."""

from typing import Any, TypeVar

from calculators.core.fields import Choice, Field, Flag, Number, Numbers, Text
from calculators.core.rulebook import Rulebook
from calculators.core.wording import label_for
from calculators.documents.attributes import Attribute
from calculators.documents.records import Record, attributes_of
from calculators.view.screens.sheets.blocks import Counter
from calculators.view.screens.sheets.character import Track
from calculators.view.screens.sheets.paths import Path, attributes_along, changed_at, value_at

R = TypeVar("R", bound=Record)

# Each field has a form of its own, so one name does for every control.
VALUE = "value"


class _Lines(Text):
    """A list of texts, one to a line."""

    def read(self, raw: object) -> Any:
        return tuple(line.strip() for line in super().read(raw).splitlines() if line.strip())

    def typed(self, value: Any) -> str:
        return "\n".join(value)


def label_of(attribute: Attribute) -> str:
    return attribute.rows.label or (attribute.field and attribute.field.label) or label_for(attribute.name)


def field_at(rules: Rulebook, record: Record, path: Path) -> Field:
    """The field that edits the value at `path`, with the rulebook's limits."""
    *outer, attribute = attributes_along(type(record), path)
    is_full_of_track = bool(outer and outer[-1].record is Track and outer[-1].field)
    if is_full_of_track:
        attribute = outer[-1]
    field = _declared(attribute).bound(VALUE, None, rules)
    field.label = label_of(attribute)
    if attribute.shape == "mapping":
        row = rules[field.each].get(path[-1]) if field.each else None
        field.label = getattr(row, "name", label_for(path[-1]))
    if is_full_of_track and isinstance(field, Number):
        field.low = max(field.low, 0)
    if isinstance(field, Choice):
        _offer_held(field, attribute, value_at(record, path))
    if not attribute.is_optional:
        field.default = attribute.default
    return field


def _declared(attribute: Attribute) -> Field:
    field, most = attribute.field, attribute.rows.most
    if field is None:
        raise TypeError(f"“{attribute.name}” holds records, and is no one value")
    if attribute.shape != "list":
        return field
    if isinstance(field, Number):
        return Numbers("", field.low, field.high, most=most, hint=field.hint)
    return _Lines("", most * getattr(field, "longest", most), lines=3, hint=field.hint or "One to a line")


def _offer_held(field: Choice, attribute: Attribute, held: str | None) -> None:
    """Keeps on offer what the character has, which a house rule may have removed, and a default of nothing."""
    if attribute.default == "":
        field.labels = {"": ""} | field.labels
    if held is not None and held not in field.labels:
        field.labels = field.labels | {held: label_for(held)}
    field.labels = {key: label or "None" for key, label in field.labels.items()}


def filled(rules: Rulebook, record: R) -> R:
    """The record with an entry for every row that its `each=` fields name, as a house rule may add one."""
    for name, attribute in attributes_of(record).items():
        field, held = attribute.field, getattr(record, name)
        if attribute.shape == "mapping" and isinstance(field, Number) and field.each:
            bound = field.bound(name, field.default, rules)
            default = min(max(0, bound.low), bound.high) if bound.default is None else bound.default
            entries = dict.fromkeys(rules[field.each], default) | dict(held)
            record = record._replace(**{name: entries})
    return record


def counter_at(rules: Rulebook, record: Record, path: Path, is_bounded: bool = False) -> Counter:
    """A counter for an int, bool or Track. With `is_bounded`, an int's upper limit is shown as its `most`."""
    attribute = attributes_along(type(record), path)[-1]
    key, label, value = ".".join(path), label_of(attribute), value_at(record, path)
    field = (attribute.field or Number("", 0)).bound(VALUE, None, rules)
    if isinstance(field, Flag):
        return Counter(key, label, int(value), lambda each, by: changed_at(each, path, lambda _: by > 0), 1)
    if not isinstance(field, Number) or not isinstance(value, int | Track):
        raise TypeError(f"“{key}” cannot be counted: it must be an int, a bool or a Track")
    low, high = field.low, field.high

    def moved(held: Any, by: int) -> Any:
        if isinstance(held, Track):
            return held._replace(lost=held.full - stepped(held.current, by, min(low, 0), held.full))
        return stepped(held, by, low, high)

    def change(each: Record, by: int) -> Record:
        return changed_at(each, path, lambda held: moved(held, by))

    if isinstance(value, Track):
        return Counter(key, label, value.current, change, value.full)
    return Counter(key, label, value, change, high if is_bounded else None)


def stepped(value: int, by: int, low: int, high: int) -> int:
    """Stops at the limits. A value that a house rule has left outside them can still move towards them."""
    return min(max(value + by, min(low, value)), max(high, value))
