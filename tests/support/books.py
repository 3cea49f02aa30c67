"""Small books for tests, read and rendered without the slow steps that finish a site."""

from macros.project import Project
from macros.publish.building import read_config
from macros.publish.contents import Contents
from macros.publish.page_cache import build_pages
from tests.support.sites import write_files


def contents_of(project):
    return Contents(project, read_config().nav)


def completed(project):
    contents = contents_of(project)
    contents.complete({path: page.rendered for path, page in build_pages(contents).items()})
    return contents


def book(folder, files):
    return Project(write_files(folder, files), only_pages=True)


def front(body="", **keys):
    """A page with this front matter."""
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in keys.items()) + f"---\n{body}"


def titles(entries):
    """A menu as nested lists: a title, or {title: children}."""
    return [{entry.title: titles(entry.children)} if entry.children else entry.title for entry in entries]
