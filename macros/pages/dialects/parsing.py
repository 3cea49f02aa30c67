"""The Markdown extensions, and a page's tree as they read it."""

import re
import string
from collections.abc import Callable
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.extensions.attr_list import AttrListTreeprocessor
from markdown.inlinepatterns import SimpleTagInlineProcessor, SimpleTextInlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE, AtomicString

from calculators.view.html import escape
from macros.pages.dialects.blocks import Interruptions, Lists, Tables
from macros.pages.dialects.wiki_links import WikiLinks

# Each extension costs time on every page that it reads, so it reads only those with one of its signs.
_EXTENSIONS = {
    "admonition": ("!!!",),
    "def_list": ("\n: ", "\n:\t", " :  "),
    "footnotes": ("[^",),
    "md_in_html": ("markdown",),
    "pymdownx.details": ("???",),
    "pymdownx.magiclink": ("://", "www."),
    "pymdownx.mark": ("==",),
    "pymdownx.quotes": (">",),
    "pymdownx.saneheaders": ("",),
    "pymdownx.superfences": ("```", "~~~"),
    "pymdownx.tasklist": ("[ ]", "[x]", "[X]"),
    "pymdownx.tilde": ("~~",),
}
_OPTIONS: dict[str, dict[str, Any]] = {
    "footnotes": {"BACKLINK_TITLE": "%d"},
    "pymdownx.quotes": {"callouts": True},
    "pymdownx.tasklist": {"custom_checkbox": True},
    "pymdownx.tilde": {"subscript": False},
}
_MAY_BE_MARKUP = re.compile(r"[`\\[<&*_~\n@]|==|://|www\.")
_ATTRIBUTES = r"(?<!\{)\{(?::[ ]*|[ ]*(?=[.#]|[\w-]+=))([^:}\n ][^\n]*)\}"
# With a space inside one of its marks, as word processors export it. These see only what true emphasis left.
_LOOSE_EMPHASIS = {
    "strong": r"(\*\*)( [^*\n]{0,200}[^*\s]|[^*\s][^*\n]{0,200} )\*\*",
    "em": r"(?<!\S)(\*)([^*\s][^*\n]{0,200} )\*(?=\w)",
}
_LONGEST_NAME = 100
_HTML_BLOCK = re.compile(r"^ {0,3}<", re.MULTILINE)


class Parsed:
    """A page's tree, to change before `to_html`. Use it up before the next is made: they share a parser.

    `raw` is the HTML that was typed into the page, piece by piece. Placeholders stand for it in the tree's text.
    `unclosed` is for the end tags that it lacks.
    """

    def __init__(self, text: str, *, line_breaks: bool = False, block_for: Callable[[str], Element | None]) -> None:
        """With `line_breaks`, every line end shows. `block_for` may give an element for a paragraph's text."""
        wanted = [name for name, signs in _EXTENSIONS.items() if any(sign in text for sign in signs)]
        self._markdown = markdown = _markdown(*wanted, *(["nl2br"] if line_breaks else []))
        markdown.reset()
        markdown.parser.state.clear()
        markdown.parser.blockprocessors.register(_GivenBlocks(markdown, block_for), "given", 79)
        lines = text.split("\n")
        for preprocessor in markdown.preprocessors:
            if preprocessor is not markdown.preprocessors["html_block"] or _HTML_BLOCK.search(text):
                lines = preprocessor.run(lines)
        root = markdown.parser.parseDocument(lines).getroot()
        assert root is not None
        for processor in markdown.treeprocessors:
            if "{" in text or not isinstance(processor, _Attributes):
                processor.run(root)
        self.root = root
        self.unclosed = ""
        stash = markdown.htmlStash.rawHtmlBlocks
        self.raw = [each if isinstance(each, str) else markdown.serializer(each) for each in stash]

    def raw_in_order(self) -> list[int]:
        """Every place in `raw`, in the order of the page. Blocks are put there before the tags within sentences."""
        shown = HTML_PLACEHOLDER_RE.findall("".join(self.root.itertext())) if self.raw else []
        return list(dict.fromkeys([*map(int, shown), *range(len(self.raw))]))

    def with_raw(self, text: str) -> str:
        """Text from the tree, with the typed HTML in place of its placeholders."""
        if "\x02" not in text:
            return text
        return HTML_PLACEHOLDER_RE.sub(lambda place: self.with_raw(self.raw[int(place[1])]), text)

    def to_html(self) -> str:
        self._markdown.htmlStash.rawHtmlBlocks[:] = self.raw
        markup = self._markdown.serializer(self.root).strip().removeprefix("<div>").removesuffix("</div>")
        for postprocessor in self._markdown.postprocessors:
            markup = postprocessor.run(markup)
        return markup.strip() + self.unclosed


def name_checkboxes(parsed: Parsed, text_of: Callable[[Element], str]) -> None:
    """A task's box is named by its text, for screen readers."""
    for item in parsed.root.iterfind(".//li[@class='task-list-item']"):
        if box := HTML_PLACEHOLDER_RE.search("".join(item.itertext())):
            name = escape(text_of(item)[:_LONGEST_NAME])
            parsed.raw[int(box[1])] = parsed.raw[int(box[1])].replace("<input ", f'<input aria-label="{name}" ', 1)


@cache
def _markdown(*extensions: str) -> Markdown:
    markdown = Markdown(extensions=extensions, extension_configs=_OPTIONS, output_format="html")
    markdown.ESCAPED_CHARS = list(string.punctuation)
    blocks = markdown.parser.blockprocessors
    for replaced in ("olist", "ulist", "indent"):
        blocks.deregister(replaced)
    # After indented code, and before tables and headings, which look past a block's first line.
    blocks.register(Lists(markdown.parser), "lists", 78)
    blocks.register(Interruptions(markdown.parser), "interruptions", 77)
    blocks.register(Tables(markdown.parser, {"use_align_attribute": False}), "table", 75)
    # Otherwise "1d6*10 and 2d6*10" would lose its signs to emphasis, and read 1d610.
    markdown.inlinePatterns.register(SimpleTextInlineProcessor(r"(?<=\d)(\*)(?=\d)"), "times", 71)
    for tag, pattern in _LOOSE_EMPHASIS.items():
        markdown.inlinePatterns.register(SimpleTagInlineProcessor(pattern, tag), f"loose-{tag}", 45)
    # After code, and before escapes, since a table needs \| in a link.
    markdown.inlinePatterns.register(WikiLinks(markdown), "wiki-links", 185)
    markdown.treeprocessors.register(_PlainText(markdown), "plain-text", 21)
    markdown.treeprocessors.register(_Attributes(markdown), "attr_list", 8)
    return markdown


class _GivenBlocks(BlockProcessor):
    def __init__(self, markdown: Markdown, block_for: Callable[[str], Element | None]) -> None:
        super().__init__(markdown.parser)
        self.block_for = block_for

    def test(self, parent: Element, block: str) -> bool:
        return self.block_for(block) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        given = self.block_for(blocks.pop(0))
        assert given is not None
        parent.append(given)


class _PlainText(Treeprocessor):
    """Spares text with no markup in it, which is most of a book, from being tried against each pattern."""

    def run(self, root: Element) -> None:
        for element in root.iter():
            if element.text and not _MAY_BE_MARKUP.search(element.text):
                element.text = AtomicString(element.text)


class _Attributes(AttrListTreeprocessor):
    """Takes only {.class}, {#id}, {name=value} and {: …} for attributes, so that {G} in a cell stays text."""

    HEADER_RE = re.compile(rf"[ ]+{_ATTRIBUTES}[ ]*$")  # type: ignore[misc]
    BLOCK_RE = re.compile(rf"\n[ ]*{_ATTRIBUTES}[ ]*$")  # type: ignore[misc]
    INLINE_RE = re.compile(f"^{_ATTRIBUTES}")  # type: ignore[misc]
