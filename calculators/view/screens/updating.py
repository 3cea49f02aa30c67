"""The offer to update a document from a file or a link, with what would change."""

from collections.abc import Callable

from calculators.core.fields import Choice
from calculators.core.rulebook import Rulebook
from calculators.core.wording import counted
from calculators.documents.attributes import Attribute
from calculators.documents.differences import Difference, Vocabulary, differences
from calculators.documents.importing import Match
from calculators.documents.kinds import Json
from calculators.documents.records import Record, attributes_of
from calculators.view.html import Content, Html, tag
from calculators.view.screens.sheets.fields import label_of
from calculators.view.screens.visit import Visit
from calculators.view.screens.widgets import button

_MOST_DIFFERENCES = 40


def update_offer(visit: Visit, match: Match, choosing: Callable[[str], str]) -> Html:
    """`choosing` gives the action for "update", "both" or "mine"."""
    kind, incoming = match.incoming.kind, match.incoming.value
    mine, theirs = kind.write(visit.store.get(kind, match.twin or "")), kind.write(incoming)
    words = _vocabulary(visit.game_of(kind.name).rules, type(incoming))
    if match.incoming.is_only_one:
        # Two fights differ in nearly everything, and their names and rounds tell them apart.
        changes = differences(_outline(mine), _outline(theirs), words)
        title, otherwise = f"another {kind.noun}", f"There is room for only one {kind.noun}."
        choices = {"update": "Replace mine", "mine": "Keep mine"}
    else:
        changes = differences(mine, theirs, words)
        title, otherwise = mine.get("name") or f"this {kind.noun}", "Only the order of things differs."
        choices = {"update": "Update", "both": "Keep both", "mine": "Keep mine"}
    buttons = [
        button(label, choosing(choice), class_="primary" if choice == "update" else None)
        for choice, label in choices.items()
    ]
    return tag(
        "section",
        tag("h3", f"You already have {title}"),
        _table(changes) if changes else tag("p", otherwise),
        tag("div", buttons, class_="buttons"),
        class_="card update-offer",
    )


def _outline(data: Json) -> Json:
    return {name: value for name, value in data.items() if not isinstance(value, dict | list)}


def _table(changes: list[Difference]) -> Content:
    headings = tag("tr", [tag("th", each, scope="col") for each in ("What changes", "Yours", "Becomes")])
    rows = [
        tag("tr", tag("th", what, scope="row"), tag("td", before), tag("td", after))
        for what, before, after in changes[:_MOST_DIFFERENCES]
    ]
    unshown = len(changes) - _MOST_DIFFERENCES
    return (
        tag("table", tag("thead", headings), tag("tbody", rows), class_="differences"),
        unshown > 0 and tag("p", f"And {counted(unshown, 'more change')}."),
    )


def _vocabulary(rules: Rulebook, record: type | None) -> Vocabulary:
    """The words that the editor uses for a record's fields."""
    attributes = attributes_of(record) if record and issubclass(record, Record) else {}
    return Vocabulary(inner={name: _words_for(rules, each) for name, each in attributes.items()})


def _words_for(rules: Rulebook, attribute: Attribute) -> Vocabulary:
    field, label = attribute.field, label_of(attribute)
    if isinstance(field, Choice):
        return Vocabulary(label, values=field.bound(attribute.name, None, rules).labels)
    if field and field.each and attribute.shape == "mapping":
        return Vocabulary(label, inner={key: Vocabulary(row.name) for key, row in rules[field.each].items()})
    return _vocabulary(rules, attribute.record)._replace(label=label)
