"""Lists for any screen: saved documents that can be searched, a log, and tags."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar
from unicodedata import combining, normalize

from calculators.core.fields import Text
from calculators.documents.log import Log
from calculators.documents.tags import LONGEST_TAG, TAG_EXAMPLE, Tag, Tagging, Tags
from calculators.view.controls import control
from calculators.view.html import Content, Html, tag
from calculators.view.screens.visit import Action, Visit
from calculators.view.screens.widgets import button, does, form

T = TypeVar("T")

_RECENT_LINES = 12
_EARLIER_LINES = 40
_FEWEST_SEARCHED = 4
_LETTERS_SORTED = 60
_DIGITS = re.compile(r"\d+")
_SEARCH = Text("Search", 100)
_TAG = Text("Add a tag", LONGEST_TAG, hint=f"Such as “{TAG_EXAMPLE}”")


def _folded(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(letter for letter in normalize("NFKD", text.casefold()) if not combining(letter))


def _searched_for(visit: Visit, name: str) -> str:
    return str(visit.scratch.get(f"search {name}", ""))


def matching(visit: Visit, name: str, documents: Mapping[str, T], words: Callable[[T], str]) -> list[str]:
    """The ids that `saved_list` finds, in its order: those whose `words` hold every word searched for."""
    wanted = _folded(_searched_for(visit, name)).split()
    texts = {identity: _folded(words(document)) for identity, document in documents.items()}
    found = [identity for identity, text in texts.items() if all(word in text for word in wanted)]
    return sorted(found, key=lambda identity: _natural_order(texts[identity]))


def _natural_order(text: str) -> str:
    """So that "Room 2" comes before "Room 10"."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(6), text[:_LETTERS_SORTED])


def saved_list(
    visit: Visit,
    name: str,
    documents: Mapping[str, T],
    words: Callable[[T], str],
    row: Callable[[str, T], Content],
    most: int = 30,
) -> Html:
    """Documents by id, in the order of their `words`, under a box that searches those words.

    `name` is the list's id on the page. `row(id, document)` draws one, and at most `most` are drawn.
    """
    typed, found = _searched_for(visit, name), matching(visit, name, documents, words)
    box = control(_SEARCH.bound("search", "", visit.rules), typed, f"{name}-search")
    is_searched = bool(typed) or len(documents) >= _FEWEST_SEARCHED
    remark = ""
    if typed and not found:
        remark = "Nothing matches."
    elif len(found) > most:
        remark = f"The first {most} of {len(found):,}. Search for the others."
    rows = [tag("li", row(identity, documents[identity]), id=f"{name}-{identity}") for identity in found[:most]]
    return tag(
        "div",
        is_searched and form(does("search_list", list=name), box, live=True, id=f"{name}-search"),
        tag("ul", rows, class_="listing"),
        tag("p", tag("small", remark), role="status"),
        class_="saved-list",
        id=name,
    )


def log_list(visit: Visit, log: Log) -> Content:
    """The newest lines first, with a button for more."""
    lines = log[-visit.scratch.get("log lines", _RECENT_LINES) :]
    items = [tag("li", line.text, value=line.number, id=f"log-{line.number}") for line in reversed(lines)]
    return (
        tag("ol", items, class_="log-lines"),
        len(lines) < len(log) and button("Show earlier steps", does("show_earlier"), id="show-earlier"),
    )


def tag_list(visit: Visit, tagging: Tagging, tags: Tags, first_round: int, **owner: object) -> Content:
    """Tags to remove, and a form for another. It sends the screen's own "add_tag" and "remove_tag" with `owner`."""

    def removal(each: Tag) -> Html:
        text = tagging.describe(each, first_round)
        return button([text, " ×"], does("remove_tag", **owner, described=text), aria_label=f"Remove {text}")

    box = control(_TAG.bound("tag", "", visit.rules), "", "tag-form")
    return (
        tag("div", [removal(each) for each in tags], class_="tags"),
        form(does("add_tag", **owner), box, tag("button", "Add", aria_label="Add the tag"), id="tag-form"),
    )


def typed_tag(visit: Visit, action: Action, tagging: Tagging, first_round: int) -> Tag:
    """The tag that an "add_tag" action sent."""
    return tagging.read(action.read(_TAG.bound("tag", "", visit.rules)), first_round)


def without_tag(action: Action, tagging: Tagging, tags: Tags, first_round: int) -> Tags:
    """The tags less the one that a "remove_tag" action sent."""
    for place, each in enumerate(tags):
        if tagging.describe(each, first_round) == action.values["described"]:
            return tags[:place] + tags[place + 1 :]
    return tags


def _search_list(visit: Visit, action: Action) -> None:
    visit.scratch[f"search {action.values['list']}"] = action.read(_SEARCH.bound("search", "", visit.rules))


def _show_earlier(visit: Visit, action: Action) -> None:
    visit.scratch["log lines"] = visit.scratch.get("log lines", _RECENT_LINES) + _EARLIER_LINES


LIST_ACTIONS = {"search_list": _search_list, "show_earlier": _show_earlier}
