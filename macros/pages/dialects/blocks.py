"""Where blocks start and end, by CommonMark's rules: Python-Markdown wants blank lines and four spaces."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor
from markdown.extensions.tables import TableProcessor

_ITEM = re.compile(r"( *)(?:([-+*])|(\d{1,9})([.)]))(?: {1,4}(?! )| |$)")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$")
_DIVIDER = r" {0,3}(?=.*\|)\|? *:?-+:? *(?:\| *:?-+:? *)*[| ]*$"
_ATTRIBUTES = r" *\{:[^}\n]*\} *$"
# A list, a table, or a heading.
_INTERRUPTS_TEXT = re.compile(
    rf"\n(?= {{0,3}}(?:[-+*]|1[.)]) +\S| {{0,3}}#{{1,6}} |(?! {{4}}| {{0,3}}>).*\|.*\n{_DIVIDER})", re.MULTILINE
)
_ENDS_TABLE = re.compile(
    rf"\n(?= {{0,3}}(?:(?:[-+*]|\d+[.)]|#{{1,6}}) |>|([-*_])(?: *\1){{2,}} *$)|{_ATTRIBUTES})", re.M
)
_TABLE = re.compile(rf".*\n{_DIVIDER}", re.MULTILINE)
_STRAY_START = re.compile(rf"{_ATTRIBUTES}\n?| {{1,3}}(?=#{{1,6}} )", re.MULTILINE)
_ENDS_PARAGRAPH = re.compile(r" {0,3}(?:#{1,6}(?: |$)|>|\x02wzxhzdk:\d+\x03 *$)")
_HEADING = re.compile(r"#{1,6} ")
_DEEPEST_LIST = 20


class Interruptions(BlockProcessor):
    """Splits a block where another starts with no blank line before it."""

    def test(self, parent: Element, block: str) -> bool:
        return "\n" in block or block[:1] in "{ "

    def run(self, parent: Element, blocks: list[str]) -> bool:
        block = blocks[0]
        if stray := _STRAY_START.match(block):
            # Jekyll's {: .name} on a line of its own, here with no paragraph above it to belong to.
            blocks[0] = block[stray.end() :]
            return True
        table = _TABLE.match(block)
        split = _ENDS_TABLE.search(block, table.end()) if table else _INTERRUPTS_TEXT.search(block)
        if split is None:
            return False
        blocks[:1] = [block[: split.start()], block[split.end() :]]
        return True


class Tables(TableProcessor):
    """Mends a table whose divider has too few or too many cells, or is missing. Jekyll reads those too."""

    def test(self, parent: Element, block: str) -> bool:
        return "|" in block and "\n" in block and super().test(parent, self._mended(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        blocks[0] = self._mended(blocks[0])
        super().run(parent, blocks)

    def _mended(self, block: str) -> str:
        lines = [line.strip() for line in block.split("\n")]
        if not all(line.startswith("|") for line in lines):
            return block
        has_divider = _TABLE.match(block) is not None
        if not has_divider and not all(line.endswith("|") and line.count("|") > 2 for line in lines):
            return block
        headings, divider = lines[:2] if has_divider else ("||", "|-|")
        marks = [mark for mark in self._cells(divider) if mark.strip()]
        names = self._cells(headings)
        if has_divider and len(names) == len(marks) == len(self._cells(divider)):
            return block
        rows = lines[2:] if has_divider else lines
        width = max(len(self._cells(line.rstrip("| "))) for line in (headings, *rows))
        top = (
            "|".join(["", *(cells + [filler] * width)[:width], ""]) for cells, filler in ((names, " "), (marks, "-"))
        )
        return "\n".join([*top, *rows])

    def _cells(self, line: str) -> list[str]:
        return self._split(re.sub(r"^\||(?<!\\)\|$", "", line))  # type: ignore[attr-defined,no-any-return]


@dataclass
class _Item:
    indent: int
    """Of its marker."""
    margin: int
    """Of its text."""
    lines: list[str]


class Lists(BlockProcessor):
    """An item holds whatever is set in under it, by two spaces or more."""

    def test(self, parent: Element, block: str) -> bool:
        if not _ITEM.match(block) or block.startswith("    ") or len(self.parser.state) > _DEEPEST_LIST:
            return False
        first_line = block.partition("\n")[0]
        # A marker alone is more likely a dash for "none", or a number that ends a sentence.
        return not _RULE.match(first_line) and (" " in block.strip() or "\n" in block)

    def run(self, parent: Element, blocks: list[str]) -> None:
        marker = _ITEM.match(blocks[0])
        assert marker
        items, is_loose = _take_items(blocks, _kind(marker))
        start = int(marker[3] or 1)
        tag = "ul" if marker[2] else "ol"
        # An admonition hands over its paragraphs one at a time.
        if (
            (parent.tag == "details" or "admonition" in parent.get("class", ""))
            and len(parent)
            and parent[-1].tag == tag
        ):
            found = parent[-1]
        else:
            found = SubElement(parent, tag, {"start": str(start)} if start != 1 else {})
        self.parser.state.set("looselist" if is_loose else "list")
        for item in items:
            self.parser.parseChunk(SubElement(found, "li"), "\n".join(item.lines))
        self.parser.state.reset()


def _take_items(blocks: list[str], kind: str) -> tuple[list[_Item], bool]:
    """Takes a list off the front of `blocks`, and says whether blank lines part its paragraphs."""
    items: list[_Item] = []
    is_loose = after_blank = False
    while blocks:
        lines = blocks.pop(0).split("\n")
        for number, line in enumerate(lines):
            if not line:
                after_blank = True
                continue
            indent = len(line) - len(line.lstrip(" "))
            marker = None if _RULE.match(line) else _ITEM.match(line)
            last = items[-1] if items else None
            if last and indent >= (min(last.margin, last.indent + 2) if marker else last.margin):
                last.lines += [""] * after_blank + [line[min(indent, last.margin) :]]
                is_loose |= after_blank and indent < last.margin + 4 and not (marker and _has_list(last))
            elif marker and _kind(marker) == kind:
                items.append(_Item(indent, max(marker.end(), indent + 2), [line[marker.end() :]]))
                is_loose |= after_blank
            elif last and not after_blank and not marker and _continues(last.lines[-1], line):
                last.lines.append(line.lstrip(" "))
            else:
                blocks.insert(0, "\n".join(lines[number:]))
                return items, is_loose
            after_blank = False
        after_blank = True
    return items, is_loose


def _kind(marker: re.Match[str]) -> str:
    return marker[2] or marker[4]


def _has_list(item: _Item) -> bool:
    return any(_ITEM.match(line) for line in item.lines[-3:-2])


def _continues(above: str, line: str) -> bool:
    """Whether a line that is not set in still belongs to the paragraph above it."""
    return not (_ENDS_PARAGRAPH.match(line) or _RULE.match(line) or _HEADING.match(above) or line.startswith("|"))
