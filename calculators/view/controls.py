"""A field as a form control: steppers and chips, so that little needs typing."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from calculators.core.fields import Choice, Dice, Field, Flag, Number, Numbers, Text
from calculators.core.wording import signed
from calculators.view.html import Content, Html, fragment, tag

_MOST_CHIP_LETTERS = 190


def controls(fields: Sequence[Field], values: Mapping[str, Any], form_id: str) -> Html:
    """Fields under their groups' headings, with the rare ones folded away."""
    usual, rare = [field for field in fields if not field.rare], [field for field in fields if field.rare]
    return fragment(field_groups(usual, values, form_id), more_options(rare, values, form_id))


def field_groups(fields: Iterable[Field], values: Mapping[str, Any], form_id: str) -> Html:
    groups = []
    for title, members in groupby(fields, lambda field: field.group):
        drawn = [control(field, values.get(field.name, field.default), form_id) for field in members]
        grid = tag("div", drawn, class_="fields")
        groups.append(tag("fieldset", tag("legend", title), grid) if title else grid)
    return fragment(groups)


def more_options(fields: Sequence[Field], values: Mapping[str, Any], form_id: str) -> Html | None:
    if not fields:
        return None
    fold = tag("details", tag("summary", "More options"), field_groups(fields, values, form_id))
    return tag("div", fold, class_="rare")


def tick_chips(flags: Iterable[Field], label: str) -> Html:
    """Flags as a row of chips, of which any number may be on."""
    chips = (tag("label", tag("input", type="checkbox", name=flag.name), tag("span", flag.label)) for flag in flags)
    return tag("div", chips, class_="chips", role="group", aria_label=label)


def stepper(label: str, shown: Content, *, lower: str | None, higher: str | None) -> Html:
    """For a screen: − and + around `shown`. Each sends an action from `does`, and None disables it."""

    def sending(action: str | None) -> dict[str, object]:
        return {"data_action": action, "data_repeats": True, "disabled": action is None}

    return _stepper(label, tag("output", shown), sending(lower), sending(higher))


def control(field: Field, value: Any, form_id: str, suggestions: Iterable[str] = ()) -> Html:
    """The field with its label, its hint and the place for its message."""
    identity = f"{form_id}-{field.name}"
    common = {"name": field.name, "aria_describedby": f"{identity}-note"}
    label = tag("label", field.label, for_=identity)
    note = tag(
        "div",
        field.hint and tag("small", field.hint),
        tag("p", class_="problem", role="alert"),
        id=f"{identity}-note",
    )

    def framed(*content: Content, kind: str, **attributes: object) -> Html:
        return tag("div", content, note, class_=f"field {kind}", data_field=field.name, **attributes)

    def line(**attributes: object) -> Html:
        typing = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
        return tag("input", type="text", id=identity, value=field.typed(value), **typing, **common, **attributes)

    match field:
        case Numbers():
            return framed(label, line(), kind="wide")
        case Number():
            # A phone's number pad has no minus sign.
            entry = line(inputmode="numeric" if field.low >= 0 else None, data_low=field.low, data_high=field.high)
            # The arrow keys step the input itself, so the buttons need no tab stops.
            lower, higher = ({"data_step": step, "tabindex": -1} for step in (-field.step, field.step))
            return fragment(framed(label, _stepper(field.label, entry, lower, higher), kind="number"), _presets(field))
        case Flag():
            box = tag("input", type="checkbox", id=identity, checked=bool(value), **common)
            return framed(tag("label", box, tag("span", field.label), class_="switch"), kind="wide")
        case Choice() if sum(len(each) + 4 for each in field.labels.values()) <= _MOST_CHIP_LETTERS:
            chips = (
                tag(
                    "label",
                    tag("input", type="radio", value=key, checked=key == value, **common),
                    tag("span", text, key in field.notes and (" ", tag("b", field.notes[key]))),
                )
                for key, text in _options(field).items()
            )
            title = tag("span", field.label, class_="label", id=identity)
            return framed(
                title,
                tag("div", chips, class_="chips"),
                kind="wide",
                role="radiogroup",
                aria_labelledby=identity,
            )
        case Choice():
            options = (
                tag("option", text, key in field.notes and f" ({field.notes[key]})", value=key, selected=key == value)
                for key, text in _options(field).items()
            )
            return framed(label, tag("select", options, id=identity, **common), kind="wide")
        case Dice():
            return framed(label, line(), kind="number")
        case Text() if field.lines > 1:
            area = tag("textarea", field.typed(value), id=identity, rows=field.lines, spellcheck="false", **common)
            return framed(label, area, kind="wide")
    if offered := [tag("option", value=each) for each in suggestions]:
        return framed(
            label, line(list=f"{identity}-list"), tag("datalist", offered, id=f"{identity}-list"), kind="wide"
        )
    return framed(label, line(), kind="wide")


def _options(field: Choice) -> dict[str, str]:
    return {"": "None", **field.labels} if field.default is None else field.labels


def _stepper(label: str, middle: Html, lower: Mapping[str, object], higher: Mapping[str, object]) -> Html:
    return tag(
        "div",
        tag("button", "−", type="button", aria_label=f"Lower {label}", **lower),
        middle,
        tag("button", "+", type="button", aria_label=f"Raise {label}", **higher),
        class_="stepper",
    )


def _presets(field: Number) -> Html | None:
    if not field.presets:
        return None
    has_signs = any(key.startswith("-") for key in field.presets)
    buttons = (
        tag(
            "button",
            tag("b", signed(int(key)) if has_signs else key),
            " ",
            row.name,
            type="button",
            data_set=field.name,
            value=key,
        )
        for key, row in field.presets.items()
    )
    return tag("div", buttons, class_="presets", role="group", aria_label=f"Usual values of {field.label}")
