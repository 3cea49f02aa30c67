"""The parts that a character's editor is drawn from. Each control changes one value, so two tabs can share the work."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from calculators.core.fields import Choice, Dice, Field, Text
from calculators.core.wording import number
from calculators.documents.attributes import Attribute
from calculators.documents.names import LONGEST_NAME
from calculators.documents.records import Record, attributes_of
from calculators.view.controls import control
from calculators.view.html import Content, Html, fragment, tag
from calculators.view.screens.sheets.character import Suggested, Track
from calculators.view.screens.sheets.fields import VALUE, field_at, filled, label_of
from calculators.view.screens.sheets.paths import Path, attributes_along, keyed_rows, value_at
from calculators.view.screens.visit import Visit
from calculators.view.screens.widgets import button, does, element_id, form


def control_id(path: Path) -> str:
    return f"{element_id('edit', *path)}-{VALUE}"


def row_noun(attribute: Attribute) -> str:
    return attribute.rows.noun or attribute.record.__name__.lower()


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


class Editor:
    """Draws controls for one character. A path names a value inside it, as ("gear", the row's key, "quantity")."""

    def __init__(self, visit: Visit, identity: str, character: Any) -> None:
        self.visit, self.rules, self.id = visit, visit.rules, identity
        self.character = filled(visit.rules, character)

    def does(self, action: str, /, **values: object) -> str:
        """An action on this character."""
        return does(action, id=self.id, **values)

    def control(self, *path: str, label: str = "", field: Field | None = None) -> Html:
        """The control for the value at `path`, which saves as it is edited. Another `field` may draw it."""
        bound = field.bound(VALUE, "", self.rules) if field else field_at(self.rules, self.character, path)
        bound.label = label or bound.label
        return self._live(path, bound, value_at(self.character, path), self.does("edit", path=path))

    def own_control(self, key: Path, field: Field, value: object, action: str) -> Html:
        """A control that sends an action of your own as it is edited, with its text as `value`."""
        return self._live(key, field.bound(VALUE, value, self.rules), value, action)

    def _live(self, key: Path, field: Field, value: object, action: str) -> Html:
        form_id = element_id("edit", *key)
        suggestions = field.suggestions() if isinstance(field, Suggested) else ()
        return form(action, control(field, value, form_id, suggestions), live=True, id=form_id, class_="one-field")

    def fields(self, *names: str, at: Path = ()) -> Html:
        """The controls for these fields of the character, or of the record `at` a path, side by side."""
        controls = [self.control(*path) for name in names for path in self.values_in(*at, name)]
        return tag("div", controls, class_="fields")

    def values_in(self, *path: str) -> list[Path]:
        """The path of each value that is edited in one field: a Track's `full`, or every entry of a mapping."""
        attribute = attributes_along(type(self.character), path)[-1]
        if attribute.record is Track:
            return [(*path, "full")]
        if attribute.shape != "mapping":
            return [path]
        table = attribute.field and attribute.field.each
        return [(*path, key) for key in (self.rules[table] if table else value_at(self.character, path))]

    def section(self, title: str, *content: Content) -> Html:
        return tag("section", tag("h3", title), content, id=element_id("build", title), tabindex=-1)

    def everything(self, at: Path = ()) -> Content:
        """Every labelled field of the character, or of the record `at` a path, in the order of its class."""
        record: Record = value_at(self.character, at) if at else self.character
        labelled = [each for each in attributes_of(record).values() if each.is_labelled]
        labelled.sort(key=lambda attribute: not at and attribute.name == "in_party")
        drawn: list[Content] = []
        for title, members in groupby(labelled, _heading):
            attributes = list(members)
            parts = [self._nested((*at, each.name), each) for each in attributes if _holds_records(each)]
            plain = [each.name for each in attributes if not _holds_records(each)]
            content = bool(plain) and self.fields(*plain, at=at), parts
            drawn.append(self.section(title, content) if title and not at else (title and tag("h4", title), content))
        return drawn

    def _nested(self, path: Path, attribute: Attribute) -> Content:
        if attribute.shape == "list":
            return self.rows(*path), self.buttons(self.adder(*path))
        return value_at(self.character, path) and self.everything(path)

    def rows(
        self,
        *path: str,
        summary: Callable[[Any], Content] | None = None,
        body: Callable[[Path, Any], Content] | None = None,
    ) -> Html:
        """A list, of which only the open row is drawn in full.

        `summary(row)` is a closed row's line, and `body(path, row)` an open row's controls.
        """
        attribute = attributes_along(type(self.character), path)[-1]

        def card(key: str, row: Record) -> Html:
            place, name = (*path, key), _name_of(row) or row_noun(attribute).capitalize()
            remove = self.remover(name, self.does("remove_at", path=place))
            line = summary(row) if summary else (name, " ", tag("small", _figures(row)))
            return self.fold(place, line, lambda: body(place, row) if body else self.everything(place), beside=remove)

        rows = keyed_rows(attribute, value_at(self.character, path))
        return fragment(card(key, row) for key, row in rows.items())

    def adder(self, *path: str, noun: str = "", **fields: object) -> Html:
        """A button that adds a row with these `fields` to the list at `path`, and opens it."""
        noun = noun or row_noun(attributes_along(type(self.character), path)[-1])
        return button(f"Add {with_article(noun)}", self.does("add_row", path=path, fields=fields, noun=noun))

    def remover(self, name: str, action: str) -> Html:
        return button("×", action, class_="quiet remove", aria_label=f"Remove {name}", title="Remove")

    def buttons(self, *buttons: Content) -> Html:
        return tag("div", buttons, class_="buttons")

    def is_open(self, key: Path) -> bool:
        return list(self.visit.scratch.get("open", []))[: len(key)] == list(key)

    def fold(self, key: Path, summary: Content, draw: Callable[[], Content], beside: Content = None) -> Html:
        """Opens on a tap, and closes any other. The key of a fold inside another starts with the outer one's.

        Only an open fold is drawn, which keeps a long character's editor short and quick.
        """
        is_open = self.is_open(key)
        toggle = button(
            tag("span", summary),
            does("fold", key=key[:-1] if is_open else key, focus=element_id("toggle", *key)),
            id=element_id("toggle", *key),
            class_="toggle",
            aria_expanded="true" if is_open else "false",
        )
        return tag(
            "div",
            tag("div", toggle, beside, class_="beside"),
            is_open and tag("div", draw(), class_="unfolded"),
            class_="fold",
            id=element_id("fold", *key),
        )

    def picker(
        self, key: Path, title: str, options: Iterable[str], other: str, action: str, /, **values: object
    ) -> Html:
        """A fold with one tap for a listed name, and a field labelled `other` for any other. It closes on a pick.

        The action reads the pick with `picked_name`.
        """
        values = {"closes": key} | values

        def draw() -> Content:
            chips = [button(option, self.does(action, option=option, **values)) for option in options]
            form_id = element_id("pick", *key)
            entry = control(Text(other, LONGEST_NAME).bound("name", "", self.rules), "", form_id)
            typed = form(self.does(action, **values), entry, tag("button", "Add"), id=form_id, class_="inline")
            return self.buttons(chips), typed

        return self.fold(key, title, draw)

    def chooser(self, key: Path, title: str, field: Choice, usual: str, action: str, /, **values: object) -> Html:
        """A picker for a list too long for chips. The action gets the option's key as `choice`."""

        def draw() -> Content:
            form_id = element_id("pick", *key)
            choice = control(field.bound("choice", usual, self.rules), usual, form_id)
            return form(
                self.does(action, closes=key, **values), choice, tag("button", "Add"), id=form_id, class_="inline"
            )

        return self.fold(key, title, draw)


def _holds_records(attribute: Attribute) -> bool:
    return attribute.record not in (None, Track)


def _heading(attribute: Attribute) -> str:
    """Of the section that a field belongs in. Plain fields have none, unless they name a `group`."""
    group = attribute.field.group if attribute.field else ""
    return group or (label_of(attribute) if _holds_records(attribute) or attribute.shape == "mapping" else "")


def _name_of(row: Record) -> str:
    """Its `name`, or in a record with none, its first line of text."""
    attributes = attributes_of(row)
    texts = (name for name, each in attributes.items() if each.is_labelled and _is_one_line(each))
    name = "name" if "name" in attributes else next(texts, None)
    return str(getattr(row, name) or "").strip() if name else ""


def _is_one_line(attribute: Attribute) -> bool:
    return attribute.shape == "value" and isinstance(attribute.field, Text) and attribute.field.lines == 1


def _figures(row: Record) -> str:
    """A closed row's first few numbers and dice, where they are not the usual ones."""
    told = []
    for name, attribute in attributes_of(row).items():
        value = getattr(row, name)
        if not attribute.is_labelled or value == attribute.default:
            continue
        if type(value) is int:
            told.append(f"{label_of(attribute)} {number(value)}")
        elif value and isinstance(attribute.field, Dice):
            told.append(f"{label_of(attribute)} {value}")
    return ", ".join(told[:3])
