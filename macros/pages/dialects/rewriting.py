"""Rewrites other tools' ways of saying a thing into the one that the parser reads."""

import re

from calculators.view.html import Html, tag
from macros.pages.code import replace_outside_code
from macros.pages.dialects.wiki_links import WIKI_LINK
from macros.pages.page import Page

CONTENTS_MARK = "[TOC]"

_CONTAINER = r"^ {0,3}:{3,}[ \t]*(?P<kind>[\w-]*)[ \t]*(?P<title>.*)$"
_CONTENTS = r"^(?:(?:[-*]|1\.) .*\n *\{: ?toc *\}|\[\[(?i:_?toc_?)\]\]) *$"
_ROLLER = r"(?<!`)`dice(?:-mod|\+|-)?: ?(?P<dice>(?:\[\[[^]`]*\]\]|[^`|\n])+)[^`\n]*`(?!`)(?P<touching>(?=\w))?"
_WRAPPER = r"^ {0,3}<(?P<tag>details|summary|div|center|section|aside)\b(?P<attributes>[^<>]*)>"
BLOCK_NAME = r"(?:^| )\^(?P<name>[A-Za-z0-9][\w-]*)[ \t]*$"
_DEEPEST_CONTAINER = 5
_OPENS_MARGIN = "\x02"
_CLOSES_MARGIN = "\x03"


def rewritten(page: Page, text: str) -> str:
    if ":::" in text:
        text = _containers_as_callouts(text, nothing=page.hold(Html()))
    if "toc" in text or "TOC" in text:
        text = replace_outside_code(_CONTENTS, lambda _: f"\n{CONTENTS_MARK}\n", text)
    if "<" in text:
        text = replace_outside_code(_WRAPPER, _wrapper_with_markdown, text)
    if "\\\n" in text:
        text = replace_outside_code(r"(?<!\\)\\\n(?=.)", lambda _: "  \n", text)
    if "[[" in text and ("\n|" in text or "> |" in text):
        text = replace_outside_code(r"^[ >]*\|.*\[\[.*", _row_with_whole_links, text)
    if "^" in text:
        text = _named_blocks(page, text)
    return without_rollers(text)


def without_rollers(text: str) -> str:
    """Obsidian's `dice: 2d6` becomes the dice themselves, which roll as any others do."""
    if "`dice" not in text:
        return text
    return replace_outside_code(_ROLLER, lambda found: found["dice"] + ("" if found["touching"] is None else " "), text)


def _containers_as_callouts(text: str, nothing: str) -> str:
    """VuePress's and Docusaurus's "::: tip Title", down to the next ":::"."""

    def marked(line: re.Match[str]) -> str:
        if not line["kind"]:
            return _CLOSES_MARGIN
        folds = "-" if line["kind"] == "details" else ""
        # Left without one, a callout gets its kind for a title, which suits "tip" but not a site's own "card".
        title = line["title"].strip().strip("[]") or ("" if line["kind"] != "card" else nothing)
        return f"{_OPENS_MARGIN}[!{line['kind']}]{folds} {title}"

    lines, depth = [], 0
    for line in replace_outside_code(_CONTAINER, marked, text).split("\n"):
        if line.startswith(_OPENS_MARGIN):
            lines += ["> " * depth, "> " * (depth + 1) + line[1:]]
            depth = min(depth + 1, _DEEPEST_CONTAINER)
        elif line == _CLOSES_MARGIN:
            depth = max(0, depth - 1)
            lines.append("> " * depth)
        else:
            lines.append("> " * depth + line)
    return "\n".join(lines)


def _wrapper_with_markdown(opening: re.Match[str]) -> str:
    """GitHub reads Markdown inside <details> and the like, once there is a blank line."""
    end = opening.string.find(f"</{opening['tag']}>", opening.end())
    has_blank_line = end > 0 and opening.string.find("\n\n", opening.end(), end) > 0
    needs_mark = has_blank_line and opening["tag"] != "summary" and "markdown" not in opening["attributes"]
    mark = ' markdown="block"' if needs_mark else ""
    # Python-Markdown overlooks the mark on a tag that is set in.
    return f"<{opening['tag']}{mark}{opening['attributes']}>"


def _row_with_whole_links(row: re.Match[str]) -> str:
    return replace_outside_code(WIKI_LINK, lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), row[0])


def _named_blocks(page: Page, text: str) -> str:
    """Obsidian's ^name after a block becomes an anchor."""

    def anchor(found: re.Match[str]) -> str:
        mark = page.hold(tag("span", id=page.unique_id(f"^{found['name']}")))
        return f"{_OPENS_MARGIN}{mark}" if found[0].startswith("^") else mark

    # On a line of its own it names the block above, and a link should land at that block's top.
    first, *rest = replace_outside_code(BLOCK_NAME, anchor, text).split(_OPENS_MARGIN)
    pieces = [first]
    for piece in rest:
        mark, _, after = piece.partition("\n")
        before, gap, block = pieces.pop().rstrip("\n").rpartition("\n\n")
        pieces += [f"{before}{gap}\n{mark}\n\n{block}\n\n", after]
    return "".join(pieces)
