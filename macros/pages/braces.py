"""Tells our macros from the braces of other tools, such as Jekyll's Liquid, Hugo and Roll20."""

import re
from bisect import bisect
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.meta import find_undeclared_variables

from macros.pages.code import CODE
from macros.pages.comments import cut
from macros.pages.page import Page
from macros.pages.prose import as_markdown
from macros.pages.source import texts_of

# Stands for a { that Jinja must not read.
HIDDEN_BRACE = "\ue000"

_TAG = re.compile(
    r"(?P<kept>\{%[-+]?\s*raw\s*-?%\}.*?\{%[-+]?\s*endraw\s*[-+]?%\}|\{##.*?##\})"
    r"|\{%[-+]?\s*(?P<statement>\w*+)(?P<arguments>(?:(?!\{%).){0,2000}?)[-+]?%\}"
    r"""|\{\{-?(?P<output>(?:"[^"\n]*"|(?!\{\{|\}\}).){0,2000}+)(?P<closed>\}\})?"""
    r"|\{%|\{##",
    re.DOTALL,
)
_NAME = re.compile(r""""[^"]*"|'[^']*'|[.|]\s*\w+|\b(?:not|and|or|in|if|else|true|false|none)\b|\b([^\W\d]\w*)""")
_JINJA_ONLY = ("set", "macro", "call", "filter", "with")
_BRANCHES = ("else", "elif", "elsif", "when")
# Without their own tool, what these hold means nothing.
_EMPTIED_BLOCKS = ("for", "capture", "comment", "tablerow")
_LIQUID_OUTPUT = re.compile(r"[<%]|\s*(?:site|page|include|layout|forloop|paginator)[.\[]|\s*content\s*$")
_LIQUID_ADDRESS = re.compile(r"""\s*(?:site\.(?:baseurl|url)|["']([^"']*)["'])\s*(?:\|\s*(?:\w+_url|prepend:.*))?\s*""")


class Braces:
    """Rewrites a page so that Jinja meets only the tags that are meant for it."""

    def __init__(self, page: Page, environment: Environment, names: Mapping[str, Any]) -> None:
        """`names` are those that the page can use."""
        self.page, self.environment = page, environment
        self.macros = {*names, *environment.globals}
        if not page.project.is_book:
            # Outside a game's folder, these are a slip.
            self.macros |= {"game", "rules"}
        self.settings = vars(names["site"]).keys()
        self.has_macros = False
        self._variables: set[str] = set()
        self._blocks: list[tuple[str, bool]] = []

    def sorted_out(self, text: str) -> str:
        code_edges = [edge for code in CODE.finditer(text) for edge in code.span()]
        pieces: list[str] = []
        position = 0
        while found := _TAG.search(text, position):
            pieces.append(text[position : found.start()])
            written, position = found[0], found.end()
            if self._is_ours(found):
                self.has_macros = True
            elif found["output"] is not None and not _is_liquid(found):
                # There may be a macro inside.
                self._report_text(found, in_code=bisect(code_edges, found.start()) % 2 == 1)
                written, position = HIDDEN_BRACE * 2, found.start() + 2
            elif bisect(code_edges, found.start()) % 2 or not written.endswith("}"):
                written = written.replace("{", HIDDEN_BRACE)
            else:
                position = _end_of_foreign(found)
                written = self._in_place_of(found) + cut(text[found.start() : position])
            pieces.append(written)
        return "".join(pieces) + text[position:]

    def _is_ours(self, tag: re.Match[str]) -> bool:
        if (output := tag["output"]) is not None:
            # Roll20 writes {{roll}}, and LaTeX {{1}}.
            is_bare_word = re.fullmatch(r"\w*", output) is not None
            return self._starts_as_ours(output) or (not is_bare_word and self._is_jinja(tag[0]))
        statement, arguments = tag["statement"], tag["arguments"]
        if statement is None:
            return tag["kept"] is not None
        if statement == "include":
            return arguments.strip()[1:-1] in self.environment.list_templates()
        if statement in _BRANCHES or statement.startswith("end"):
            if statement.removeprefix("end") in _JINJA_ONLY:
                return True
            if not self._blocks or statement not in (*_BRANCHES, f"end{self._blocks[-1][0]}"):
                return False
            return self._blocks[-1][1] if statement in _BRANCHES else self._blocks.pop()[1]
        is_ours = statement in _JINJA_ONLY
        if statement in ("if", "for"):
            tested = arguments.partition(" in ")[2] if statement == "for" else arguments
            is_ours = self._starts_as_ours(tested) or self._is_jinja(f"{tag[0]}{{% end{statement} %}}")
        if statement in ("if", "unless", "case") or (statement == "for" and is_ours):
            self._blocks.append((statement, is_ours))
        if is_ours:
            self._variables.update(re.findall(r"\w+", arguments) if statement != "if" else (), ("loop", "caller"))
        return is_ours

    def _starts_as_ours(self, expression: str) -> bool:
        """Whether its first name is a variable of the page's or, used as one, a macro of ours or a slip for one."""
        first = next((found for found in _NAME.finditer(expression) if found[1]), None)
        if first is None or (first[1] in ("site", "page") and first[1] not in self._variables):
            return False
        after = expression[first.end() :]
        if first[1] in self._variables:
            return not re.match(r"=[^=]", after)
        return bool(re.match(r"\s*\(|\.\w", after) and get_close_matches(first[1], self.macros, n=1, cutoff=0.8))

    def _is_jinja(self, template: str) -> bool:
        """Whether Jinja can read it, and has every name in it."""
        try:
            tree = self.environment.parse(template)
            unknown = find_undeclared_variables(tree) - self.macros - self._variables
        except (TemplateSyntaxError, RecursionError):
            return False
        if any(setting not in self.settings for setting in re.findall(r"\bsite\.(\w+)", template)):
            return False
        # Liquid has no tests such as `is defined`.
        return not unknown or tree.find(nodes.Test) is not None

    def _report_text(self, tag: re.Match[str], in_code: bool) -> None:
        if tag["closed"] and not in_code:
            self.page.report(tag[0], f"{_brief(tag[0])} is none of our macros, and is shown as it is")

    def _in_place_of(self, tag: re.Match[str]) -> str:
        """What a tag of Liquid's gives, for those that need nothing of Jekyll but the page."""
        output, statement, arguments = tag["output"] or "", tag["statement"], (tag["arguments"] or "").strip()
        if address := _LIQUID_ADDRESS.fullmatch(output):
            return address[1] or ""
        if (key := re.match(r"\s*page\.(\w+)", output)) and key[1] in self.page.source.meta:
            return as_markdown(", ".join(texts_of(self.page.source.meta[key[1]])))
        if statement in ("link", "post_url"):
            return f"/{arguments.lstrip('/')}" if statement == "link" else arguments
        if statement in ("highlight", "endhighlight"):
            return "```" + arguments.partition(" ")[0]
        if statement not in ("comment", *_BRANCHES) and not (statement or "").startswith("end"):
            self.page.report(tag[0], f"{_brief(tag[0])} belongs to another tool, and is left out")
        return ""


def _is_liquid(tag: re.Match[str]) -> bool:
    return bool(tag["closed"] and (_LIQUID_OUTPUT.match(tag["output"]) or _LIQUID_ADDRESS.fullmatch(tag["output"])))


def _end_of_foreign(tag: re.Match[str]) -> int:
    if tag["statement"] in _EMPTIED_BLOCKS:
        depth = 0
        for edge in re.compile(rf"\{{%-?\s*(end)?{tag['statement']}\b.*?%\}}").finditer(tag.string, tag.start()):
            depth += -1 if edge[1] else 1
            if depth == 0:
                return edge.end()
    return tag.end()


def _brief(written: str) -> str:
    words = " ".join(written.split())
    return f"“{words}”" if len(words) <= 60 else f"“{words[:57]}…”"
