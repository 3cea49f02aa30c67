"""Navigation to the first live answer: the built site against stock Pyodide with Icepool, in one run.

python -m tests.benchmarks.startup [ROUNDS]
"""

import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import icepool
from playwright.sync_api import sync_playwright

from macros.publish.packages import packages
from tests.benchmarks.link import link
from tests.support.chromium import PHONE, on_path
from tests.support.sites import build_site

PAGES = {"ours": "site/hex/calculators/roll.html", "stock": "stock/index.html"}
NEXT_PAGE, NEXT_CALCULATOR = "attack.html", "hex.attack"
SLOW_LINK = 10_000_000
# For the browser to finish starting, and after a visit to finish caching.
SETTLE_MS = 2000

# Notes when each calculator first has an answer from Python, in milliseconds since 1970.
STOPWATCH = """
globalThis.liveAt = {};
new MutationObserver(() => {
  for (const form of document.querySelectorAll("form[data-state=live]")) {
    liveAt[form.dataset.calculator] ??= performance.timeOrigin + performance.now();
  }
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""

FOLLOW_LINK = """(href) => {
  const link = Object.assign(document.querySelector("article").appendChild(document.createElement("a")), { href });
  const now = performance.timeOrigin + performance.now();
  link.click();
  return now;
}"""


def write_stock(folder):
    shutil.copytree(packages() / "pyodide", folder)
    shutil.copyfile(Path(__file__).with_name("stock.html"), folder / "index.html")
    package = Path(icepool.__file__).parent
    with ZipFile(folder / "icepool.zip", "w", ZIP_DEFLATED) as wheel:
        for file in package.rglob("*.py"):
            wheel.write(file, file.relative_to(package.parent))


@contextmanager
def new_browser(playwright):
    """With a profile on disk: a private window would not cache a file as large as stock Pyodide's."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=on_path(), args=["--disable-quic"], **PHONE
        )
        with closing(browser):
            browser.set_default_timeout(120_000)
            browser.add_init_script(STOPWATCH)
            browser.pages[0].wait_for_timeout(SETTLE_MS)
            yield browser


def visit(browser, address):
    """A new tab, and the times at which it set out and had its answer."""
    page = browser.new_page()
    page.wait_for_timeout(300)
    page.goto(address, wait_until="commit")
    page.wait_for_function("Object.keys(globalThis.liveAt ?? {}).length", polling=250)
    return page, *page.evaluate("[performance.timeOrigin, Object.values(liveAt)[0]]")


def tab_megabytes(browser):
    """The resident memory of the largest renderer, which holds the page and its worker."""
    processes = browser.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    ids = ",".join(str(process["id"]) for process in processes if process["type"] == "renderer")
    sizes = subprocess.run(["ps", "-o", "rss=", "-p", ids], capture_output=True, text=True).stdout
    return max(map(int, sizes.split())) * 1024 / 1e6


def measure(playwright, server, who):
    """Yields each measure's name and value."""
    address = f"{server.origin}/{PAGES[who]}"
    server.bits_per_second = None
    with new_browser(playwright) as browser:
        page, start, end = visit(browser, address)
        yield "cold", end - start
        page.wait_for_timeout(2 * SETTLE_MS)
        yield "memory", tab_megabytes(browser)
        if who == "ours":
            start = page.evaluate(FOLLOW_LINK, NEXT_PAGE)
            yield "next", page.wait_for_function("(name) => liveAt[name]", arg=NEXT_CALCULATOR).json_value() - start
        # Chromium keeps a script's compiled code only from its second use, so the third visit is the measure.
        for _ in range(2):
            page.wait_for_timeout(SETTLE_MS)
            page.close()
            page, start, end = visit(browser, address)
        yield "warm", end - start

    server.bits_per_second = SLOW_LINK
    with new_browser(playwright) as browser:
        _, start, end = visit(browser, address)
        yield "slow", end - start
        yield "sent", server.bytes_between(start / 1000, end / 1000) / 1e6

    if who == "ours":
        with new_browser(playwright) as browser:
            _, start, end = visit(browser, (server.root / PAGES[who]).as_uri())
            yield "folder", end - start


def table(ours, stock):
    def speed(label, name, target, against=None):
        ratio = (peer := stock[against or name]) / ours[name]
        return label, f"{ours[name]:.0f} ms", f"{peer:.0f} ms", f"{ratio:.2f}× as fast", f"{target}×", ratio >= target

    sent, memory, following = ours["sent"], ours["memory"], ours["next"]
    share = memory / stock["memory"]
    rows = [
        speed("First answer, cold", "cold", 4.5),
        speed("First answer, warm", "warm", 5.5),
        speed("First answer, cold at 10 Mbit/s", "slow", 2.2),
        speed("First answer from a folder, against cold", "folder", 2, against="cold"),
        ("Sent before the first answer", f"{sent:.2f} MB", f"{stock['sent']:.2f} MB", "", "5.3 MB", sent <= 5.3),
        ("The tab's memory", f"{memory:.0f} MB", f"{stock['memory']:.0f} MB", f"{share:.2f}×", "1.25×", share <= 1.25),
        ("The next calculator page", f"{following:.0f} ms", "", "", "100 ms", following <= 100),
    ]
    lines = [("Start-up", "Tableside", "Stock Pyodide + Icepool", "Ratio", "Target", "Met"), ("---",) * 6]
    lines += [(*cells, "yes" if met else "**no**") for *cells, met in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main(rounds=3):
    samples = {who: defaultdict(list) for who in PAGES}
    with TemporaryDirectory() as folder:
        build_site(Path(folder, "site"))
        write_stock(Path(folder, "stock"))
        with link(Path(folder)) as server, sync_playwright() as playwright:
            for who in [*PAGES] * rounds:
                for name, value in measure(playwright, server, who):
                    samples[who][name].append(value)
    print(table(*({name: median(values) for name, values in each.items()} for each in samples.values())))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
