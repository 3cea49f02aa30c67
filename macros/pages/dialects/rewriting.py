"""Rewrites other tools' ways of saying a thing into the one that the parser reads."""

import re

from calculators.view.html import tag
from macros.pages.code import replace_outside_code
from macros.pages.dialects.callouts import with_callouts
from macros.pages.dialects.html_tables import with_random_tables_as_markdown
from macros.pages.dialects.plugins import without_plugins
from macros.pages.dialects.wiki_links import WIKI_LINK
from macros.pages.page import Page

CONTENTS_MARK = "[TOC]"

_CONTENTS = r"^(?:(?:[-*]|1\.) .*\n *\{: ?toc *\}|\[\[(?i:_?toc_?)\]\]) *$"
_PAGE_BREAK = r"^\\(?:page|column|newpage|pagebreak|pagebreakNum|columnbreak) *$"
_WRAPPER = r"^ {0,3}<(?P<tag>details|summary|div|center|section|aside)\b(?P<attributes>[^<>]*)>"
_SIGN_OF_MARKDOWN = re.compile(r"\n\n|\[\[|\]\(|\*\*|\n[-*] ")
_INLINE_FOOTNOTE = r"(?<![\\[])\^\[(?P<note>(?:[^][\n]|\[\[[^]\n]*\]\]|\[[^][\n]*\])+)\](?![(\[])"
BLOCK_NAME = r"(?:^| )\^(?P<name>[A-Za-z0-9][\w-]*)[ \t]*$"
_NAMES_BLOCK_ABOVE = "\x02"


def rewritten(page: Page, text: str) -> str:
    text = with_callouts(page, text)
    if "\n\\" in text:
        text = replace_outside_code(_PAGE_BREAK, lambda _: "", text)
    if "•" in text:
        # Pasted from a PDF.
        text = replace_outside_code(r"^[ \t]*•[ \t]*", lambda _: "- ", text)
    if "toc" in text or "TOC" in text:
        text = replace_outside_code(_CONTENTS, lambda _: f"\n{CONTENTS_MARK}\n", text)
    if "<" in text:
        text = with_random_tables_as_markdown(text, page.project.settings.language)
        text = replace_outside_code(_WRAPPER, _wrapper_with_markdown, text)
    if "\\\n" in text:
        text = replace_outside_code(r"(?<!\\)\\\n(?=.)", lambda _: "  \n", text)
    text = without_plugins(page, text)
    if "[[" in text and ("\n|" in text or "> |" in text):
        text = replace_outside_code(r"^[ >]*\|.*\[\[.*", _row_with_whole_links, text)
    if "^[" in text:
        text = _with_footnotes_below(text)
    return _named_blocks(page, text) if "^" in text else text


def _wrapper_with_markdown(opening: re.Match[str]) -> str:
    """GitHub reads Markdown inside <details> and the like, once there is a blank line. Authors often forget it."""
    end = opening.string.find(f"</{opening['tag']}>", opening.end())
    has_markdown = end > 0 and _SIGN_OF_MARKDOWN.search(opening.string, opening.end(), end)
    needs_mark = has_markdown and opening["tag"] != "summary" and "markdown" not in opening["attributes"]
    mark = ' markdown="block"' if needs_mark else ""
    # Python-Markdown overlooks the mark on a tag that is set in.
    return f"<{opening['tag']}{mark}{opening['attributes']}>"


def _row_with_whole_links(row: re.Match[str]) -> str:
    return replace_outside_code(WIKI_LINK, lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), row[0])


def _with_footnotes_below(text: str) -> str:
    """Obsidian and Pandoc also take a footnote in place, as ^[the note]."""
    notes: list[str] = []

    def reference(found: re.Match[str]) -> str:
        label = f"[^inline-{len(notes) + 1}]"
        notes.append(f"{label}: {found['note']}")
        return label

    return "\n\n".join([replace_outside_code(_INLINE_FOOTNOTE, reference, text), *notes])


def _named_blocks(page: Page, text: str) -> str:
    """Obsidian's ^name after a block becomes an anchor."""

    def anchor(found: re.Match[str]) -> str:
        mark = page.hold(tag("span", id=page.unique_id(f"^{found['name']}")))
        return f"{_NAMES_BLOCK_ABOVE}{mark}" if found[0].startswith("^") else mark

    # On a line of its own it names the block above, and a link should land at that block's top.
    first, *rest = replace_outside_code(BLOCK_NAME, anchor, text).split(_NAMES_BLOCK_ABOVE)
    pieces = [first]
    for piece in rest:
        mark, _, after = piece.partition("\n")
        before, gap, block = pieces.pop().rstrip("\n").rpartition("\n\n")
        pieces += [f"{before}{gap}\n{mark}\n\n{block}\n\n", after]
    return "".join(pieces)
