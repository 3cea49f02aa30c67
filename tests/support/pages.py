"""Rendering pages with no site around them."""

import html
import re
from pathlib import Path

from macros.pages.index import SiteIndex
from macros.pages.rendering import Renderer, settle_anchors
from macros.pages.source import parse_source
from macros.project import Project


def render_pages(texts, project=None, files=(), leads=None):
    """`texts` are by path. `leads` gives the folder that a path is the front page of."""
    sources = [parse_source(path, text, leads=(leads or {}).get(path)) for path, text in texts.items()]
    renderer = Renderer(project or Project(Path(__file__).parent), SiteIndex(sources, files))
    return settle_anchors({source.path: renderer.render(source) for source in sources})


def render(text, project=None, others=None, files=(), path="page.md"):
    """One page, among `others`."""
    return render_pages({path: text} | (others or {}), project, files)[path]


def body(text, **options):
    """A page's HTML after its title, on one line."""
    return re.sub(r">\n+<", "><", render(text, **options).html.partition("</h1>")[2].strip())


def on_screen(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).replace("¶", "").split())


def problems(page):
    return list(map(str, page.problems))
