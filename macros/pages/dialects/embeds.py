"""Shows another page, or one section or block of it, in place of ![[Page#Heading]]."""

import re
from collections.abc import Callable
from dataclasses import replace

from calculators.view.html import Html, tag
from macros.pages.anchors import loosely
from macros.pages.code import CODE, replace_outside_code
from macros.pages.comments import close_cuts, without_comments
from macros.pages.dialects.rewriting import BLOCK_NAME
from macros.pages.dialects.wiki_links import WIKI_LINK
from macros.pages.page import Page

_EMBED = rf"^(?P<before>[ \t>]*(?:[-*+] +)?)!{WIKI_LINK}[ \t]*$"
_HEADING = re.compile(rf"{CODE.pattern}|^(?P<hashes>#{{1,6}}) +(?P<words>.*)", re.MULTILINE)
_DEEPEST = 3
_MOST_IN_A_PAGE = 300


def with_embeds(page: Page, text: str, render: Callable[[Page, str], Html]) -> str:
    """An embed in mid-sentence, in a circle or past the limits stays a link."""

    def embed(found: re.Match[str]) -> str:
        name, _, anchor = found["target"].partition("#")
        source = page.index.pages.get(page.index.resolve(name, page.path) or "")
        hosts = (*page.hosts, page.source)
        if source is None or source in hosts or len(hosts) > _DEEPEST:
            return found[0]
        page.found.embedded.append(source.path)
        part = _part(close_cuts(without_comments(source.body)), anchor) if anchor else source.body
        if not part or len(page.found.embedded) > _MOST_IN_A_PAGE:
            return found[0]
        inner = replace(page, source=source, hosts=hosts)
        mark = page.hold(tag("div", render(inner, part), class_="embed"))
        margin = re.sub(r"[-*+]", " ", found["before"])
        opening = found["before"] if margin != found["before"] else f"{margin}\n{margin}"
        return f"{opening}{mark}\n{margin}"

    return replace_outside_code(_EMBED, embed, text) if "![[" in text else text


def _part(body: str, anchor: str) -> str:
    if anchor.startswith("^"):
        for name in re.finditer(BLOCK_NAME, body, re.MULTILINE):
            if loosely(name["name"]) == loosely(anchor):
                block = body[: name.start()].rstrip("\n").rpartition("\n\n")[2]
                last_line = block.rpartition("\n")[2].lstrip()
                return last_line if name[0].startswith(" ") and re.match(r"[-*+] ", last_line) else block
        return ""
    headings = [found for found in _HEADING.finditer(body) if found["hashes"]]
    for place, heading in enumerate(headings):
        if loosely(heading["words"]) == loosely(anchor.rpartition("#")[2]):
            ends = (other.start() for other in headings[place + 1 :] if len(other["hashes"]) <= len(heading["hashes"]))
            return body[heading.start() : next(ends, None)]
    return ""
