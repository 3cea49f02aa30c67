"""What a vault writes for Obsidian's Dice Roller and Dataview plugins."""

import re

from macros.pages.code import FENCE, replace_outside_code
from macros.pages.dialects.wiki_links import WIKI_LINK
from macros.pages.page import Page
from macros.pages.playable.dice import notation_for, roll
from macros.pages.prose import as_markdown
from macros.pages.source import texts_of

_ROLLER = (
    r"(?<!`)`dice(?:-mod|\+|-)?: ?(?P<dice>(?:\[\[[^]`]*\]\]|[^`|\n])+?)(?:\\?\|(?P<flags>[^`\n]*))?`(?!`)"
    r"(?P<touching>(?=\w))?"
)
# As in "roll a d6 (`dice: 1d6`)".
_REPEATED_ROLLER = re.compile(r"\b1?(\d*d\d+) ?\(`dice: ?1?\1`\)")
_LINK_WITH_NO_TEXT = re.compile(r"\[\]\((?P<address>[^)]*?(?P<name>[^)/#^]*))\)")
_FIELD = r"(?<!`)`= ?this\.(?P<key>[\w-]+) ?`(?!`)"
_FENCE = re.compile(FENCE, re.MULTILINE)
_QUERIES = ("dataview", "dataviewjs", "leaflet", "meta-bind", "meta-bind-button")


def without_plugins(page: Page, text: str) -> str:
    if "```" in text and any(name in text for name in _QUERIES):
        text = _FENCE.sub(lambda fence: _without_query(page, fence), text)
    if "this." in text:
        text = replace_outside_code(_FIELD, lambda field: _value(page, field["key"]), text)
    if "text(" in text:
        text = replace_outside_code(_ROLLER, lambda roller: _labelled(page, roller), text)
    return without_rollers(text)


def without_rollers(text: str) -> str:
    """`dice: 2d6` becomes the dice themselves, which roll as any others do; and one that names a table, a link."""
    if "`dice" not in text:
        return text

    def plain(roller: re.Match[str]) -> str:
        dice = _LINK_WITH_NO_TEXT.sub(r"[\g<name>](\g<address>)", roller["dice"])
        return dice if roller["touching"] is None else f"{dice} "

    text = _REPEATED_ROLLER.sub(lambda both: both[0].partition("(")[0].rstrip(), text)
    return replace_outside_code(_ROLLER, plain, text)


def _labelled(page: Page, roller: re.Match[str]) -> str:
    """`dice: 1d20+4|text(+4)` shows "+4"."""
    label, notation = re.search(r"\btext\((.+?)\)", roller["flags"] or ""), notation_for(roller["dice"].strip())
    if not label:
        return roller[0]
    return page.hold(roll(page, notation, label[1])) if notation and page.rolls else label[1]


def _value(page: Page, key: str) -> str:
    """From the front matter. It may hold a wiki link."""
    values = {name.lower(): value for name, value in page.source.meta.items()}
    texts = texts_of(values.get(key.lower()))
    return ", ".join(text if re.fullmatch(WIKI_LINK, text) else as_markdown(text) for text in texts) or "–"


def _without_query(page: Page, fence: re.Match[str]) -> str:
    if (kind := fence["info"].strip()) not in _QUERIES:
        return fence[0]
    page.report(fence[0][:200], f"this {kind} block works only in Obsidian, and is left out")
    return fence["margin"]
