"""The markup that the templates add to what an author wrote."""

import html
import re
from functools import cache
from urllib.parse import urlsplit

from markdown import Markdown

from calculators.view.answer import chance_style

_CELL = re.compile(r'<td(?: style="([^"]*)")?>([^<]{1,12}%)</td>')
_LINK = re.compile(r' href="([^"]*)"')


def shade_chances(content: str) -> str:
    """Shades each table cell that holds just a percentage, as in a calculator's answer."""

    def shaded(cell: re.Match[str]) -> str:
        style = chance_style(html.unescape(cell[2]))
        return f'<td style="{style};{cell[1] or ""}">{cell[2]}</td>' if style else cell[0]

    return _CELL.sub(shaded, content)


@cache
def footer_note(text: str, root: str) -> str:
    """The footer or licence setting as HTML, for a page that reaches the top of the site by `root`.

    A downloaded book may supply it, so it can hold emphasis and links, but no HTML and no pictures.
    """
    markdown = Markdown()
    markdown.preprocessors.deregister("html_block")
    for pattern in ("html", "image_link", "image_reference", "short_image_ref"):
        markdown.inlinePatterns.deregister(pattern)
    return _LINK.sub(lambda link: _href(html.unescape(link[1]), root), markdown.convert(text))


def _href(address: str, root: str) -> str:
    scheme = urlsplit(address).scheme
    if not scheme:
        address = f"{root or '.'}/" + re.sub(r"\.md(?=$|#)", ".html", address.lstrip("/"))
    return f' href="{html.escape(address)}"' if scheme in ("", "http", "https", "mailto") else ""
