"""Publishing a large book, against Zensical in the same run.

The book is generated. TABLESIDE_BENCH_BOOK names the folder of a real one to use instead.
"""

import os
import shutil
import sys
import time
from pathlib import Path
from secrets import token_hex
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.chromium import DESKTOP, chromium
from tests.support.generated_books import one_folder_book, reference_book
from tests.support.serving import serving
from tests.support.sites import COMMAND, PlainHost, hosting, write_files
from tests.support.stopwatch import medians, met, timed

ROUNDS = 3
BUILD = [*COMMAND, "build", "--book", "docs"]
ZENSICAL = [sys.executable, "-m", "zensical", "build"]
ZENSICAL_SETTINGS = '[project]\nsite_name = "Book"\nsite_dir = "zensical-site"\n'

_SEARCH = """async (text) => {
    const start = performance.now(), input = document.querySelector(".md-search__input");
    input.focus();
    input.value = text;
    input.dispatchEvent(new Event("input"));
    while (!document.querySelector(".md-search-result__link")) await new Promise((resolve) => setTimeout(resolve, 2));
    return performance.now() - start;
}"""


def new_book(folder):
    """One that no cache has seen: every page ends with a word of its own."""
    if real := os.environ.get("TABLESIDE_BENCH_BOOK"):
        shutil.copytree(real, folder / "docs", copy_function=shutil.copyfile)
    else:
        reference_book(folder / "docs")
    mark = token_hex(4)
    for page in pages_of(folder):
        append(page, mark)
    return write_files(folder, {"zensical.toml": ZENSICAL_SETTINGS})


def pages_of(folder):
    """From the smallest to the largest."""
    return sorted((folder / "docs").rglob("*.md"), key=lambda page: (page.stat().st_size, page))


def typical_page(folder):
    pages = pages_of(folder)
    return pages[len(pages) // 2]


def append(page, text):
    with page.open("a", encoding="utf-8") as file:
        file.write(f"\n\n{text}\n")


def megabytes(site):
    return sum(file.stat().st_size for file in site.rglob("*") if file.is_file()) / 1e6


def builds(folder):
    """Our seconds and megabytes, and Zensical's: for a first build, and then after one edit."""
    first = (*timed(BUILD, folder), *timed(ZENSICAL, folder))
    append(typical_page(folder), f"An edit, {token_hex(4)}.")
    return (*first, *timed(BUILD, folder), *timed(ZENSICAL, folder))


def edits_under_serve(folder, browser):
    """Seconds from saving a page until the browser shows it."""
    file = typical_page(folder)
    with serving(folder, "--book", "docs") as address:
        page = browser.new_page(**DESKTOP)
        page.goto(address + file.relative_to(folder / "docs").with_suffix(".html").as_posix())
        for edit in range(5):
            page.wait_for_timeout(2000)
            start = time.perf_counter()
            append(file, f"Served edit {edit}")
            page.wait_for_function(f"document.body?.innerText.includes('Served edit {edit}')", polling=10)
            yield time.perf_counter() - start
        page.close()


class CountingHost(PlainHost):
    def copyfile(self, source, target):
        content = source.read()
        self.server.sent.append(len(content))
        target.write(content)


def first_visit(folder, browser):
    """Megabytes and requests until the site is kept offline, from a host that packs nothing; then search's wait."""
    with hosting({"/": folder / "site"}, CountingHost) as host:
        host.sent = []
        page = browser.new_page(**DESKTOP)
        page.goto(host.origin)
        page.locator('.offline-button[title="Ready offline"]').wait_for(state="attached", timeout=120_000)
        sent = sum(host.sent) / 1e6, len(host.requests)
        waits = []
        for _ in range(5):
            page.reload()
            page.wait_for_timeout(1000)
            waits.append(page.evaluate(_SEARCH, typical_page(folder).stem))
        page.close()
    return *sent, median(waits)


def one_folder(folder, pages):
    one_folder_book(folder / "docs", pages, seed=token_hex(4))
    return *timed(BUILD, folder), megabytes(folder / "site")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main():
    row("", "Tableside", "Zensical", "Target", "Met")
    row(*["---"] * 5)
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        one_folder(home / "warming", 1)
        books = [new_book(home / f"book-{number}") for number in range(ROUNDS)]
        first, memory, their_first, their_memory, edit, _, their_edit, _ = medians(map(builds, books))
        book, speed = books[-1], their_first / first
        ours, theirs = (
            f"{first:.1f} s in {memory:.0f} MB: {speed:.1f}×",
            f"{their_first:.1f} s in {their_memory:.0f} MB",
        )
        row(f"First build of {len(pages_of(book)):,} pages", ours, theirs, "2× its speed", met(speed >= 2))
        row("Build after one edit", f"{edit:.2f} s", f"{their_edit:.2f} s", "As fast", met(edit <= their_edit))
        size = megabytes(book / "site")
        row("The site", f"{size:.1f} MB", f"{megabytes(book / 'zensical-site'):.0f} MB", "45 MB", met(size <= 45))

        with chromium() as browser:
            seen = median(edits_under_serve(book, browser))
            row("An edit, until it shows under `serve`", f"{seen:.2f} s", "", "1 s", met(seen <= 1))
            sent, requests, wait = first_visit(book, browser)
        is_light = sent <= 8 and requests <= 100
        row("Until Ready offline", f"{sent:.1f} MB in {requests} requests", "", "8 MB in 100", met(is_light))
        row("Search, until its first results", f"{wait:.0f} ms", "", "300 ms", met(wait <= 300))

        small, large = (one_folder(home / f"folder-{pages}", pages) for pages in (2_500, 10_000))
        for name, unit, few, many in zip(("Time", "Memory", "Size"), ("s", "MB", "MB"), small, large, strict=True):
            growth = f"{few:.1f} and {many:.1f} {unit}: {many / few:.1f}×"
            row(f"{name} for 2,500 and 10,000 pages in one folder", growth, "", "4×", met(many / few <= 4))
