"""Short ways to declare a screen's actions and controls."""

from collections.abc import Callable

from calculators.core.fields import Field
from calculators.core.rulebook import Rulebook
from calculators.documents.records import Record, attributes_of
from calculators.view.screens.visit import Action, Visit

Act = Callable[[Visit, Action], None]


def actions(*functions: Act) -> dict[str, Act]:
    """The functions by their own names, as `@screen` takes them."""
    return {function.__name__: function for function in functions}


def declared_fields(rules: Rulebook, record: type[Record], *names: str) -> dict[str, Field]:
    """The controls for some of a record's attributes, with the labels and limits that it declares."""
    attributes = [attributes_of(record)[name] for name in names]
    return {each.name: each.field.bound(each.name, each.default, rules) for each in attributes if each.field}
