"""Whole processes: `calc` against importing Icepool, a rebuild against plain MkDocs, and an edit under `serve`."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import yaml
from markdown import Markdown

from macros.pages.extension import TablesideExtension
from macros.pages.page import Page
from macros.project import Project
from macros.publish.contents import Contents
from tests.support.chromium import chromium
from tests.support.serving import serving
from tests.support.sites import CHECKOUT, COMMAND, write_files

CALCULATIONS = (
    "hex.roll --pool 6 --difficulty 3",
    "hex.roll --pool 60 --difficulty 30",
    "hex.attack --roll",
    "hero.roll --target 11 --complementary 12,11",
    "dice.odds --expression 4d6kh3",
)
CONFIG = yaml.safe_load((CHECKOUT / "mkdocs.yml").read_text("utf-8"))


# A process starts with its parent's peak memory, so a small one has to start it.
STOPWATCH = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
sys.exit(bool(status))
"""


def run(words, folder):
    """Seconds, and peak megabytes."""
    done = subprocess.run([sys.executable, "-c", STOPWATCH, *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return tuple(map(float, done.stdout.split()))


def in_turns(rounds, *commands):
    """The medians of each, after one round to fill the caches."""
    samples = [[run(*command) for command in commands] for _ in range(rounds + 1)][1:]
    return [tuple(map(median, zip(*each, strict=True))) for each in zip(*samples, strict=True)]


def project_of(folder, copies):
    """The whole site, and further copies of every page as a game master's own, in volumes."""
    write_files(folder, {"tableside.toml": "manual = true"})
    contents = Contents(Project(folder), CONFIG["nav"])
    games = Project(folder).library.games
    pages = [path for path in (*contents.files, *contents.generated) if path.endswith(".md")]
    own = [
        path
        for path in pages
        if path.partition("/")[0] in games and path.count("/") == 1 and "{{ screen" not in contents.text(path)
    ]
    for number in range(copies * len(pages)):
        game, name = own[number % len(own)].split("/")
        text = (
            contents.text(f"{game}/{name}")
            .replace("](", "](../")
            .replace("](../#", "](#")
            .replace("](../http", "](http")
        )
        write_files(folder, {f"docs/{game}/volume-{number // len(own)}/{name}": text})
    return folder


def plain_twin(folder, project_folder):
    """The same pages with their macros already expanded, for MkDocs and Material alone."""
    project = Project(project_folder)
    contents = Contents(project, CONFIG["nav"])
    for path in (path for path in (*contents.files, *contents.generated) if path.endswith(".md")):
        markdown = Markdown(extensions=[TablesideExtension(Page(project, path, path))])
        expanded = "\n".join(markdown.preprocessors["tableside-macros"].run(contents.text(path).splitlines()))
        text = markdown.postprocessors["raw_html"].run(expanded).replace("template: offline.html\n", "")
        write_files(folder, {f"docs/{path}": text})
    config = CONFIG | {"plugins": ["search"], "nav": contents.menu, "theme": CONFIG["theme"] | {"favicon": ""}}
    config["theme"].pop("custom_dir", None)
    return write_files(folder, {"mkdocs.yml": yaml.safe_dump(config)}), len(list(folder.rglob("*.md")))


def edit_to_visible(folder):
    page_file = write_files(folder, {"tableside.toml": "", "docs/notes.md": "# Notes"}) / "docs/notes.md"
    with serving(folder) as address, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{address}notes.html")
        for edit in range(5):
            page.wait_for_timeout(3000)
            start = time.perf_counter()
            page_file.write_text(f'# Notes\n\nEdit {edit}\n\n{{{{ calculator("hex.roll") }}}}')
            page.get_by_text(f"Edit {edit}").wait_for()
            yield time.perf_counter() - start


def row(label, ours, peer, target):
    ratio = f"{ours / peer:.2f}× the time"
    times = f"{ours * 1000:,.0f} ms | {peer * 1000:,.0f} ms"
    print(f"| {label} | {times} | {ratio} | {target}× | {met(ours / peer <= target)} |")


def met(holds):
    return "yes" if holds else "**no**"


def main():
    print("| Command | Tableside | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        for words in CALCULATIONS:
            ours, peer = in_turns(
                11, ([*COMMAND, "calc", *words.split()], home), ([sys.executable, "-c", "import icepool"], home)
            )
            row(f"`calc {words}`, against `import icepool`", ours[0], peer[0], 2)
        for copies, rounds in ((0, 5), (9, 1)):
            project = project_of(home / f"project-{copies}", copies)
            plain, pages = plain_twin(home / f"plain-{copies}", project)
            ours, peer = in_turns(
                rounds, ([*COMMAND, "build"], project), ([sys.executable, "-m", "mkdocs", "build"], plain)
            )
            row(
                f"A rebuild of {pages} pages in {ours[1]:.0f} MB, against MkDocs in {peer[1]:.0f} MB",
                ours[0],
                peer[0],
                1.5,
            )
        seconds = median(edit_to_visible(home / "served"))
        print(f"| An edit, until visible under `serve` | {seconds * 1000:,.0f} ms | | | 2 s | {met(seconds <= 2)} |")
