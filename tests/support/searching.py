"""Asks the search box, as a reader does."""

import json
from ast import literal_eval
from pathlib import Path

CASES = Path(__file__).parent.parent / "cases" / "search.tsv"
RESULTS = ".search-result"
ANSWERS = ".search-answer:not([aria-busy])"


def cases(file=CASES):
    lines = file.read_text(encoding="utf-8").splitlines()[1:]
    return {query: tuple(wanted.split()) for query, wanted in (line.split("\t") for line in lines if line[0] != "#")}


def payload(site, name):
    script = (site / f"assets/search/{name}.js").read_text(encoding="utf-8")
    return json.loads(literal_eval(script.partition("JSON.parse")[2].removesuffix(";")))


def open_search(page):
    page.locator(".md-search__input").focus()
    page.locator(".md-search-result__meta").filter(has_not_text="Loading").wait_for()


def ask(page, query):
    """The results, each as "game/page#anchor". The box must be open."""
    return page.evaluate(
        """async ([query, results]) => {
            const input = document.querySelector(".md-search__input");
            input.value = query;
            input.dispatchEvent(new Event("input"));
            await new Promise((resolve) => setTimeout(resolve));
            const root = new URL("..", document.querySelector("script[src$='tableside.js']").src).href;
            return [...document.querySelectorAll(results)].map((a) => a.href.replace(root, "").replace(".html", ""));
        }""",
        [query, RESULTS],
    )


def is_found(results, wanted):
    """An address that ends in $ is the opening of a page, and none of its sections."""
    return any(f"{result}$".startswith(wanted) for result in results[:3])
