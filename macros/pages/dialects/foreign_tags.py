"""Reads the tags of GitBook, Hugo, mdBook, MkDocs, MDX and the Homebrewery as containers, embeds and links.

This comes before the macros, which would leave the tags out. Lines keep their numbers, for the macros' messages.
"""

import re

from macros.pages.code import replace_outside_code
from macros.pages.comments import cut
from macros.pages.dialects.callouts import PLAIN_KIND

_BOXES = "hint|notice|alert|callout|admonition|details|expand|tab"
_BOX_TAG = (
    rf"^[ \t]*(?:\{{%|\{{\{{[<%]) *(?P<end>end|/)?(?P<name>{_BOXES})\b(?P<arguments>.*?)(?:%\}}|[>%]\}}\}})[ \t]*$"
)
_BOX_COMPONENT = r"^[ \t]*<(?P<end>/)?(?P<name>Admonition|Aside|Callout|Card|TabItem|Tab)\b(?P<arguments>[^<>\n]*)> *$"
_KINDS = re.compile(r"\b(?:note|info|tip|success|warning|caution|danger|important)\b")
_TITLE = re.compile(r"""(?:\b(?:title|label)=|(?<= ))(["'])(.*?)\1""")
_WRAPPING_TAG = r"(?:\{%|\{\{[<%]) *(?:end|/)?(?:tabs|content-ref|code|stepper|step|columns?)\b[^}\n]*\}\}?"
_ADDRESS = r"""(?:\{\{[<%] *(?:rel)?ref +|\{% *(?:embed|file) (?:url|src)=)["'](?P<address>[^"'\n]+)["'][^}\n]*\}\}?"""
# With quotes, an include is Jinja's own.
_INCLUDE = (
    r"""^(?:\{\{ *#include +|\{% *include(?:_relative)? +(?![ "'])|-+8<-+ +|\{! *)["']?"""
    r"""(?P<file>[^"'{}\n]+?\.md)["']? *(?:\}\}|[%!]\})? *$"""
)
_MDX_STATEMENT = (
    r"""^import (?:[\w*, ]+|[\w, ]*\{[^{}]*\} )from ["'].*|^import ["'].*|^export (?:const|default) .*(?:\n.+)*"""
)
_MDX_ONLY = rf"{_MDX_STATEMENT}|\{{/\*(?s:.*?)\*/\}}|</?[A-Z][a-z]\w*(?:\s[^<>]*)?/?>"
_BREW_BLOCK = r"^\{\{(?P<classes>[a-z][\w,:%#.-]*) *$"
_BREW_ONLY = (
    rf"{_BREW_BLOCK}|^(?P<end>\}}\}}) *$|^:+ *$|\{{\{{(?:pageNumber|footnote)\b[^{{}}\n]*\}}\}}"
    r"|^(?P<term>\S.*?) +:: *(?P<meaning>.*)"
)


def with_foreign_tags_read(text: str, path: str) -> str:
    if path.endswith(".mdx") or ("import " in text and re.search(_MDX_STATEMENT, text, re.MULTILINE)):
        text = replace_outside_code(_BOX_COMPONENT, _container_edge, text)
        text = replace_outside_code(_MDX_ONLY, lambda found: cut(found[0]), text)
    if ".md" in text and any(sign in text for sign in ("include", "8<", "{!")):
        text = replace_outside_code(_INCLUDE, lambda found: f"![[{found['file']}]]", text)
    if "{{" not in text and "{%" not in text:
        return text
    text = replace_outside_code(_BOX_TAG, _container_edge, text)
    text = replace_outside_code(_WRAPPING_TAG, lambda _: "", text)
    text = replace_outside_code(_ADDRESS, lambda found: found["address"].replace(" ", "%20"), text)
    if re.search(_BREW_BLOCK, text, re.MULTILINE):
        text = replace_outside_code(_BREW_ONLY, _from_homebrewery, text)
    return text


def _container_edge(tag: re.Match[str]) -> str:
    if tag["end"]:
        return ":::"
    name, arguments = tag["name"].lower(), tag["arguments"]
    titles = [title for _, title in _TITLE.findall(arguments) if not _KINDS.fullmatch(title)]
    if name in ("details", "expand"):
        kind = "details"
    elif name in ("tab", "tabitem", "card"):
        kind = PLAIN_KIND
    else:
        kind = next(iter(_KINDS.findall(arguments)), "note")
    return f"::: {kind} {''.join(titles[:1])}"


def _from_homebrewery(found: re.Match[str]) -> str:
    if found["term"]:
        return f"{found['term']} {found['meaning']}  "
    return f"::: {PLAIN_KIND}" if found["classes"] else ":::" if found["end"] else ""
