"""Rewrites each tool's boxed notes as Obsidian's callouts, which the parser reads."""

import re

from calculators.view.html import Html
from macros.pages.code import FENCE, replace_outside_code
from macros.pages.page import Page

# A box with no icon, and no title unless it is given one.
PLAIN_KIND = "card"

_FENCE = re.compile(FENCE, re.MULTILINE)
_OPTION = re.compile(r"\s*(title|collapse|icon|color):(.*)\n", re.IGNORECASE)
_CONTAINER = r"^ {0,3}:{3,}[ \t]*(?:\{[^.}\n]*\.?(?P<classed>[\w-]*)[^}\n]*\}|(?P<kind>[\w-]*))[ \t]*(?P<title>.*)$"
_CALLOUT = r"^(?P<quote>[ \t]*>[> \t]*)\[! ?(?P<kind>[^]|\n]*)[^]\n]*\](?![(\[])(?P<fold>[-+]?)(?P<title>.*)"
_DEEPEST = 5
_OPENS, _CLOSES = "\x02", "\x03"


def with_callouts(page: Page, text: str) -> str:
    if "ad-" in text:
        text = _from_fences(text, _DEEPEST)
    if ":::" in text:
        text = _from_containers(text)
    if "?> " in text or "!> " in text:
        text = replace_outside_code(r"^(?P<sign>[?!])> ", _from_docsify, text)
    if '=== "' in text:
        text = replace_outside_code(r'^(?P<indent> *)===\+? (?=")', lambda tab: f"{tab['indent']}!!! card ", text)
    if "[!" in text:
        text = replace_outside_code(_CALLOUT, lambda opening: _tidied(page, opening), text)
    return text


def _from_fences(text: str, depth: int) -> str:
    """Obsidian's Admonition plugin writes a code block that is marked "ad-note", with its options at the top."""

    def callout(fence: re.Match[str]) -> str:
        kind, margin = fence["info"].strip(), fence["margin"]
        if not kind.startswith("ad-") or not depth:
            return fence[0]
        body = "\n".join(line.removeprefix(margin) for line in fence["fenced"].split("\n"))
        options = {}
        while option := _OPTION.match(body):
            options[option[1].lower()], body = option[2].strip(), body[option.end() :]
        fold = {"open": "+", "none": ""}.get(options.get("collapse", "none"), "-")
        lines = [f"[!{kind[3:]}]{fold} {options.get('title', '')}", *_from_fences(body, depth - 1).splitlines()]
        return "\n".join([margin, *(f"{margin}> {line}" for line in lines), margin])

    return _FENCE.sub(callout, text)


def _from_containers(text: str) -> str:
    """VuePress's, Docusaurus's and Pandoc's "::: tip Title", down to the next ":::"."""

    def marked(line: re.Match[str]) -> str:
        kind = PLAIN_KIND if line["classed"] is not None else line["kind"]
        if line["classed"] in ("note", "tip", "warning"):
            kind = line["classed"]
        fold = "-" if kind == "details" else ""
        return f"{_OPENS}[!{kind}]{fold} {line['title'].strip(' :').strip('[]')}" if kind else _CLOSES

    lines, depth = [], 0
    # What is inside may be set in, as in MDX, and is no code for that. The first line says how far.
    margin: str | None = ""
    for line in replace_outside_code(_CONTAINER, marked, text).split("\n"):
        if line.startswith(_OPENS):
            lines += ["> " * depth, "> " * (depth + 1) + line[1:]]
            depth, margin = min(depth + 1, _DEEPEST), None
        elif line == _CLOSES:
            depth, margin = max(0, depth - 1), ""
            lines.append("> " * depth)
        else:
            if margin is None and line.strip():
                margin = line[: len(line) - len(line.lstrip())]
            lines.append("> " * depth + line.removeprefix(margin or ""))
    return "\n".join(lines)


def _from_docsify(opening: re.Match[str]) -> str:
    return f"> [!{'tip' if opening['sign'] == '?' else 'warning'}]\n> "


def _tidied(page: Page, opening: re.Match[str]) -> str:
    """Obsidian takes any words for a kind, and a theme's options after a bar. The parser takes one plain word."""
    kind, title = opening["kind"].strip(), opening["title"].strip()
    if not re.fullmatch(r"[a-zA-Z][a-zA-Z0-9-]*", kind):
        kind, title = "note", title or kind.capitalize()
    # Left without one, a callout gets its kind for a title.
    if kind == PLAIN_KIND and not title:
        title = page.hold(Html())
    return f"{opening['quote']}[!{kind}]{opening['fold']} {title}"
