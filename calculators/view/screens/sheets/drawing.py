"""A character's page as HTML, for the screen and for paper."""

import re
from typing import Any

from calculators.core.fields import Choice, Field, Flag, Text
from calculators.core.wording import number
from calculators.documents.names import LONGEST_NAME
from calculators.view.controls import control, stepper
from calculators.view.html import Content, Html, fragment, tag
from calculators.view.screens.sheets.blocks import (
    Block,
    Counters,
    Fields,
    Items,
    Notes,
    Roll,
    Rolls,
    Section,
    Values,
)
from calculators.view.screens.sheets.counters import draw_counters
from calculators.view.screens.sheets.declaration import sheet_of
from calculators.view.screens.sheets.editor import Editor, row_noun, with_article
from calculators.view.screens.sheets.fields import field_at, label_of
from calculators.view.screens.sheets.page import Page, is_on_top
from calculators.view.screens.sheets.paths import attribute_named, keyed_rows, value_at
from calculators.view.screens.visit import Visit
from calculators.view.screens.widgets import address, button, element_id, form

# Past this many lines, the sheet prints smaller so as to stay on one page.
_DENSE_LINES = 56
_LINE_LETTERS = 45
_FOLDS = re.compile(r"<details.*?</details>", re.DOTALL)
_WRITTEN = re.compile(r'<p class="written">([^<]*)')


def page_header(visit: Visit, character: Any, *buttons: Content) -> Html:
    """The character's name and description, with buttons beside them."""
    about = sheet_of(visit).describe(visit.rules, character)
    title = tag("div", tag("h2", character.title), about and tag("small", about))
    return tag("header", title, tag("div", buttons, class_="buttons"), class_="screen-head")


def screen_link(label: str, view: str, identity: str) -> Html:
    """A button that leads to another screen about the same character."""
    return tag("a", label, href=address(view, id=identity), class_="button")


def own_links(visit: Visit, identity: str) -> list[Html]:
    return [screen_link(label, view, identity) for label, view in sheet_of(visit).options.get("links", {}).items()]


def draw_page(visit: Visit, page: Page, identity: str = "") -> Html:
    """With the id of a saved character, its rolls and counters can be tapped."""
    editor = Editor(visit, identity, page.character)
    sections = fragment(draw_block(editor, block) for block in page.blocks if not is_on_top(block))
    return fragment(
        draw_counters(editor, Counters(*page.counters), page.condition),
        tag("div", sections, class_="paper dense" if _printed_lines(sections) > _DENSE_LINES else "paper"),
    )


def draw_block(editor: Editor, block: Block) -> Html | None:
    return _Drawing(editor).section(block)


def _printed_lines(html: str) -> int:
    printed = _FOLDS.sub("", html)
    written = sum(1 + len(text) // _LINE_LETTERS + text.count("\n") for text in _WRITTEN.findall(printed))
    return printed.count("<li") + written


def written(text: str) -> Html | None:
    """A user's own text, with its line breaks."""
    return tag("p", text, class_="written") if text.strip() else None


def draw_values(block: Values) -> Html:
    def entry(label: str, value: str | int) -> Html:
        return tag("div", tag("dt", label), tag("dd", value if isinstance(value, str) else number(value)))

    return tag("dl", [entry(label, value) for label, value in block.values.items()], class_="stats")


def _in_words(field: Field, value: Any) -> str:
    if isinstance(field, Choice):
        return field.labels.get(value, "")
    if isinstance(field, Flag):
        return "Yes" if value else "No"
    return number(value) if isinstance(value, int) else field.typed(value)


class _Drawing:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.id, self.character = editor, editor.id, editor.character

    def section(self, block: Block) -> Html | None:
        title, content = self._titled(block)
        if not content:
            return None
        if isinstance(block, Rolls) and block.folded:
            return tag("details", tag("summary", title), content, id=element_id("rolls", title), class_="unprinted")
        return tag("section", title and tag("h3", title), content)

    def _titled(self, block: Block) -> tuple[str, Content]:
        match block:
            case Rolls():
                draw, kind = (self._tile, "tiles") if block.tiles else (self._row, "rolls")
                return block.title, bool(block.rolls) and tag("ul", map(draw, block.rolls), class_=kind)
            case Counters():
                return block.title, draw_counters(self.editor, block)
            case Values():
                return block.title, bool(block.values) and draw_values(block)
            case Items():
                return self._label(block.field), self._items(block.field)
            case Notes():
                return self._label(block.field), self._notes(block.field)
            case Fields():
                return block.title, self._fields(block)
            case Section():
                return block.title, block.content
        return "", None

    def _label(self, name: str) -> str:
        return label_of(attribute_named(type(self.character), name))

    def _link(self, roll: Roll, *content: Content) -> Html:
        if self.id and roll.calculator:
            return tag("a", content, href=address("roll", id=self.id, **roll.query))
        return tag("span", content)

    def _tile(self, roll: Roll) -> Html:
        figure = tag("b", roll.shown, roll.aside and (" ", tag("small", roll.aside)))
        return tag(
            "li", self._link(roll, tag("small", roll.label), " ", figure, roll.detail and tag("small", roll.detail))
        )

    def _row(self, roll: Roll) -> Html:
        label = tag("span", roll.sublabel or roll.label, " ", tag("small", roll.detail))
        aside = roll.aside and tag("small", roll.aside, class_="aside")
        row = self._link(roll, label, " ", tag("b", roll.shown), " ", aside)
        return tag("li", row, class_="narrower" if roll.sublabel else None)

    def _items(self, name: str) -> Content:
        attribute = attribute_named(type(self.character), name)
        rows = keyed_rows(attribute, getattr(self.character, name))
        listing = bool(rows) and tag("ul", [self._item(name, key, row) for key, row in rows.items()], class_="items")
        if not self.id:
            return listing
        form_id = element_id("add", name)
        field = Text(f"Add {with_article(row_noun(attribute))}", LONGEST_NAME).bound("name", "", self.editor.rules)
        action = self.editor.does("add_item", path=[name])
        adding = form(action, control(field, "", form_id), tag("button", "Add"), id=form_id, class_="inline unprinted")
        return listing, adding

    def _item(self, field: str, key: str, item: Any) -> Html:
        name, quantity = item.name.strip() or "Unnamed", getattr(item, "quantity", None)
        count: Content = None if quantity is None else tag("output", number(quantity))
        if self.id and quantity is not None:
            lower, higher = (self.editor.does("count_at", path=(field, key, "quantity"), by=by) for by in (-1, 1))
            count = stepper(name, number(quantity), lower=lower if quantity else None, higher=higher)
        is_gone = bool(self.id) and not quantity
        remove = is_gone and button(
            "Remove", self.editor.does("remove_at", path=(field, key)), class_="quiet", aria_label=f"Remove {name}"
        )
        about = tag("div", name, written(getattr(item, "notes", "")))
        return tag("li", about, remove, count, id=element_id("item", field, key))

    def _notes(self, name: str) -> Content:
        text = written(getattr(self.character, name))
        if not self.id:
            return text
        writing = tag("summary", "Write"), self.editor.fields(name)
        return text, tag("details", writing, id=element_id("write", name), class_="unprinted")

    def _fields(self, block: Fields) -> Content:
        values = {}
        for path in (path for name in block.names for path in self.editor.values_in(name)):
            field = field_at(self.editor.rules, self.character, path)
            values[field.label] = _in_words(field, value_at(self.character, path))
        shown = draw_values(Values("", values))
        if not self.id:
            return shown
        return tag("div", self.editor.fields(*block.names), class_="unprinted"), tag("div", shown, class_="printed")
