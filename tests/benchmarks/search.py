"""How often search finds the rule, and how soon, on the built site and on one with ten times the pages.

Run with `python -m tests.benchmarks.search`. TABLESIDE_TEST_SITE names a site that is built already.
"""

import json
import os
import shutil
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.support.chromium import DESKTOP, chromium
from tests.support.searching import ANSWERS, CASES, RESULTS, ask, cases, is_found, open_search, payload
from tests.support.sites import build_site

TARGET_MS = 50
INDEX = "assets/search/index.js"
# Model-labelled from the rules pages alone. Tuning the ranking or the synonyms to these would spoil the score.
UNSEEN = CASES.with_name("search-unseen.tsv")

_READY = """async () => {
    const start = performance.now();
    document.querySelector(".md-search__input").focus();
    const status = document.querySelector(".md-search-result__meta");
    while (status.textContent.includes("Loading")) await new Promise((resolve) => setTimeout(resolve, 2));
    return performance.now() - start;
}"""

# Until the list is laid out.
_TYPE = """async (text) => {
    const input = document.querySelector(".md-search__input");
    const start = performance.now();
    input.value = text;
    input.dispatchEvent(new Event("input"));
    for (let turn = 0; turn < 5; turn++) await null;
    document.querySelector(".md-search-result__list").offsetHeight;
    return performance.now() - start;
}"""

# Until the answer to this very question is laid out.
_ANSWER = """async ([text, selector]) => {
    const input = document.querySelector(".md-search__input");
    const start = performance.now();
    input.value = text;
    input.dispatchEvent(new Event("input"));
    await new Promise((resolve) => {
        const observer = new MutationObserver(() => document.querySelector(selector) && resolve(observer.disconnect()));
        observer.observe(document.querySelector(".md-search-result__list"), { childList: true });
    });
    document.querySelector(selector).offsetHeight;
    return performance.now() - start;
}"""
SUMS = ("{} dice vs 3", "{}-", "{}d6kh3", "move {}", "hexagram check {}", "2d6>={}", "attack {} defense 5 half cover")


def misses(browser, site, questions):
    """The questions whose rule is not among the first three results."""
    page = browser.new_page(**DESKTOP)
    page.goto((site / "index.html").as_uri())
    open_search(page)
    missed = [query for query, wanted in questions.items() if not is_found(ask(page, query), wanted)]
    page.close()
    return missed


def answers(browser, site):
    """The time to the first answer, once Python and the search are ready, and to each later one."""
    page = browser.new_page(**DESKTOP)
    page.goto((site / "hex/rolls.html").as_uri())
    page.wait_for_function("tablesidePython.state === 'ready'")
    open_search(page)
    first, *later = (page.evaluate(_ANSWER, [each.format(size), ANSWERS]) for size in range(7, 14) for each in SUMS)
    page.close()
    return first, median(later), max(later)


def multiply_pages(site, times):
    """Every word then has that many times the hits, which is harder than as many pages of new words."""
    index = payload(site, "index")
    index["pages"] = [page | {"path": "x" * copy + page["path"]} for copy in range(times) for page in index["pages"]]
    (site / INDEX).write_text(f"document.currentScript.payload={json.dumps(index)};")
    return len(index["pages"])


def measure(browser, site):
    """The time to get ready, and each keystroke's, by the clock and in the page's own CPU time."""
    page = browser.new_page(**DESKTOP)
    page.goto((site / "credits.html").as_uri())
    page.wait_for_function("tablesidePython.state !== 'loading'")
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_ms():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def timed(script, argument=None):
        before = cpu_ms()
        return page.evaluate(script, argument), cpu_ms() - before

    ready, keystrokes = timed(_READY), []
    for query in list(cases())[::4]:
        keystrokes += [timed(_TYPE, query[:length]) for length in range(1, len(query) + 1)]
        assert page.locator(RESULTS).count(), query
    page.close()
    return zip(("Clock", "CPU"), ready, zip(*keystrokes, strict=True), strict=True)


def main():
    with TemporaryDirectory() as folder, chromium() as browser:
        site = Path(folder) / "site"
        if built := os.environ.get("TABLESIDE_TEST_SITE"):
            shutil.copytree(built, site)
        else:
            build_site(site)
        questions = cases(UNSEEN)
        found = len(questions) - len(misses(browser, site, questions))
        print(f"In the first three results: {found} of {len(questions)} ({found / len(questions):.0%}).")
        first, usual, slowest = answers(browser, site)
        print(f"An answer: the first {first:.0f} ms; later ones {usual:.0f} ms, and at most {slowest:.0f} ms.\n")
        print(f"| Pages | Time | Ready after focus | Key, median | 95th percentile | Slowest | Over {TARGET_MS} ms |")
        print("|---|---|---|---|---|---|---|")
        for growth in (1, 10):
            pages = multiply_pages(site, growth) if growth > 1 else len(payload(site, "index")["pages"])
            for kind, ready, times in measure(browser, site):
                figures = (ready, median(times), quantiles(times, n=20)[-1], max(times))
                over = f"{sum(time > TARGET_MS for time in times)} of {len(times)}"
                print(f"| {pages} | {kind} | {' | '.join(f'{figure:.0f} ms' for figure in figures)} | {over} |")


if __name__ == "__main__":
    main()
