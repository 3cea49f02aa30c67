"""Shows a stat block that is written in YAML as a card."""

import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from calculators.core.wording import label_for
from macros.pages.code import FENCE
from macros.pages.comments import close_cuts, without_comments
from macros.pages.dialects.plugins import without_rollers
from macros.pages.page import Page
from macros.pages.plain_yaml import load_mapping

_FENCE = re.compile(FENCE, re.MULTILINE)
_OWN_BLOCK = re.compile(r"```statblock|\[!statblock")
_OPENS_ENTRIES = re.compile(r"\s*- name:")
# In a block that is marked only as YAML, a name and one of these make it a stat block.
_STATISTICS = {"hp", "hit_points", "health", "ac", "armor", "armour", "armor_class", "stats", "attacks"}
_SUBTITLE = ("size", "role", "type", "subtype", "alignment")
# These tell Obsidian how to draw or file the block.
_UNSHOWN = {
    *("layout", "columns", "columnWidth", "columnHeight", "forceColumns", "dice", "render", "bestiary", "image"),
    *("statblock", "levelOrdinal", "aliases", "tags", "cssclass", "cssclasses", "created", "updated", "publish"),
    *("forcecolumns", "obsidianUIMode", "noteType", "statblock-link", "cssClasses", "token"),
}
_TEXT_OF_ENTRY = ("desc", "description", "text")
_ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_ABILITY_LISTS = ("stats", "abilityMods")
# Pathfinder's layout numbers its traits, and keeps single lines as lists that name themselves.
_TRAIT = re.compile(r"(?:trait|rare)_\d+")
_SECTION_WITH_NO_NAME = re.compile(r"abilities_(?:top|mid|bot)|armorclass|health|perception")
_RUN_TOGETHER = {"skillsaves": "skills", "sourcebook": "source"}
_LONGEST_FIGURE = 12


def with_cards(page: Page, text: str) -> str:
    if page.source.meta.get("statblock") is True and not page.hosts and not _OWN_BLOCK.search(text):
        return f"{text}\n\n{page.hold(_card(page, page.source.meta))}\n"
    return _FENCE.sub(lambda fence: _card_or_code(page, fence), text) if "```" in text or "~~~" in text else text


def _card_or_code(page: Page, fence: re.Match[str]) -> str:
    language, margin = fence["info"].strip().lower(), fence["margin"]
    written = "\n".join(line[len(margin) :] for line in fence["fenced"].split("\n"))
    # Traits or attacks by themselves, for adding to a stat block.
    is_entries = language in ("", "yaml", "yml") and bool(_OPENS_ENTRIES.match(written)) and " desc:" in written
    if language not in ("statblock", "yaml", "yml") and not is_entries:
        return fence[0]
    try:
        block = load_mapping(f"'':\n{written}" if is_entries else written, as_written=True)
    except ValueError as error:
        if language == "statblock":
            page.report(fence[0][:200], f"this stat block is shown as code, because its YAML has a slip: {error}")
        return fence[0]
    keys = {key.lower() for key in block}
    if language != "statblock" and not is_entries and not ("name" in keys and keys & _STATISTICS):
        return fence[0]
    return f"{margin}\n{margin}{page.hold(_card(page, block))}\n{margin}"


def _card(page: Page, block: Mapping[str, Any]) -> Element:
    shown = {key: value for key, value in block.items() if key not in _UNSHOWN and value not in ("", [], {}, None)}
    card = Element("div", {"class": "stat-card"})
    name = shown.pop("name", None) or shown.pop("Name", None)
    # The page's title may have just said it.
    if name and (page.hosts or name != page.source.title or page.source.body.count("```") > 2):
        _add(card, "p", name, "stat-name")
    kinds = [key for key in _SUBTITLE if isinstance(shown.get(key), str)] + list(filter(_TRAIT.fullmatch, shown))
    if kinds:
        _add(card, "p", " · ".join(_in_words(shown.pop(key)) for key in kinds), "stat-kind")
    for key in _ABILITY_LISTS:
        if isinstance(scores := shown.get(key), list) and len(scores) == len(_ABILITIES):
            shown |= dict(zip(_ABILITIES, shown.pop(key), strict=True))
    figures = {key: value for key, value in shown.items() if not _is_nested(value) and _is_figure(value)}
    if figures:
        grid = SubElement(card, "dl", {"class": "stat-figures"})
        for key, value in figures.items():
            pair = SubElement(grid, "div")
            _add(pair, "dt", _label(key))
            _add(pair, "dd", value)
    rest = {key: value for key, value in shown.items() if key not in figures}
    for key, value in sorted(rest.items(), key=lambda item: _has_entries(item[1])):
        if _has_entries(value):
            if key and not _SECTION_WITH_NO_NAME.fullmatch(key):
                _add(card, "p", _label(key), "stat-section")
            _add_entries(card, value)
        elif key == "spells" and isinstance(value, list):
            _add(card, "p", _label(key), "stat-section")
            for line in value:
                _add_line(card, "", line)
        else:
            _add_line(card, _label(key), value)
    return card


def _is_nested(value: object) -> bool:
    return isinstance(value, list | dict)


def _is_figure(value: object) -> bool:
    return len(str(value)) <= _LONGEST_FIGURE


def _has_entries(value: object) -> bool:
    """Whether this is a list of things with names, such as attacks."""
    return isinstance(value, list) and any(isinstance(each, dict) and "name" in each for each in value)


def _add_entries(parent: Element, entries: list[Any]) -> None:
    for entry in entries:
        parts = dict(entry) if isinstance(entry, dict) else {"text": entry}
        words = [parts.pop(key) for key in _TEXT_OF_ENTRY if key in parts]
        _add_line(parent, _in_words(parts.pop("name", "")), words)
        for key, value in parts.items():
            inner = SubElement(parent, "div", {"class": "stat-inner"})
            if _has_entries(value):
                _add_entries(inner, value)
            else:
                _add_line(inner, _label(key), value)


def _add_line(parent: Element, name: str, value: object) -> None:
    if name:
        _add(SubElement(parent, "p"), "b", name).tail = f" {_markdown(value)}"
    elif _in_words(value):
        _add(parent, "p", value)


def _add(parent: Element, tag: str, value: object, css_class: str = "") -> Element:
    element = SubElement(parent, tag, {"class": css_class} if css_class else {})
    element.text = _markdown(value)
    return element


def _markdown(value: object) -> str:
    text = re.sub("[\x02\x03]", "", _in_words(value)).strip()
    return without_rollers(close_cuts(without_comments(text))).replace("\n", "  \n")


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{_label(str(key))} {_in_words(each)}" for key, each in value.items())
    if isinstance(value, list):
        # Unquoted, YAML reads [[a link]] as a list in a list.
        if len(value) == 1 and isinstance(value[0], list) and len(value[0]) == 1:
            return f"[[{_in_words(value[0])}]]"
        return ", ".join(map(_in_words, value))
    return "" if value is None else str(value)


def _label(key: str) -> str:
    key = _RUN_TOGETHER.get(key, key)
    return key.upper() if len(key) <= 2 or key.upper() in (*_ABILITIES, "WIL") else label_for(key)
