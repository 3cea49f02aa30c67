"""How a game declares a screen. `calculators.view.screens` tells the whole story."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple


class Screen(NamedTuple):
    function: Callable[..., Any]
    name: str
    title: str
    tab: int | None = None
    actions: Mapping[str, Callable[..., None]] = MappingProxyType({})
    keeps: Sequence[Any] = ()
    undo: bool = False
    parent: str = ""


class ScreenSet:
    """Several screens that follow from one declaring `function`, as a sheet's do."""

    function: Callable[..., Any]
    screens: Mapping[str, Screen]


def screen(
    title: str,
    *,
    tab: int | None = None,
    actions: Mapping[str, Callable[..., None]] = MappingProxyType({}),
    keeps: Sequence[Any] = (),
    undo: bool = False,
    name: str = "",
    parent: str = "",
) -> Callable[[Callable[..., Any]], Screen]:
    """Declares `function(visit) -> Content`, shown at `?view=` its name.

    `tab` is its place in the row of tabs, if it has one; the first tab is shown when no view is named.
    `actions` are `function(visit, action)`, by name. `keeps` are the kinds of document that are its own, for
    import and for reporting damage. `undo` shows the button that takes back each `visit.did(...)`. A screen
    with no tab can name a `parent`, whose tab is then marked, and leads back to the same `id`.
    """
    return lambda function: Screen(function, name or function.__name__, title, tab, actions, keeps, undo, parent)


# No address can name it, as it is not drawn like the others.
FOLLOWER = ""


def follower(function: Callable[..., Any]) -> Screen:
    """Declares `function(visit, page) -> Following | None`, which makes the game's other pages personal."""
    return Screen(function, FOLLOWER, "")
